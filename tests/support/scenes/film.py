"""Scripts a video. Each act adds frames and gives the film back, so acts can be chained."""

from dataclasses import replace

import cv2
import numpy as np

from tests.support.scenes.edition import INSERT_HEIGHT
from tests.support.scenes.table import LIGHTS, Ball, Ghost, Hand, Pose

HOVER_HEIGHT = INSERT_HEIGHT + 8


class Film:
    def __init__(self, scene, table, fps=15):
        self.scene, self.table, self.fps = scene, table, fps
        self.tables = []  # one for each frame
        self._grip = Ghost(0, 0, 0)
        self._rng = scene.edition.rng("film")

    @property
    def seconds(self):
        return len(self.tables) / self.fps

    def shots(self):
        return (self.scene.shoot(table, grain=n) for n, table in enumerate(self.tables))

    def frames(self):
        """The time and the picture of each frame."""
        return ((n / self.fps, shot.image) for n, shot in enumerate(self.shots()))

    def write(self, path, codec="mp4v"):
        """Writes a video, and gives the truth of each frame."""
        video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*codec), self.fps, self.table.camera.size)
        truths = []
        for shot in self.shots():
            video.write(shot.image)
            truths.append(shot.truth)
        video.release()
        return truths

    def cut(self, **changes):
        """Changes fields of the `Table` between two frames."""
        self.table = self.table.but(**changes)
        return self

    def wait(self, seconds):
        self.tables += [self.table] * round(seconds * self.fps)
        return self

    def _during(self, seconds):
        """Eases from 0 to 1, and takes a frame after each step."""
        for part in np.linspace(0, 1, max(1, round(seconds * self.fps)) + 1)[1:]:
            yield float(part * part * (3 - 2 * part))
            self.tables.append(self.table)

    def _outside(self, place):
        """A point out of the picture, on the player's side of a place."""
        return place + self.table.player.place(40, -620)

    def _hand_between(self, start, end, seconds, grip):
        for part in self._during(seconds):
            self.cut(hands=(Hand(*(start + (end - start) * part)[:2], grip=grip),))

    def reach(self, place, seconds=0.3, grip="flat", **changes):
        """A hand goes to a point of the table, changes these fields there, and leaves."""
        place = np.array([*place[:2], 0.0])
        self._hand_between(self._outside(place), place, 0.4, grip)
        self.wait(seconds / 2).cut(**changes).wait(seconds / 2)
        self._hand_between(place, self._outside(place), 0.4, grip)
        return self.cut(hands=())

    def _beyond(self, place):
        """Where the fingertips are when the hand covers a place."""
        return place + self.table.player.place(0, 45)

    def turn_clock(self, steps=1):
        place, ring, hour = self._beyond(self.table.box.place(0, 15)), self.table.ring, self.table.hour
        self._hand_between(self._outside(place), place, 0.4, "flat")
        for part in self._during(0.4):
            self.cut(ring=(ring + steps * part) % 12, hour=(hour + steps * part) % 12)
        self._hand_between(place, self._outside(place), 0.4, "flat")
        return self.cut(hands=())

    def hand_to_twelve(self):
        return self.reach(self.table.box.place(0, 0), grip="point", hour=0)

    def door_place(self, door):
        return self.table.box.place(*self.scene.edition.doors[door - 1][:2], HOVER_HEIGHT)

    def _ghost_to(self, end, seconds, carries=None):
        ghost = self.table.ghost
        start = np.array([ghost.x, ghost.y, ghost.z]) if ghost else self._outside(end)
        for part in self._during(seconds):
            self._hold_ghost(start + (end - start) * part, carries)

    def _hold_ghost(self, place, carries=None):
        phase = self.seconds * 7
        tremble = 0.7 * np.array([np.sin(phase * 0.6), np.cos(phase * 0.45), 0])
        swing = {"sway": 3 * np.sin(phase), "turn": self._grip.turn + 6 * np.sin(phase / 5)}
        x, y, z = place + tremble
        self.cut(ghost=replace(self._grip, x=x, y=y, z=z, carries=carries, **swing))

    def hold(self, turn, pitch, **grip):
        """How the ghost is held from now on, in fields of `Ghost`."""
        self._grip = Ghost(0, 0, 0, turn=turn, pitch=pitch, **grip)
        return self

    def move_ghost(self, door, seconds=1.0, hover=0.8):
        """Brings the magnet over a door and holds it there."""
        return self.move_ghost_to(*self.scene.edition.doors[door - 1][:2], seconds, hover)

    def move_ghost_to(self, x, y, seconds=1.0, hover=0.8):
        """The same over any point of the box."""
        self._ghost_to(place := self.table.box.place(x, y, HOVER_HEIGHT), seconds)
        for _ in self._during(hover):
            self._hold_ghost(place)
        return self

    def ghost_away(self, carries=None):
        ghost = self.table.ghost
        self._ghost_to(self._outside(np.array([ghost.x, ghost.y, ghost.z + 30])), 0.7, carries)
        return self.cut(ghost=None)

    def open_door(self, door, *also, seconds=1.0, hover=0.8):
        """The ghost lifts a door off, and any others come off with it. They are laid beside the box."""
        self.move_ghost(door, seconds, hover).cut(open_doors=self.table.open_doors | {door, *also})
        return self.ghost_away(carries=door).cut(loose_doors=self.scene.laid_aside(len(self.table.open_doors)))

    def drop_door(self, door, at=(0.0, -40.0)):
        """The ghost lifts a door and loses it at a point of the box."""
        self.move_ghost(door).cut(open_doors=self.table.open_doors | {door})
        x, y, z = self.table.box.place(*at, HOVER_HEIGHT)
        self._ghost_to(np.array([x, y, z]), 0.5, carries=door)
        return self.cut(loose_doors=(*self.table.loose_doors, Pose(x, y, 35, INSERT_HEIGHT + 3))).ghost_away()

    def close_doors(self, *doors):
        """Puts these doors back by hand, or all of them."""
        for door in doors or sorted(self.table.open_doors):
            still_open = self.table.open_doors - {door}
            aside = self.scene.laid_aside(len(still_open))
            self.reach(self._beyond(self.door_place(door)), 0.15, open_doors=still_open, loose_doors=aside)
        return self

    def reach_into_lid(self, seconds=0.4, **changes):
        return self.reach(self._beyond(self.table.lid.place(0, 0)), seconds, **changes)

    def put_balls(self, count):
        return self.reach_into_lid(balls=self.scene.balls(self._rng, seated=0, loose=count))

    def take_balls(self):
        return self.reach_into_lid(balls=())

    def rumble(self, sunk, seconds=10.0, beside=0, away=False, loose=None):
        """Lifts and tips the lid until `sunk` balls lie in holes, and puts it down a little off its place.

        `beside` others end up touching a hole. With `away` it leaves the picture half-way through.
        `loose` tells where the rest come to lie.
        """
        rest, starts = self.table.lid, self.table.balls
        ends = self.scene.balls(self._rng, sunk, len(starts) - sunk - beside, beside)
        ends = ends if loose is None else (*ends[: sunk + beside], *loose)
        drops = [(n + 1) / (sunk + 1) if ball.seated else 1.0 for n, ball in enumerate(ends)]
        reach = self.scene.edition.lid_outline.max(axis=0) - 10
        landing = self._rng.uniform(-1, 1, 3) * (6, 6, 3)
        for part in self._during(seconds):
            lift, beat = min(1.0, 40 * part, 40 * (1 - part)), self.seconds * 2.2
            x, y, turn = landing * part + lift * np.array([7 * np.sin(beat), 6 * np.cos(beat * 0.8), np.sin(beat / 2)])
            gone = self.table.player.place(0, -800 * away * np.exp(-(((part - 0.5) * 6) ** 4)))
            tip = {"pitch": 6 * lift * np.sin(beat * 0.9), "roll": 6 * lift * np.cos(beat)}
            lid = rest.moved(x=x + gone[0], y=y + gone[1], turn=turn, z=35 * lift, **tip)
            rolling = zip(starts, ends, drops, strict=True)
            balls = tuple(_rolled(start, end, part / drop, beat, reach) for start, end, drop in rolling)
            self.cut(lid=lid, balls=balls, hands=self._holding(lid))
        return self.cut(hands=())

    def dip_finger(self, start, seconds):
        """In what was filmed from `start` on, the right hand lets go of the lid and darts into it."""
        first, frames = round(start * self.fps), round(seconds * self.fps)
        for n, table in enumerate(self.tables[first : first + frames]):
            x, y, _ = table.lid.place(0, 0) + table.player.place(0, 70 * np.sin(np.pi * (n + 0.5) / frames) - 60)
            self.tables[first + n] = table.but(hands=(*table.hands[:1], Hand(x, y, 60, "point")))
        return self

    def _holding(self, lid):
        seen_by_player = lid.corners() @ self.table.player.matrix[:3, :3]
        nearest = sorted(sorted(seen_by_player, key=lambda corner: corner[1])[:2], key=lambda corner: corner[0])
        return tuple(
            Hand(*self.table.player.place(x + 10 * side, y + 8, z), "fist", side)
            for (x, y, z), side in zip(nearest, (-1, 1), strict=True)
        )

    def bump(self, thing="box", x=14.0, y=-9.0, turn=5.0):
        """Shoves the "box", the "lid" or the "camera"."""
        start = getattr(self.table, thing)
        for part in self._during(0.3):
            if thing == "camera":
                pan = (start.pan[0] + x * part, start.pan[1] + y * part)
                self.cut(camera=replace(start, pan=pan, swing=start.swing + turn * part))
            else:
                self.cut(**{thing: start.moved(x=x * part, y=y * part, turn=turn * part)})
        return self

    def drift(self, zoom, pan=(0.0, 0.0), start=0.0):
        """In what was filmed from `start` on, the camera zooms and pans by itself, slowly and evenly."""
        first = round(start * self.fps)
        for n, table in enumerate(self.tables[first:]):
            part, camera = n / (len(self.tables) - first), table.camera
            moved = replace(
                camera, focal=camera.focal * (1 + zoom * part), pan=tuple(np.add(camera.pan, np.multiply(pan, part)))
            )
            self.tables[first + n] = table.but(camera=moved)
        return self

    def switch_light(self, name="lamp"):
        return self.cut(light=LIGHTS[name])

    def door_of(self, motif):
        return self.table.cards.index(int(motif) % 12) + 1

    def set_up_doors(self):
        """All doors come off and go back on, as the spoken set-up asks."""
        middle = self._beyond(self.table.box.place(0, 0))
        self.reach(middle, open_doors=frozenset(range(1, 14)), loose_doors=self.scene.laid_aside(13)).wait(1.25)
        return self.reach(middle, open_doors=frozenset(), loose_doors=()).wait(1.25)

    def set_up_ghost_and_lid(self):
        photos, middle = self.scene.setup_tables(self.table), self._beyond(self.table.box.place(0, 0))
        self.reach(middle, ghost=photos["ghost"].ghost).wait(1.25).reach(middle, ghost=None)
        return self.reach_into_lid(balls=photos["lid-full"].balls).wait(1.25)

    def play_turn(self, right=2, sunk=1, rumble=11.5, pause=1.5):
        """A whole turn that ends in a miss. Gives what the scorer reads as turn.json."""
        names, opened = self.scene.edition.motifs, []
        self.wait(pause)
        for attempt in range(right + 1):
            target = round(self.turn_clock().wait(pause).table.ring) % 12
            door = self.door_of(target if attempt < right else target + 3)
            self.open_door(door).wait(pause)
            opened.append({"slot": door - 1, "target": names[target], "motif": names[self.table.cards[door - 1]]})
        self.close_doors().hand_to_twelve()
        if right:
            self.put_balls(right).wait(pause).rumble(sunk, rumble)
        self.wait(2 * pause)
        return {"doors": opened, "sunk": sunk}


def _rolled(start, end, part, beat, reach):
    if part >= 1:
        return end
    swerve = 35 * np.sin(np.pi * part)
    x = start.x + (end.x - start.x) * part + swerve * np.sin(beat + start.y)
    y = start.y + (end.y - start.y) * part + swerve * np.cos(beat * 0.9 + start.x)
    return Ball(*np.clip((x, y), -reach, reach).tolist())
