"""Every printed or painted surface of an edition, drawn once."""

import functools
from dataclasses import dataclass, field

import cv2
import numpy as np

from tests.support.scenes.edition import CHOICES, CLOCK_RADIUS, HALF, WINDOW_AT
from tests.support.scenes.motifs import GOLD, RING_MOTIFS, picture
from tests.support.scenes.pen import INK, Pen, bgr, clouds, shade

MARBLES = {  # colour and opacity
    "dark": ("#15151a", 0.97),
    "light": ("#e2efee", 0.7),
    "blue": ("#1f57c9", 0.85),
    "green": ("#1d9a58", 0.85),
    "amber": ("#d9801a", 0.85),
}
_GLASS = ("#e8f0ec", "#4f7fe0", "#3fae6a", "#e09a3a")
_MIXED = ("#2d4a8c", "#d9c9a0", "#7fa7c4", "#4b3566", "#9cbf86")


@dataclass(eq=False)
class Sprite:
    """A flat picture, `width` millimetres wide. `anchor` is its origin, in parts of its width and height."""

    image: np.ndarray
    width: float
    anchor: tuple[float, float] = (0.5, 0.5)
    tint: tuple | None = None  # of a glass ball, through which the floor shows upside down
    _halved: dict = field(default_factory=dict)

    def halved(self, times):
        if times and times not in self._halved:
            self._halved[times] = cv2.resize(self.halved(times - 1), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return self._halved[times] if times else self.image

    @functools.cached_property
    def shadow(self):
        small = cv2.resize(self.image[..., 3], (32, 32 * len(self.image) // self.image.shape[1]))
        soft = cv2.GaussianBlur(np.pad(small, 6), (0, 0), 1.6)
        anchor = (np.multiply(self.anchor, small.shape[::-1]) + 6) / soft.shape[::-1]
        return Sprite(np.dstack([0 * soft] * 3 + [soft // 3]), self.width * 44 / 32, tuple(anchor))


def _recess(outline, x, y, size, turn):
    """The outline of a door in the insert, on its page."""
    places = (outline @ (size, -1j * size)) * np.exp(1j * np.radians(turn)) + complex(x, y)
    return 50 + np.c_[places.real, -places.imag] * 50 / HALF


def _steel(ground):
    """It mirrors the room in its middle, and the floor at its edge."""
    ball = _marble("#8d8d92", 1).astype(float)
    y, x = np.mgrid[-1.1:1.1:64j, -1.1:1.1:64j]
    floor = np.clip((np.hypot(x, y + 0.1) - 0.62) * 8, 0, 1)[..., None]
    ball[..., :3] += floor * (np.multiply(bgr(ground), 0.55) * ball[..., 3:] / 255 - ball[..., :3])
    return ball.astype(np.uint8)


def _marble(colour, opacity):
    y, x = np.mgrid[-1.1:1.1:64j, -1.1:1.1:64j]
    reach = np.hypot(x, y)
    alpha = np.clip((1 - reach) * 25, 0, 1) * (opacity + (1 - opacity) * reach**4)
    glow = 1 - 0.55 * reach**4 + 0.5 * np.exp(-((x - 0.3) ** 2 + (y - 0.4) ** 2) * 7)
    spark = np.exp(-((x + 0.33) ** 2 + (y + 0.38) ** 2) * 28)
    alpha = np.maximum(alpha, spark)
    colours = np.clip(np.multiply.outer(glow, bgr(colour)) + 255 * spark[..., None], 0, 255)
    return np.dstack([colours * alpha[..., None], 255 * alpha]).astype(np.uint8)


class Artwork:
    def __init__(self, edition):
        self.edition = edition
        size = edition.door_size * (1 if edition.door_shape == "square" else 1.16)  # of the square around a door
        self.table = Sprite(self._table(), 2600)
        self.insert = Sprite(self._insert(), 2 * HALF)
        self.doors = [Sprite(self._door(number), size) for number in range(13)]
        self.cards = [Sprite(self._card(motif), size - 1) for motif in range(13)]
        self.ring = [Sprite(self._on_ring(motif), 33, (0.5, 0.5 + WINDOW_AT / 33)) for motif in range(12)]
        self.face = Sprite(self._face(), 2 * CLOCK_RADIUS)
        self.floor = Sprite(self._cut_as_lid(self._floor()), 2 * HALF)
        self.balls = self._balls()
        self.ghost = Sprite(picture("two_armed_ghost" if edition.two_arms else "ghost"), 85, (0.86, 0.45))
        blank = cv2.morphologyEx(self.ghost.image, cv2.MORPH_CLOSE, np.ones((25, 25), np.uint8))
        self.blank_ghost = Sprite(np.minimum(blank, self.ghost.image[..., 3:]), 85, (0.86, 0.45))
        self.magnet = Sprite(_marble(edition.magnet_colour, 1), 12 if edition.ghost == "flat" else 8)
        self.hands = {grip: Sprite(self._hand(grip), 108, (0.5, 0.012)) for grip in ("flat", "fist", "point")}
        self.block = Sprite(Pen(32, ground=INK).image, 2 * HALF)
        self.under_lid = Sprite(self._cut_as_lid(self.block.image), 2 * HALF)
        pen = Pen(64)
        pen.shape("#d2322a", 50, 3, 60, 20, 58, 92, 42, 92, 40, 20, edge="#7d1c18")
        pen.oval(INK, 50, 30, 2.5)
        self.pointer = Sprite(pen.image, 40, (0.5, 0.84))

    def _table(self):
        rng, surface = self.edition.rng("table"), self.edition.surface
        ground = {"wood": "#9a6a3e", "pale-wood": "#d6b98a", "checks": "#d5dbe8", "cloth": "#47705a"}
        pen = Pen(1024, ground=(ground | {"white": "#e9e7e2", "dark": "#3b302b"})[surface])
        if surface == "checks":
            stripe = (np.arange(1024) // 12 % 2).astype(np.float32)
            pen.light(1 - 0.22 * np.add.outer(stripe, stripe))
        elif surface in ("cloth", "white"):
            pen.mottle(rng, 0.015, (300, 300))
        else:
            pen.light(1 + 0.06 * clouds(rng, (1024, 1024), (170, 9)) + 0.03 * clouds(rng, (1024, 1024), (600, 30)))
        return pen.image

    def _insert(self):
        pen = Pen(768, ground=self.edition.insert_colour)
        pen.mottle(self.edition.rng("insert"), 0.04, (5, 5))
        for x, y, turn in self.edition.doors:
            pen.shape(None, _recess(self.edition.door_outline, x, y, self.edition.door_size + 2, turn))
        return pen.image

    def _door(self, number):
        colour, look = self.edition.door_colour, self.edition.door_look
        if self.edition.motley:
            colour = str(self.edition.rng(f"colour {number}").choice(CHOICES["door_colour"]))
        pen, dark = Pen(128, ground=colour), shade(colour, 0.55)
        if look == "arch":
            pen.box("#a8a396", 0, 0, 100, 100, edge=None)
            pen.blob(colour, 10, 100, 10, 100, 8, 6, 92, 6, 90, 100, 90, 100)
        if look == "panels":
            for left, top in ((10, 9), (56, 9), (10, 56), (56, 56)):
                pen.box(shade(colour, 1.15), left, top, left + 34, top + 35, edge=dark)
        else:
            for x in (28, 50, 72):
                pen.line(dark, 1.5, x, 14 if look == "arch" else 0, x, 100)
            for y in (28, 78):
                pen.line("#3a3436", 5, 12, y, 42, y)
        pen.mottle(self.edition.rng(f"door {number}"), 0.05, (3, 20))
        pen.oval("#d8c27a", 50, 52, 15, edge=dark)
        pen.oval(INK, 50, 47, 4)
        pen.shape(INK, 50, 47, 54, 61, 46, 61)
        if self.edition.door_shape == "square":
            return pen.image
        cut = Pen(128)
        cut.shape("#ffffff", 50 + self.edition.door_outline * 100 / 1.16, edge=None)
        return cv2.multiply(pen.image, cut.image, scale=1 / 255)

    def _on_ring(self, motif):
        card, zoom = self.cards[motif].image, self.edition.ring_zoom
        if zoom == 1:
            return card
        middle = 80 + self.edition.rng(f"detail {motif}").uniform(-14, 14, 2) + 12 * self.edition.card_ghost
        side = round(160 / zoom)
        left, top = np.clip(middle - side / 2, 0, 160 - side).astype(int)
        return card[top : top + side, left : left + side].copy()

    def _balls(self):
        kind, width = self.edition.marble, 2.2 * self.edition.ball_radius
        if kind in MARBLES:
            return [Sprite(_marble(*MARBLES[kind]), width)]
        steel = Sprite(_steel(self.edition.floor_colour), width)
        glass = [Sprite(_marble(shade(tint, 0.4), 0.15), width, tint=bgr(tint)) for tint in _GLASS]
        painted = [Sprite(_marble(*MARBLES[name]), width) for name in ("dark", "light")]
        return {"steel": [steel], "clear": glass[:1], "glass": glass, "mixed": [steel, *glass[1:3], *painted]}[kind]

    def _card(self, motif):
        edition, rng = self.edition, self.edition.rng(f"card {motif}")
        colour = _MIXED[motif % 5] if edition.card_colour == "mixed" else edition.card_colour
        pen = Pen(160, ground=colour)
        pen.mottle(rng, 0.08, (4, 4))
        for x, y in rng.uniform(5, 95, (6, 2)):
            pen.star(shade(colour, 1.4), x, y, 3)
        if edition.card_ghost:
            pen.stamp(picture("ghost"), 30, 42, 42)
            pen.stamp(picture(edition.motifs[motif]), 59, 55, 52)
        else:
            pen.stamp(picture(edition.motifs[motif]), 50, 50, 72)
        return pen.image

    def _face(self):
        colour, pen = self.edition.face_colour, Pen(512)
        figures = INK if sum(bgr(colour)) > 450 else GOLD
        pen.oval(colour, 50, 50, 49.5, edge=None)
        pen.mottle(self.edition.rng("face"), 0.08, (6, 6))
        for hour in range(1, 13):
            x, y = np.sin(hour * np.pi / 6), -np.cos(hour * np.pi / 6)
            pen.text(figures, str(hour), 50 + 43.5 * x, 50 + 43.5 * y, 5.5)
        for x, y in self.edition.rng("stars").uniform((28, 36), (72, 76), (7, 2)):
            pen.star(shade(colour, 1.5 if figures == GOLD else 0.8), x, y, 1.8)
        y = 50 - WINDOW_AT * 50 / CLOCK_RADIUS
        if self.edition.window == "round":
            pen.oval(None, 50, y, 9)
        else:
            foot = 6.5 if self.edition.window == "wedge" else 9
            pen.shape(None, 41, y - 8.5, 59, y - 8.5, 50 + foot, y + 8.5, 50 - foot, y + 8.5)
        return pen.image

    def _floor(self):
        edition = self.edition
        pen, unit = Pen(768, ground=edition.floor_colour), 50 / HALF
        if edition.floor != "plain":
            self._print_floor(pen)
        for x, y in edition.holes:
            pen.oval(None, 50 + x * unit, 50 - y * unit, edition.hole_radius * unit)
        return pen.image

    def _cut_as_lid(self, image):
        if self.edition.lid_shape == "square":
            return image
        cut = Pen(len(image))
        cut.shape("#ffffff", 50 + self.edition.lid_outline * 50 / HALF, edge=None)
        return cv2.multiply(image, cut.image, scale=1 / 255)

    def _print_floor(self, pen):
        edition, rng = self.edition, self.edition.rng("floor")
        joint, unit = shade(edition.floor_colour, 0.62), 50 / HALF
        wide, high = {"tiles": (12.5, 12.5), "boards": (40, 8)}.get(edition.floor, (9, 7))
        for row, top in enumerate(np.arange(0, 100, high)):
            for left in np.arange(-wide * (edition.floor != "tiles") * (row * 0.41 % 1), 100, wide):
                corners = (left, top, left + wide, top, left + wide, top + high, left, top + high)
                pen.shape(shade(edition.floor_colour, rng.uniform(0.93, 1.07)), *corners, edge=None)
                pen.line(joint, 0.25, *corners, closed=True)
        pen.mottle(rng, 0.06, (6, 6))
        names = ("ghost", *rng.permutation(RING_MOTIFS)[: rng.integers(4, 9)])
        for name in (*rng.choice(RING_MOTIFS, 70), *names) if edition.floor == "busy" else names:
            pen.stamp(picture(name), *rng.uniform(10, 90, 2), rng.uniform(10, 19), rng.uniform(-40, 40))
        for x, y in edition.painted:
            pen.stamp(_marble("#34343a", 1), 50 + x * unit, 50 - y * unit, 2.2 * edition.ball_radius * unit)

    def _hand(self, grip):
        """A right hand and its arm, with the fingertips at the top."""
        pen, skin = Pen(128, 896), self.edition.skin
        crease = shade(skin, 0.72)
        tips = {"flat": (20, 9, 15, 32), "fist": (20, 15, 18, 26), "point": (9, 58, 61, 68)}[grip]
        knuckles, shift = {"flat": (80, 0), "fist": (38, 0), "point": (80, 16)}[grip]
        pen.line(skin, 15, 32 + shift, knuckles + 48, 13 + shift, knuckles + 12, 12 + shift, knuckles - 6, edge=crease)
        for x, tip in zip((32, 47, 61, 74), tips, strict=True):
            pen.line(skin, 13, x + shift, tip, x + shift, knuckles, edge=crease)
            if tip < knuckles - 40:
                pen.oval(shade(skin, 1.15), x + shift, tip + 1, 4, 5, edge=None)
        palm = np.array([(22, -12), (85, -6), (84, 45), (72, 72), (76, 160), (26, 160), (30, 72), (20, 45)])
        pen.blob(skin, palm + np.array([shift, knuckles]), edge=None)
        cuff = knuckles + 105
        pen.shape(self.edition.sleeve, 22 + shift, cuff, 80 + shift, cuff, 97, 700, 6, 700, edge=None)
        depth = cv2.distanceTransform((pen.image[..., 3] > 128).astype(np.uint8), cv2.DIST_L2, 3)
        pen.light(0.72 + 0.3 * np.sqrt(np.minimum(depth / 22, 1)))
        pen.mottle(self.edition.rng("hand"), 0.035, (50, 9))
        return pen.image


artwork = functools.lru_cache(maxsize=4)(Artwork)
