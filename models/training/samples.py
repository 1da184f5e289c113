"""What the nets learn from: drawn scenes, and photos of more than six dice. The other photos are kept for scoring."""

import csv
from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.vision.dice.nets import STRIDE, USUAL_WIDTH, Spot, cut, pyramid
from models.training.close_ups import draw_close_up
from models.training.drawn import draw_dice, lay, photograph, scatter
from models.training.huddles import draw_huddle
from models.training.solids import cutting, draw_solid
from models.training.tables import SURFACES, draw_table

SCENE = 192
PATCH = 128
FOUND = (15, 50)  # the widths that the finder must find
IGNORED = (10, 72)  # between the two ranges it may do either


@dataclass
class Sample:
    image: np.ndarray
    dice: np.ndarray  # a row for each: x, y, width, value
    upright: bool = False  # seen from so low that it must not be turned


def photos(folder):
    """Two lists: photos to learn from, and every sixth, which is held out to choose thresholds."""
    boxes = defaultdict(list)
    for row in csv.DictReader((folder / "boxes.csv").read_text().splitlines()):
        left, top, right, bottom = (float(row[key]) for key in ("xmin", "ymin", "xmax", "ymax"))
        width = np.sqrt((right - left) * (bottom - top))
        boxes[row["file"]].append(((left + right) / 2, (top + bottom) / 2, width, int(row["value"])))
    unscored = sorted(name for name, dice in boxes.items() if len(dice) > 6)
    samples = [Sample(cv2.imread(str(folder / name)), np.float32(boxes[name])) for name in unscored]
    return [sample for n, sample in enumerate(samples) if n % 6 != 3], samples[3::6]


def cut_outs(samples):
    """Real dice that lie alone and stand out from the tray, as sprites with their width and value."""
    found = []
    for sample in samples:
        for x, y, width, value in sample.dice:
            if (np.hypot(*(sample.dice[:, :2] - (x, y)).T) < width * 1.4).sum() > 1:
                continue
            patch = cv2.getRectSubPix(sample.image, (int(width * 1.5),) * 2, (float(x), float(y))) / np.float32(255)
            rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
            differs = np.abs(patch - np.median(rim, 0)).max(2) > 0.22
            if rim.std(0).max() > 0.06 or differs.sum() < 0.5 * width**2:
                continue
            mask = cv2.fillConvexPoly(
                np.zeros_like(patch[..., 0]), cv2.convexHull(cv2.findNonZero(np.uint8(differs))), 1
            )
            mask = cv2.GaussianBlur(cv2.erode(mask, np.ones((2, 2))), (0, 0), 0.6)[..., None]
            found.append((np.dstack([patch * mask, mask]), width, value))
    return found


def _halved_scene(rng):
    """Large dice, or none, as the next level of the pyramid shows them: sharper, and on a finer table."""
    edge = rng.uniform(44, 90)
    table = draw_table(rng, (2 * SCENE, 2 * SCENE), rng.choice(SURFACES), edge)
    tilt = rng.uniform(0, 55)
    dice = draw_dice(rng, table, rng.integers(1, 7, rng.integers(4)), edge, tilt)
    image = cv2.resize(photograph(rng, table, 1), (SCENE, SCENE), interpolation=cv2.INTER_AREA)
    return Sample(image, dice * np.float32([0.5, 0.5, 0.5, 1]), tilt > 24)


def drawn_scene(rng, real_dice):
    if rng.random() < 0.15:
        return _halved_scene(rng)
    kind = rng.random()
    edge = rng.uniform(60, 150) if kind < 0.08 else np.exp(rng.uniform(np.log(15), np.log(46)))
    table = draw_table(rng, (SCENE, SCENE), rng.choice(SURFACES, p=(0.25, 0.15, 0.12, 0.48)), min(edge, 50))
    tilt = rng.uniform(0, 28) if rng.random() < 0.6 else rng.uniform(28, 58)
    if kind < 0.85:
        dice = draw_dice(rng, table, rng.integers(1, 7, rng.integers(2, 9)), edge, tilt)
        return Sample(photograph(rng, table, min(edge / 35, 1.2)), dice, tilt > 24)
    dice = []
    for x, y in scatter(rng, (SCENE, SCENE), rng.integers(7), 32):
        sprite, width, value = real_dice[rng.integers(len(real_dice))]
        lay(
            table,
            np.rot90(sprite, rng.integers(4))[..., [*rng.permutation(3), 3]],
            x,
            y,
            (*rng.normal(0, 4, 2), 3, 0.4),
        )
        dice.append((x, y, width, value))
    return Sample(photograph(rng, table, 0.1), np.float32(dice).reshape(-1, 4))


def huddled_scene(rng):
    """Dice that touch. Half are drawn large and then halved, as the pyramid shows them."""
    zoom, edge = rng.integers(1, 3), np.exp(rng.uniform(np.log(16), np.log(40)))
    tilt = rng.uniform(0, 28) if rng.random() < 0.7 else rng.uniform(28, 50)
    values = rng.integers(1, 7, rng.integers(2, 5 if edge > 28 else 8))
    image, dice = draw_huddle(rng, values, (zoom * SCENE,) * 2, zoom * edge, tilt)
    dice[:, :3] /= zoom
    inside = ((dice[:, :2] > 0) & (dice[:, :2] < SCENE)).all(1)
    return Sample(cv2.resize(image, (SCENE, SCENE), interpolation=cv2.INTER_AREA), dice[inside], tilt > 24)


def close_scene(rng, backgrounds):
    """Drawn large and then halved, as the pyramid shows it."""
    edge, tilt = np.exp(rng.uniform(np.log(32), np.log(84))), rng.uniform(0, 26 if rng.random() < 0.8 else 48)
    image, dice = draw_close_up(rng, backgrounds, 2 * SCENE, edge, tilt)
    dice[:, :3] /= 2
    return Sample(cv2.resize(image, (SCENE, SCENE), interpolation=cv2.INTER_AREA), dice, tilt > 26)


def cluttered_scene(rng, backgrounds):
    """A few dice among solid things, on a drawn table or on a photo."""
    edge = np.exp(rng.uniform(np.log(16), np.log(46)))
    on_photo = rng.random() < 0.35
    table = cutting(rng, backgrounds, SCENE) if on_photo else draw_table(rng, (SCENE,) * 2, rng.choice(SURFACES), edge)
    table, shadow = (
        np.ascontiguousarray(table, np.float32),
        (*rng.normal(0, edge / 5, 2), edge / 8, rng.uniform(0, 0.6)),
    )
    for x, y in scatter(rng, (SCENE, SCENE), rng.integers(2, 10), 38):
        lay(table, draw_solid(rng, backgrounds, np.exp(rng.uniform(np.log(16), np.log(56)))), x, y, shadow)
    tilt = rng.uniform(0, 45)
    dice = draw_dice(rng, table, rng.integers(1, 7, rng.integers(4)), edge, tilt)
    return Sample(photograph(rng, table, min(edge / 45, 1)), dice, tilt > 24)


def _warp(rng, sample):
    angle = rng.normal(0, 0.08) if sample.upright else rng.uniform(0, 2 * np.pi)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    stretch = np.exp(rng.uniform(-0.16, 0.16))
    return turn @ np.diag([rng.choice([-1, 1]) * stretch, 1 / stretch])


def _recoloured(rng, image):
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    mix += (1 / 3 - mix) * rng.uniform(-0.2, 0.5)
    mix *= rng.uniform(0.55, 1.35) * rng.uniform(0.9, 1.1, (3, 1))
    image = cv2.transform(image, np.column_stack([mix, np.full(3, rng.uniform(-20, 30))]))
    if rng.random() < 0.25:  # a phone sharpens its photos
        amount = rng.uniform(0.4, 1.5)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 2.5)), -amount, 0)
    return cv2.LUT(image, np.uint8(255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))))


def finder_example(rng, sample):
    """A patch, and maps of: wanted heat, its weight, the offsets and width, and their weight."""
    size = np.array(sample.image.shape[1::-1])
    centre = size / 2 + rng.uniform(-1, 1, 2) * (size / 2 - 50)
    if size[0] > SCENE and rng.random() < 0.65:
        centre = sample.dice[rng.integers(len(sample.dice)), :2] + rng.uniform(-50, 50, 2)
    zoom = np.exp(rng.uniform(-0.5, 0.5) if size[0] > SCENE else rng.uniform(-0.25, 0.25))
    linear = _warp(rng, sample) * zoom
    shift = PATCH / 2 - linear @ centre
    patch = cv2.warpAffine(
        sample.image, np.column_stack([linear, shift]), (PATCH,) * 2, borderMode=cv2.BORDER_REPLICATE
    )
    row, column = np.mgrid[: PATCH // STRIDE, : PATCH // STRIDE] + 0.5
    maps = np.zeros((6, *row.shape), np.float32)
    maps[1] = 1
    for x, y, width, _ in sample.dice:
        (x, y), width = (linear @ (x, y) + shift) / STRIDE, width * zoom
        distance = np.hypot(column - x, row - y)
        if not IGNORED[0] < width < IGNORED[1]:
            continue
        maps[1][distance < max(1.1, 0.3 * width / STRIDE)] = 0
        if FOUND[0] < width < FOUND[1] and min(x, y) > 0.5 and max(x, y) < len(row) - 0.5:
            maps[0][distance <= max(distance.min(), 0.6)] = 1
        near = distance < 1.2
        maps[2, near], maps[3, near] = (x - column)[near], (y - row)[near]
        maps[4, near], maps[5, near] = np.log(width / USUAL_WIDTH), 1
    maps[1] = np.maximum(maps[0], maps[1])
    return _recoloured(rng, patch), maps


def is_no_die(sample, spot):
    """It lies beside every die, or it is only a small part of one, or it spans several."""
    x, y, width, _ = sample.dice.T
    centred = np.hypot(x - spot.x, y - spot.y) < 0.4 * np.maximum(width, spot.width)
    return not (centred & (np.abs(np.log(width / spot.width)) < 0.55)).any()


def random_decoy(rng, sample):
    while True:
        spot = Spot(*rng.random(2) * sample.image.shape[1::-1], rng.uniform(16, 70))
        if len(sample.dice) and rng.random() < 0.7:
            x, y, width, _ = sample.dice[rng.integers(len(sample.dice))]
            spot = Spot(*rng.normal((x, y), width * 0.4), width * np.exp(rng.uniform(-1.2, 1)))
        if is_no_die(sample, spot):
            return spot


def _with_glare(rng, crop):
    """A lamp's streak on glossy plastic, which is no pip."""
    path = np.cumsum(rng.normal(0, 3.5, (4, 2)), 0) + rng.normal(len(crop) / 2, 6, 2)
    glare = cv2.polylines(np.zeros_like(crop), [path.astype(np.int32)], False, [rng.uniform(60, 220)] * 3, 1)
    return cv2.add(crop, cv2.GaussianBlur(glare, (0, 0), rng.uniform(0.5, 1.2)))


def reader_example(rng, sample, spot):
    spot = Spot(*rng.normal(spot[:2], spot.width * 0.04), spot.width * np.exp(rng.normal(0, 0.09)))
    levels = pyramid(sample.image) if spot.width > 45 else [sample.image]
    crop = cut(levels, spot, _warp(rng, sample))
    for chance, change in ((0.15, _with_glare), (0.65, _recoloured)):
        crop = change(rng, crop) if rng.random() < chance else crop
    return cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.4, 0.9)) if rng.random() < 0.12 else crop
