"""Makes a video of a throw from a picture of its end, with the troubles that real videos have."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.dialogue import Frame
from assistant.vision import geometry as geo

THROWN, AT_REST = 0.5, 1.2  # seconds into a clip
SKIN = (120, 150, 205)


@dataclass(frozen=True)
class Troubles:
    fps: int = 15
    noise: float = 3  # levels
    flicker: float = 0  # the share by which a lamp's bands change the brightness
    exposure: float = 0  # the share by which the camera hunts for it
    focus: float = 0  # the most blur as it hunts, in die widths
    shake: float = 0  # the camera's sway, in picture lengths
    player: bool = False  # who fidgets at the edge
    hand: bool = False  # which hides a die until all are at rest, and then withdraws
    smeared: bool = False  # the frames of a tenth of a second, soon after the dice are at rest


TROUBLES = {
    "a steady camera": Troubles(),
    "noise at 10 frames a second": Troubles(fps=10, noise=9),
    "flicker at 30 frames a second": Troubles(fps=30, flicker=0.04),
    "exposure and focus that hunt": Troubles(exposure=0.2, focus=0.03),
    "a trembling camera": Troubles(shake=0.002),
    "a hand-held camera": Troubles(fps=30, shake=0.012),
    "a player at the edge": Troubles(player=True),
    "a hand that withdraws": Troubles(hand=True),
    "a smeared frame": Troubles(smeared=True),
    "all but the smear at once": Troubles(15, 6, 0.03, 0.15, 0.02, 0.006, player=True, hand=True),
}


class Clip:
    def __init__(self, picture, spots, troubles, seed=0):
        """`spots` tells where the dice lie in the picture."""
        self._picture, self._spots, self._troubles = picture, np.array(spots).reshape(-1, 4)[:, :3], troubles
        self._rng = np.random.default_rng(seed)
        self._size, self._width = np.array(geo.size_of(picture)), self._spots[:, 2].max(initial=30)
        self._phases = self._rng.uniform(0, math.tau, 12)
        self._grain = self._rng.standard_normal((len(picture) + 32, *picture.shape[1:]), np.float32) * troubles.noise
        holes = np.zeros(picture.shape[:2], np.uint8)
        for x, y, width in self._spots:
            cv2.circle(holes, (int(x), int(y)), int(width * 0.75), 1, -1)
        bare = cv2.inpaint(picture[::4, ::4].copy(), holes[::4, ::4].copy(), 3, cv2.INPAINT_TELEA)
        self._table = np.where(holes[..., None], cv2.resize(bare, self._size.tolist()), picture)

    def frames(self, start=0.0, end=AT_REST + 2.5):
        first = start + self._rng.random() / self._troubles.fps
        for t in np.arange(first, end, 1 / self._troubles.fps).tolist():
            yield Frame(t, self._filmed(t, self._scene(t)))

    def _wave(self, t, hertz, n):
        return math.sin(math.tau * hertz * t + self._phases[n])

    def _scene(self, t):
        scene = (self._picture if t >= AT_REST else self._table).copy()
        if THROWN <= t < AT_REST:
            for n, stop in enumerate(np.linspace(AT_REST, THROWN + 0.2, len(self._spots))):
                self._tumble(scene, n, max(stop - t, 0))
        if self._troubles.player:
            reach = 0.06 + 0.05 * self._wave(t, 1.1, 0), 0.3 + 0.15 * self._wave(t, 0.4, 1)
            corner = self._size * (reach[0] - 0.1, reach[1])
            cv2.ellipse(
                scene, corner.astype(int).tolist(), (self._size * 0.1).astype(int).tolist(), 0, 0, 360, SKIN, -1
            )
        if self._troubles.hand and t >= THROWN:
            self._reach(scene, t)
        return scene

    def _tumble(self, scene, n, left):
        """For `left` more seconds. Meanwhile it shows the faces of the other dice."""
        place = self._spots[n, :2]
        x, y, width = self._spots[(n + math.ceil(left * 12)) % len(self._spots)]
        heading = geo.project(geo.turn(math.degrees(self._phases[n % 12])), (1, 0))
        place = place + heading * width * (3 * left + 6 * left**2)
        move = geo.shift(*place) @ geo.turn(left * 500) @ geo.shift(-x, -y)
        mask = cv2.circle(np.zeros(scene.shape[:2], np.uint8), place.astype(int).tolist(), int(width * 0.7), 1, -1)
        die = cv2.warpAffine(self._picture, move[:2], self._size.tolist())
        cv2.copyTo(cv2.blur(die, (1 + int(width * left), 1)), mask, scene)

    def _reach(self, scene, t):
        """From below. It hovers over the lowest die, and takes half a second for the picture's height."""
        x, y, width = self._spots[self._spots[:, 1].argmax()]
        x += 0.2 * width * self._wave(t, 2, 2)
        y += max(t - AT_REST, 0) * 2 * self._size[1]
        cv2.line(scene, (int(x), int(y + 0.4 * width)), (int(x), int(y + self._size[1])), SKIN, int(2.4 * width))

    def _filmed(self, t, scene):
        troubles = self._troubles
        if troubles.shake:
            x, y, roll = (self._wave(t, 0.6, n) + 0.25 * self._wave(t, 4.3, n + 1) for n in (3, 5, 7))
            sway = geo.shift(*self._size / 2 + np.array([x, y]) * troubles.shake * self._size.max())
            pose = sway @ geo.turn(roll * troubles.shake * 40) @ geo.shift(*-self._size / 2)
            scene = geo.view(scene, pose, self._size.tolist())
        scene = geo.blurred(scene, max(troubles.focus * self._width * self._wave(t, 0.9, 9), 0))
        if troubles.smeared and 0.2 <= t - AT_REST < 0.3:
            scene = cv2.blur(scene, (int(self._width / 3), 1))
        bands = np.sin(np.linspace(0, 15, len(scene), dtype=np.float32) + 37 * t)[:, None, None]
        gain = (1 + troubles.flicker * bands) * (1 + troubles.exposure * self._wave(t, 0.7, 10))
        return (scene * gain + self._grain[self._rng.integers(32) :][: len(scene)]).clip(0, 255).astype(np.uint8)


def watched(frames, watcher, clock):
    """When each answer is ready, and the answer. As from a live camera, only the newest frame waits for its turn."""
    frames, free = iter(frames), -math.inf
    frame = next(frames)
    for following in frames:
        if following.t > free:
            start = clock()
            throw = watcher(frame)
            free = max(free, frame.t) + clock() - start
            yield free, throw
        frame = following
