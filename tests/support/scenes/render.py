"""Draws a `Table` as its camera sees it. Each layer is kept until something in it changes."""

import functools
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tests.support.scenes.artwork import artwork
from tests.support.scenes.edition import BOX_HEIGHT, FLOOR_HEIGHT, INSERT_HEIGHT
from tests.support.scenes.pen import bgr, over, shade
from tests.support.scenes.table import Camera, Hand, Pose, Table


@dataclass
class Canvas:
    camera: object
    image: np.ndarray
    cover: np.ndarray | None = None  # collects what the solid sprites hide

    def paint(self, sprite, matrix):
        """Draws the sprite in the plane z = 0 of a pose's matrix."""
        plane = self.camera.matrix @ matrix[:, [0, 1, 3]]
        near = cv2.perspectiveTransform(np.array([[[0.0, 0.0], [1, 0], [0, 1]]]), plane)[0]
        shrink = sprite.image.shape[1] / sprite.width / np.linalg.norm(near[1:] - near[0], axis=1).max()
        image = sprite.halved(int(np.clip(np.log2(shrink) + 0.4, 0, 3)))
        high, wide = image.shape[:2]
        step = sprite.width / wide
        left, top = (0.5 - sprite.anchor[0] * wide) * step, (sprite.anchor[1] * high - 0.5) * step
        warp = plane @ np.array([[step, 0, left], [0, -step, top], [0, 0, 1]])
        corners = np.array([[-1, -1, 1], [wide, -1, 1], [wide, high, 1], [-1, high, 1]]) @ warp.T
        (x0, y0), (x1, y1) = (0, 0), self.camera.size
        if (corners[:, 2] > 0).all():
            corners = np.clip(corners[:, :2] / corners[:, 2:], 0, self.camera.size)
            (x0, y0), (x1, y1) = corners.min(axis=0).astype(int), np.ceil(corners.max(axis=0)).astype(int)
        if x1 > x0 and y1 > y0:
            patch = cv2.warpPerspective(
                image, np.array([[1, 0, -x0], [0, 1, -y0], [0, 0, 1]]) @ warp, (x1 - x0, y1 - y0)
            )
            over(self.image[y0:y1, x0:x1], patch)
            if self.cover is not None:
                self.cover[y0:y1, x0:x1] |= patch[..., 3] > 128

    def fill(self, colour, points):
        corners = np.round(self.camera.project(points) * 16).astype(np.int32)
        cv2.fillConvexPoly(self.image, corners, (*bgr(colour), 255), cv2.LINE_AA, 4)

    def sphere(self, sprite, centre):
        normal = (self.camera.position - centre) / np.linalg.norm(self.camera.position - centre)
        right = np.cross((0, 1, 0), normal)
        right /= np.linalg.norm(right)
        if sprite.tint:
            self._refract(*self.camera.project([centre, centre + right * sprite.width / 2.2]), sprite.tint)
        self.paint(sprite, np.vstack([np.c_[right, np.cross(normal, right), normal, centre], (0, 0, 0, 1)]))

    def _refract(self, centre, edge, tint):
        radius, (x, y) = np.linalg.norm(edge - centre), centre.round().astype(int)
        reach = int(radius) + 2
        under = self.image[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1, :3]
        if under.shape[:2] == (2 * reach + 1,) * 2:
            offsets = (
                np.mgrid[-reach : reach + 1, -reach : reach + 1][::-1].transpose(1, 2, 0) + centre.round() - centre
            )
            out = np.linalg.norm(offsets, axis=2, keepdims=True) / radius
            through = cv2.remap(self.image, np.float32(centre - offsets * (0.3 + 1.5 * out**4)), None, cv2.INTER_LINEAR)
            inside = np.clip((1 - out) * radius + 0.5, 0, 1)
            under[:] = under * (1 - inside) + inside * through[..., :3] * np.divide(tint, 255)

    def walls(self, pose, bottom, top, colour, outside, **shape):
        """The walls whose outside, or whose inside, faces the camera."""
        low, high = pose.corners(bottom, **shape), pose.corners(top, **shape)
        for n in range(len(low)):
            outward = np.cross(low[n] - low[n - 1], high[n] - low[n])
            if (outward @ (self.camera.position - low[n]) > 0) == outside:
                gain = 0.8 + 0.15 * (outward[0] - outward[1]) / np.linalg.norm(outward)
                self.fill(shade(colour, gain), [low[n - 1], low[n], high[n], high[n - 1]])

    def rim(self, pose, top, colour, **shape):
        square, corners = (self.camera.project(pose.corners(top, **each)) for each in ({}, shape))
        thickness = max(1, round(np.linalg.norm(square[1] - square[0]) / 170))
        cv2.polylines(self.image, [np.int32(corners * 16)], True, (*bgr(colour), 255), thickness, cv2.LINE_AA, 4)


@functools.lru_cache(maxsize=3)
def _lighting(light, size):
    y, x = np.mgrid[0:1:45j, 0:1:80j]
    field = 1 + light.slope[0] * (2 * x - 1) + light.slope[1] * (2 * y - 1) - 0.3 * ((x - 0.5) ** 2 + (y - 0.5) ** 2)
    gains = np.clip(np.multiply.outer(field * light.gain * 128, light.tint), 0, 255).astype(np.uint8)
    spot = np.exp(-((x - light.glare_at[0]) ** 2 + (0.56 * (y - light.glare_at[1])) ** 2) * 130) * light.glare
    return cv2.resize(gains, size), cv2.resize(np.dstack([np.clip(spot * 255, 0, 255).astype(np.uint8)] * 3), size)


@functools.lru_cache(maxsize=1)
def _lens(camera):
    pixels = np.mgrid[: camera.size[1], : camera.size[0]][::-1].transpose(1, 2, 0)
    return camera.straightened(pixels).astype(np.float32)


@functools.lru_cache(maxsize=3)
def _grain(strength, size):
    tile = np.random.default_rng(0).normal(0, strength, (331, 337, 3)).round().astype(np.int8)
    return np.tile(tile, (size[1] // 331 + 2, size[0] // 337 + 2, 1))


class Renderer:
    def __init__(self, edition, art=None):
        self.edition, self.art = edition, art or artwork(edition)
        self._kept = {}

    def _keep(self, draw, table):
        if draw.__name__ not in self._kept or self._kept[draw.__name__][0] != table:
            self._kept[draw.__name__] = (table, draw(table))
        return self._kept[draw.__name__][1]

    def draw(self, table, grain=0):
        """The picture, and a mask of what hands and ghost hide in it."""
        image, cover = self._keep(self._lit, table)
        (width, height), (x, y) = table.camera.size, np.random.default_rng(grain).integers(330, size=2)
        noise = _grain(table.light.noise, table.camera.size)[y : y + height, x : x + width]
        return cv2.add(image, noise, dtype=cv2.CV_8U), cover

    def _lit(self, table):
        if bend := table.camera.bend:
            image, cover = self._lit(table.but(camera=replace(table.camera, bend=0.0)))
            lens = _lens(Camera(table.camera.size, bend=bend))
            cover = cv2.remap(cover.astype(np.uint8), lens, None, cv2.INTER_NEAREST) > 0
            return cv2.remap(image, lens, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE), cover
        things = self._keep(self._things, table.but(ghost=None, hands=(), light=None))
        canvas = Canvas(table.camera, things.copy(), np.zeros(things.shape[:2], bool))
        if table.ghost:
            self._ghost(canvas, table)
        for hand in table.hands:
            self._hand(canvas, table, hand)
        gains, glare = _lighting(table.light, table.camera.size)
        image = cv2.multiply(cv2.cvtColor(canvas.image, cv2.COLOR_BGRA2BGR), gains, scale=1 / 128)
        if not table.light.colour:
            image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        if table.light.glare:
            image = cv2.add(image, glare)
        return cv2.GaussianBlur(image, (0, 0), table.light.blur * len(image) / 720), canvas.cover

    def _things(self, table):
        canvas = Canvas(table.camera, self._keep(self._with_box, table.but(lid=None, balls=())).copy())
        if table.lid:
            self._lid(canvas, table.lid, table.balls)
        return canvas.image

    def _surface(self, table):
        canvas = Canvas(table.camera, np.full((*table.camera.size[::-1], 4), (70, 74, 80, 255), np.uint8))
        canvas.paint(self.art.table, Pose().matrix)
        return canvas.image

    def _with_box(self, table):
        canvas = Canvas(table.camera, self._keep(self._surface, Table(table.camera, None, None, ())).copy())
        if table.box:
            self._box(canvas, table)
        for pose, number in zip(table.loose_doors, (*table.loose_numbers, *[1] * 13), strict=False):
            door = self.art.doors[table.door_order[number - 1] if table.loose_numbers else 0]
            canvas.paint(door.shadow, pose.moved(x=1, y=-1).matrix)
            canvas.paint(door, pose.matrix)
        return canvas.image

    def _box(self, canvas, table):
        art, box, colour = self.art, table.box, self.edition.insert_colour

        def lay(sprite, x=0.0, y=0.0, turn=0.0, depth=0.0):
            canvas.paint(sprite, box.matrix @ Pose(x, y, turn, INSERT_HEIGHT - depth).matrix)

        canvas.paint(art.block.shadow, box.moved(x=9, y=-9).matrix)
        canvas.fill(shade(colour, 0.45), box.corners(INSERT_HEIGHT))
        for slot, (x, y, turn) in enumerate(self.edition.doors):
            if slot + 1 in table.open_doors:
                lay(art.cards[table.cards[slot]], x, y, turn + table.card_turns[slot], depth=4)
        lay(art.insert)
        for slot, (x, y, turn) in enumerate(self.edition.doors):
            if slot + 1 not in table.open_doors:
                lay(art.doors[table.door_order[slot]], x, y, turn + slot * 7 % 3 - 1)
        for motif in {int(np.floor(table.ring)), int(np.ceil(table.ring))}:
            lay(art.ring[motif % 12], turn=30 * (motif - table.ring), depth=1.5)
        lay(art.face)
        lay(art.pointer, turn=-30 * table.hour, depth=-2)
        canvas.walls(box, INSERT_HEIGHT, BOX_HEIGHT, shade(colour, 0.8), outside=False)
        canvas.walls(box, 0, BOX_HEIGHT, "#27335c", outside=True)
        canvas.rim(box, BOX_HEIGHT, shade(colour, 1.6))

    def _lid(self, canvas, lid, balls):
        art, radius, height = self.art, self.edition.ball_radius, self.edition.lid_height
        shape = {"outline": self.edition.lid_outline}
        canvas.paint(art.under_lid.shadow, Pose(lid.x + 9 + lid.z / 3, lid.y - 9 - lid.z / 3, lid.turn).matrix)
        canvas.fill(shade(self.edition.hole_colour, 0.6), lid.corners(FLOOR_HEIGHT, **shape))
        turn = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        disc = np.c_[np.cos(turn), np.sin(turn), 0 * turn] @ lid.matrix[:3, :3].T * self.edition.hole_radius
        for x, y in self.edition.holes:
            canvas.fill(self.edition.hole_colour, lid.place(x, y, FLOOR_HEIGHT - 2) + disc + (0.6, -0.6, 0))
        canvas.paint(art.floor, lid.matrix @ Pose(z=FLOOR_HEIGHT).matrix)
        canvas.walls(lid, FLOOR_HEIGHT, height, "#b3a994", outside=False, **shape)
        for n, ball in sorted(enumerate(balls), key=lambda each: -lid.place(each[1].x, each[1].y)[1]):
            sprite = art.balls[n % len(art.balls)]
            x, y, z = lid.place(ball.x, ball.y, FLOOR_HEIGHT)
            canvas.paint(sprite.shadow, Pose(x + 1.5, y - 1.5, z=z).matrix)
            canvas.sphere(sprite, lid.place(ball.x, ball.y, FLOOR_HEIGHT + radius * (0.6 if ball.seated else 1)))
        canvas.walls(lid, 0, height, "#27335c", outside=True, **shape)
        canvas.rim(lid, height, "#d8d2c2", **shape)

    def _ghost(self, canvas, table):
        ghost, art = table.ghost, self.art
        upright = ghost.held and self.edition.ghost != "flat"
        magnet = np.array([ghost.x, ghost.y, ghost.z])
        facing = Pose(ghost.x, ghost.y, table.seat + ghost.turn, ghost.z)
        x, y, z = facing.place(ghost.sway, 0, 16) if upright and ghost.dangles else facing.place(-self.edition.stalk, 0)
        figure = Pose(x, y, facing.turn, z, pitch=ghost.pitch if upright else 0).matrix @ Pose(turn=ghost.roll).matrix
        from_behind = (table.camera.position - (x, y, z)) @ figure[:3, 2] < 0
        if ghost.carries:
            canvas.paint(art.doors[ghost.carries - 1], facing.moved(z=-4, turn=20).matrix)
        canvas.paint(art.ghost.shadow, Pose(x + 3, y - 3, facing.turn, INSERT_HEIGHT).matrix)
        if not (upright and self.edition.ghost == "hidden"):
            canvas.fill("#c8c8cc", [magnet, magnet + 0.8, (x + 0.8, y + 0.8, z), (x, y, z)])
            canvas.sphere(art.magnet, magnet)
        canvas.paint(art.blank_ghost if from_behind and self.edition.blank_back else art.ghost, figure)
        if ghost.held:
            x, y, z, _ = figure @ (*ghost.held_at, 0, 1)
            self._hand(canvas, table, Hand(x, y, z + 6, "fist"))

    def _hand(self, canvas, table, hand):
        x, y, _ = table.player.place(170 * hand.side, -750)
        pose = Pose(hand.x, hand.y, np.degrees(np.arctan2(x - hand.x, hand.y - y)), hand.z, pitch=-6)
        sprite, flip = self.art.hands[hand.grip], np.diag([hand.side, 1, 1, 1])
        canvas.paint(sprite.shadow, Pose(hand.x + 10, hand.y - 10, pose.turn, 25).matrix @ flip)
        canvas.paint(sprite, pose.matrix @ flip)
