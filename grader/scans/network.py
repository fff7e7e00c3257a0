"""The small convolutional network that tells the shape of a mark. `training/` makes its weights."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .pixels import Pixels

WEIGHTS = Path(__file__).with_suffix(".npz")
_AT_ONCE = 16
"""So many pictures keep the work within the processor's cache."""


class _Layer(NamedTuple):
    kernel: Pixels
    """By row, column, input and output."""
    bias: Pixels
    stride: int

    def __call__(self, features: Pixels) -> Pixels:
        squares = sliding_window_view(features, self.kernel.shape[:3], (1, 2, 3))
        squares = squares[:, :: self.stride, :: self.stride, 0]
        sums = np.tensordot(squares, self.kernel, 3)
        return np.add(sums, self.bias, out=sums)


def probabilities(pictures: Pixels) -> Pixels:
    """Of each shape, for each picture of a box."""
    batches = (pictures[start : start + _AT_ONCE] for start in range(0, len(pictures), _AT_ONCE))
    scores = np.concatenate([_scores(batch) for batch in batches])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def inputs(pictures: Pixels) -> Pixels:
    """The root gives faint ink more weight."""
    return np.sqrt(pictures / np.float32(255))


def _scores(pictures: Pixels) -> Pixels:
    *hidden, last = _layers()
    features = inputs(pictures)
    for layer in hidden:
        features = layer(features)
        np.maximum(features, 0, out=features)
    return last(features)[:, 0, 0]


@cache
def _layers() -> list[_Layer]:
    with np.load(WEIGHTS) as saved:
        return [
            _Layer(saved[f"kernel{number}"].astype(np.float32), saved[f"bias{number}"], stride)
            for number, stride in enumerate(saved["strides"].tolist())
        ]
