"""Alters a photo as another camera, in another place and light, would have taken it."""

import cv2
import numpy as np

from assistant.vision import geometry as geo


def _turned(rng, image):
    """Nothing leaves the picture, and the corners that are new are filled with its rim."""
    turn = geo.turn(rng.uniform(0, 360), np.exp(rng.uniform(-0.6, 0.3))) @ np.diag([1, rng.uniform(0.88, 1), 1])
    corners = geo.project(turn, geo.corners(geo.size_of(image)))
    size = np.ptp(corners, axis=0).astype(int).tolist()
    return geo.view(image, geo.inverse(geo.shift(*-corners.min(0)) @ turn), size)


def _lit(rng, image):
    gain = np.exp(rng.uniform(-0.9, 0.4) + rng.normal(0, 0.1, 3))
    levels = (np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0, 0.2)) * gain).clip(0, 1)
    return cv2.LUT(image, np.uint8(255 * levels)[:, None])


def _soft(rng, image):
    return geo.blurred(image, rng.uniform(0.5, 1.5) * max(image.shape) / 1000)


def _sharpened(rng, image):
    amount = rng.uniform(0.5, 1.5)
    return cv2.addWeighted(image, 1 + amount, geo.blurred(image, rng.uniform(1, 3)), -amount, 0)


def _noisy(rng, image):
    return np.uint8((image + rng.standard_normal(image.shape, np.float32) * rng.uniform(2, 8)).clip(0, 255))


def altered(rng, image):
    image = _turned(rng, image)
    for change in (_lit, _soft, _noisy, _sharpened):
        image = change(rng, image) if rng.random() < 0.5 else image
    return cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))])[1], 1)
