import numpy as np
import pytest
from examples import CLASSES, OTHER, example

from plyset.grader.scans.network import WEIGHTS, probabilities

UNSEEN = range(10**9, 10**9 + 400)
"""Examples that the network was not trained on."""


def plain_convolution(features, kernel, bias, stride):
    starts = range(0, len(features) - len(kernel) + 1, stride)
    squares = [[features[y:, x:][: len(kernel), : len(kernel)] for x in starts] for y in starts]
    return (np.array(squares)[..., None] * kernel).sum(axis=(2, 3, 4)) + bias


def test_the_network_gives_what_plain_sums_over_its_weights_give():
    pictures = np.zeros((20, 65, 65, 2), np.uint8)
    pictures[-1, 20:45, 20:45] = np.random.default_rng(1).integers(0, 255, (25, 25, 2))
    scores = np.sqrt(pictures[-1] / 255)
    with np.load(WEIGHTS) as saved:
        for number, stride in enumerate(saved["strides"]):
            weights = saved[f"kernel{number}"], saved[f"bias{number}"]
            scores = plain_convolution(np.maximum(scores, 0), *weights, stride)
    odds = np.exp(scores[0, 0])
    assert probabilities(pictures)[-1] == pytest.approx(odds / odds.sum(), rel=1e-3)


def test_the_stored_weights_still_fit_the_examples_that_training_makes():
    pictures, right = map(np.array, zip(*map(example, UNSEEN), strict=True))
    likely = probabilities(pictures)
    assert np.mean((likely * right).sum(axis=1) > 0.5) > 0.97
    is_sure = (likely > 0.95) & [shape is not OTHER for shape in CLASSES]
    assert not (is_sure & ~right).any()
