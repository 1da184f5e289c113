"""What a card is called until it has a name: by the colour that sets it apart, and by its tune."""

import io
from collections.abc import Sequence

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from assistant.games.ghost.rules.box import CHEST
from assistant.words import LANGUAGES, Words

_COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black")  # white is the ghost
_HUES = {"red": 15, "orange": 36, "yellow": 68, "green": 170, "blue": 255, "purple": 300, "pink": 340}  # up to, in °
_VIVID = 0.4  # saturation; below it a colour has no name that everyone agrees on
_DARK, _BROWN_BELOW = 0.25, 0.68  # brightness
_RIM = 0.15  # of a card's side, where its recess may show
_LEAST_EXCESS = 0.025  # the share of a card by which a colour must exceed that on the usual card
_LEAST_RATIO = 2.0  # and the factor, so that a little more of the common background counts for nothing


def stand_in(words: Words, motif: int, colour: str | None = None) -> str:
    """No two are alike, since each motif has a tune of its own."""
    if motif == CHEST:
        return words("ghost_nouns.chest")
    sound = words.item("ghost_naming.stand_in.sounds", motif)
    if colour is None:
        return words("ghost_naming.stand_in.sound", sound=sound)
    return words("ghost_naming.stand_in.coloured", colour=words(f"ghost_naming.colour.{colour}"), sound=sound)


def bare(name: str) -> str:
    """Without its article, in whichever language."""
    first, _, rest = name.partition(" ")
    articles = (article for lang in LANGUAGES for article in Words(lang).data("ghost_naming.articles"))
    return rest if rest and first.casefold() in articles else name


def telling_colours(cards: Sequence[bytes]) -> list[str | None]:
    """For each card, the colour that it has much more of than the others do, if there is one."""
    shares = np.array([_shares(card) for card in cards])
    usual = np.median(shares, axis=0)
    excess = np.where(shares > _LEAST_RATIO * usual, shares - usual, 0)
    return [_COLOURS[row.argmax()] if row.max() >= _LEAST_EXCESS else None for row in excess]


def _shares(card: bytes) -> NDArray[np.float64]:
    with PIL.Image.open(io.BytesIO(card)) as picture:
        rim = round(picture.width * _RIM)
        hue, saturation, brightness = np.asarray(picture.convert("HSV"))[rim:-rim, rim:-rim].reshape(-1, 3).T / 255
    names = np.array([*_HUES, "red"])[np.searchsorted(list(_HUES.values()), hue * 360)]
    names = np.where(np.isin(names, ("orange", "yellow")) & (brightness < _BROWN_BELOW), "brown", names)
    names = np.where(saturation < _VIVID, "", names)
    names = np.where(brightness < _DARK, "black", names)
    return np.array([np.mean(names == colour) for colour in _COLOURS])
