"""Picks the best recogniser that can be had."""

from importlib.util import find_spec
from typing import NamedTuple

from assistant.dialogue import Problem
from assistant.hearing.engines.base import Engine
from assistant.hearing.engines.kaldi import Vosk
from assistant.hearing.engines.sphinx import PocketSphinx
from assistant.store import models


class Loaded(NamedTuple):
    engine: Engine | None
    caveat: Problem | None = None  # it is the lesser recogniser, and players should know


def load_engine(name: str | None, lang: str) -> Loaded:
    """With no name, PocketSphinx stands in where Vosk's English model cannot be had."""
    name = name and name.strip().lower()
    if name == "none":
        return Loaded(None)
    if name == "pocketsphinx":
        if lang != "en":
            raise Problem("hearing.english_only")
        if not find_spec("pocketsphinx"):
            raise Problem("hearing.no_pocketsphinx")
        return Loaded(PocketSphinx(), Problem("hearing.pocketsphinx"))
    if name and name != "vosk":
        raise Problem("hearing.unknown_engine", name=name)
    try:
        return Loaded(Vosk(models.ensure(models.name_for("hearing", lang))))
    except Problem as problem:
        if name or lang != "en" or not find_spec("pocketsphinx"):
            raise Problem("hearing.no_model", why=problem) from problem
        return Loaded(PocketSphinx(), Problem("hearing.fallback", why=problem))
