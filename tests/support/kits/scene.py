"""A kit that was printed, cut and glued a little off, for the renderer and the films of `tests.support.scenes`."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import cv2
import numpy as np

from assistant.games.ghost.kit import pages, pieces
from assistant.games.ghost.rules.box import VIRTUAL
from assistant.games.ghost.vision import kit_measures as kit
from assistant.vision import geometry as geo
from tests.support.kits import paper
from tests.support.scenes import Camera, Edition, Hand, Pose, Scene
from tests.support.scenes.artwork import Artwork, Sprite
from tests.support.scenes.edition import FLOOR_HEIGHT, INSERT_HEIGHT
from tests.support.scenes.pen import Pen, clouds
from tests.support.scenes.render import Renderer

BALLS = {  # their looks, and their least and largest radius
    "marbles": (("dark", "blue", "green", "clear", "glass", "mixed"), 7, 8),
    "beads": (("dark", "light", "blue", "amber"), 5, 7),
    "steel": (("steel",), 5, 7),
}


@dataclass(frozen=True)
class Kit(Edition):
    paper: str = "a4"
    shrunk: float = 1.0  # by the printer
    grey: bool = False
    slip: float = 0.0  # the most millimetres by which a cut, a hole or a glued piece is off; doors slide twice as far
    curl: float = 0.0  # how far the print seems to have moved where the paper lifts
    clips: bool = False
    lid_size: tuple[float, float] = (200.0, 250.0)
    table_photo: str | None = None

    @classmethod
    def built(cls, seed, **chosen):
        rng = np.random.default_rng([seed, 5])
        looks, least, largest = list(BALLS.values())[seed % len(BALLS)]
        drawn = {
            "motifs": VIRTUAL,
            "paper": str(rng.choice(list(pages.PAPERS))),
            "shrunk": float(rng.choice([1, 0.97, 0.94, 0.9])),
            "grey": bool(rng.random() < 0.35),
            "slip": rng.uniform(1, 3),
            "curl": rng.uniform(0, 2),
            "clips": bool(rng.random() < 0.6),
            "lid_size": (rng.uniform(140, 230), rng.uniform(180, 310)),
            "lid_height": FLOOR_HEIGHT + rng.uniform(18, 40),
            "marble": str(rng.choice(looks)),
            "ball_radius": rng.uniform(least, largest),
            "hole_count": len(kit.HOLES),
            "hole_colour": str(rng.choice(["#26221f", "#55524e", "#6b5438"])),
            "floor_colour": "#e8e2d4",
            "door_size": kit.DOOR,
        }
        return cls.random(seed, **drawn | chosen)

    def off(self, purpose, *shape):
        return self.rng(purpose).uniform(-self.slip, self.slip, shape)

    def on_board(self, place):
        return self.shrunk * place[0], -self.shrunk * place[1]

    @cached_property
    def doors(self):
        return tuple((*self.on_board(place), 0.0) for place in kit.DOORS)

    @cached_property
    def holes(self):
        glued = self.off("floor", 2) + self.off("holes", len(kit.HOLES), 2) / 3
        return tuple(self.on_board(place) for place in kit.HOLES + glued)

    @cached_property
    def lid_outline(self):
        return paper.square(*self.lid_size)

    hole_radius, card_step = 3.6, 1


class KitArtwork(Artwork):
    def __init__(self, edition):
        self.edition, self._pages = edition, paper.printed(edition.paper)
        photo = edition.table_photo and cv2.cvtColor(
            geo.shrunk(cv2.imread(edition.table_photo), 1400)[0], cv2.COLOR_BGR2BGRA
        )
        self.table = Sprite(self._table(), 2600) if photo is None else Sprite(photo, 1600)
        self.balls, self.hands = (
            self._balls(),
            {grip: Sprite(self._hand(grip), 108, (0.5, 0.012)) for grip in ("flat", "fist", "point")},
        )
        sheet = np.array(geo.size_of(self._pages[0])) / paper.PIXELS / edition.shrunk
        self.board = self._curled(self._piece(paper.BOARD, (0, 0), paper.square(*sheet)))
        self.doors = [self._door(place) for place in pages.DOORS_AT]
        self.tab = self._piece(
            paper.PIECES, np.add(pages.DOORS_AT[0], (0, (kit.DOOR + kit.TAB) / 2)), paper.square(kit.DOOR, kit.TAB)
        )
        self.cards = [self._piece(paper.PIECES, place, paper.square(kit.CARD)) for place in pages.CARDS_AT]
        lantern = np.add(pages.GHOST_AT, pieces.GHOST_MARK_AT)
        self.ghost = self._piece(paper.PIECES, lantern, paper.square(*pieces.GHOST) - pieces.GHOST_MARK_AT)
        self.wheel, self.cover, self.pointer = (
            self._piece(paper.CLOCK, place + pricked, np.subtract(outline, pricked))
            for place, outline in (
                (pages.WHEEL_AT, pieces.WHEEL),
                (pages.COVER_AT, pieces.COVER_EDGE),
                (pages.HAND_AT, pieces.HAND),
            )
            for pricked in [edition.off(f"pricked {place}", 2) / 3]
        )
        self.floor = self._glued_floor()
        self.under_lid = Sprite(
            Pen(32, round(32 * edition.lid_size[1] / edition.lid_size[0]), "#000000").image, edition.lid_size[0]
        )

    def _piece(self, page, place, outline):
        edition = self.edition
        image = paper.cut(self._pages[page], place, outline + edition.off(f"cut {page} {place}", len(outline), 2) / 2)
        rng, colours = edition.rng("printer"), image[..., :3].astype(np.float32)
        grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)[..., None]
        colours = grey + (0 if edition.grey else rng.uniform(0.6, 1)) * (colours - grey)
        black, white, gamma = rng.uniform((15, 215, 0.8), (45, 235, 1.3))
        image[..., :3] = black * image[..., 3:] / 255 + (white - black) * (colours.clip(0, 255) / 255) ** gamma
        image[..., :3] = np.minimum(image[..., :3], image[..., 3:])
        return Sprite(image, edition.shrunk * image.shape[1] / paper.PIXELS)

    def _curled(self, sprite):
        rng = self.edition.rng("curl")
        field = np.dstack([clouds(rng, sprite.image.shape, (3, 3)) for _ in range(2)])
        field *= self.edition.curl * paper.PIXELS / np.abs(field).max()
        return Sprite(cv2.remap(sprite.image, field, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP), sprite.width)

    def _door(self, place):
        door = self._piece(paper.PIECES, place, paper.square(kit.DOOR))
        if self.edition.clips:
            x = len(door.image) // 2 + int(self.edition.rng(f"clip {place}").integers(-60, 60))
            wire = np.array([(x - 16, 0), (x - 16, 110), (x - 8, 124), (x + 8, 124), (x + 16, 110), (x + 16, 0)])
            cv2.polylines(door.image, [wire], False, (190, 185, 180, 255), 4, cv2.LINE_AA)
        return door

    def _glued_floor(self):
        """Trimmed to the lid, whose carton shows around it."""
        edition = self.edition
        glued, size = edition.off("floor", 2), np.divide(edition.lid_size, edition.shrunk)
        sheet = self._curled(
            self._piece(paper.FLOOR, pages.FLOOR_AT - glued, paper.square(*np.minimum(size - 6, kit.FLOOR)))
        )
        width, height = (size * paper.PIXELS).astype(int).tolist()
        floor = Pen(width, height, str(edition.rng("carton").choice(["#b9925a", "#dcd8d0", "#8d8a84"])))
        floor.stamp(sheet.image, 50, 50 * height / width, 100 * sheet.width / edition.lid_size[0])
        for x, y in edition.holes:
            unit = 100 / edition.lid_size[0]
            floor.oval(None, 50 + x * unit, 50 * height / width - y * unit, edition.hole_radius * unit)
        return Sprite(floor.image, edition.lid_size[0])


class KitRenderer(Renderer):
    def _box(self, canvas, table):
        art, edition = self.art, self.edition

        def lay(sprite, x=0.0, y=0.0, turn=0.0, z=0.0):
            pose = table.box.matrix @ Pose(x, y, turn, INSERT_HEIGHT + z).matrix
            if z:
                canvas.paint(sprite.shadow, pose @ Pose(z / 3, -z / 3, z=-z).matrix)
            canvas.paint(sprite, pose)
            return pose

        lay(art.board)
        x, y = edition.on_board(kit.CLOCK + edition.off("fastener", 2) / 2)
        crooked, stops = edition.off("cover", 1)[0], 2 * edition.off("stops", 12)
        lay(art.wheel, x, y, stops[round(table.ring) % 12] - 30 * table.ring)
        lay(art.cover, x, y, crooked)
        lay(art.pointer, x, y, -30 * table.hour)
        for slot, (x, y, _) in enumerate(edition.doors):
            card, door = edition.off(f"slid {slot} {table.cards}", 2, 3) * ((2, 2, 0), (2, 2, 5))
            lay(art.cards[table.cards[slot]], *(card + np.array([x, y, table.card_turns[slot]])))
            if slot + 1 not in table.open_doors:
                quarter = 90 * edition.rng(f"way {slot} {table.cards}").choice([0, 0, 0, 1, 2, 3])
                pose = lay(art.doors[table.door_order[slot]], *(door + np.array([x, y, quarter])), z=1.5)
                fold = Pose(0, -edition.shrunk * kit.DOOR / 2, pitch=-65).matrix @ Pose(0, -kit.TAB / 2).matrix
                canvas.paint(art.tab, pose @ fold)

    def _ghost(self, canvas, table):
        """It is held by its body, which is towards the player, and tipped a little."""
        ghost = table.ghost
        pose = Pose(ghost.x, ghost.y, table.seat + 90 + ghost.turn, ghost.z, ghost.roll, ghost.sway)
        if ghost.carries:
            canvas.paint(self.art.doors[0], pose.moved(z=-4, turn=20).matrix)
        canvas.paint(self.art.ghost.shadow, Pose(ghost.x + 3, ghost.y - 3, pose.turn).matrix)
        canvas.paint(self.art.ghost, pose.matrix)
        x, y, z = pose.place(-32, 0)
        self._hand(canvas, table, Hand(x, y, z + 6, "fist"))


class KitScene(Scene):
    @cached_property
    def _renderer(self):
        return KitRenderer(self.edition, KitArtwork(self.edition))

    @classmethod
    def random(cls, seed, **chosen):
        """Under any camera and lens, as `Scene.wide`. What is chosen is a field of `Kit` or of `Camera`."""
        view = {field.name: chosen.pop(field.name) for field in fields(Camera) if field.name in chosen}
        edition, bought = Kit.built(seed, **chosen), Scene.wide(seed, **view).table
        box, lid = replace(bought.box, z=-INSERT_HEIGHT), replace(bought.lid, z=2 - FLOOR_HEIGHT)
        outlines = paper.square(210, 297), edition.lid_outline
        half = [
            Pose(turn=pose.turn).corners(outline=outline)[:, 0].max()
            for pose, outline in zip((box, lid), outlines, strict=True)
        ]
        box, lid = replace(box, x=np.sign(box.x) * (half[1] + 12)), replace(lid, x=np.sign(lid.x) * (half[0] + 12))
        corners = [box.corners(INSERT_HEIGHT, outlines[0]), lid.corners(edition.lid_height, outlines[1])]
        camera = replace(bought.camera, distance=0.7 * bought.camera.distance).framing(
            corners, edition.rng("margin").uniform(0.08, 0.2)
        )
        return cls(edition, bought.but(camera=camera, box=box, lid=lid))
