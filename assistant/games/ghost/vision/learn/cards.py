"""Pairs each picture of the clock with its card. The card that is left over is the chest."""

from collections.abc import Sequence

import cv2
import networkx
import numpy as np

from assistant.games.ghost.rules.box import CHEST, DOORS
from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.retake import retake
from assistant.vision import geometry as geo
from assistant.vision.matching import Templates, detail, feathered, middle, turned
from assistant.vision.pictures import Array, Image

_CROPS = (0.8, 0.64)  # of a card; the smaller is clear of its edges even where a tilted camera sees it aside
_ASIDE = 0.24  # of a card, which lies lower than its door
_ROUGH_TURNS = 12  # are enough to tell the size by
_WEAK_PAIR = 0.45  # correlation
_LEAST_LEAD, _LEAD_OF_WEAK_PAIR = 0.05, 0.15  # of the pairing over any exchange of two cards
_WEAK_AMONG_PAIRS = 0.65  # of the median pair's correlation, under which a pair needs the larger lead
_SMALLEST_PICTURE = 0.35  # times its card, on the ring: smaller would not be legible
_LARGEST_PICTURE = 2.2  # times its card, where the ring shows only a detail


def pair_cards(windows: list[Image], cards: list[Image], turns: int, names: Sequence[str]) -> list[Image]:
    """The cards by motif, turned as the clock shows them."""

    def fit(size: float) -> float:
        return _distinct(_scores(windows, cards, min(turns, _ROUGH_TURNS), size, 0.4, _CROPS[0]))

    rough = max(np.geomspace(_SMALLEST_PICTURE, _LARGEST_PICTURE, 16), key=fit)
    size = max((rough * step for step in (0.95, 1, 1.05)), key=fit)
    by_turn = np.mean([_scores(windows, cards, turns, size, 0.8, crop) for crop in _CROPS], axis=0)
    scores = by_turn.max(axis=2)
    graph = networkx.Graph([(w, CHEST + c, {"weight": 2 + float(scores[w, c])}) for w, c in np.ndindex(scores.shape)])
    order = [card - CHEST for _, card in sorted(map(sorted, networkx.max_weight_matching(graph)))]
    order += set(range(DOORS)) - set(order)

    paired = np.vstack([scores, np.zeros(DOORS)])[:, order]
    own = np.diag(paired)
    lead = own[:, None] + own - paired - paired.T + np.eye(DOORS)
    needed = np.where(own < max(_WEAK_PAIR, _WEAK_AMONG_PAIRS * np.median(own)), _LEAD_OF_WEAK_PAIR, _LEAST_LEAD)
    if doubtful := [names[w] for w in range(CHEST) if lead[w].min() < needed[w]]:
        raise retake("cards_unpaired", "open", *doubtful)
    steps = [int(by_turn[w, order[w]].argmax()) for w in range(CHEST)] + [0]
    return [turned(cards[card], step, turns).copy() for card, step in zip(order, steps, strict=True)]


def _distinct(scores: Array) -> float:
    """A small detail of any card is a little like every picture, so the lead over the others counts as well."""
    by_card = scores.max(axis=2)
    return float((2 * by_card.max(axis=1) - np.median(by_card, axis=1)).sum())


def _scores(windows: list[Image], cards: list[Image], turns: int, size: float, zoom: float, crop: float) -> Array:
    """Correlations by window, card and turn."""
    # The window's edge is often far stronger than a pale picture in it.
    inside = geo.resized(feathered(cv2.erode(windows[0][..., 3], geo.disc(1)) > 127, 4), zoom) ** 2
    x, y, width, height = cv2.boundingRect((inside > 0.1).astype(np.uint8))
    box = np.s_[y : y + height, x : x + width]
    fine, coarse = max(0.6, zoom), 5 * zoom
    templates = Templates(
        [detail(geo.resized(window[..., :3], zoom), fine, coarse, inside)[box] for window in windows], inside[box]
    )
    room = max(width, height) + 2 * round(_ASIDE * DOOR_PIXELS * size * zoom)
    every = 1 if room < 1.7 * max(width, height) else 2
    where = np.zeros((room - height + 1, room - width + 1), bool)
    where[::every, ::every] = True
    scores = []
    for card in cards:
        face = geo.resized(middle(card, 2 * round(crop * DOOR_PIXELS / 2)), size * zoom)
        padded = middle(np.pad(detail(face, fine, coarse), ((room, room), (room, room), (0, 0))), room)
        scores.append([templates.scores(turned(padded, step, turns), where).max(axis=0) for step in range(turns)])
    return np.array(scores).transpose(2, 0, 1)
