"""Holds sightings against the truth of rendered scenes, and keeps learned boxes for the tests to share."""

import functools
import math
from collections import Counter
from dataclasses import replace

from assistant.games.ghost.vision.learn.all_parts import NEEDED, learn
from assistant.games.ghost.vision.learn.stored import assemble, box_of, lid_of
from tests.support.scenes import Scene

KINDS = ("doors", "cards", "clock", "lid", "magnet")


@functools.cache
def plain_box():
    """A scene, its set-up photos and what was learned from them."""
    scene = Scene.plain(3, size=(960, 540))
    photos = scene.setup_photos()
    return scene, photos, learn(photos)


class Tally(Counter):
    """What is covered may go unread, but nothing may be read wrongly."""

    def add(self, sighting, truth, motifs, near=()):
        """In a video, a reading may also agree with one of the truths `near` this frame's."""
        truths = [truth, *near]

        def name(motif):
            return None if motif is None else motifs[motif]

        for n, door in enumerate(sighting.doors):
            wants = [each["doors"][n] for each in truths]
            self._judge("doors", door.state, wants, "state")
            if door.motif is not None or wants[0]["motif"]:
                self._judge("cards", name(door.motif), wants, "motif")
        self._judge("clock", name(sighting.clock), [each["clock"] for each in truths], "motif")
        self._judge("lid", sighting.lid and sighting.lid.in_holes, [each["lid"] for each in truths], "in_holes")
        under = [_door_under_magnet(each) for each in truths]
        hovering = under[0] and len(set(under)) == 1
        wants = [{"door": door, "covered": not hovering} for door in under]
        if hovering or not any(each["magnet"] for each in truths):
            self._judge("magnet", sighting.ghost and sighting.ghost.door, wants, "door")
        return self

    def _judge(self, kind, answer, wants, key):
        if answer is not None and answer not in [want[key] for want in wants]:
            self[kind, "wrong"] += 1
        elif not any(want["covered"] for want in wants):
            self[kind, "unsure" if answer is None else "right"] += 1

    def share(self, kind):
        return self[kind, "right"] / max(self._total(kind), 1)

    def wrong(self):
        return sum(self[kind, "wrong"] for kind in KINDS)

    def _total(self, kind):
        return sum(self[kind, outcome] for outcome in ("right", "unsure", "wrong"))

    def __str__(self):
        return "; ".join(f"{k} {self[k, 'right']}/{self._total(k)} ({self[k, 'wrong']} wrong)" for k in KINDS)


def tally_video(sightings, truths, motifs, lag=8, lead=3):
    tally = Tally()
    for n, (sighting, truth) in enumerate(zip(sightings, truths, strict=True)):
        tally.add(sighting, truth, motifs, truths[max(n - lag, 0) : n + lead + 1])
    return tally


def _door_under_magnet(truth):
    if not truth["magnet"]:
        return None
    places = [(door["x"], door["y"]) for door in truth["doors"]]
    gaps = [math.dist(truth["magnet"], place) for place in places]
    return gaps.index(min(gaps)) + 1 if min(gaps) < 0.4 * min(map(math.dist, places, places[1:])) else None


@functools.cache
def plain_box_without(part):
    """The other parts lean on doors and clock, so without those everything is learned anew."""
    _, photos, whole = plain_box()
    box, lid = box_of(whole), lid_of(whole)
    if part in ("doors", "clock"):
        return learn({name: photo for name, photo in photos.items() if name not in NEEDED[part]})
    return assemble(box, None) if part == "lid" else assemble(replace(box, ghost=None), lid)
