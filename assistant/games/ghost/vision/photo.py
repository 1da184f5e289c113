"""Reads a single photo, knowing nothing of any other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import DOOR_PIXELS, BoxLayout, LidLayout
from assistant.games.ghost.vision.parts.appearance import Appearance
from assistant.games.ghost.vision.parts.doors import Behind, ClockReader, DoorReader
from assistant.games.ghost.vision.parts.figure import GhostFinder
from assistant.games.ghost.vision.parts.level import SetUp
from assistant.games.ghost.vision.parts.lid import Lid
from assistant.games.ghost.vision.parts.magnet import DoorsBeneath
from assistant.games.ghost.vision.parts.marks import Lantern, top_of
from assistant.games.ghost.vision.parts.silhouette import Silhouette
from assistant.games.ghost.vision.parts.stray import StraySpotter
from assistant.games.ghost.vision.sighting import DoorSight, GhostSight, Sighting
from assistant.vision import geometry as geo
from assistant.vision.colour import is_colourless
from assistant.vision.pictures import Array, Image, decode
from assistant.vision.registration import Picture

NO_BOX = Sighting(tuple(DoorSight(number, None, None, None) for number in range(1, DOORS + 1)), None, None, None)


@dataclass(frozen=True)
class GhostReaders:
    appearance: Appearance
    figure: GhostFinder
    silhouette: Silhouette
    beneath: DoorsBeneath


class BoxReaders:
    """A reader for each part of the box that was learned."""

    def __init__(self, layout: BoxLayout, pictures: Mapping[str, bytes]) -> None:
        self.layout = layout
        closed = decode(pictures["box.jpg"])
        self.top = top_of(closed, layout.doors, layout.centre, layout.printed)
        self.doors = DoorReader(layout, pictures, closed) if layout.doors else None
        self.stray = StraySpotter(self.top, layout, self.doors) if self.doors else None
        self.clock = ClockReader(layout.window, pictures, layout.printed) if layout.window else None
        self.lantern = Lantern(layout) if layout.printed else None
        self.ghost = None
        if layout.magnet:
            ghost = Appearance(decode(pictures["ghost.png"]), layout.magnet)
            self.ghost = GhostReaders(ghost, GhostFinder(ghost, closed), Silhouette(ghost), DoorsBeneath(layout))

    def sighting(self, pose: Array, doors: Sequence[Behind], clock: int | None, ghost: GhostSight | None) -> Sighting:
        centres = geo.points(pose, np.reshape(self.layout.doors, (-1, 3))[:, :2])
        motifs = [motif for _, motif in doors]
        sights = tuple(
            # There is only one card of each kind, so two alike are both in doubt.
            DoorSight(number, centre, state, motif if motifs.count(motif) == 1 else None)
            for number, (centre, (state, motif)) in enumerate(zip(centres, doors, strict=True), 1)
        )
        width = DOOR_PIXELS * geo.scale_at(pose, self.layout.centre)
        return Sighting(sights or NO_BOX.doors, clock, None, ghost, width, geo.point(pose, self.layout.centre))

    def read(self, colour: Image, pose: Array, enlarge: Array) -> Sighting:
        doors = [self.doors.read(colour, pose, index) for index in range(DOORS)] if self.doors else []
        ghost = None
        if self.ghost and (figure := (finder := self.ghost.figure).find(colour, pose, finder.survey(colour, pose))):
            ghost = self.ghost.beneath.sight(finder.magnet_of(colour, pose, figure), enlarge @ pose)
        elif self.lantern and (magnet := self.lantern.magnet(colour, pose)):
            ghost = self.lantern.beneath.sight(magnet, enlarge @ pose)
        sighting = self.sighting(enlarge @ pose, doors, self.clock.read(colour, pose) if self.clock else None, ghost)
        if ghost or not self.stray:  # a door may hang on its magnet
            return sighting
        return replace(sighting, stray_near=self.stray.near(colour, pose, sighting))


def readers_of(calibration: Calibration) -> tuple[BoxReaders | None, Lid | None]:
    layout, pictures = calibration.layout, calibration.pictures
    return BoxReaders(layout.box, pictures) if layout.box else None, Lid(layout.lid, pictures) if layout.lid else None


def as_set_up(layout: BoxLayout | LidLayout, picture: Picture) -> Array:
    """The pose that box or lid had during the set-up."""
    return np.asarray(geo.turn(0, picture.size[0]) @ np.reshape(layout.pose, (3, 3)))


def both_as_set_up(lid: Lid, box: BoxReaders | None, picture: Picture) -> SetUp:
    return SetUp(as_set_up(lid.layout, picture), as_set_up(box.layout, picture) if box else None)


class PhotoReader:
    def __init__(self, calibration: Calibration, strays: bool = True) -> None:
        """The search for `strays`, which are dropped doors, is the slowest part."""
        self._box, self._lid = readers_of(calibration)
        if self._box and not strays:
            self._box.stray = None

    def __call__(self, image: Image) -> Sighting:
        colour, factor = geo.shrunk(image)
        picture, enlarge = Picture(colour), geo.zoom(1 / factor)
        sighting, box = NO_BOX, None
        if self._box and (top := self._box.top.search(picture, as_set_up(self._box.layout, picture))):
            sighting, box = self._box.read(colour, top.pose, enlarge), top.pose
        if lid := self._lid:
            set_up = both_as_set_up(lid, self._box, picture)
            if floor := lid.plane.search(picture, set_up.with_box(box)):
                count = lid.count(picture, floor.pose, set_up.level(floor.pose, box))
                sighting = replace(sighting, lid=lid.sight(count, enlarge @ floor.pose))
        return replace(sighting, colourless=is_colourless(colour))
