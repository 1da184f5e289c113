"""Trains the lid's nets in models/ on one core. docs/vision.md says how to run it."""

import argparse
import time
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from assistant.games.ghost.vision.parts import lid_nets as nets
from models.training.lid import floors, samples

MODELS = Path(__file__).resolve().parents[2]
PAIRS_IN_A_LOT = 2000
NEW_TO_THE_READER = 100  # the number of the comparer's first lot
HELD_OUT = 1000  # the number of a lot that no net learns from


def _pairs(rng):
    prints = [floors.floor(rng) for _ in range(100)]
    return (pair for _ in range(PAIRS_IN_A_LOT // samples.MOMENTS) for pair in samples.pairs(rng, prints))


def lot(work, number):
    """Traced once, and kept for the next run."""
    if not (file := work / f"lot-{number}.npz").exists():
        rng, holes, pieces = np.random.default_rng(number), [], []
        for pair in _pairs(rng):
            holes += samples.for_reader(rng, pair)
            pieces += [samples.for_finder(rng, pair) for _ in range(2)]
        columns = (*zip(*holes, strict=True), *zip(*pieces, strict=True))
        np.savez(file, **dict(zip(("crops", "slants", "states", "pieces", "maps"), columns, strict=True)))
    return np.load(file)


def unclear_lot(work, number):
    """Holes that are unclear to the present reader."""
    if not (file := work / f"unclear-{number}.npz").exists():
        rng = np.random.default_rng(number)
        inputs, states = zip(*(hole for pair in _pairs(rng) for hole in samples.for_comparer(rng, pair)), strict=True)
        np.savez(file, inputs=inputs, states=states)
    return np.load(file)


def layer(inputs, outputs, stride=1, side=3, dilation=1):
    padding = dilation * (side - 1) // 2
    return [nn.Conv2d(inputs, outputs, side, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]


def new_reader():
    body = [*layer(10, 16), *layer(16, 32, 2), *layer(32, 32), *layer(32, 48, 2), *layer(48, 48), *layer(48, 48, 2)]
    return nn.Sequential(*body, nn.Flatten(), nn.Linear(48 * 16, 48), nn.ReLU(), nn.Linear(48, 3))


def new_comparer():
    """It starts out as the reader, with further inputs and units that have no say yet."""
    widths, strides = (21, 28, 40, 40, 48, 48, 48), (1, 2, 1, 2, 1, 2)
    convolutions = [nn.Conv2d(*sizes, 3, stride, 1) for sizes, stride in zip(pairwise(widths), strides, strict=True)]
    body = [part for convolution in convolutions for part in (convolution, nn.ReLU())]
    net = nn.Sequential(*body, nn.Flatten(), nn.Linear(48 * 16, 48), nn.ReLU(), nn.Linear(48, 3))
    reader = onnx.load(MODELS / "lid-reader.onnx").graph
    stored = {entry.name: torch.tensor(onnx.numpy_helper.to_array(entry)) for entry in reader.initializer}
    learned = (stored[name] for node in reader.node for name in node.input if name in stored)
    for ours, theirs in zip(net.parameters(), learned, strict=True):
        ours.data[: len(theirs)] = 0
        ours.data[*map(slice, theirs.shape)] = theirs
    return net


def new_finder():
    body = [*layer(6, 16, 2, 4), *layer(16, 16), *layer(16, 32, 2, 4), *layer(32, 32), *layer(32, 32, dilation=2)]
    return nn.Sequential(*body, *layer(32, 32), nn.Conv2d(32, 5, 1))


def _run(net, inputs):
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        return net(torch.from_numpy(inputs).float().permute(0, 3, 1, 2)).float()


def reader_loss(net, rng, crops, slants, states):
    order = rng.permutation(3)
    crops = crops[:, :: rng.choice([-1, 1])]
    floor, seen, full = (crops[..., order + first] for first in (0, 3, 6))
    full[: len(full) // 8] = floor[: len(full) // 8]  # a place where no ball was shown
    inputs = nets.for_reader(floor, seen, full, slants)
    return functional.cross_entropy(_run(net, inputs), torch.from_numpy(states), reduction="none")


def comparer_loss(net, rng, inputs, states):
    inputs = nets.otherwise_seen(inputs, rng.choice([-1, 1]), rng.permutation(3))
    inputs[: len(inputs) // 16, ..., 6:9] = 0  # a place where no ball was shown
    return functional.cross_entropy(_run(net, inputs), torch.from_numpy(states), reduction="none")


def finder_loss(net, rng, pieces, maps):
    maps = maps.astype(np.float32)
    for _ in range(rng.integers(4)):
        pieces, maps = np.rot90(pieces, axes=(1, 2)), np.rot90(maps, axes=(2, 3))[:, [0, 2, 1, 3, 4, 5]]
        maps[:, 2] *= -1
    got, maps = _run(net, nets.for_nets(pieces[..., :3], pieces[..., 3:])), torch.from_numpy(maps.copy())
    ball = functional.binary_cross_entropy_with_logits(got[:, 0], maps[:, 0], reduction="none")
    shape = abs(got[:, 1:4] - maps[:, 1:4]).sum(dim=1) * maps[:, 0]
    covered = functional.binary_cross_entropy_with_logits(got[:, 4], maps[:, 4], maps[:, 5], reduction="none")
    return (10 * (ball + shape) + covered).mean(dim=(1, 2))


def batches(rng, losses, size):
    """Most samples are soon easy. The hard ones are drawn more often and count for less, so the odds stay true."""
    while True:
        needs = np.minimum(losses, 1)
        needs = (needs / needs.mean() + 0.5) / 1.5
        for chosen in rng.choice(len(needs), (100, size), p=needs / needs.sum()):
            yield chosen, torch.from_numpy(1 / needs[chosen]).float()


@torch.no_grad()
def held_out_loss(net, loss_of, columns, size):
    rng, starts = np.random.default_rng(0), range(0, len(columns[0]), size)
    losses = [loss_of(net.eval(), rng, *(column[start : start + size] for column in columns)) for start in starts]
    net.train()
    return torch.cat(losses).mean()


def train(net, loss_of, columns, held_out, steps, size, rate):
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    rng, losses = np.random.default_rng(0), np.ones(len(columns[0]))
    for step, (chosen, weights) in zip(range(1, steps + 1), batches(rng, losses, size), strict=False):
        loss = loss_of(net, rng, *(column[chosen] for column in columns))
        optimiser.zero_grad()
        (loss * weights).mean().backward()
        optimiser.step()
        schedule.step()
        losses[chosen] = loss.detach().numpy()
        if step % 5000 == 0:
            loss = held_out_loss(net, loss_of, held_out, size)
            print(f"step {step}: held-out loss {loss:.4f}, {time.process_time():.0f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=("finder", "reader", "comparer"))
    parser.add_argument("work", type=Path, help="keeps the traced samples for the next run")
    parser.add_argument("--lots", type=int, required=True, help=f"of {PAIRS_IN_A_LOT} pairs of pictures each")
    parser.add_argument("--steps", type=int, required=True)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    args.work.mkdir(parents=True, exist_ok=True)
    lot_of, numbers, rate, free = lot, range(args.lots), 4e-3, {0: "holes"}
    if args.net == "reader":
        net, loss_of, names, batch = new_reader(), reader_loss, ("crops", "slants", "states"), 64
        example = torch.zeros(1, 10, nets.CROP, nets.CROP)
    elif args.net == "comparer":
        net, loss_of, names, batch = new_comparer(), comparer_loss, ("inputs", "states"), 64
        example = torch.zeros(1, 21, nets.CROP, nets.CROP)
        lot_of, numbers, rate = unclear_lot, range(NEW_TO_THE_READER, NEW_TO_THE_READER + args.lots), 2e-4
    else:
        net, loss_of, names, batch = new_finder(), finder_loss, ("pieces", "maps"), 16
        example, free = torch.zeros(1, 6, samples.PATCH, samples.PATCH), {2: "height", 3: "width"}
    columns = [np.concatenate([lot_of(args.work, number)[name] for number in numbers]) for name in names]
    held_out = [lot_of(args.work, HELD_OUT)[name] for name in names]
    train(net.to(memory_format=torch.channels_last), loss_of, columns, held_out, args.steps, batch, rate)
    path = MODELS / f"lid-{args.net}.onnx"
    torch.onnx.export(net.eval(), example, path, input_names=["pair"], dynamic_axes={"pair": free}, dynamo=False)


if __name__ == "__main__":
    main()
