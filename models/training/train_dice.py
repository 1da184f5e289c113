"""Trains models/dice-finder.onnx and models/dice-reader.onnx on one core. docs/dice.md says how to run it."""

import argparse
import pickle
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from assistant.vision.dice_nets import CROP, Spot, find, for_finder, for_reader, pyramid
from models.training import samples

MODELS = Path(__file__).resolve().parent.parent


def block(inputs, outputs, stride=1, dilation=1):
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def new_finder():
    head = nn.Conv2d(48, 4, 1)
    head.bias.data = torch.tensor([-4.0, 0, 0, 0])
    early = block(3, 16, 2), block(16, 24, 2), block(24, 24)
    return nn.Sequential(*early, block(24, 48, 2), block(48, 48), block(48, 48, dilation=2), head)


def new_reader():
    early = block(3, 16), block(16, 32, 2), block(32, 32), block(32, 48, 2), block(48, 48)
    late = block(48, 64, 2), block(64, 64), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 7)
    return nn.Sequential(*early, *late)


def tensor(images):
    return torch.from_numpy(images).permute(0, 3, 1, 2)


def finder_loss(drawn, real, net, rng):
    chosen = [pool[rng.integers(len(pool))] for pool in [real] * 4 + [drawn] * 12]
    patches, maps = zip(*(samples.finder_example(rng, sample) for sample in chosen), strict=True)
    got, maps = net(tensor(for_finder(np.stack(patches)))), torch.from_numpy(np.stack(maps))
    heat = functional.binary_cross_entropy_with_logits(got[:, 0], maps[:, 0], reduction="none")
    focus = (got[:, 0].sigmoid() - maps[:, 0]).abs()
    place = ((got[:, 1:] - maps[:, 2:5]).abs() * torch.tensor([1, 1, 3.0])[:, None, None]).sum(1)
    return (heat * focus * maps[:, 1]).sum() / (maps[:, 0].sum() + 1) + (place * maps[:, 5]).sum() / maps[
        :, 5
    ].sum() / 2


class Pool:
    """Spots with their values, 0 for no die. Those that the reader got wrong of late are drawn more often."""

    def __init__(self, spots, in_a_batch):
        self.spots, self.in_a_batch, self.weights = spots, in_a_batch, np.full(len(spots), 0.3)

    def draw(self, rng):
        return rng.choice(len(self.spots), self.in_a_batch, p=self.weights / self.weights.sum())


def reader_pools(drawn, real):
    """The reader learns most from the finder's own mistakes."""
    rng = np.random.default_rng(0)

    def dice(scenes):
        return [(scene, Spot(*die[:3]), int(die[3])) for scene in scenes for die in scene.dice]

    def decoys(scenes):
        spots = ((s, spot) for s in scenes for spot in (*find(pyramid(s.image), 0.2), samples.random_decoy(rng, s)))
        return [(scene, spot, 0) for scene, spot in spots if samples.is_no_die(scene, spot)]

    return Pool(dice(real), 17), Pool(dice(drawn), 19), Pool(decoys(real), 2), Pool(decoys(drawn[-4000:]), 10)


def reader_loss(pools, net, rng):
    picks = [(pool, n) for pool in pools for n in pool.draw(rng)]
    crops = np.stack([samples.reader_example(rng, *pool.spots[n][:2]) for pool, n in picks])
    values = torch.tensor([pool.spots[n][2] for pool, n in picks])
    losses = functional.cross_entropy(net(tensor(for_reader(crops))), values, reduction="none")
    for (pool, n), loss in zip(picks, losses.tolist(), strict=True):
        pool.weights[n] += 0.5 * (0.08 + min(loss, 1) - pool.weights[n])
    return losses.mean()


def train(net, loss_of, steps, rate):
    rng = np.random.default_rng(steps)
    optimiser = torch.optim.AdamW(net.train().parameters(), rate, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.12)
    losses = []
    for step in range(1, steps + 1):
        loss = loss_of(net, rng)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"step {step}: loss {np.mean(losses[-250:]):.3f}, {time.process_time():.0f} s of CPU", flush=True)


def drawn_scenes(file, count, real):
    scenes = pickle.loads(file.read_bytes()) if file.exists() else []
    if len(scenes) < count:
        real_dice = samples.cut_outs(real)
        scenes += [samples.drawn_scene(np.random.default_rng([1, n]), real_dice) for n in range(len(scenes), count)]
        file.write_bytes(pickle.dumps(scenes))
    return scenes


def restored(net, file):
    if file.exists():
        net.load_state_dict(torch.load(file))
    return net.to(memory_format=torch.channels_last)


def export(net, name, side, free_axes):
    example = torch.zeros(1, 3, side, side)
    path = MODELS / f"dice-{name}.onnx"
    torch.onnx.export(net.eval(), example, path, input_names=["image"], dynamic_axes={"image": free_axes}, dynamo=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=("finder", "reader"), help="the reader needs a trained finder")
    parser.add_argument("photos", type=Path, help="a folder of photos with their boxes.csv")
    parser.add_argument("work", type=Path, help="keeps drawn scenes and weights, from which a later run goes on")
    parser.add_argument("--scenes", type=int, default=7000)
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--rate", type=float, default=0.005)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    args.work.mkdir(parents=True, exist_ok=True)
    real, _ = samples.photos(args.photos)
    drawn = drawn_scenes(args.work / "scenes.pickle", args.scenes, real)
    if args.net == "finder":
        net, loss_of = new_finder(), partial(finder_loss, drawn, real)
    else:
        net, loss_of = new_reader(), partial(reader_loss, reader_pools(drawn, real))
    train(restored(net, args.work / f"{args.net}.pt"), loss_of, args.steps, args.rate)
    torch.save(net.state_dict(), args.work / f"{args.net}.pt")
    export(
        net, args.net, *((samples.PATCH, {2: "height", 3: "width"}) if args.net == "finder" else (CROP, {0: "crops"}))
    )


if __name__ == "__main__":
    main()
