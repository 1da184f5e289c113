"""Finds and follows a flat thing, such as the top of the box or the floor of the lid, in a picture."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

FOUND = 0.25  # the share of a plane's landmarks that must agree on a pose
_CERTAIN = 0.62  # with this share, no other pose is tried
_KEYPOINT_SIDE = 900  # SIFT's time and memory grow with the picture
_FEATURE_PIXELS = 64  # the size of the things on a plane, such as a door, in its straightened view
_SWEEP_ZOOM = 10 / _FEATURE_PIXELS
_FEWEST_FOR_A_BEND, _MOST_BEND = 30, 7  # landmarks, three to each term; and pixels of the view
_DIFFERS = 0.12  # in log colour: more than noise and a slight misfit
_CAMERA_STILL = 0.01  # the share of a photo that differs when only one small thing has moved
_FLOW_ENDS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.03)
_LANDMARK_ALIKE = 19  # mean difference in levels of `contrast`, over which a landmark is covered
_LANDMARK_AGREES = 0.9  # pixels of the structure
_AGREES_ROUGHLY = 1.5  # the same, where only shift, turn and size are fitted
_NEAREST_CORNER = 0.4  # times the first corner's distance: no camera over a table sees more perspective
_FARTHEST_CORNER = 2.5  # likewise
_SMALLEST_SCALE = 0.15  # picture pixels to one of the view; smaller cannot be read
_FLATTEST = 0.4  # foreshortening, which is a tilt of 66 degrees
_LARGEST_SCALE = 6  # larger would not fit the picture
_DISTINCT_MATCH = 0.75  # squared distance to the best keypoint over that to the second
_FEWEST_MATCHES = 7  # four keypoints fit any homography, and six agree by chance


@dataclass(frozen=True, eq=False)
class Fit:
    pose: Array
    support: float  # the share of landmarks that were seen where the pose puts them


@dataclass(frozen=True, eq=False)
class Keypoints:
    places: Array
    descriptors: Array


class Picture:
    """A picture with what is derived from it, each worked out once and only if it is needed."""

    def __init__(self, colour: Image) -> None:
        self.colour = colour
        self.size = geo.size_of(colour)

    @functools.cached_property
    def grey(self) -> Array:
        return geo.grey(self.colour)

    @functools.cached_property
    def half(self) -> Array:
        return cv2.resize(self.colour, None, fx=0.5, fy=0.5)

    @functools.cached_property
    def half_grey(self) -> Array:
        return geo.grey(self.half)

    @functools.cached_property
    def keypoints(self) -> Keypoints:
        small, factor = geo.shrunk(self.grey, _KEYPOINT_SIDE)
        return _keypoints(small, None, geo.zoom(1 / factor))


def alignments(first: Picture, second: Picture) -> Iterator[Array]:
    """Homographies from one photo into another: none at all, then one for each plane that moved in its own way."""
    yield np.eye(3)
    corners, tolerance = geo.corners(first.size), max(second.size) / 800
    for homography in _homographies(first.keypoints, second.keypoints, 5, tolerance):
        if np.abs(geo.project(homography, corners) - corners).max() > tolerance:
            yield homography


def aligned(first: Picture, second: Picture) -> tuple[Image, Array]:
    """The second photo laid over the first so that least differs, and the homography that does it."""
    tries = []
    for alignment in alignments(first, second):
        view = geo.view(second.colour, alignment, first.size)
        tries.append((float((geo.change(first.colour, view, max(first.size) / 4) > _DIFFERS).mean()), view, alignment))
        if tries[-1][0] < _CAMERA_STILL:
            break
    return min(tries, key=lambda each: each[0])[1:]


def table_view(picture: Picture, pose: Array, size: tuple[int, int], zoom: float) -> tuple[Array, tuple[int, int]]:
    """The pose and size of a view of the whole table around a thing of this pose and size."""
    reach, middle = 3.5 * max(size), np.divide(size, 2)  # to the far side of a box that was turned round
    seen = np.clip(geo.project(geo.inverse(pose), geo.corners(picture.size)), middle - reach, middle + reach)
    low, high = np.minimum(seen.min(axis=0), 0) - _FEATURE_PIXELS, np.maximum(seen.max(axis=0), size) + _FEATURE_PIXELS
    width, height = ((high - low) * zoom).astype(int)
    return pose @ geo.shift(*low) @ geo.turn(0, 1 / zoom), (int(width), int(height))


def contrast(grey: Array) -> Array:
    """Local structure, whatever the light."""
    smooth = geo.blurred(grey.astype(np.float32), 0.8)
    mean = cv2.blur(smooth, (13, 13))
    detail = smooth - mean
    spread = cv2.sqrt(cv2.blur(detail * detail, (13, 13)) + 0.5)
    return np.asarray(cv2.convertScaleAbs(np.maximum(detail / (spread + 0.02 * mean + 1), -2.5), alpha=50, beta=128))


class Plane:
    def __init__(self, reference: Image, mask: Array, detail: float = 0.5, lasting: Array | None = None) -> None:
        """`lasting` marks a part of the mask that never changes, which gets its share of landmarks however plain."""
        self.reference, self.mask = reference, mask
        self.size = geo.size_of(reference)
        self._detail, self._enlarge = detail, geo.zoom(1 / detail)
        small = geo.resized(geo.grey(reference), detail)
        self.structure = contrast(small)
        parts = [(mask, 110)] if lasting is None else [(lasting, 45), (cv2.subtract(mask, lasting), 65)]
        groups = [_landmarks(small, geo.resized(part, detail), most) for part, most in parts]
        self._landmarks, self._lasting = np.vstack(groups), len(groups[0])
        self._places = geo.project(self._enlarge, self._landmarks)[None]

    def structure_at(self, picture: Picture, pose: Array) -> Array:
        pose, size = pose @ self._enlarge, geo.size_of(self.structure)
        if geo.scale_at(pose, np.divide(size, 2)) > 1.5:
            return contrast(geo.view(picture.half_grey, geo.zoom(0.5) @ pose, size))
        return contrast(geo.view(picture.grey, pose, size))

    def follow(self, picture: Picture, pose: Array, rounds: int = 4, close: float = 2) -> Fit:
        """Improves a pose that is within a quarter of a door of the truth, until a round moves it under `close`."""
        fit = Fit(pose, 0)
        for done in range(rounds):
            step = self._step(picture, fit.pose)
            if step is None or (done and step.support < FOUND / 2):
                return Fit(pose, 0)
            moved, fit = self.distance(fit.pose, step.pose), step
            if moved < close:
                break
        return fit

    def distance(self, one: Array, other: Array) -> float:
        """How far two poses put the landmarks apart at most, in pixels of the view."""
        if one is other:
            return 0
        moves = cv2.perspectiveTransform(self._places, geo.inverse(one) @ other) - self._places
        return float(np.hypot(*moves.T).max())

    def search(self, picture: Picture, guess: Array) -> Fit | None:
        best = None
        for fit in self.candidates(picture, guess):
            best = fit if best is None or fit.support > best.support else best
            if best.support >= _CERTAIN:
                break
        return best

    def candidates(self, picture: Picture, guess: Array) -> Iterator[Fit]:
        """Looks everywhere, in any rotation and mirrored, beginning with the cheapest ways."""
        fits = (self.follow(picture, pose, rounds=6) for pose in self._guesses(picture, guess) if self._plausible(pose))
        return (fit for fit in fits if fit.support >= FOUND)

    def straightened(self, picture: Picture, pose: Array) -> Image:
        """The view, with what a bent lens or a warped board leaves over from any pose taken out as well."""
        view = geo.view(picture.colour, pose, self.size)
        found, alike = self._flow(picture, pose, levels=0)  # a wider search can slip by a tile
        alike &= np.linalg.norm(found - self._landmarks, axis=1) < _MOST_BEND * self._detail
        if alike.sum() < _FEWEST_FOR_A_BEND:
            return view
        here, moves = self._landmarks[alike], (found - self._landmarks)[alike]
        size = np.array(geo.size_of(self.structure))
        terms, weights = _cubic(2 * here / size - 1), np.ones(len(here))
        for _ in range(5):  # a ball drags a landmark along
            bend = np.linalg.solve((terms.T * weights) @ terms + 0.05 * np.eye(10), (terms.T * weights) @ moves)
            misses = np.linalg.norm(terms @ bend - moves, axis=1)
            weights = 1 / (1 + (misses / (1.5 * geo.median(misses) + 0.05)) ** 4)
        grid = (np.mgrid[:16, :16][::-1].transpose(1, 2, 0) + 0.5) / 8 - 1
        field = np.clip(_cubic(grid) @ bend / self._detail, -_MOST_BEND, _MOST_BEND).astype(np.float32)
        return np.asarray(cv2.remap(view, cv2.resize(field, self.size), None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP))

    def _flow(self, picture: Picture, pose: Array, levels: int = 2) -> tuple[Array, Array]:
        """Where each landmark is seen, and whether it looks the same there."""
        if len(self._landmarks) < 8:
            return self._landmarks, np.zeros(len(self._landmarks), bool)
        found, seen, error = cv2.calcOpticalFlowPyrLK(
            self.structure, self.structure_at(picture, pose), self._landmarks, None,
            winSize=(13, 13), maxLevel=levels, criteria=_FLOW_ENDS,
        )  # fmt: skip
        return found, (seen.ravel() == 1) & (error.ravel() < _LANDMARK_ALIKE)

    def _step(self, picture: Picture, pose: Array) -> Fit | None:
        found, alike = self._flow(picture, pose)
        if alike.sum() < 8:
            return None
        here, there = self._landmarks[alike], found[alike]
        correction, agree = cv2.findHomography(here, there, cv2.RANSAC, _LANDMARK_AGREES, maxIters=100)
        if correction is None or agree.mean() * alike.mean() < FOUND:  # too few to tell the perspective by
            affine, agree = cv2.estimateAffinePartial2D(
                here, there, ransacReprojThreshold=_AGREES_ROUGHLY, maxIters=200
            )
            if affine is None:
                return None
            correction = np.vstack([affine, (0, 0, 1)])
        better = pose @ self._enlarge @ correction @ geo.inverse(self._enlarge)
        agreeing = np.flatnonzero(alike)[agree.ravel() > 0]
        support = max(len(agreeing) / len(alike), 0.5 * np.sum(agreeing < self._lasting) / max(self._lasting, 16))
        return Fit(better / better[2, 2], float(support)) if self._plausible(better) else None

    def _plausible(self, pose: Array) -> bool:
        depths = geo.corners(self.size) @ pose[2, :2] + pose[2, 2]
        if (
            not np.isfinite(pose).all()
            or depths[0] == 0
            or not _NEAREST_CORNER < min(depths / depths[0]) <= max(depths / depths[0]) < _FARTHEST_CORNER
        ):
            return False
        most, least = np.linalg.svd(geo.jacobian(pose, np.divide(self.size, 2)), compute_uv=False)
        return bool(least > _SMALLEST_SCALE and least > _FLATTEST * most and most < _LARGEST_SCALE)

    def _guesses(self, picture: Picture, guess: Array) -> Iterator[Array]:
        yield guess
        yield from self._sweep(picture, guess)
        for keypoints in self._keypoints:
            yield from _homographies(keypoints, picture.keypoints, tries=2, tolerance=max(picture.size) / 250)
        yield from self._sweep(picture, geo.shift(picture.size[0] - 1, 0) @ np.diag([-1.0, 1, 1]) @ guess)

    def _sweep(self, picture: Picture, guess: Array) -> Iterator[Array]:
        """Slides and turns a thumbnail over the table as the guess straightens it. Blur does not hinder this."""
        table, size = table_view(picture, guess, self.size, _SWEEP_ZOOM)
        edges = _edges(geo.view(picture.colour, table, size))
        peaks = []
        for place, thumbnail in self._thumbnails:
            _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(edges, thumbnail, cv2.TM_CCOEFF_NORMED))
            peaks.append((score, table @ geo.shift(*corner) @ place))
        for _, pose in sorted(peaks, key=lambda peak: -peak[0])[:4]:
            yield pose

    @functools.cached_property
    def _thumbnails(self) -> list[tuple[Array, Array]]:
        x, y, width, height = cv2.boundingRect(self.mask)
        side = int(0.85 * min(width, height) * _SWEEP_ZOOM)
        edges = _edges(geo.resized(self.reference, _SWEEP_ZOOM))
        places = [
            geo.shift(side / 2, side / 2) @ geo.turn(degrees, _SWEEP_ZOOM) @ geo.shift(-x - width / 2, -y - height / 2)
            for degrees in range(0, 360, 5)
        ]
        return [(place, geo.view(edges, geo.zoom(_SWEEP_ZOOM) @ geo.inverse(place), (side, side))) for place in places]

    @functools.cached_property
    def _keypoints(self) -> list[Keypoints]:
        """As it is and mirrored, each also foreshortened both ways, as a tilted camera sees it."""
        grey, sets = geo.grey(self.reference), []
        for mirror in (np.eye(3), geo.shift(self.size[0] - 1, 0) @ np.diag([-1.0, 1, 1])):
            parts = []
            for across, down in ((0.75, 0.75), (0.75, 0.5), (0.5, 0.75)):
                pose = mirror @ np.diag([1 / across, 1 / down, 1])
                size = int(self.size[0] * across), int(self.size[1] * down)
                parts.append(_keypoints(geo.view(grey, pose, size), geo.view(self.mask, pose, size), pose))
            sets.append(Keypoints(np.vstack([p.places for p in parts]), np.vstack([p.descriptors for p in parts])))
        return sets


def _cubic(places: Array) -> Array:
    x, y = places[..., 0], places[..., 1]
    return np.stack([x**across * y**down for across in range(4) for down in range(4 - across)], axis=-1)


def _edges(colour: Array) -> Array:
    logs = geo.logarithm(colour)
    return geo.blurred(np.sqrt(geo.length(logs - geo.blurred(logs, 1.5))), 0.7)


def _landmarks(grey: Array, mask: Array, most: int) -> Array:
    smooth, spacing = geo.blurred(geo.logarithm(grey), 0.8), max(grey.shape) / 26
    found = cv2.goodFeaturesToTrack(smooth, most, 0.004, spacing, mask=(mask > 127).astype(np.uint8), blockSize=5)
    return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)


def _keypoints(grey: Array, mask: Array | None, pose: Array) -> Keypoints:
    even = cv2.createCLAHE(2.0, (4, 4)).apply(cv2.normalize(grey, grey.copy(), 0, 255, cv2.NORM_MINMAX))
    found, descriptors = cv2.SIFT.create(2500, contrastThreshold=0.025).detectAndCompute(even, mask)
    if not found:
        return Keypoints(np.zeros((0, 2)), np.zeros((0, 128), np.float32))
    rooted = np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-6))
    return Keypoints(geo.project(pose, [keypoint.pt for keypoint in found]), rooted)


def _homographies(first: Keypoints, second: Keypoints, tries: int, tolerance: float) -> Iterator[Array]:
    if min(len(first.places), len(second.places)) < 8:
        return
    likeness = first.descriptors @ second.descriptors.T
    rows, partners = np.arange(len(likeness)), likeness.argmax(axis=1)
    nearest = 1 - likeness[rows, partners]
    likeness[rows, partners] = 0
    ratios = nearest / (1 - likeness.max(axis=1) + 1e-6)  # of squared distances
    order = np.argsort(ratios)[: (ratios < _DISTINCT_MATCH).sum()]
    here, there = first.places[order], second.places[partners[order]]
    for _ in range(tries):
        if len(here) < 8:
            return
        homography, agree = cv2.findHomography(here, there, cv2.USAC_PROSAC, tolerance, maxIters=4000)
        if homography is None or agree.sum() < _FEWEST_MATCHES:
            return
        yield homography
        here, there = here[agree.ravel() == 0], there[agree.ravel() == 0]
