"""Trains models/ghost-finder.onnx on one core. docs/vision.md says how to run it."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from assistant.games.ghost.vision.parts.glimpse import for_net
from models.training.ghost.samples import SIDE, sample

MODEL = Path(__file__).resolve().parents[2] / "ghost-finder.onnx"
BATCH = 12
WEIGHTS = torch.tensor([4.0, 1.0, 24.0])  # of figure, figure or hand, and magnet: the small things have few pixels


def layer(inputs, outputs, stride=1, dilation=1):
    convolution = nn.Conv2d(inputs, outputs, 2 + stride, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Finder(nn.Module):
    """Edges are drawn from near by. Only a wider look tells a ghost from a white sleeve."""

    def __init__(self):
        super().__init__()
        self.near = nn.Sequential(layer(7, 16, 2), layer(16, 16))
        wide = [layer(16, 32, 2), *(layer(32, 32, dilation=dilation) for dilation in (1, 2, 4))]
        self.wide = nn.Sequential(*wide, nn.ConvTranspose2d(32, 16, 2, 2))
        self.masks = nn.Sequential(nn.ReLU(), layer(16, 16), nn.Conv2d(16, 12, 1), nn.PixelShuffle(2))

    def forward(self, pair):
        near = self.near(pair)
        return self.masks(near + self.wide(near))


def loss_of(net, rng, samples):
    both = np.array([np.dstack([for_net(*seen), masks]) for *seen, masks in samples])
    both = torch.from_numpy(np.rot90(both, rng.integers(4), (1, 2))[:, :: rng.choice([-1, 1])].copy())
    pairs, wanted = both[..., :-3].contiguous().permute(0, 3, 1, 2), both[..., -3:].permute(0, 3, 1, 2)
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        got = net(pairs).float()
    return functional.binary_cross_entropy_with_logits(got, wanted, reduction="none").mean(dim=(0, 2, 3)) @ WEIGHTS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=32000)
    parser.add_argument("--steps", type=int, default=50000)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    rng, net = np.random.default_rng(0), Finder().to(memory_format=torch.channels_last)
    held_out, samples = ([sample(rng) for _ in range(count)] for count in (200, args.samples))
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=args.steps, pct_start=0.1)
    for step in range(1, args.steps + 1):
        optimiser.zero_grad()
        loss_of(net.train(), rng, [samples[n] for n in rng.integers(len(samples), size=BATCH)]).backward()
        optimiser.step()
        schedule.step()
        if step % 2000 == 0 or step == args.steps:
            with torch.no_grad():
                loss = loss_of(net.eval(), rng, held_out)
            print(f"step {step}: held-out loss {loss:.4f}, {time.process_time():.0f} s", flush=True)
    example, free = torch.zeros(1, 7, SIDE, SIDE), {"pair": {2: "height", 3: "width"}}
    torch.onnx.export(net.eval(), example, MODEL, input_names=["pair"], dynamic_axes=free, dynamo=False)


if __name__ == "__main__":
    main()
