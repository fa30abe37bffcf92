"""The first layers of Parakeet's encoder in PyTorch, with small changes to learn beside its frozen weights.

It computes what `assistant/store/parakeet_conversion.py` builds.
"""

from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

_WIDTH, _HEADS, _RANK = 1024, 8, 8
_ADAPTED = ("linear", "v_proj", "o_proj", "pointwise_conv")


class Encoder:
    """`changes` are learnt: `up @ down` for a large matrix, and a whole `change` for a convolution."""

    def __init__(self, published: Path, layers: int) -> None:
        wanted = ("encoder.subsampling.", *(f"encoder.layers.{n}." for n in range(layers)))
        with safe_open(published, framework="pt") as file:
            names = [name for name in list(file.keys()) if name.startswith(wanted)]
            self._weights = {name: file.get_tensor(name).float() for name in names}
        self._layers = layers
        self.changes: dict[str, Tensor] = {}
        for name, weight in self._weights.items():
            if name.endswith("depthwise_conv.weight"):
                self.changes[f"{name}.change"] = nn.Parameter(torch.zeros_like(weight))
            elif weight.ndim in (2, 3) and name.endswith("weight"):
                self._weights[name] = weight = weight.flatten(1).bfloat16()
                if any(part in name for part in _ADAPTED):
                    down = torch.randn(_RANK, weight.shape[1]) / weight.shape[1] ** 0.5
                    self.changes[f"{name}.down"] = nn.Parameter(down)
                    self.changes[f"{name}.up"] = nn.Parameter(torch.zeros(len(weight), _RANK))

    def spread(self, change: str) -> float:
        """Of the weight that it changes."""
        return float(self._weights[change.rpartition(".")[0]].float().std())

    def __call__(self, mel: Tensor, context: list[Tensor] | None = None) -> tuple[list[Tensor], list[Tensor]]:
        """Each layer's output, and its keys and values, for a batch of [time, band]."""
        x, outputs, memories = self._subsampled(mel), [], []
        for n in range(self._layers):
            at = f"encoder.layers.{n}"
            x = x + self._feed_forward(x, at, "feed_forward1") / 2
            attended, memory = self._attention(self._normed(x, at, "self_att"), at, context and context[n])
            x = x + attended
            x = x + self._convolution(self._normed(x, at, "conv"), f"{at}.conv")
            x = self._normed(x + self._feed_forward(x, at, "feed_forward2") / 2, at, "out")
            outputs.append(x)
            memories.append(memory)
        return outputs, memories

    def _dense(self, x: Tensor, name: str) -> Tensor:
        y = functional.linear(x.bfloat16(), self._weights[f"{name}.weight"]).float()
        if (up := self.changes.get(f"{name}.weight.up")) is not None:
            y = y + x @ self.changes[f"{name}.weight.down"].T @ up.T
        return y

    def _normed(self, x: Tensor, at: str, name: str) -> Tensor:
        scale, shift = (self._weights[f"{at}.norm_{name}.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, (_WIDTH,), scale, shift)

    def _subsampled(self, mel: Tensor) -> Tensor:
        def convolved(x: Tensor, layer: int, **shape: int) -> Tensor:
            name = f"encoder.subsampling.layers.{layer}"
            return functional.conv2d(
                x, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"], **shape
            )

        x = mel[:, None].contiguous(memory_format=torch.channels_last)
        with torch.autocast("cpu", torch.bfloat16):
            x = convolved(x, 0, stride=2, padding=1).relu().contiguous(memory_format=torch.channels_last)
            for layer in 2, 5:
                x = convolved(convolved(x, layer, stride=2, padding=1, groups=x.shape[1]), layer + 1).relu()
        name = "encoder.subsampling.linear"
        return self._dense(x.float().transpose(1, 2).flatten(2), name) + self._weights[f"{name}.bias"]

    def _feed_forward(self, x: Tensor, at: str, name: str) -> Tensor:
        hidden = functional.silu(self._dense(self._normed(x, at, name), f"{at}.{name}.linear1"))
        return self._dense(hidden, f"{at}.{name}.linear2")

    def _attention(self, x: Tensor, at: str, context: Tensor | None) -> tuple[Tensor, Tensor]:
        def heads(x: Tensor, name: str) -> Tensor:
            return self._dense(x, f"{at}.self_attn.{name}").unflatten(-1, (_HEADS, -1)).transpose(-2, -3)

        queries, memory = heads(x, "q_proj"), torch.stack([heads(x, "k_proj"), heads(x, "v_proj")])
        keys, values = (
            memory if context is None else torch.cat([context.expand(-1, len(x), -1, -1, -1), memory], 3)
        )
        count, total = x.shape[1], keys.shape[2]
        angles = torch.arange(total - 1, -count, -1)[:, None] * 1e4 ** (-torch.arange(0, _WIDTH, 2) / _WIDTH)
        places = heads(torch.stack([angles.sin(), angles.cos()], -1).flatten(1), "relative_k_proj")
        u, v = (self._weights[f"{at}.self_attn.bias_{name}"][:, None] for name in "uv")
        distances = torch.arange(total) - torch.arange(count)[:, None] + count - 1
        by_distance = ((queries + v) @ places.mT).gather(3, distances.expand(len(x), _HEADS, -1, -1))
        shares = (((queries + u) @ keys.mT + by_distance) / keys.shape[-1] ** 0.5).softmax(-1)
        return self._dense((shares @ values).transpose(1, 2).flatten(2), f"{at}.self_attn.o_proj"), memory

    def _convolution(self, x: Tensor, at: str) -> Tensor:
        name = f"{at}.depthwise_conv.weight"
        kernel = self._weights[name] + self.changes[f"{name}.change"]
        x, taps = functional.glu(self._dense(x, f"{at}.pointwise_conv1")), kernel[:, 0].T.contiguous()
        padded = functional.pad(x, (0, 0, len(taps) // 2, len(taps) // 2))
        x = sum(padded[:, n : n + x.shape[1]] * tap for n, tap in enumerate(taps)).flatten(0, 1)
        norm = (
            self._weights[f"{at}.norm.{part}"] for part in ("running_mean", "running_var", "weight", "bias")
        )
        x = functional.silu(functional.batch_norm(x, *norm)).unflatten(0, (len(padded), -1))
        return self._dense(x, f"{at}.pointwise_conv2")
