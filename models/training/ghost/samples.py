"""Paints a piece of a box, clear and with a hand over it that may hold a ghost.

No two figures have one shape, and a hand takes hold anywhere, so a net can learn what shows but not where the rest is.
"""

import cv2
import numpy as np

from assistant.games.ghost.vision.parts.glimpse import PIXELS
from assistant.vision import geometry as geo

SIDE = 4 * PIXELS
_FINE = 2  # it is painted this much larger
_DOOR, _PAGE = _FINE * PIXELS, _FINE * SIDE
_SKINS = np.array([(175, 200, 245), (140, 175, 228), (90, 135, 195), (55, 85, 140), (32, 48, 80)])
_TABLES = np.array([(228, 232, 235), (178, 215, 228), (135, 182, 212), (60, 105, 155), (40, 38, 38), (55, 40, 35)])
_MAGNETS = np.array([(35, 40, 200), (190, 188, 185), (120, 118, 118), (55, 52, 52)])
_CIRCLE = np.exp(2j * np.pi * np.arange(20) / 20)
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


def _colour(rng, usual=None):
    if usual is not None:
        return np.clip(usual[rng.integers(len(usual))] * rng.uniform(0.85, 1.1) * rng.normal(1, 0.04, 3), 0, 255)
    grey = rng.uniform(20, 235)
    return grey + rng.choice([0.1, 0.6, 1]) * (rng.uniform(15, 235, 3) - grey)


def _turn(rng):
    return np.exp(2j * np.pi * rng.random())


def _anywhere(rng, margin=0):
    return complex(*rng.uniform(margin, 4 - margin, 2))


def _fixed(points):
    """Places are complex numbers, in doors."""
    return np.round(np.c_[np.real(points), np.imag(points)] * _DOOR * 16).astype(np.int32)


def _fill(page, colour, points):
    return cv2.fillPoly(page, [_fixed(points)], np.ravel(colour).tolist(), cv2.LINE_AA, 4)


def _line(page, colour, width, points, closed=False):
    thickness = max(1, round(width * _DOOR))
    return cv2.polylines(page, [_fixed(points)], closed, np.ravel(colour).tolist(), thickness, cv2.LINE_AA, 4)


def _blank(channels=1):
    return np.zeros((_PAGE, _PAGE, channels), np.uint8).squeeze()


def _mottled(rng, page, strength):
    cells = rng.normal(1, strength * rng.random(), rng.integers(2, 24, 2)).astype(np.float32)
    return cv2.multiply(page, cv2.merge([cv2.resize(cells, (_PAGE, _PAGE))] * 3), dtype=cv2.CV_8U)


def _outline(rng):
    """The pieces of a figure that is about one high, and the tip of its longer arm."""
    wide, flare, points = rng.uniform(0.14, 0.27), rng.uniform(1, 1.7), 2 * rng.integers(2, 6) + 1
    hem = np.linspace(-1, 1, points) * wide * flare + 1j * (0.5 - rng.uniform(0, 0.17) * (np.arange(points) % 2))
    pieces = [np.r_[wide * _CIRCLE[10:] + 1j * (wide - 0.5), wide + 1j * (wide - 0.5), hem[::-1]]]
    for side, reach in [(1, rng.uniform(0.2, 0.42)), (-1, rng.uniform(0.1, 0.25))][: rng.integers(1, 3)][::-1]:
        shoulder, thick = side * wide * 0.8 + 1j * rng.uniform(-0.15, 0.1), 1j * rng.uniform(0.025, 0.09)
        tip, end = shoulder + side * reach * np.exp(1j * rng.uniform(-0.6, 0.4)), thick * rng.uniform(0.2, 0.9)
        pieces.append(np.array([shoulder - thick, tip - end, tip + side * abs(end), tip + end, shoulder + thick]))
    return pieces, tip


def _door_or_card(rng, page, place, turn, colour, card):
    _fill(page, colour, place + turn * (_SQUARE if rng.random() < 0.7 else 0.55 * _CIRCLE))
    if card:
        _fill(page, _colour(rng), place + 0.15 * _turn(rng) + rng.uniform(0.1, 0.3) * _CIRCLE[::3])
        middle, size = place + 0.2 * _turn(rng), rng.uniform(0.3, 0.7) * turn
        for piece in _outline(rng)[0]:
            _fill(page, (235, 240, 240), middle + size * piece)
        return
    for across in rng.uniform(-0.45, 0.45, 4):
        _line(page, colour * rng.uniform(0.3, 0.8), 0.03, place + turn * (across + np.array([-0.5j, 0.5j])))
    _fill(page, (110, 190, 215) if rng.random() < 0.5 else _colour(rng), place + rng.uniform(0.1, 0.2) * _CIRCLE)
    _line(page, (30, 25, 30), 0.07, place + turn * np.array([-0.06j, 0.08j]))


def _boxes(rng, sought):
    """Earlier and now. A door may have come off or gone on since, and the clock's hand may have moved."""
    page = _blank(3) + _colour(rng, _TABLES[4:] if rng.random() < 0.6 else None).astype(np.uint8)
    for _ in range(rng.integers(1, 4)):  # the table, the dial and the box's rim
        place, turn, colour = _anywhere(rng), _turn(rng), _colour(rng, _TABLES if rng.random() < 0.65 else None)
        _fill(
            page,
            colour,
            place + turn * (2 + (2.1 * _CIRCLE if rng.random() < 0.5 else _SQUARE.real * 4 + 12j * _SQUARE.imag)),
        )
        for step in range(rng.choice([0, 0, 6])):
            _line(page, colour * 0.75, 0.3, place + turn * (0.2 + 0.65 * step + np.array([-6j, 6j])))
        _line(page, _colour(rng), rng.uniform(0, 0.08), place + turn * np.array([-6j, 6j]))
    for x, y in rng.integers(_PAGE, size=(rng.integers(6), 2)).tolist():
        cv2.putText(page, str(rng.integers(13)), (x, y), 0, 0.6, _colour(rng).tolist(), 2, cv2.LINE_AA)
    colour = _colour(rng)
    for _ in range(rng.integers(1, 6)):
        card = rng.random() < 0.25
        _door_or_card(rng, page, _anywhere(rng), _turn(rng), _colour(rng) if card else colour, card)
    if rng.random() < 0.4:  # a magnet is hardest to see beside a keyhole
        _door_or_card(rng, page, sought + rng.uniform(0, 0.45) * _turn(rng), _turn(rng), colour, False)
    pages = [page, page.copy()]
    for one in pages:
        if rng.random() < 0.15:
            _door_or_card(rng, one, _anywhere(rng), _turn(rng), _colour(rng), rng.random() < 0.7)
        if rng.random() < 0.15:
            _line(one, (40, 45, 200), rng.uniform(0.1, 0.25), _anywhere(rng) + _turn(rng) * np.array([0, 1.2]))
    seed = rng.integers(2**32)
    return [_mottled(np.random.default_rng(seed), one, 0.07) for one in pages]


def _ghost(rng, colour):
    """Its picture and mask, the masks of its body and its magnet, a place at which to hold it, and the magnet's."""
    (pieces, tip), size, middle = _outline(rng), rng.uniform(1.8, 2.9), _anywhere(rng, 1.2)
    before, after, squash = _turn(rng), _turn(rng), rng.choice([-1, 1]) * rng.random() ** 1.4

    def seen(points):
        turned = np.multiply(points, before)
        return middle + size * after * (turned.real + 1j * squash * turned.imag)

    white = 238 * rng.uniform(rng.choice([0.6, 0.9]), 1.07) * rng.normal(1, 0.02, 3)
    picture, whole, body, magnet = _blank(3) + np.minimum(white, 255).astype(np.uint8), _blank(), _blank(), _blank()
    ink, edge, depth = (
        rng.uniform(20, 90) * np.ones(3),
        rng.choice([0, 0.012, 0.022]),
        rng.choice([0, 0, 0, 0.05, 0.12]),
    )
    for piece in pieces:
        for way in _CIRCLE[::4] if edge else ():
            _fill(whole, 255, seen(piece + edge * way))
        for part in np.linspace(0, 1, 4 if depth else 1):
            _fill(body, 255, seen(piece) + 1j * after * part * depth * np.sqrt(1 - squash**2))
    if edge:  # nearly edge-on, its outline darkens it
        picture = _over(_blank(3) + ink.astype(np.uint8), picture, body * np.float32(min(1, 0.55 + 5 * abs(squash))))
    if rng.random() < 0.65:
        for x in (-0.07, 0.07):
            _fill(picture, ink, seen(x - 0.27j + rng.uniform(0.025, 0.045) * (_CIRCLE.real + 1.5j * _CIRCLE.imag)))
            _line(picture, white * 0.75, 0.02, seen(x * 1.5 + np.array([0.1j, 0.35j])))
        _fill(picture, ink, seen(-0.15j + 0.07 * _CIRCLE.real + 0.015j * _CIRCLE.imag))
    whole = np.maximum(whole, body)
    place, radius = seen(tip) + rng.uniform(0, 0.55) * _turn(rng), rng.triangular(0.06, 0.08, 0.18)
    if rng.random() < 0.75:
        beads = _blank(3) + np.uint8(rng.uniform(90, 220))
        mask = _line(_blank(), 255, rng.uniform(0.02, 0.05), [seen(tip), place])
        _fill(beads, colour * rng.uniform(0.5, 1), place + 1.2 * radius * _CIRCLE)
        _fill(beads, colour, place + 0.7 * radius * _CIRCLE)
        _fill(beads, colour + rng.random() * (255 - colour), place + radius * (0.4 * _turn(rng) + 0.25 * _CIRCLE))
        _fill(magnet, 255, place + radius * _CIRCLE)
        picture, magnet = _over(beads, picture, whole), cv2.subtract(magnet, whole)
        whole = np.maximum(whole, np.maximum(mask, magnet))
    grip = seen(complex(*rng.uniform((-0.3, -0.2), (0.3, 0.55))))
    return _mottled(rng, picture, 0.05), whole, body, magnet, grip, place


def _hand(rng, tip, way):
    """Its picture and mask."""
    skin, side = _colour(rng, _SKINS), rng.choice([-1j, 1j])
    picture, mask, knuckles = _blank(3) + skin.astype(np.uint8), _blank(), rng.uniform(0.5, 1.8)

    def limb(colour, width, *points):
        places = [tip + way * (point.real + side * point.imag) for point in map(complex, points)]
        _line(picture, colour * rng.uniform(0.6, 0.95), width * abs(way) + 0.06, places)
        _line(picture, colour, width * abs(way) - 0.04, places)
        _line(mask, 255, width * abs(way), places)

    limb(skin, 0.45, rng.uniform(0, 1.2) + 1j * rng.uniform(0.7, 1.4), knuckles + 1.2 + 0.5j)
    for across in (0.6j, 0.2j, -0.2j, -0.6j):
        end = rng.uniform(0, 0.6) * knuckles * rng.random() + across * rng.uniform(0.9, 1.4)
        limb(skin, 0.4, end, knuckles + across)
        if rng.random() < 0.3:  # a nail, which may be painted
            nail = np.minimum(skin * 1.15 + rng.uniform(0, 40), 255) if rng.random() < 0.8 else _colour(rng)
            _fill(picture, nail, tip + way * (end.real + side * end.imag + 0.12 * _CIRCLE))
    limb(skin, 1.3, knuckles + 1, 12)
    limb(skin, 1.75, knuckles + 0.7, knuckles + 1.1)
    sleeve, cuff = _colour(rng, _TABLES[:1] if rng.random() < 0.35 else None), knuckles + rng.uniform(1.8, 3.5)
    cloth = tip + way * (cuff + 6 + 12 * _SQUARE.real + 1j * rng.uniform(1.5, 2.3) * _SQUARE.imag)
    _fill(picture, sleeve, cloth)
    _fill(mask, 255, cloth)
    for stripe in range(rng.choice([0, 0, 0, 8])):
        _line(picture, _colour(rng), rng.uniform(0.05, 0.3), cloth[[0, 3]] + way * 0.6 * stripe)
    round_off = 1 - rng.uniform(0, 0.7) * (1 - cv2.blur(mask, (21, 21)) / np.float32(255))
    return _mottled(rng, cv2.multiply(picture, cv2.merge([round_off] * 3), dtype=cv2.CV_8U), 0.08), mask


def _over(page, picture, mask):
    return cv2.blendLinear(picture, page, share := mask / np.float32(255), 1 - share)


def _shaded(rng, page, mask):
    x, y = rng.normal(0, 0.4 * _DOOR, 2)
    thrown = geo.shift(x + _PAGE / 2, y + _PAGE / 2) @ geo.turn(rng.normal(0, 25), rng.uniform(0.7, 1.2))
    shadow = geo.view(mask, thrown @ geo.shift(-_PAGE / 2, -_PAGE / 2), (_PAGE, _PAGE))
    shadow = cv2.blur(cv2.blur(shadow, (soft := int(rng.integers(2, 24)),) * 2), (soft, soft))
    return _over(page, _blank(3) + rng.integers(14, size=3, dtype=np.uint8), shadow * np.float32(rng.uniform(0, 0.5)))


def _photographed(rng, pages):
    """Both as a camera sees them, in the light that the figure's colour is then judged by."""
    light = rng.uniform(0.4, 1.15) * rng.uniform((0.7, 0.9, 0.9), (1.1, 1, 1.15))
    blur, noise, glare = rng.uniform(0.5, 2, 2), rng.uniform(0.5, 3.5), rng.choice([0, 0, 0, 40]) * rng.random()
    guessed = light * rng.uniform(0.8, 1.25) * rng.normal(1, 0.03, 3)
    for page in pages:
        soft = cv2.GaussianBlur(page, (9, 9), blur[0], sigmaY=blur[1])
        small = geo.resized(geo.view(soft, geo.shift(*rng.normal(0, 0.5, 2)), (_PAGE, _PAGE)), 1 / _FINE)
        lit = (
            small * np.float32(light * rng.normal(1, 0.025))
            + glare
            + noise * rng.standard_normal(small.shape, np.float32)
        )
        lit = np.clip(lit, 0, 255).astype(np.uint8)
        yield cv2.imdecode(cv2.imencode(".jpg", lit, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(80, 101))])[1], 1)
    yield np.minimum(238 * guessed, 255)


def sample(rng):
    """What `for_net` takes; and masks of the figure, of figure or hand, and of the magnet."""
    colour = _colour(rng, _MAGNETS if rng.random() < 0.6 else None)
    picture, whole, body, magnet, grip, sought = _ghost(rng, colour)
    clear, now = _boxes(rng, sought)
    way = _turn(rng) * rng.uniform(0.75, 1.2)
    if rng.random() < 0.3:  # only a hand, or its sleeve
        whole, body, magnet, grip = _blank(), _blank(), _blank(), _anywhere(rng) - rng.uniform(0, 7) * way
    hand, hides = _hand(rng, grip, way)
    now = _over(_over(_shaded(rng, _shaded(rng, now, whole), hides), picture, whole), hand, hides)
    masks = cv2.merge([cv2.subtract(body, hides), np.maximum(body, hides), cv2.subtract(magnet, hides)])
    if rng.random() < 0.2:  # the picture ends here
        beyond = 2 + 2j + _turn(rng) * (rng.uniform(3.3, 5) + 6 * _SQUARE)
        clear, now, masks = (_fill(page, (0, 0, 0), beyond) for page in (clear, now, masks))
    learned = colour * rng.uniform(0.75, 1.2) * rng.normal(1, 0.06, 3) if rng.random() < 0.85 else _colour(rng)
    return *_photographed(rng, (clear, now)), learned / 238, geo.resized(masks, 1 / _FINE) > (75, 40, 70)
