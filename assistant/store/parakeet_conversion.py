"""Turn Parakeet TDT as NVIDIA publishes it into three ONNX graphs, holding one weight at a time.

encoder.onnx     mel [t, 128], context [24, 16, c, 128] -> frames [f, 640], one for every 8 of mel;
                 layers [f, 3072], the outputs of three inner layers; and as_context, the attention's keys and
                 values. c + f is at most `MOST_FRAMES`
predictor.onnx   token [n], state [4, n, 640] (zeros at first) -> predicted [n, 640], next_state
joint.onnx       x [n, 640], a frame plus a prediction -> log-probabilities of tokens and of durations
"""

import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from assistant.store.onnx_graph import Graph, Weights, written_to

MOST_FRAMES = 192
_BANDS, _JOINT_WIDTH, _TOKENS, _DURATIONS = 128, 640, 8193, 5
_LAYERS, _WIDTH, _HEADS, _HEAD_WIDTH, _KERNEL = 24, 1024, 8, 128, 9
_PREDICTOR_LAYERS = 2
_PHONEME_LAYERS = (5, 11, 17)  # The last layers tell tokens better than sounds.
_LARGEST_WEIGHT = 64  # Seven bits: with eight, AVX2's sums of products can saturate.


def convert(published: Path, folder: Path) -> None:
    def weights(name: str) -> NDArray[np.float32]:
        # The file is mapped, so whatever was read of it stays in memory until it is closed.
        with safe_open(published / "model.safetensors", framework="numpy") as tensors:
            return np.asarray(tensors.get_tensor(name), np.float32)

    for name, write in ("encoder", _encoder), ("predictor", _predictor), ("joint", _joint):
        with written_to(folder / f"{name}.onnx") as graph:
            write(graph, weights)
    shutil.copyfile(published / "tokenizer.json", folder / "tokenizer.json")


def _under(prefix: str, weights: Weights) -> Weights:
    return lambda name: weights(f"{prefix}.{name}")


def _quantised(g: Graph, x: str, weight: NDArray[np.float32], *bias: NDArray[np.float32]) -> str:
    weight = weight.reshape(len(weight), -1)
    scale = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT + 1e-12
    rounded = np.round(weight / scale[:, None]).astype(np.int8)
    return g.op("DynamicQuantizeMatMul", x, rounded.T, scale, "", *bias, domain="com.microsoft")


def _silu(g: Graph, x: str) -> str:
    return g.op("QuickGelu", x, alpha=1.0, domain="com.microsoft")


class _Places(NamedTuple):
    """What every layer needs to know of the frames' order."""

    encodings: NDArray[np.float32]  # Of each distance between two frames, from the largest down.
    first: str  # The part of them that this window needs.
    end: str
    distances: str  # [heads, f, c + f], as indices into that part.
    neighbours: str  # [f, kernel], as indices into the padded frames.


def _encoder(g: Graph, weights: Weights) -> None:
    x = _subsampling(g, g.input("mel", ["t", _BANDS]), _under("encoder.subsampling", weights))
    context = g.input("context", [_LAYERS, 2 * _HEADS, "c", _HEAD_WIDTH])
    places = _places(g, x, context)
    memories, outputs = [], []
    for layer in range(_LAYERS):
        own = _under(f"encoder.layers.{layer}", weights)
        x, memory = _conformer(g, x, own, places, g.op("Gather", context, layer))
        memories.append(g.op("Unsqueeze", memory, [0]))
        outputs.append(x)
    inner = [outputs[layer] for layer in _PHONEME_LAYERS]
    g.output("layers", ["f", len(inner) * _WIDTH], g.op("Concat", *inner, axis=1))
    g.output("frames", ["f", _JOINT_WIDTH], g.dense(x, weights, "encoder_projector"))
    g.output("as_context", [_LAYERS, 2 * _HEADS, "f", _HEAD_WIDTH], g.op("Concat", *memories, axis=0))


def _subsampling(g: Graph, mel: str, weights: Weights) -> str:
    def convolved(x: str, layer: int, **shape: object) -> str:
        return g.op("Conv", x, weights(f"layers.{layer}.weight"), weights(f"layers.{layer}.bias"), **shape)

    halving = {"strides": [2, 2], "pads": [1] * 4}
    channels = len(weights("layers.0.bias"))
    x = g.op("Relu", convolved(g.op("Unsqueeze", mel, [0, 1]), 0, **halving))
    for layer in 2, 5:
        x = g.op("Relu", convolved(convolved(x, layer, group=channels, **halving), layer + 1))
    x = g.op("Reshape", g.op("Transpose", x, perm=[0, 2, 1, 3]), [-1, channels * _BANDS // 8])
    return g.dense(x, weights, "linear")


def _places(g: Graph, x: str, context: str) -> _Places:
    angles = np.arange(MOST_FRAMES - 1, -MOST_FRAMES, -1)[:, None] * 1e4 ** (
        -np.arange(0, _WIDTH, 2) / _WIDTH
    )
    encodings = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, _WIDTH).astype(np.float32)
    count = g.op("Shape", x, end=1)
    total = g.op("Add", count, g.op("Shape", context, start=2, end=3))
    column = g.op("Unsqueeze", g.op("Range", 0, g.op("Squeeze", count), 1), [1])
    row = g.op("Range", 0, g.op("Squeeze", total), 1)
    distances = g.op("Add", g.op("Sub", row, column), g.op("Sub", count, 1))
    return _Places(
        encodings,
        first=g.op("Sub", MOST_FRAMES, total),
        end=g.op("Add", MOST_FRAMES - 1, count),
        distances=g.op("Expand", distances, [_HEADS, 1, 1]),
        neighbours=g.op("Add", column, np.arange(_KERNEL)),
    )


def _conformer(g: Graph, x: str, weights: Weights, places: _Places, context: str) -> tuple[str, str]:
    """The layer's output, and the keys and values that its attention made of the frames."""

    def normed(x: str, name: str) -> str:
        return g.op("LayerNormalization", x, weights(f"norm_{name}.weight"), weights(f"norm_{name}.bias"))

    def half_feed_forward(x: str, name: str) -> str:
        hidden = _silu(g, _quantised(g, normed(x, name), weights(f"{name}.linear1.weight")))
        return _quantised(g, hidden, weights(f"{name}.linear2.weight") * np.float32(0.5))

    x = g.op("Add", x, half_feed_forward(x, "feed_forward1"))
    attended, memory = _attention(g, normed(x, "self_att"), _under("self_attn", weights), places, context)
    x = g.op("Add", x, attended)
    x = g.op("Add", x, _convolution(g, normed(x, "conv"), _under("conv", weights), places))
    return normed(g.op("Add", x, half_feed_forward(x, "feed_forward2")), "out"), memory


def _attention(g: Graph, x: str, weights: Weights, places: _Places, context: str) -> tuple[str, str]:
    x = _quantised(g, x, np.concatenate([weights(f"{name}_proj.weight") for name in "qkv"]))
    x = g.op("Transpose", g.op("Reshape", x, [-1, 3 * _HEADS, _HEAD_WIDTH]), perm=[1, 0, 2])
    queries, memory = g.ops(2, "Split", x, [_HEADS, 2 * _HEADS], axis=0)
    keys, values = g.ops(2, "Split", g.op("Concat", context, memory, axis=1), axis=0)
    place_keys = (places.encodings @ weights("relative_k_proj.weight").T).reshape(-1, _HEADS, _HEAD_WIDTH)

    def scores(bias: str, keys: str) -> str:
        biased = g.op("Add", queries, weights(bias)[:, None])
        return g.op("FusedMatMul", biased, keys, transB=1, alpha=_HEAD_WIDTH**-0.5, domain="com.microsoft")

    by_distance = scores("bias_v", g.op("Slice", place_keys.swapaxes(0, 1), places.first, places.end, [1]))
    total = g.op("Add", scores("bias_u", keys), g.op("GatherElements", by_distance, places.distances, axis=2))
    x = g.op("Transpose", g.op("MatMul", g.op("Softmax", total), values), perm=[1, 0, 2])
    return _quantised(g, g.op("Reshape", x, [-1, _WIDTH]), weights("o_proj.weight")), memory


def _convolution(g: Graph, x: str, weights: Weights, places: _Places) -> str:
    x, gate = g.ops(2, "Split", _quantised(g, x, weights("pointwise_conv1.weight")), axis=1)
    x = g.op("Pad", g.op("Mul", x, g.op("Sigmoid", gate)), [_KERNEL // 2, 0] * 2)
    gain = weights("norm.weight") / np.sqrt(weights("norm.running_var") + 1e-5)
    # ONNX Runtime's Conv would take the 1,024 channels one by one, between two transposes.
    x = g.op("Mul", g.op("Gather", x, places.neighbours), weights("depthwise_conv.weight")[:, 0].T * gain)
    x = g.op("ReduceSum", x, [1], keepdims=0)
    x = g.op("Add", x, weights("norm.bias") - weights("norm.running_mean") * gain)
    return _quantised(g, _silu(g, x), weights("pointwise_conv2.weight"))


def _predictor(g: Graph, weights: Weights) -> None:
    weights = _under("decoder", weights)
    shape: list[int | str] = [2 * _PREDICTOR_LAYERS, "n", _JOINT_WIDTH]
    token = g.input("token", ["n"], TensorProto.INT64)
    state = g.ops(2 * _PREDICTOR_LAYERS, "Split", g.input("state", shape), axis=0)
    x = g.op("Gather", weights("embedding.weight"), g.op("Unsqueeze", token, [0]))
    for layer in range(_PREDICTOR_LAYERS):
        own = slice(2 * layer, 2 * layer + 2)
        x, *state[own] = g.lstm(x, weights, layer, *state[own])
    g.output("predicted", ["n", _JOINT_WIDTH], g.dense(g.op("Squeeze", x, [0]), weights, "decoder_projector"))
    g.output("next_state", shape, g.op("Concat", *state, axis=0))


def _joint(g: Graph, weights: Weights) -> None:
    x = g.op("Relu", g.input("x", ["n", _JOINT_WIDTH]))
    weight, bias = weights("joint.head.weight"), weights("joint.head.bias")
    # What all tokens share changes no probability, and would use up precision.
    tokens = _quantised(g, x, weight[:_TOKENS] - weight[:_TOKENS].mean(axis=0), bias[:_TOKENS])
    g.output("tokens", ["n", _TOKENS], g.op("LogSoftmax", tokens))
    durations = g.op("Gemm", x, weight[_TOKENS:], bias[_TOKENS:], transB=1)
    g.output("durations", ["n", _DURATIONS], g.op("LogSoftmax", durations))
