"""Trains the lid's nets in models/ on one core. docs/vision.md says how to run it."""

import argparse
import csv
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from assistant.games.ghost.vision.parts import lid_nets as nets
from models.training.lid import floors, samples
from models.training.train_dice import backgrounds

MODELS = Path(__file__).resolve().parents[2]
PAIRS_IN_A_LOT = 2000
HELD_OUT = 1000  # the number of a lot that no net learns from


def real_photos(folder):
    """Tables and cloths, from the photos of dice that no benchmark scores, and scikit-image's samples."""
    rows = csv.DictReader((folder / "labels.csv").read_text().splitlines())
    return [cv2.imread(str(folder / row["file"])) for row in rows if len(row["label"].split()) > 6] + backgrounds()


def _pairs(rng, photos):
    real = [floors.photographed(rng, photos[n]) for n in rng.integers(len(photos), size=40)]
    prints, tables = [floors.floor(rng) for _ in range(90)], [floors.table(rng) for _ in range(20)]
    lids = range(PAIRS_IN_A_LOT // samples.MOMENTS)
    return (pair for _ in lids for pair in samples.pairs(rng, prints + real[:20], tables + real[20:]))


def lot(work, number, photos):
    """Traced once, and kept for the next run."""
    if not (file := work / f"lot-{number}.npz").exists():
        rng, holes, pieces = np.random.default_rng(number), [], []
        for pair in _pairs(rng, photos):
            holes += samples.for_reader(rng, pair)
            pieces += [samples.for_finder(rng, pair) for _ in range(2)]
        columns = (*zip(*holes, strict=True), *zip(*pieces, strict=True))
        np.savez(file, **dict(zip(("crops", "slants", "states", "pieces", "maps"), columns, strict=True)))
    return np.load(file)


def layer(inputs, outputs, stride=1, side=3, dilation=1):
    padding = dilation * (side - 1) // 2
    return [nn.Conv2d(inputs, outputs, side, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]


def new_reader():
    body = [*layer(10, 32, 2, 4), *layer(32, 32), *layer(32, 64, 2), *layer(64, 64), *layer(64, 64, 2)]
    return nn.Sequential(*body, nn.Flatten(), nn.Linear(64 * 16, 64), nn.ReLU(), nn.Linear(64, 3))


def new_finder():
    body = [*layer(6, 24, 2, 4), *layer(24, 48, 2, 4), *layer(48, 48), *layer(48, 48, dilation=2), *layer(48, 48)]
    return nn.Sequential(*body, nn.Conv2d(48, 16, 1), nn.PixelShuffle(2))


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


def finder_loss(net, rng, pieces, maps):
    turns, flip, order = rng.integers(4), rng.choice([-1, 1]), rng.permutation(3)
    pieces, maps = np.rot90(pieces[:, ::flip], turns, (1, 2)), np.rot90(maps[:, :, ::flip], turns, (2, 3))
    got = _run(net, nets.for_nets(pieces[..., order], pieces[..., order + 3]))
    ball, hole, counts, size, covered, cover_counts = torch.from_numpy(maps.astype(np.float32)).unbind(1)

    def misjudged(channel, truth, weights):
        return functional.binary_cross_entropy_with_logits(got[:, channel], truth, weights, reduction="none")

    spots = misjudged(0, ball, counts) + misjudged(1, hole, counts) / 2 + abs(got[:, 2] - size) * ball
    return (25 * spots + misjudged(3, covered, cover_counts)).mean(dim=(1, 2))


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


def train(net, loss_of, columns, held_out, steps, size):
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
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
    parser.add_argument("net", choices=("finder", "reader"))
    parser.add_argument("photos", type=Path, help="the photos of dice, with their labels.csv")
    parser.add_argument("work", type=Path, help="keeps the traced samples for the next run")
    parser.add_argument("--lots", type=int, required=True, help=f"of {PAIRS_IN_A_LOT} pairs of pictures each")
    parser.add_argument("--steps", type=int, required=True)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    args.work.mkdir(parents=True, exist_ok=True)
    if args.net == "reader":
        net, loss_of, names, batch = new_reader(), reader_loss, ("crops", "slants", "states"), 64
        example, free = torch.zeros(1, 10, nets.CROP, nets.CROP), {0: "holes"}
    else:
        net, loss_of, names, batch = new_finder(), finder_loss, ("pieces", "maps"), 16
        example, free = torch.zeros(1, 6, samples.PATCH, samples.PATCH), {2: "height", 3: "width"}
    photos = real_photos(args.photos)
    held_out, *lots = (lot(args.work, number, photos) for number in (HELD_OUT, *range(args.lots)))
    columns = [np.concatenate([each[name] for each in lots]) for name in names]
    net = net.to(memory_format=torch.channels_last)
    train(net, loss_of, columns, [held_out[name] for name in names], args.steps, batch)
    path = MODELS / f"lid-{args.net}.onnx"
    torch.onnx.export(net.eval(), example, path, input_names=["pair"], dynamic_axes={"pair": free}, dynamo=False)


if __name__ == "__main__":
    main()
