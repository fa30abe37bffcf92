"""Change the models folder safely: one process at a time, and a model appears whole or not at all."""

import errno
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.languages.messages import say
from assistant.store import receipt
from assistant.store.archives import unpack
from assistant.store.download import download
from assistant.store.folders import check_name
from assistant.store.manifest import Model

_DOWNLOADS = "downloads"


def fetch(model: Model, folder: Path, notify: Callable[[str], None]) -> None:
    def build(downloads: Path, built: Path) -> None:
        _check_free_space(model.title, space_needed(model, folder), folder.parent)
        notify(say("store.fetching", title=model.title, megabytes=model.megabytes, licence=model.licence))
        download(model, downloads)
        _prepare(model, downloads, built)

    check_name(folder)
    install(folder, build, notify)


def space_needed(model: Model, folder: Path) -> int:
    """The bytes that must be free for the rest of the download, and for what is built from it."""
    return model.size - downloaded(model, folder) + 10**6 * (model.installed_megabytes or model.megabytes)


def downloaded(model: Model, folder: Path) -> int:
    """The bytes that an unfinished download has brought, in this process or another."""
    total = 0
    for file in model.files:
        with suppress(OSError):
            total += min(file.size, (_work_beside(folder) / _DOWNLOADS / file.name).stat().st_size)
    return total


def copy(source: Path, folder: Path, notify: Callable[[str], None]) -> None:
    """Copy an installed model to another models folder, as for a machine with no network."""

    def build(_downloads: Path, built: Path) -> None:
        files = [file for file in source.rglob("*") if file.is_file()]
        _check_free_space(source.name, sum(file.stat().st_size for file in files), folder.parent)
        # Contents only: a memory stick may refuse permissions, and a read-only source must not pass them on.
        for file in files:
            target = built / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        if damage := receipt.damage(built):
            raise say.error("store.damaged_stock", source=source, damage=damage)

    install(folder, build, notify)


def install(folder: Path, build: Callable[[Path, Path], None], notify: Callable[[str], None]) -> None:
    """Unless `folder` is sound already, replace it with what `build(downloads, built)` leaves in `built`.

    `downloads` outlives an interruption, so that the next try resumes.
    """
    with _alone_with(folder, notify) as work:
        if receipt.damage(folder) is None:
            return
        _refuse_if_foreign(folder)
        downloads, built = work / _DOWNLOADS, work / "built"
        _delete(built)
        built.mkdir(parents=True)
        downloads.mkdir(exist_ok=True)
        try:
            build(downloads, built)
            receipt.write(built)
            _discard(folder, work)
            built.rename(folder)
        finally:
            _delete(built)
        _delete(work)


def remove(folder: Path, notify: Callable[[str], None]) -> None:
    """Delete a model and any unfinished download of it."""
    with _alone_with(folder, notify) as work:
        _refuse_if_foreign(folder)
        _discard(folder, work)
        _delete(work)


def _check_free_space(title: str, needed: int, place: Path) -> None:
    if (free := shutil.disk_usage(place).free) < needed:
        raise say.error("store.no_room", title=title, needed=needed / 1e6, place=place, free=free / 1e6)


def _refuse_if_foreign(folder: Path) -> None:
    """ARBITRE_MODELS may name a folder where the user keeps models of their own."""
    if not receipt.exists(folder) and any(folder.glob("*")):
        raise say.error("store.foreign", folder=folder)


def _prepare(model: Model, downloads: Path, built: Path) -> None:
    match model.kind:
        case "parakeet":
            from assistant.store import parakeet_conversion

            parakeet_conversion.convert(downloads, built)
        case "whisper":
            from assistant.store import whisper_conversion

            whisper_conversion.convert(downloads, built)
        case "arrays":
            import numpy as np

            from assistant.store import voice_conversion

            content = (downloads / model.files[0].name).read_bytes()
            weights = {
                name: np.ndarray(at.shape, "<f4", content, at.offset) for name, at in model.arrays.items()
            }
            np.savez(built / "weights.npz", allow_pickle=False, **weights)
            (built / "encoder.onnx").write_bytes(voice_conversion.graph(weights.__getitem__))
        case "vosk":
            unpack(downloads / model.files[0].name, built)
        case "files":
            shutil.copytree(downloads, built, dirs_exist_ok=True)
        case "piper":
            for file in model.files:
                shutil.copyfile(downloads / file.name, built / f"voice{''.join(Path(file.name).suffixes)}")


@contextmanager
def _alone_with(folder: Path, notify: Callable[[str], None]) -> Iterator[Path]:
    """Hold the model's lock, which the system frees if we die, and give a place to work beside it."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f".{folder.name}.lock"))
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            notify(say("store.waiting", name=folder.name))
            held = lock.acquire()
        with held:
            yield _work_beside(folder)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise say.error("store.disk_full", parent=folder.parent) from error
        raise say.error("store.unwritable", parent=folder.parent, reason=error) from error


def _work_beside(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.partial")


def _discard(folder: Path, work: Path) -> None:
    """Move first, so that an interruption never leaves half a model in place."""
    if folder.exists() or folder.is_symlink():
        work.mkdir(exist_ok=True)
        _delete(work / "old")
        folder.rename(work / "old")


def _delete(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)
