"""The usual way to read the table: grey differences in fixed regions, and Hough circles for the balls."""

import cv2
import numpy as np

from assistant.games.ghost.vision.photo import PhotoReader
from assistant.games.ghost.vision.sighting import DoorSight, LidSight, Sighting


class FixedRegions:
    """It is given the places of doors, window and holes in the set-up photos, as a user would click them."""

    def __init__(self, calibration, photos):
        opened, full = (PhotoReader(calibration)(photos[name]) for name in ("open", "lid-full"))
        self.width, self.holes = opened.door_width, np.array(full.lid.seats)
        self.doors, self.lid = [door.centre for door in opened.doors], full.lid.outline
        layout = calibration.layout.box
        pose = np.diag([photos["closed"].shape[1]] * 2 + [1]) @ np.reshape(layout.pose, (3, 3))
        self.window = cv2.perspectiveTransform(np.array([[layout.window]]), pose)[0, 0]
        self.radius = calibration.layout.lid.ball_radius * self.width / 64
        grey = {name: evenly_lit(photo) for name, photo in photos.items()}
        self.closed = [self.region(grey["closed"], place) for place in self.doors]
        self.cards = {door.motif: self.region(grey["open"], door.centre) for door in opened.doors}
        self.ring = [self.region(grey[f"clock-{step:02}"], self.window, 0.4) for step in range(1, 13)]

    def move_to(self, sighting):
        """Clicks the regions anew, where box and lid lie in another picture."""
        doors = [door.centre for door in sighting.doors]
        self.window = _carried([self.window], self.doors, doors)[0]
        self.holes = _carried(self.holes, self.lid, sighting.lid.outline)
        self.doors, self.lid = doors, sighting.lid.outline

    def region(self, grey, place, size=0.7):
        return cv2.getRectSubPix(grey, (round(size * self.width),) * 2, tuple(map(float, place)))

    def __call__(self, image):
        grey = evenly_lit(image)
        doors = []
        for number, (place, closed) in enumerate(zip(self.doors, self.closed, strict=True), 1):
            seen = self.region(grey, place)
            cards = {m: min(difference(seen, np.rot90(card, k)) for k in range(4)) for m, card in self.cards.items()}
            motif = min(cards, key=cards.get)
            is_open = difference(seen, closed) > cards[motif]
            doors.append(DoorSight(number, place, "open" if is_open else "closed", motif if is_open else None))
        window = self.region(grey, self.window, 0.4)
        clock = min(range(12), key=lambda motif: difference(window, self.ring[motif]))
        return Sighting(tuple(doors), clock, LidSight("resting", self.balls(grey)), None)

    def balls(self, grey):
        x, y = np.maximum(self.holes.min(axis=0) - self.width, 0).astype(int)
        right, bottom = (self.holes.max(axis=0) + self.width).astype(int)
        circles = cv2.HoughCircles(
            cv2.medianBlur(grey[y:bottom, x:right], 3), cv2.HOUGH_GRADIENT, 1, 1.5 * self.radius,
            param1=100, param2=12, minRadius=round(0.9 * self.radius), maxRadius=round(1.3 * self.radius),
        )  # fmt: skip
        centres = np.zeros((0, 2)) if circles is None else circles.reshape(-1, 3)[:, :2] + (x, y)
        return int((np.linalg.norm(self.holes[:, None] - centres, axis=2) < self.radius).any(axis=1).sum())


def _carried(places, before, after):
    return cv2.perspectiveTransform(np.float64([places]), cv2.findHomography(np.array(before), np.array(after))[0])[0]


def evenly_lit(image):
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    return cv2.convertScaleAbs(grey, alpha=110 / max(cv2.mean(grey)[0], 1))


def difference(one, other):
    return cv2.norm(one, np.ascontiguousarray(other), cv2.NORM_L1) / one.size
