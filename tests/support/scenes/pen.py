"""A small vector pen. It draws premultiplied BGRA on a page that is 100 units wide."""

import cv2
import numpy as np

INK = "#2a2030"
_SHIFT = 4  # OpenCV takes coordinates in sixteenths of a pixel


def bgr(colour):
    return tuple(int(colour[n : n + 2], 16) for n in (5, 3, 1)) if isinstance(colour, str) else tuple(colour)


def shade(colour, gain):
    return tuple(float(np.clip(part * gain, 0, 255)) for part in bgr(colour))


def clouds(rng, shape, cells):
    """Smooth noise of about unit strength, with (rows, columns) blotches."""
    return cv2.resize(rng.standard_normal(cells).astype(np.float32), shape[1::-1], interpolation=cv2.INTER_CUBIC)


def over(page, picture):
    """Lays a premultiplied picture on a page of the same size, in place."""
    clear = cv2.cvtColor(255 - picture[..., 3], cv2.COLOR_GRAY2BGRA)
    clear[..., 3] = clear[..., 0]
    page[:] = cv2.add(cv2.multiply(page, clear, scale=1 / 255), picture)


class Pen:
    def __init__(self, width, height=None, ground=None):
        self.scale = width / 100
        self.image = np.zeros((height or width, width, 4), np.uint8)
        if ground is not None:
            self.image[:] = (*bgr(ground), 255)

    def _fixed(self, numbers):
        return np.round((np.reshape(numbers, (-1, 2)) * self.scale - 0.5) * 2**_SHIFT).astype(np.int32)

    def line(self, colour, width, *points, closed=False, edge=None):
        if edge:
            self.line(edge, width + 3, *points, closed=closed)
        thickness = max(1, round(width * self.scale))
        cv2.polylines(self.image, [self._fixed(points)], closed, (*bgr(colour), 255), thickness, cv2.LINE_AA, _SHIFT)

    def shape(self, colour, *points, edge=INK):
        """A polygon. With no colour it is cut out."""
        fill = (0, 0, 0, 0) if colour is None else (*bgr(colour), 255)
        cv2.fillPoly(self.image, [self._fixed(points)], fill, cv2.LINE_AA, _SHIFT)
        if edge and colour is not None:
            self.line(edge, 1.5, *points, closed=True)

    def blob(self, colour, *points, edge=INK):
        """A polygon with its corners rounded off. A corner that is given twice stays sharp."""
        corners = np.reshape(points, (-1, 2)).astype(float)
        for _ in range(3):
            following = np.roll(corners, -1, axis=0)
            corners = np.hstack([0.75 * corners + 0.25 * following, 0.25 * corners + 0.75 * following]).reshape(-1, 2)
        self.shape(colour, corners, edge=edge)

    def oval(self, colour, x, y, rx, ry=None, edge=INK):
        turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
        self.shape(colour, np.c_[x + rx * np.cos(turn), y + (ry or rx) * np.sin(turn)], edge=edge)

    def box(self, colour, left, top, right, bottom, edge=INK):
        self.shape(colour, left, top, right, top, right, bottom, left, bottom, edge=edge)

    def star(self, colour, x, y, radius, edge=None):
        turn, reach = np.arange(10) * np.pi / 5, np.tile([radius, radius * 0.45], 5)
        self.shape(colour, np.c_[x + reach * np.sin(turn), y - reach * np.cos(turn)], edge=edge)

    def text(self, colour, words, x, y, height):
        font, size = cv2.FONT_HERSHEY_DUPLEX, height * self.scale / 22
        (wide, high), _ = cv2.getTextSize(words, font, size, 2)
        letters = np.zeros(self.image.shape[:2], np.uint8)
        corner = (round(x * self.scale - wide / 2), round(y * self.scale + high / 2.6))
        cv2.putText(letters, words, corner, font, size, 255, 2, cv2.LINE_AA)
        over(self.image, (letters[..., None] * (np.array([*bgr(colour), 255]) / 255)).astype(np.uint8))

    def stamp(self, picture, x, y, width, turn=0.0):
        """Lays another picture on this one, centred at x, y."""
        shrink = width * self.scale / picture.shape[1]
        small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        centre = (np.array(small.shape[1::-1]) - 1) / 2
        matrix = cv2.getRotationMatrix2D(tuple(centre), turn, 1)
        matrix[:, 2] += np.array([x, y]) * self.scale - 0.5 - centre
        over(self.image, cv2.warpAffine(small, matrix, self.image.shape[1::-1]))

    def light(self, gain):
        """Multiplies the colours by a field of gains."""
        self.image[..., :3] = np.clip(self.image[..., :3] * gain[..., None], 0, self.image[..., 3:])

    def mottle(self, rng, strength, cells):
        self.light(1 + strength * clouds(rng, self.image.shape, cells))
