"""Tells from thumbnails what has moved, and is not misled by the light, the focus or a camera that trembles."""

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

THUMBNAIL = 160  # pixels along the longer side
_NOISE, _BLURRED_NOISE = 14, 7  # levels of brightness by which a pixel may change for no reason
_STRAY_PIXELS = 1  # which may change by noise alone
_BLUR = 0.35  # of the contrast around it, by which the focus or a shift of less than a pixel changes it
_CORNERS = 24  # that are followed to tell how the camera has moved
_RIM = 0.15  # of the picture's width and height, into which the players may lean


def thumbnail_of(image: Image) -> Array:
    """Every pixel counts, or a table that glitters would seem to move. Halving is the fastest way to average."""
    size = np.maximum(1, np.round(np.array(geo.size_of(image)) * THUMBNAIL / max(image.shape[:2]))).astype(int)
    small: Array = image
    while small.shape[1] >= 4 * size[0] and small.shape[0] >= 4 * size[1]:
        small = cv2.resize(small, None, fx=0.5, fy=0.5)
    return cv2.resize(cv2.resize(small, (size * 2).tolist()), size.tolist())


def alike(before: Array, after: Array) -> bool:
    """Even in light and focus."""
    return before.shape == after.shape and cv2.norm(before, after, cv2.NORM_INF) <= _NOISE


def changes(before: Array, after: Array) -> Array:
    """A mask of the pixels of `before` that show something else now."""
    if before.shape != after.shape:
        return np.ones(before.shape[:2], bool)
    if alike(before, after):
        return np.zeros(before.shape[:2], bool)
    # Pips are about a pixel wide here, and unless they are blurred they twinkle at the least shift.
    before, after = cv2.blur(before, (3, 3)), cv2.blur(after, (3, 3))
    changed = _unlike(before, after)
    if not anything_moved(changed):
        return changed
    # The shift that fits best may be a hand's and not the camera's, and then it explains less than none does.
    return min(changed, _unlike(before, _aligned(before, after)), key=np.count_nonzero)


def anything_moved(changed: Array) -> bool:
    return int(np.count_nonzero(changed)) > _STRAY_PIXELS


def more_than_players_moved(changed: Array) -> bool:
    """A player at the rim is joined to the picture's edge, and a die that rolls there is not."""
    if not anything_moved(changed):
        return False
    joined = cv2.dilate(np.pad(changed, 1, constant_values=True).astype(np.uint8), geo.disc(2))
    _, parts = cv2.connectedComponents(joined)
    players = parts[1:-1, 1:-1] == parts[0, 0]
    top, left = (int(side * _RIM) + 1 for side in changed.shape)
    players[top:-top, left:-left] = False
    return anything_moved(changed & ~players)


def _unlike(before: Array, after: Array) -> Array:
    """A pixel may follow a change of light only in part, since the camera clips what is white."""
    relit = _relit(before, after)
    beyond = cv2.max(cv2.subtract(after, cv2.max(before, relit)), cv2.subtract(cv2.min(before, relit), after))
    contrast = cv2.min(*(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3))) for image in (before, after)))
    blue, green, red = cv2.split(cv2.addWeighted(beyond, 1, contrast, -_BLUR, 0))
    return np.asarray(np.maximum(np.maximum(blue, green), red) > _BLURRED_NOISE)


def _relit(before: Array, after: Array) -> Array:
    """`before` in the light of `after`: row by row, as a lamp flickers in bands."""
    ratios = (after[:, ::6] + np.float32(1)) / (before[:, ::6] + np.float32(1))
    return cv2.convertScaleAbs(before * geo.median(ratios.reshape(len(before), -1), axis=1)[:, None, None])


def _aligned(before: Array, after: Array) -> Array:
    """`after`, moved so that most corners lie where they did. What has left the picture counts as unchanged."""
    one, other = geo.grey(before), geo.grey(after)
    other = cv2.convertScaleAbs(other, alpha=(one.mean() + 1) / (other.mean() + 1))
    corners = cv2.goodFeaturesToTrack(one, _CORNERS, 0.05, 4)
    if corners is None or len(corners) < 2:
        return after
    found, _, _ = cv2.calcOpticalFlowPyrLK(one, other, corners, None, winSize=(11, 11), maxLevel=2)
    back, _ = cv2.estimateAffinePartial2D(found, corners, ransacReprojThreshold=0.5)
    if back is None:
        return after
    return cv2.warpAffine(after, back, geo.size_of(after), before.copy(), borderMode=cv2.BORDER_TRANSPARENT)
