"""Averages a refined net with the one that it started from, which brings back most of what refining made it forget."""

import argparse

import onnx
from onnx.numpy_helper import from_array, to_array


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start")
    parser.add_argument("refined", help="is overwritten")
    args = parser.parse_args()
    start, refined = onnx.load(args.start), onnx.load(args.refined)
    for old, new in zip(start.graph.initializer, refined.graph.initializer, strict=True):
        new.CopyFrom(from_array((to_array(old) + to_array(new)) / 2, new.name))
    onnx.save(refined, args.refined)


if __name__ == "__main__":
    main()
