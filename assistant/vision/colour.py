"""Tells a picture that has no colour, as from the infrared camera of a laptop."""

import numpy as np

from assistant.vision.pictures import Array

_SAMPLES = 96  # along the longer side
_SHOWS_SOMETHING = 8.0  # the spread of its grey levels; a picture with less is dark or covered
_COLOUR = 4.0  # grey levels off the picture's one tint, which compression alone does not cause


def is_colourless(image: Array) -> bool:
    """Grey, or all in one tint."""
    every = max(1, max(image.shape[:2]) // _SAMPLES)
    pixels = image[::every, ::every].reshape(-1, 3).astype(np.float32)
    pixels -= np.ones(len(pixels), np.float32) @ pixels / len(pixels)  # a mean down long columns is slow
    spreads, axes = np.linalg.eigh(pixels.T @ pixels / len(pixels))
    off_tint = np.hypot(*(axes[:, :2].T @ pixels.T))
    return bool(spreads[2] > 3 * _SHOWS_SOMETHING**2 and np.quantile(off_tint, 0.995) < _COLOUR)
