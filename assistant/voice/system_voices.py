"""Chooses among the voices that the system has."""

import contextlib
import locale
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

# macOS lists these among the others, and by the alphabet Albert comes first.
_NOVELTIES = {
    *("Albert", "Bad News", "Bahh", "Bells", "Boing", "Bubbles", "Cellos", "Deranged", "Fred", "Good News"),
    *("Hysterical", "Jester", "Junior", "Kathy", "Organ", "Pipe Organ", "Princess", "Ralph", "Superstar"),
    *("Trinoids", "Whisper", "Wobble", "Zarvox"),
}
_ROBOTS = "com.apple.eloquence."
_SAPI_NORMAL, _SAPI_STEP = 156.63, 1.11  # as pyttsx3 reckons


class Voice(NamedTuple):
    id: str
    name: str
    languages: list[str]


def sapi_voice(token: Any) -> Voice:
    """In place of pyttsx3's reading, which fails on a list of languages, "409;9", and then gives no voice at all."""
    codes = []
    with contextlib.suppress(Exception):  # COM's own error, if the voice names no language
        codes = [int(code, 16) for code in token.GetAttribute("Language").split(";") if code.strip()]
    return Voice(token.Id, token.GetDescription(), [locale.windows_locale.get(code, "") for code in codes])


def sapi_words_a_minute(rate: float) -> float:
    """What makes pyttsx3 set the nearest of SAPI's steps, from -10 to 10. It truncates, and does not keep to them."""
    step = max(-10, min(round(math.log(rate, _SAPI_STEP)), 10))
    return _SAPI_NORMAL * math.pow(_SAPI_STEP, step + math.copysign(0.5, step))


def best_voice(voices: Sequence[Any], lang: str, accents: Sequence[str], default: str | None) -> str | None:
    """The system's own choice if it speaks the language, else a plain voice, of a common accent if there is one."""

    def tags(voice: Any) -> list[str]:
        return [str(tag).lower().replace("_", "-") for tag in voice.languages]

    def rank(voice: Any) -> tuple[bool, ...]:
        rare_accent = not set(tags(voice)) & set(accents)
        novelty = str(voice.id).startswith("com.apple.") and voice.name in _NOVELTIES
        return voice.id != default, novelty, str(voice.id).startswith(_ROBOTS), rare_accent

    fitting = [voice for voice in voices if any(tag.partition("-")[0] == lang for tag in tags(voice))]
    return str(min(fitting, key=rank).id) if fitting else None
