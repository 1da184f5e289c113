"""Trains models/dice-finder.onnx and models/dice-reader.onnx on one core. docs/dice.md says how to run it."""

import argparse
import pickle
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnx
import skimage.data
import torch
from torch import nn
from torch.nn import functional

from assistant.vision.dice.nets import CROP, Spot, find, for_finder, for_reader, pyramid
from models.training import samples

MODELS = Path(__file__).resolve().parent.parent
BACKGROUNDS = (
    "astronaut",
    "brick",
    "chelsea",
    "grass",
    "gravel",
    "hubble_deep_field",
    "rocket",
)  # CC0 or public domain


def block(inputs, outputs, stride=1, dilation=1):
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Skip(nn.Sequential):
    def forward(self, features):
        return features + super().forward(features)


def new_finder():
    head = nn.Conv2d(48, 4, 1)
    head.bias.data = torch.tensor([-4.0, 0, 0, 0])
    early = block(3, 16, 2), block(16, 24, 2), Skip(block(24, 24)), block(24, 48, 2)
    return nn.Sequential(*early, *(Skip(block(48, 48, dilation=dilation)) for dilation in (1, 2, 1)), head)


def new_reader():
    early = block(3, 16), block(16, 32, 2), Skip(block(32, 32)), block(32, 48, 2), Skip(block(48, 48))
    late = block(48, 64, 2), Skip(block(64, 64)), Skip(block(64, 64))
    return nn.Sequential(*early, *late, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 7))


def tensor(images):
    return torch.from_numpy(images).permute(0, 3, 1, 2)


class Pool:
    """Things to learn from. Those that the net got wrong of late are drawn more often."""

    def __init__(self, items, in_a_batch):
        self.items, self.in_a_batch, self.weights = items, in_a_batch, np.full(len(items), 0.3)

    def draw(self, rng):
        return rng.choice(len(self.items), self.in_a_batch, p=self.weights / self.weights.sum())


def batch_loss(pools, losses_of, net, rng):
    picks = [(pool, n) for pool in pools for n in pool.draw(rng)]
    losses = losses_of([pool.items[n] for pool, n in picks], net, rng)
    for (pool, n), loss in zip(picks, losses.tolist(), strict=True):
        pool.weights[n] += 0.5 * (0.08 + min(loss, 1) - pool.weights[n])
    return losses.mean()


def finder_losses(scenes, net, rng):
    patches, maps = zip(*(samples.finder_example(rng, scene) for scene in scenes), strict=True)
    got, maps = net(tensor(for_finder(np.stack(patches)))), torch.from_numpy(np.stack(maps))
    heat = functional.binary_cross_entropy_with_logits(got[:, 0], maps[:, 0], reduction="none")
    focus = (got[:, 0].sigmoid() - maps[:, 0]).abs()
    place = ((got[:, 1:] - maps[:, 2:5]).abs() * torch.tensor([1, 1, 3.0])[:, None, None]).sum(1)
    return (heat * focus * maps[:, 1]).sum((1, 2)) / 2.5 + (place * maps[:, 5]).sum((1, 2)) / 20


def reader_pools(drawn, clutter, huddles, close, real):
    """Spots with their values, 0 for no die. The reader learns most from the finder's own mistakes."""
    rng = np.random.default_rng(0)

    def dice(scenes):
        return [(scene, Spot(*die[:3]), int(die[3])) for scene in scenes for die in scene.dice]

    def decoys(scenes):
        spots = ((s, spot) for s in scenes for spot in (*find(pyramid(s.image), 0.1), samples.random_decoy(rng, s)))
        return [(scene, spot, 0) for scene, spot in spots if samples.is_no_die(scene, spot)]

    with_dice = Pool(dice(real), 16), Pool(dice(drawn + clutter), 14), Pool(dice(huddles), 7), Pool(dice(close), 8)
    without = Pool(decoys(real), 1), Pool(decoys(drawn[:6000] + huddles), 6), Pool(decoys(clutter + close), 11)
    return *with_dice, *without


def reader_losses(spots, net, rng):
    crops = np.stack([samples.reader_example(rng, scene, spot) for scene, spot, _ in spots])
    values = torch.tensor([value for *_, value in spots])
    return functional.cross_entropy(net(tensor(for_reader(crops))), values, reduction="none")


def orthogonal(matrix):
    """Newton-Schulz steps, as in torch.optim.Muon, which takes no convolutions and computes in slow bfloat16."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def train(net, loss_of, steps, top_pace):
    rng = np.random.default_rng(steps)
    filters = {weights: torch.zeros_like(weights) for weights in net.parameters() if weights.shape[2:] == (3, 3)}
    rest = torch.optim.AdamW([weights for weights in net.train().parameters() if weights not in filters])
    losses = []
    for step in range(1, steps + 1):
        pace = top_pace * min(step / 100, 1.01 - step / steps)
        rest.param_groups[0]["lr"] = 0.003 * pace
        loss = loss_of(net, rng)
        net.zero_grad()
        loss.backward()
        rest.step()
        for weights, momentum in filters.items():
            heading = momentum.mul_(0.9).add_(weights.grad) * 0.9 + weights.grad
            weights.data *= 1 - 0.0006 * pace
            weights.data -= 0.02 * pace * orthogonal(heading.flatten(1)).reshape(weights.shape)
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"step {step}: loss {np.mean(losses[-250:]):.3f}, {time.process_time():.0f} s of CPU", flush=True)


def kept(file, count, seed, draw):
    if not file.exists():
        file.write_bytes(pickle.dumps([draw(np.random.default_rng([seed, n])) for n in range(count)]))
    return pickle.loads(file.read_bytes())


def backgrounds():
    photos = (getattr(skimage.data, name)() for name in BACKGROUNDS)
    return [np.dstack([photo] * 3) if photo.ndim == 2 else photo for photo in photos]


def load_shipped(net, name, warm_up):
    """The file has each normalisation folded into its filter. One batch tells how to take them apart again."""
    graph = onnx.load(MODELS / f"dice-{name}.onnx").graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    stored = [[arrays[key] for key in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm")]
    *filters, head = (layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.Linear))
    norms = [layer for layer in net.modules() if isinstance(layer, nn.BatchNorm2d)]
    head.weight.data, head.bias.data = stored.pop()

    def unfold(gain, bias, norm, inputs):
        norm.weight.data = inputs[0].std((0, 2, 3)) * gain
        norm.bias.data = inputs[0].mean((0, 2, 3)) * gain + bias

    hooks = []
    for layer, norm, (weights, bias) in zip(filters, norms, stored, strict=True):
        gain = weights.flatten(1).norm(dim=1) / 1.5 + 1e-9  # filters of about the length that training gives them
        layer.weight.data.copy_(weights / gain[:, None, None, None])
        hooks.append(norm.register_forward_pre_hook(partial(unfold, gain, bias)))
    with torch.no_grad():
        print(f"loss at the start: {warm_up(net):.3f}", flush=True)
    for hook in hooks:
        hook.remove()


def export(net, name, side, free_axes):
    example = torch.zeros(1, 3, side, side)
    path = MODELS / f"dice-{name}.onnx"
    torch.onnx.export(net.eval(), example, path, input_names=["image"], dynamic_axes={"image": free_axes}, dynamo=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=("finder", "reader"), help="the reader needs a trained finder")
    parser.add_argument("photos", type=Path, help="a folder of photos with their boxes.csv")
    parser.add_argument("work", type=Path, help="keeps the drawn scenes for the next run")
    parser.add_argument(
        "--refine", type=float, metavar="PACE", help="go on from the net in models/; a new one has pace 1"
    )
    parser.add_argument("--steps", type=int, required=True)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    args.work.mkdir(parents=True, exist_ok=True)
    real, _ = samples.photos(args.photos)
    drawn = kept(args.work / "scenes.pickle", 10000, 1, partial(samples.drawn_scene, real_dice=samples.cut_outs(real)))
    clutter = kept(args.work / "clutter.pickle", 5000, 2, partial(samples.cluttered_scene, backgrounds=backgrounds()))
    huddles = kept(args.work / "huddles.pickle", 5000, 3, samples.huddled_scene)
    if args.net == "finder":
        pools = Pool(real, 3), Pool(drawn, 5), Pool(clutter, 4), Pool(huddles, 4)
        net, losses_of = new_finder(), finder_losses
        shape = samples.PATCH, {2: "height", 3: "width"}
    else:
        close = kept(args.work / "close.pickle", 4000, 4, partial(samples.close_scene, backgrounds=backgrounds()))
        net, pools, losses_of = new_reader(), reader_pools(drawn, clutter, huddles, close, real), reader_losses
        shape = CROP, {0: "crops"}
    net, loss_of = net.to(memory_format=torch.channels_last), partial(batch_loss, pools, losses_of)
    if args.refine:
        load_shipped(net, args.net, partial(loss_of, rng=np.random.default_rng(0)))
    train(net, loss_of, args.steps, args.refine or 1)
    export(net, args.net, *shape)


if __name__ == "__main__":
    main()
