"""Read weights back from a CTranslate2 model, which its library does not offer."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

_VERSION = 6
_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)


def read_weights(folder: Path, prefix: str) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """Those whose names have the prefix, one at a time and without it. 8-bit weights are scaled back."""
    with (folder / "model.bin").open("rb") as file:
        places = _places(file)

        def array(name: str) -> NDArray[np.float32]:
            offset, kind, shape = places[name]
            file.seek(offset)
            return np.fromfile(file, _TYPES[kind], int(np.prod(shape))).reshape(shape).astype(np.float32)

        for name in places:
            if name.startswith(prefix) and not name.endswith("_scale"):
                values = array(name)
                if f"{name}_scale" in places:
                    values /= array(f"{name}_scale").reshape(-1, *[1] * (values.ndim - 1))
                yield name.removeprefix(prefix), values


def _places(file: BinaryIO) -> dict[str, tuple[int, int, tuple[int, ...]]]:
    """Each variable's offset, type and shape."""

    def number(form: str) -> int:
        return int(struct.unpack(form, file.read(struct.calcsize(form)))[0])

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    if (version := number("I")) != _VERSION:
        raise ValueError(f"model.bin is of version {version}, not {_VERSION}")
    _kind, _revision, places = text(), number("I"), {}
    for _ in range(number("I")):
        name, shape = text(), tuple(number("I") for _ in range(number("B")))
        kind, size = number("B"), number("I")
        places[name] = file.tell(), kind, shape
        file.seek(size, 1)
    return places
