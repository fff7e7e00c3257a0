"""Trains the scan reader's network on made-up boxes, and saves it. Run it with `make network`."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
import torch
from examples import CLASSES, example
from torch import nn

from plyset.grader.scans.network import WEIGHTS, inputs

EXAMPLES, EPOCHS = 800_000, 40
LAYERS = (4, 2, 16), (3, 2, 32), (3, 1, 32), (3, 2, 64), (3, 1, 64), (4, 1, 96)
"""The size, the stride and the outputs of each convolution but the last."""
_BATCH, _LEARNING_RATE = 128, 0.004
_EASY = 0.1
"""The chance that an example which is already got right is shown again in an epoch."""


def examples(count):
    """All the pictures, and all their right classes. Each example is made from its number."""
    pictures, right = (np.empty((count, *each.shape), each.dtype) for each in example(0))
    with ProcessPoolExecutor() as pool:
        for number, made in enumerate(pool.map(example, range(count), chunksize=200)):
            pictures[number], right[number] = made
    return pictures, right


def untrained():
    modules, channels = [], 2
    for size, stride, outputs in LAYERS:
        convolution = nn.Conv2d(channels, outputs, size, stride)
        modules += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        channels = outputs
    network = nn.Sequential(*modules, nn.Conv2d(channels, len(CLASSES), 1))
    return network.to(memory_format=torch.channels_last)


def trained(pictures, right):
    """Most examples are soon easy. Those are shown less often, and then count for more."""
    torch.manual_seed(0)
    network, dice = untrained(), np.random.default_rng(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    hardness = np.full(len(pictures), np.inf)
    for epoch in range(EPOCHS):
        chances = np.clip(20 * hardness, _EASY, 1)
        shown = dice.permutation(np.flatnonzero(dice.random(len(chances)) < chances))
        batches = np.array_split(shown, len(shown) // _BATCH)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(200 * done, 1 - done)
            losses = _losses(network, _varied(dice, pictures[batch]), right[batch])
            (losses * torch.tensor(chances[batch] ** -0.5)).mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            hardness[batch] = np.maximum(
                losses.detach().numpy(), hardness[batch] / 3 if epoch else 0
            )
        print(f"Epoch {epoch + 1} of {EPOCHS}: {len(shown)} examples.", flush=True)
    return network.eval()


def _varied(dice, pictures):
    """Mirrored or not, and moved by up to a pixel, so that no picture is learnt by heart."""
    down, right = dice.choice([-1, 0, 0, 1], 2)
    moved = np.roll(pictures, (down, right), (1, 2))
    # A pixel's two values are mirrored as one number, which is much quicker.
    return moved.view(np.uint16)[:, :, :: dice.choice([1, -1])].copy().view(np.uint8)


def _losses(network, pictures, right):
    """Any of an example's right classes will do."""
    with torch.autocast("cpu", torch.bfloat16):
        scores = network(torch.from_numpy(inputs(pictures)).permute(0, 3, 1, 2))
    scores = scores.float().flatten(1)
    return scores.logsumexp(1) - scores.masked_fill(torch.from_numpy(~right), -torch.inf).logsumexp(
        1
    )


def save(network, file):
    """Each normalisation becomes a part of the convolution before it."""
    layers = [*map(nn.utils.fuse_conv_bn_eval, network[::3], network[1::3]), network[-1]]
    arrays = {"strides": [layer.stride[0] for layer in layers]}
    for number, layer in enumerate(layers):
        kernel = layer.weight.detach().permute(2, 3, 1, 0).contiguous()
        arrays[f"kernel{number}"] = kernel.half().numpy()
        arrays[f"bias{number}"] = layer.bias.detach().numpy()
    np.savez_compressed(file, **arrays)


if __name__ == "__main__":
    save(trained(*examples(EXAMPLES)), WEIGHTS)
