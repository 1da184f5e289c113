"""Drawn dice that are easy to read, as pictures and as a video."""

import cv2
import numpy as np

from models.training.drawn import Style, draw_die, lay, scatter
from models.training.tables import draw_table

SHAPE = (360, 640)
FPS = 15
IVORY, EBONY = np.float32([0.88, 0.93, 0.95]), np.float32([0.08, 0.08, 0.08])


def dice_picture(values, seed=0, edge=40, dark=False, surface="wood", shape=SHAPE, tilt=12, table_seed=0):
    """The seed places and turns the dice. Pictures with the same `table_seed` show the same table."""
    table = draw_table(np.random.default_rng(table_seed), shape, surface, edge)
    rng = np.random.default_rng(seed)
    body, pip = (EBONY, IVORY) if dark else (IVORY, EBONY)
    style = Style(body, body, pip, 0.19, 0.5, 1.55, 0.15, 0.3, False, 0)
    for value, (x, y) in zip(values, scatter(rng, shape, len(values), edge * 1.5), strict=True):
        sprite = draw_die(rng, style, value, edge, np.radians(tilt), 0, (0.3, 0.4, 0.87))
        lay(table, sprite, x, y, (-edge / 6, edge / 5, edge / 10, 0.4))
    return (cv2.GaussianBlur(table, (0, 0), 0.6).clip(0, 1) * 255).astype(np.uint8)


def write_throws(path, throws):
    """Three seconds for each throw: the dice tumble for half a second, and then lie still."""
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, SHAPE[::-1])
    for n, values in enumerate(throws):
        tumbling = [dice_picture([7 - value for value in values], [n, step]) for step in range(1, 4)]
        for image in (tumbling * 3)[:7] + [dice_picture(values, [n, 0])] * (3 * FPS - 7):
            video.write(image)
    video.release()
    return path
