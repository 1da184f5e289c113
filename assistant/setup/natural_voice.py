"""Chooses the narrator's voice, and fetches the natural one."""

import importlib
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec

from assistant.dialogue import Dialogue, Problem, Say, Wait
from assistant.stage import Stage
from assistant.stage.questions import choices_for, choose, confirm
from assistant.store import models
from assistant.words import Words

PIPER, _PIPER_MEGABYTES = "piper-tts==1.8.0", 60
_NO_WHEELS_FROM = (3, 15)
_CHECK_SECONDS, _PATIENT_SECONDS = 0.5, 45


def is_worth_offering(stage: Stage) -> bool:
    """Other systems bring a natural voice of their own."""
    settings = stage.home.settings
    plain = stage.speaks and settings.voice == "system" and not settings.screen_reader
    return plain and sys.platform == "linux" and sys.version_info < _NO_WHEELS_FROM


def offer(words: Words) -> str:
    model = models.catalogue()[models.name_for("voice", words.lang)]
    megabytes = (not models.find(model.name)) * model.megabytes + (not find_spec("piper")) * _PIPER_MEGABYTES
    return words("voices.fetch", megabytes=megabytes) if megabytes else words("voices.use")


def choose_voice(stage: Stage) -> Dialogue[None]:
    words = stage.words
    voices = choices_for(words, "voices", {"plain": "system", "natural": "piper", "back": None})
    now = words("voices.natural.label" if stage.home.settings.voice == "piper" else "voices.plain.label")
    voice = yield from choose("voice", words("voices.which", now=now), voices)
    if voice == "system":
        yield _chosen(stage, voice)
    elif voice and sys.version_info >= _NO_WHEELS_FROM:
        yield Say(words("voices.too_new"))
    elif voice and (_is_there(words.lang) or (yield from confirm(words, offer(words)))):
        yield from take_natural_voice(stage)


def take_natural_voice(stage: Stage) -> Dialogue[None]:
    words = stage.words
    if not _is_there(words.lang):
        yield Say(words("voices.fetching"))
        troubles: list[Problem] = []
        fetching = threading.Thread(target=_fetch, args=(words.lang, troubles.append), name="voice", daemon=True)
        fetching.start()
        told_at = stage.now()
        while stage.live and fetching.is_alive():
            yield Wait(until=stage.now() + _CHECK_SECONDS)
            if stage.now() - told_at > _PATIENT_SECONDS:
                told_at = stage.now()
                yield Say(words("voices.still_fetching"), passing=True)
        fetching.join()
        if not _is_there(words.lang):
            yield Say(words.explain(troubles[0]) if troubles else words("voices.not_installed", package=PIPER))
            return
    yield _chosen(stage, "piper")


def _chosen(stage: Stage, voice: str) -> Say:
    stage.home.change_settings(voice=voice)
    return stage.promise(stage.words("voices.chosen"))


def _is_there(lang: str) -> bool:
    return bool(find_spec("piper") and models.find(models.name_for("voice", lang)))


def _fetch(lang: str, tell: Callable[[Problem], None]) -> None:
    if not find_spec("piper"):
        command = [sys.executable, "-m", "pip", "install", "--retries=2", PIPER]
        if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
            return
        importlib.invalidate_caches()
    try:
        models.ensure(models.name_for("voice", lang), lambda _: None)
    except Problem as problem:
        tell(problem)
