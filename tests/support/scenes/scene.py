"""An edition on a table under a camera: its photos and films, and the truth about each."""

import json
from dataclasses import dataclass, fields, replace
from functools import cached_property

import cv2
import numpy as np

from tests.support.scenes.edition import FLOOR_HEIGHT, HALF, INSERT_HEIGHT, WINDOW_AT, Edition
from tests.support.scenes.film import HOVER_HEIGHT, Film
from tests.support.scenes.render import Renderer
from tests.support.scenes.table import LIGHTS, Ball, Camera, Ghost, Hand, Pose, Table

SIZES = ((854, 480), (960, 540), (1280, 720), (1280, 720), (1920, 1080))
_PLAIN = {
    "size": (1280, 720),
    "tilt": 12,
    "swing": 0,
    "mirrored": False,
    "box_turn": 2,
    "lid_turn": -2,
    "seat": 0,
    "ghost": "flat",
    "marble": "dark",
    "magnet_colour": "#c92a22",
}


@dataclass(eq=False)
class Shot:
    image: np.ndarray
    cover: np.ndarray  # what hands and ghost hide
    table: Table
    edition: Edition

    def _hidden(self, pose, x, y, z, radius):
        """Whether some of a disc is covered or out of the picture."""
        around = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1).T * radius + (x, y)
        points = np.c_[around, np.full(25, z), np.ones(25)] @ pose.matrix[:3].T
        seen = self.table.camera.project(points).astype(int)
        return bool((seen < 0).any() or (seen >= self.table.camera.size).any() or self.cover[*seen.T[::-1]].any())

    @cached_property
    def truth(self):
        """A row of the scorer's truth.jsonl. Motifs are names: `edition.motifs` gives their order."""
        table, edition, doors = self.table, self.edition, []
        for slot, (x, y, _) in enumerate(edition.doors):
            centre = table.camera.project(table.box.place(x, y, INSERT_HEIGHT)).round()
            motif = edition.motifs[table.cards[slot]] if slot + 1 in table.open_doors else None
            covered = self._hidden(table.box, x, y, INSERT_HEIGHT, edition.door_size / 2)
            place = {"x": int(centre[0]), "y": int(centre[1])}
            doors.append(place | {"state": "open" if motif else "closed", "motif": motif, "covered": covered})
        clock_hidden = bool(table.ring % 1) or self._hidden(table.box, 0, WINDOW_AT, INSERT_HEIGHT, 14)
        lid_hidden = not table.lid or table.lid.z > 0
        lid_hidden = lid_hidden or any(self._hidden(table.lid, *hole, FLOOR_HEIGHT, 14) for hole in edition.holes)
        seated, ghost = sum(ball.seated for ball in table.balls), table.ghost
        return {
            "doors": doors,
            "clock": {"motif": edition.motifs[round(table.ring) % 12], "covered": clock_hidden},
            "lid": {"in_holes": seated, "loose": len(table.balls) - seated, "covered": bool(lid_hidden)},
            "magnet": ghost and table.camera.project((ghost.x, ghost.y, ghost.z)).round().tolist(),
        }


class Scene:
    def __init__(self, edition, table):
        self.edition, self.table = edition, table

    @cached_property
    def _renderer(self):
        return Renderer(self.edition)

    @classmethod
    def random(cls, seed, **chosen):
        """Everything follows from the seed, except what is chosen.

        That is any field of `Edition` or `Camera`, or box_turn, lid_turn, lid_side (1 or -1), seat, light or margin.
        """
        rng = np.random.default_rng([seed, 2])
        view = {
            "size": SIZES[rng.integers(len(SIZES))],
            "tilt": rng.uniform(0, 45),
            "swing": rng.uniform(-4, 4),
            "distance": rng.uniform(650, 1000),
            "mirrored": bool(rng.random() < 0.25),
            "box_turn": rng.uniform(0, 360),
            "lid_turn": 90 * rng.integers(4) + rng.uniform(-20, 20),
            "lid_side": rng.choice([-1, 1]),
            "seat": rng.choice([0, 0, 180]),
            "light": "day",
            "bend": 0.0,
            "margin": rng.uniform(0.1, 0.16),
        }
        view |= {name: chosen.pop(name) for name in list(view) if name in chosen}
        box_half, lid_half = (Pose(turn=view[name]).corners()[:, 0].max() for name in ("box_turn", "lid_turn"))
        box = Pose(-view["lid_side"] * (lid_half + 22), 0, view["box_turn"])
        lid = Pose(view["lid_side"] * (box_half + 22), 0, view["lid_turn"])
        camera = Camera(**{field.name: view[field.name] for field in fields(Camera) if field.name in view})
        camera = camera.framing([pose.corners(z) for pose in (box, lid) for z in (0, 42)], view["margin"])
        cards = tuple(rng.permutation(13).tolist())
        table = Table(camera, box, lid, cards, light=LIGHTS[view["light"]], seat=float(view["seat"]))
        return cls(Edition.random(seed, **chosen), table)

    @classmethod
    def plain(cls, seed=0, **chosen):
        """An edition by seed, seen kindly: 720p, little tilt, the 12 at the top, a flat ghost and dark marbles."""
        return cls.random(seed, **_PLAIN | chosen)

    @classmethod
    def wide(cls, seed, **chosen):
        """As `random`, from all that a box and a webcam may be: see `WIDER`."""
        bend = np.random.default_rng([seed, 4]).choice([0, 0, 0.06, 0.12])
        return cls.random(seed, **Edition.wide(seed) | {"bend": float(bend)} | chosen)

    def shoot(self, table=None, grain=0, **changes):
        table = (table or self.table).but(**changes)
        return Shot(*self._renderer.draw(table, grain), table, self.edition)

    def film(self, fps=15, **changes):
        return Film(self, self.table.but(**changes), fps)

    def dealt(self, seed):
        """The fields of a `Table` whose cards were shuffled and put in any way round."""
        rng = self.edition.rng(f"deal {seed}")
        turns = (step := self.edition.card_step) * rng.integers(360 // step, size=13) + rng.uniform(-2, 2, 13)
        deal = {"cards": tuple(rng.permutation(13).tolist()), "card_turns": tuple(turns.tolist())}
        return deal | ({"door_order": tuple(rng.permutation(13).tolist())} if self.edition.motley else {})

    def laid_aside(self, count):
        """Where opened doors lie: in a row beside the box."""
        box = self.table.box
        y = box.corners()[:, 1].min() - 38
        return tuple(Pose(box.x - 110 + 46 * (n % 6), y - 46 * (n // 6), n * 37 % 30 - 15, 2) for n in range(count))

    def balls(self, rng, seated, loose=0, beside=0):
        """Balls in holes, then balls that touch the edge of an empty hole, then balls anywhere else."""
        holes, radius = rng.permutation(self.edition.holes).tolist(), self.edition.ball_radius
        balls = [Ball(x, y, seated=True) for x, y in holes[:seated]]
        for x, y in holes[seated : seated + beside]:
            bearing, reach = rng.uniform(0, 2 * np.pi), radius * rng.uniform(1.4, 1.9)
            balls.append(Ball(x + reach * np.cos(bearing), y + reach * np.sin(bearing)))
        while len(balls) < seated + beside + loose:
            x, y = rng.uniform(-HALF + 25, HALF - 25, 2)
            others = holes + [(ball.x, ball.y) for ball in balls]
            if self.edition.clearance(x, y) > radius and all(np.hypot(x - a, y - b) > 3 * radius for a, b in others):
                balls.append(Ball(x, y))
        return tuple(balls)

    def by_the_wall(self, count, corner=0, way=1):
        """Loose balls in a row, from a corner of the lid along its walls, one way round or the other."""
        edition, radius, balls = self.edition, self.edition.ball_radius, []
        corners = np.roll(edition.lid_outline, -corner, axis=0)
        corners = np.roll(corners[::-1], 1, axis=0) if way < 0 else corners
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            for place in np.linspace(start, end, 600):
                while edition.clearance(*place) < radius:
                    place = place * 0.998
                apart = all(np.hypot(*(place - (ball.x, ball.y))) >= 2 * radius for ball in balls)
                if apart and all(np.hypot(*(place - hole)) > 2 * radius for hole in edition.holes):
                    balls.append(Ball(*place.tolist()))
                if len(balls) >= count:
                    return tuple(balls[:count])
        raise ValueError("too many balls")

    def setup_tables(self, table=None):
        """What each set-up photo shows, by its name without a suffix."""
        table = table or self.table
        x, y, z = table.box.place(0, 0, INSERT_HEIGHT + 5) + table.player.place(48, -5)
        return {
            "closed": table,
            "open": table.but(open_doors=frozenset(range(1, 14))),
            **{f"clock-{step:02}": table.but(ring=step - 1, hour=step % 12) for step in range(1, 13)},
            "ghost": table.but(ghost=Ghost(x, y, z, held=False)),
            "lid-empty": table,
            "lid-full": table.but(balls=tuple(Ball(x, y, seated=True) for x, y in self.edition.holes)),
        }

    def setup_photos(self, untidy=False):
        """In `untidy` ones the cards lie any way round, and the lid was nudged as the balls went in."""
        tables = self.setup_tables(self.table.but(**self.dealt(99)) if untidy else None)
        if untidy:
            x, y, turn = self.edition.rng("nudge").uniform(-1, 1, 3) * (6, 10, 5)
            tables["lid-full"] = tables["lid-full"].but(lid=self.table.lid.moved(x=x, y=y, turn=turn))
        return {name: self.shoot(table, n).image for n, (name, table) in enumerate(tables.items())}

    def write_setup(self, folder, quality=90):
        folder.mkdir(parents=True, exist_ok=True)
        for name, image in self.setup_photos().items():
            _write_jpeg(folder / f"{name}.jpg", image, quality)
        return folder

    def still(self, number, **changes):
        """A moment of some game: another deal and light, things a little moved, perhaps a hand or the ghost."""
        rng, table = self.edition.rng(f"still {number}"), self.table
        opened = frozenset((rng.permutation(13)[: rng.integers(7)] + 1).tolist())
        seated = int(rng.integers(min(7, self.edition.hole_count - 1)))
        table = table.but(
            **self.dealt(number),
            camera=replace(table.camera, pan=tuple(rng.uniform(-8, 8, 2).tolist())),
            box=table.box.moved(x=rng.uniform(-8, 8), y=rng.uniform(-10, 10), turn=rng.uniform(-5, 5)),
            lid=table.lid.moved(y=rng.uniform(-10, 10), turn=rng.uniform(-5, 5) + 90 * rng.choice([0, 0, 1, 2, 3])),
            light=list(LIGHTS.values())[number % len(LIGHTS)],
            open_doors=opened,
            loose_doors=self.laid_aside(len(opened)),
            ring=int(rng.integers(12)),
            hour=int(rng.integers(7)),
            balls=self.balls(rng, seated, loose=int(rng.integers(3)), beside=int(rng.integers(2))),
        )
        if (visitor := rng.random()) < 0.3:
            x, y, _ = self.edition.doors[rng.integers(13)]
            table = table.but(ghost=Ghost(*table.box.place(x, y, HOVER_HEIGHT), turn=rng.uniform(-25, 25)))
        elif visitor < 0.5:
            table = table.but(hands=(Hand(rng.uniform(-280, 280), rng.uniform(-90, 90)),))
        return self.shoot(table, number, **changes)

    def write_folder(self, folder, stills=30, video=True):
        """Writes setup/, stills/, truth.jsonl, turn.mp4 and turn.json, as the scorer reads them."""
        self.write_setup(folder / "setup")
        (folder / "stills").mkdir(exist_ok=True)
        rows = [{"file": "setup/open.jpg", "frame": 0} | self.shoot(self.setup_tables()["open"]).truth]
        for number in range(stills):
            shot, name = self.still(number), f"stills/{number:02}.jpg"
            _write_jpeg(folder / name, shot.image, 88)
            rows.append({"file": name, "frame": 0} | shot.truth)
        if video:
            film = self.film(**self.dealt(0))
            (folder / "turn.json").write_text(json.dumps(film.play_turn()))
            rows += [{"file": "turn.mp4", "frame": n} | row for n, row in enumerate(film.write(folder / "turn.mp4"))]
        (folder / "truth.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return folder


def _write_jpeg(path, image, quality):
    path.write_bytes(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())
