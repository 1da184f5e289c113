"""Homographies, and small operations on pictures that the learners and readers share.

A *pose* is a homography from the pixels of a straightened view, into a picture.
"""

import math
from typing import Any

import cv2
import numpy as np

from assistant.vision.pictures import Array, Image, Point

WORKING_SIDE = 1920  # larger photos are shrunk: they show nothing more that matters
FOCAL_LENGTH = 0.9  # of a usual webcam or phone, in picture widths; only the parallax of balls depends on it
DARK = 30  # added to every level before it is compared by ratio, so that noise in the dark does not count
_LOG = np.log(np.arange(256, dtype=np.float32) + DARK)


def shift(x: float, y: float) -> Array:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def turn(degrees: float, scale: float = 1) -> Array:
    """Clockwise as seen in a picture, about the origin."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1.0]])


def zoom(factor: float) -> Array:
    """Maps pixels as `cv2.resize` does."""
    return np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1.0]])


def inverse(matrix: Array) -> Array:
    """Of one matrix or of many. OpenCV is five times as quick with one, but does not raise if there is none."""
    if matrix.shape == (3, 3):
        exists, inverted = cv2.invert(np.asarray(matrix, float))
        if exists:
            return inverted
    return np.linalg.inv(matrix)


def median(values: Array, axis: int = 0) -> Array:
    """As NumPy's, whose checks take far longer than sorting a few hundred values."""
    ordered, count = np.sort(values, axis), values.shape[axis]
    return np.asarray(0.5 * ordered.take((count - 1) // 2, axis) + 0.5 * ordered.take(count // 2, axis))


def project(matrix: Array, places: Any) -> Array:
    mapped = np.asarray(places, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def point(matrix: Array, place: Any) -> Point:
    x, y = project(matrix, place)
    return float(x), float(y)


def points(matrix: Array, places: Array) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in project(matrix, places).tolist())


def jacobian(matrix: Array, place: Any) -> Array:
    x, y, depth = matrix @ (place[0], place[1], 1)
    return np.asarray((matrix[:2, :2] - np.outer((x, y), matrix[2, :2]) / depth) / depth)


def jacobians(matrix: Array, places: Array) -> Array:
    depths = (places @ matrix[2, :2] + matrix[2, 2])[:, None, None]
    return np.asarray((matrix[:2, :2] - project(matrix, places)[:, :, None] * matrix[2, :2]) / depths)


def scale_at(matrix: Array, place: Any) -> float:
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()  # it is called for every patch, and NumPy is slow on nine numbers
    determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    return math.sqrt(abs(determinant / (float(g * place[0] + h * place[1] + i) or math.nan) ** 3))


def corners(size: tuple[int, int]) -> Array:
    return np.array([(0, 0), (size[0], 0), size, (0, size[1])], float)


def size_of(image: Array) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def view(image: Array, pose: Array, size: tuple[int, int], border: int = cv2.BORDER_REPLICATE) -> Array:
    """The straightened view. It is sampled finely and then averaged where it is much smaller than the picture."""
    fine = min(int(scale_at(pose, (size[0] / 2, size[1] / 2)) + 0.15), 3)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    if fine < 2:
        return cv2.warpPerspective(image, pose, size, flags=flags, borderMode=border)
    large = (size[0] * fine, size[1] * fine)
    sampled = cv2.warpPerspective(image, pose @ zoom(1 / fine), large, flags=flags, borderMode=border)
    return cv2.resize(sampled, size, interpolation=cv2.INTER_AREA)


def patch(image: Array, pose: Array, side: int) -> Array:
    """A square view whose middle is the origin of `pose`."""
    return view(image, pose @ shift((1 - side) / 2, (1 - side) / 2), (side, side))


def resized(image: Array, factor: float) -> Array:
    how = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    return image if factor == 1 else cv2.resize(image, None, fx=factor, fy=factor, interpolation=how)


def shrunk(image: Image, side: int = WORKING_SIDE) -> tuple[Image, float]:
    factor = min(1, side / max(image.shape[:2]))
    return resized(image, factor), factor


def in_picture(places: Array, image: Array) -> Array:
    return np.asarray(((places >= 0) & (places < size_of(image))).all(axis=-1))


def grey(image: Array) -> Array:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def logarithm(image: Array) -> Array:
    """In it, a change of light is nearly a constant."""
    return cv2.LUT(image, _LOG)


def from_logarithm(logs: Array) -> Image:
    return np.asarray(np.clip(np.exp(logs) - DARK + 0.5, 0, 255), np.uint8)


def blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (2 * math.ceil(2.5 * sigma) + 1,) * 2, sigma) if sigma > 0 else image


def length(colours: Array) -> Array:
    """Of each pixel's colour vector."""
    return np.asarray(np.sqrt(cv2.transform(colours * colours, np.ones((1, 3), np.float32))))


def apart(colours: Array, colour: Array) -> Array:
    """How far each pixel's colour lies from one colour."""
    return length(colours - np.tile(colour, (colours.shape[1], 1)))  # whole rows subtract fast


def disc(radius: float) -> Array:
    side = 2 * round(radius) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def broad_median(values: Array, reach: float, step: float = 0.01) -> Array:
    """The median around each pixel, of values within 127 steps of their overall median."""
    every = max(1, int(reach / 10))
    small = cv2.resize(
        values[::every, ::every], None, fx=4 * every / reach, fy=4 * every / reach, interpolation=cv2.INTER_AREA
    )
    middle = np.median(small[::2, ::2].reshape(-1, 3), axis=0)
    levels = np.clip((small - middle) / step + 128.5, 0, 255).astype(np.uint8)
    smooth = blurred(cv2.medianBlur(levels, 9).astype(np.float32), 0.8)
    return np.asarray(cv2.resize((smooth - 128) * step + middle, size_of(values)))


def change(before: Array, after: Array, reach: float, sigma: float = 1) -> Array:
    """How much each pixel differs, apart from a change of light that is even within `reach` pixels."""
    difference = blurred(logarithm(after) - logarithm(before), sigma)
    return length(difference - broad_median(difference, reach))


def lean(pose: Array, size: tuple[float, float], places: Array) -> Array:
    """How far something one pixel above each place of the view appears to lie beside that place."""
    focal = FOCAL_LENGTH * max(size)
    rays = inverse(np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])) @ pose
    (a, b, c), (d, e, f), _ = rays.T.tolist()
    up = np.array([b * f - c * e, c * d - a * f, a * e - b * d])  # their cross product, for which NumPy is slow
    up /= math.sqrt(np.linalg.norm(up))
    camera = np.linalg.solve(np.column_stack([rays[:, 0], rays[:, 1], up]), -rays[:, 2])
    return np.asarray((places - camera[:2]) / abs(camera[2]))
