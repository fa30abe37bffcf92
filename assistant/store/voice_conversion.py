"""Turn Resemblyzer's LSTM into an ONNX graph: mel [t, 40] -> the voice print after each frame."""

from assistant.store.onnx_graph import Graph, Weights

_BANDS, _LAYERS = 40, 3


def graph(weights: Weights) -> bytes:
    g = Graph()
    x = g.op("Unsqueeze", g.input("mel", ["t", _BANDS]), [1])
    for layer in range(_LAYERS):
        x, *_ = g.lstm(x, weights, layer)
    g.output("prints", ["t", "width"], g.op("Relu", g.dense(g.op("Squeeze", x, [1]), weights, "linear")))
    return g.serialised()
