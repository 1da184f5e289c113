"""Starts ghost games on the real host, and stands in for a camera with a scripted table."""

from dataclasses import replace

from assistant.dialogue import DeviceNews, Problem, Seen
from assistant.games.ghost.game import GAME as game
from assistant.games.ghost.match import Match
from assistant.games.ghost.vision.sighting import DoorSight, GhostSight, LidSight, Sighting
from assistant.store import paths
from assistant.store.home import Home
from tests.support.hosting import Driver

FPS = 15
CROP = b"a marked crop"


class Game(Driver):
    """`needs` maps players to fields of their profile. Other keywords are the game's options."""

    def __init__(
        self,
        players="Ada,Ben",
        *,
        seed=1,
        lang="en",
        needs=None,
        eyes=None,
        resume=False,
        live=False,
        has_microphone=False,
        **options,
    ):
        home = Home(paths.home())
        for name, fields in (needs or {}).items():
            home.change_needs(name, **fields)

        def make(stage):
            self.journal = (
                home.games.resume() if resume else game.begin(stage, tuple(players.split(",")), seed, options)
            )
            return game.play(stage, self.journal)

        super().__init__(make, lang, home, eyes=eyes, live=live, has_microphone=has_microphone)

    def resumed(self, eyes=None):
        self.journal.release()
        return Game(lang=self.stage.words.lang, eyes=eyes, resume=True, live=self.stage.live)

    @property
    def state(self):
        """As it stands on disk."""
        return Match(self.stage, self.home.games.open(self.journal.path)).state

    @property
    def question(self):
        asked = self.of("ask")[-1]
        return asked["player"], asked["expect"], asked["options"]

    def facts(self, *kinds):
        return [tuple(v for k, v in e.items() if k not in ("event", "t")) for e in self.events if e["event"] in kinds]

    def tell(self, *lines):
        """What the narrator answers."""
        return spoken(self.send(*lines))

    def right_door(self):
        state = self.state
        return state.cards.index(state.target) + 1

    def find(self, doors=1):
        return [event for _ in range(doors) for event in self.send(f"door {self.right_door()}")]

    def miss(self):
        return self.send(f"door {self.state.cards.index(far_from_sought(self.state)) + 1}")


def far_from_sought(state):
    """The picture across the ring."""
    ring = state.ring
    return ring[(ring.index(state.target) + len(ring) // 2) % len(ring)]


def spoken(events):
    return " ".join(event["text"] for event in events if event["event"] == "say")


class Box:
    """A camera whose sightings are scripted. Door n hides motif n - 1, and the clock shows 11 at first."""

    def __init__(self):
        self.cards = {door: door - 1 for door in range(1, 14)}
        self.open, self.covered, self.blurred = set(), set(), set()
        self.clock, self.clock_covered, self.in_view = 11, False, True
        self.ghost, self.stirring, self.stray_near = None, False, None
        self.lid = LidSight("resting", 0, 0, 0, marked_crop=lambda: CROP)
        self.game, self._frame, self._lost = None, 0, False

    def play(self, players="Ada,Ben", **options):
        self.game, self._frame = Game(players, eyes=self, **{"table": "camera"} | options), 0
        self.wait(0.5)
        return self.game

    def resume(self):
        self._frame, self._lost = 0, False
        self.game = self.game.resumed(self)
        return self.game

    # The host's ports for a camera that plays from a file.
    def look(self, look):
        pass

    def next_time(self):
        return None if self._lost else self._frame / FPS

    def advance(self):
        self._frame += 1
        doors = tuple(self._door(door) for door in self.cards)
        clock = None if self.clock_covered or not self.in_view else self.clock
        sighting = Sighting(doors, clock, self.lid, self.ghost, 50.0 if self.in_view else None)
        return [Seen((self._frame - 1) / FPS, replace(sighting, stirring=self.stirring, stray_near=self.stray_near))]

    def _door(self, door):
        if door in self.covered or not self.in_view:
            return DoorSight(door, (0, 0), None, None)
        readable = door in self.open and door not in self.blurred
        return DoorSight(
            door, (0, 0), "open" if door in self.open else "closed", self.cards[door] if readable else None
        )

    # Each act lets time pass, and gives back what was said meanwhile.
    def wait(self, seconds):
        return spoken(self.game.wait(seconds))

    def turn_clock(self, steps=1):
        self.clock = (self.clock + steps) % 12
        return self.wait(1.5)

    def hover(self, door, seconds=0.5, speed=0.3):
        self.ghost = GhostSight(door, (0, 0), (0, 0), speed)
        return self.wait(seconds)

    def lift(self, *doors):
        self.open |= set(doors)
        self.ghost = None
        return self.wait(2)

    def close(self, *doors):
        self.open -= set(doors) or self.open
        return self.wait(0.5)

    def attempt(self, door):
        return " ".join((self.turn_clock(), self.hover(door), self.lift(door)))

    def earn(self, balls):
        """Right doors and then the chest, with all closed again."""
        for _ in range(balls):
            self.attempt((self.clock + 1) % 12 + 1)
        self.attempt(13)
        self.close()

    def set_lid(self, seconds, **fields):
        """Unless it is told otherwise, every loose ball shows."""
        shown = {"shown": fields["loose"] or 0} if "loose" in fields else {}
        self.lid = replace(self.lid, **shown | fields)
        return self.wait(seconds)

    def reach(self, in_holes, loose, **fields):
        """A hand goes into the lid and leaves it so."""
        said = self.set_lid(0.4, reached_into=True, in_holes=None, loose=None, seated=None)
        return said + self.set_lid(2, reached_into=False, in_holes=in_holes, loose=loose, seated=in_holes, **fields)

    def shake(self, seconds, seated=0):
        return self.set_lid(seconds, pose="moving", in_holes=None, loose=None, seated=seated, holes=())

    def put_down(self, in_holes, loose, seconds=2, **fields):
        return self.set_lid(seconds, pose="resting", in_holes=in_holes, loose=loose, seated=in_holes, **fields)

    def rumble(self, balls, sunk):
        return " ".join((self.reach(0, balls), self.shake(5), self.shake(6, sunk), self.put_down(sunk, balls - sunk)))

    def unplug(self):
        self._lost = True
        return spoken(self.game.send(DeviceNews("camera", Problem("camera.lost"))))

    def plug_in(self):
        self._lost, self._frame = False, int(self.game.clock() * FPS) + 1
        return spoken(self.game.send(DeviceNews("camera", None)))
