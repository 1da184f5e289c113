"""Draws table tops with no dice on them: wood, cloth, plain boards and clutter. Colours run from 0 to 1, as BGR."""

import cv2
import numpy as np

SURFACES = ("wood", "cloth", "plain", "clutter")


def colour(rng, saturation=(0.0, 1.0), value=(0.05, 1.0), hue=(0, 360)):
    hsv = np.float32([[[rng.uniform(*hue), rng.uniform(*saturation), rng.uniform(*value)]]])
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0]


def noise(rng, shape, across, down=None):
    """Smooth noise whose blots are about `across` by `down` pixels."""
    height, width = shape
    coarse = rng.standard_normal((int(height / (down or across)) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def draw_table(rng, shape, surface, unit):
    """`unit` is the width of a die, so that other things come in sizes that could be taken for one."""
    side = int(np.hypot(*shape)) + 2
    kind = rng.choice(SURFACES[:3]) if surface == "clutter" else surface
    top = {"wood": _wood, "cloth": _cloth, "plain": _plain}[kind](rng, (side, side))
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.choice([0, 90, rng.uniform(0, 180)]), 1)
    turn[:, 2] -= (side - shape[1]) / 2, (side - shape[0]) / 2
    table = cv2.warpAffine(top, turn, shape[::-1])
    if surface == "clutter":
        table = (table.clip(0, 1) * 255).astype(np.uint8)
        for _ in range(rng.integers(4, 30)):
            _thing(rng, table, unit)
        table = table.astype(np.float32) / 255
    return table


def _wood(rng, shape):
    rings = noise(rng, shape, rng.uniform(80, 400), rng.uniform(15, 60)) * rng.uniform(1, 6)
    rings += np.arange(shape[0], dtype=np.float32)[:, None] / rng.uniform(1.5, 8)
    shade = 1 + rng.uniform(0.02, 0.18) * np.sin(rings) + rng.uniform(0.02, 0.12) * noise(rng, shape, 30, 1.5)
    shade[rng.integers(60) :: rng.integers(60, 400)] *= rng.uniform(0.3, 1)
    for _ in range(rng.integers(3)):
        knot = rng.integers(2, 12, 2).tolist()
        cv2.ellipse(shade, rng.integers(shape[0], size=2).tolist(), knot, 0, 0, 360, rng.uniform(0.3, 0.7), -1)
    return shade[..., None] * colour(rng, (0.2, 0.8), (0.2, 0.95), (12, 42))


def _cloth(rng, shape):
    y, x = np.ogrid[: shape[0], : shape[1]]
    period = rng.uniform(8, 60)
    u, v = np.float32(x / period % 1), np.float32(y / period % 1)
    patterns = (
        lambda: np.zeros(shape),
        lambda: (u < 0.5) * 0.5 + (v < 0.5) * 0.5,
        lambda: (u < 0.5) ^ (v < 0.5),
        lambda: (u < 0.3) & (v < 2),
        lambda: np.hypot(u - 0.5, v - 0.5) < rng.uniform(0.1, 0.35),
        lambda: (noise(rng, shape, period / 2) * 3).clip(0, 1),
    )
    share = np.float32(patterns[rng.integers(len(patterns))]())[..., None]
    weave = np.float32(np.sin(x * rng.uniform(0.7, 2.5))) * np.float32(np.sin(y * rng.uniform(0.7, 2.5)))
    shade = 1 + rng.uniform(0, 0.2) * weave + rng.uniform(0, 0.12) * noise(rng, shape, rng.uniform(1, 3))
    return (colour(rng) * (1 - share) + colour(rng) * share) * shade[..., None]


def _plain(rng, shape):
    base = colour(rng, (0, 0.15), (0.5, 1)) if rng.random() < 0.5 else colour(rng)
    return base * (1 + rng.uniform(0, 0.25) ** 2 * 3 * noise(rng, shape, rng.uniform(1.5, 12)))[..., None]


def _thing(rng, table, unit):
    """A sheet with writing, a pencil, a coin, a playing piece, a key of a keyboard, a tile, or crumbs."""

    def ink():
        return (255 * colour(rng, (0, 0.1) if rng.random() < 0.4 else (0, 1))).tolist()

    def near(reach):
        return (centre + rng.uniform(-reach, reach, 2)).astype(int).tolist()

    def write(text, at, height):
        cv2.putText(table, text, at, int(rng.integers(8)), height / 25, ink(), int(1 + height / 14), cv2.LINE_AA)

    centre = rng.uniform(0, 1, 2) * table.shape[1::-1]
    size = unit * np.exp(rng.uniform(-1, 0.8))
    letters = "".join(rng.choice(list("abcdefghkmnoprstuwABDEGHKMOQRSX0123456789   "), 14))
    kind = rng.integers(9)
    if kind == 0:
        corners = cv2.boxPoints((centre, rng.uniform(1.5, 6, 2) * size, rng.uniform(0, 90)))
        cv2.fillConvexPoly(table, corners.astype(np.int32), ink(), cv2.LINE_AA)
        for _ in range(rng.integers(4)):
            write(letters[rng.integers(10) :], near(size * 1.5), size * rng.uniform(0.2, 0.6))
    elif kind == 1:
        cv2.line(table, near(size * 5), near(size * 5), ink(), int(1 + size * rng.uniform(0, 0.6)), cv2.LINE_AA)
    elif kind in (2, 3):
        axes, angle = np.array([0.5, rng.uniform(0.35, 0.5)]) * size, rng.uniform(0, 180)
        shadow = near(size / 8)
        cv2.ellipse(table, shadow, axes.astype(int).tolist(), angle, 0, 360, (40, 40, 40), -1, cv2.LINE_AA)
        for share in (1, rng.uniform(0.55, 0.95))[: rng.integers(1, 3)]:
            cv2.ellipse(table, near(0), (axes * share).astype(int).tolist(), angle, 0, 360, ink(), -1, cv2.LINE_AA)
        if kind == 3:
            cv2.circle(table, near(size / 4), int(size / 12), (255, 255, 255), -1, cv2.LINE_AA)
    elif kind == 4:
        corners = cv2.boxPoints((centre, (size, size * rng.uniform(0.7, 1.3)), rng.uniform(0, 90)))
        cv2.fillConvexPoly(table, (corners + rng.uniform(-0.2, 0.2, 2) * size).astype(np.int32), ink(), cv2.LINE_AA)
        cv2.fillConvexPoly(table, corners.astype(np.int32), ink(), cv2.LINE_AA)
        write(letters[: rng.integers(2)], (centre + np.array([-0.2, 0.2]) * size).astype(int).tolist(), size / 2)
    elif kind == 5:
        for _ in range(rng.integers(1, 8)):
            cv2.fillPoly(table, [np.int32([near(size) for _ in range(rng.integers(3, 8))])], ink(), cv2.LINE_AA)
    elif kind == 6:
        crumb = ink()
        for _ in range(rng.integers(1, 12)):
            cv2.circle(table, near(size * 1.5), int(size * rng.uniform(0.04, 0.2)), crumb, -1, cv2.LINE_AA)
    elif kind == 7:
        angle = rng.uniform(0, 180)
        for share, shape in ((1, (1, 1)), *((rng.uniform(0.3, 0.9), (1, rng.uniform(0.03, 0.3))) for _ in range(4))):
            corners = cv2.boxPoints((near(size * (1 - share) / 2), np.array(shape) * size * share, angle))
            cv2.fillConvexPoly(table, corners.astype(np.int32), ink(), cv2.LINE_AA)
            angle += rng.choice([0, 90])
    else:
        write(letters, near(size), size * rng.uniform(0.3, 1))
