"""Write an ONNX graph one operation at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]
Shape = Sequence[int | str]

_OPSETS = {"": 17, "com.microsoft": 1}
_IR_VERSION = 9
_PAGE = 1 << 16  # ONNX Runtime maps weights from offsets aligned to this, on every system.


class Graph:
    """A value is known by its name. With a `data` file, large constants go there and are not kept."""

    def __init__(self, data: BinaryIO | None = None) -> None:
        self._data = data
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []

    def input(self, name: str, shape: Shape, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, shape: Shape, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def op(self, kind: str, *inputs: ArrayLike, **attributes: Any) -> str:
        """An input is a value's name, "" for one left out, or a constant."""
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, results: int, kind: str, *inputs: ArrayLike, **attributes: Any) -> list[str]:
        given = [one if isinstance(one, str) else self._constant(np.asarray(one)) for one in inputs]
        names = [f"v{len(self._nodes)}_{n}" for n in range(results)]
        self._nodes.append(helper.make_node(kind, given, names, **attributes))
        return names

    def dense(self, x: str, weights: Weights, name: str) -> str:
        """PyTorch's `Linear` of that name."""
        return self.op("Add", self.op("MatMul", x, weights(f"{name}.weight").T), weights(f"{name}.bias"))

    def lstm(self, x: str, weights: Weights, layer: int, *state: str) -> list[str]:
        """A layer of PyTorch's `lstm` over [steps, batch, width]: its outputs, and its last state."""

        def reordered(name: str) -> NDArray[np.float32]:
            enter, forget, cell, leave = np.split(weights(f"lstm.{name}_l{layer}"), 4)
            return np.concatenate([enter, leave, forget, cell])[None]

        recurrent = reordered("weight_hh")
        biases = np.concatenate([reordered("bias_ih"), reordered("bias_hh")], axis=1)
        inputs: list[ArrayLike] = [x, reordered("weight_ih"), recurrent, biases, "", *state]
        outputs, *last = self.ops(3, "LSTM", *inputs, hidden_size=recurrent.shape[-1])
        return [self.op("Squeeze", outputs, [1]), *last]

    def serialised(self) -> bytes:
        graph = helper.make_graph(self._nodes, "graph", self._inputs, self._outputs, self._constants)
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        return bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION).SerializeToString()
        )

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        if self._data is None or value.nbytes < _PAGE:
            self._constants.append(numpy_helper.from_array(value, name))
            return name
        self._data.write(bytes(-self._data.tell() % _PAGE))
        place: Mapping[str, object] = {
            "location": Path(self._data.name).name,
            "offset": self._data.tell(),
            "length": value.nbytes,
        }
        self._data.write(value.tobytes())
        kind = helper.np_dtype_to_tensor_dtype(value.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=value.shape, data_location=TensorProto.EXTERNAL)
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return name


@contextmanager
def written_to(path: Path) -> Iterator[Graph]:
    """A graph that is saved at the end of the block, with its weights in a `.data` file beside it."""
    with path.with_suffix(".data").open("wb") as data:
        graph = Graph(data)
        yield graph
    path.write_bytes(graph.serialised())
