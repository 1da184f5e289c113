"""Tests one device each, and says the result with its remedy. Each gives back whether all is well."""

import contextlib
import time
from importlib.util import find_spec

import numpy as np

from assistant.audio.devices.room import Room
from assistant.audio.wav import BLOCK, RATE, Samples
from assistant.dialogue import DeviceNews, Dialogue, Frame, Input, Look, Problem, Say, Seen, Sound, TimeUp, Wait
from assistant.games import all_games
from assistant.hearing.engines.kaldi import Vosk
from assistant.hearing.lexicon import Lexicon
from assistant.stage import Stage
from assistant.stage.standing import vocabulary_for
from assistant.store import models
from assistant.voice import open_narrator
from assistant.voice.studio import trimmed
from assistant.voice.synthesiser import choose_synthesiser
from assistant.words import Words

_LISTENING = 5.0  # seconds, at most
_ENOUGH = 2.0  # seconds after the first word
_SPEECH, _FAINT, _NOISY = 10.0, -42.0, -35.0  # decibels: over the room's noise; of full scale; of full scale
_LOOKING, _ENGINE = 4.0, 10.0
_DARK, _BLANK = 25, 5  # grey levels: the mean, and its spread


def _tell(stage: Stage, key: str, well: bool, **values: object) -> Dialogue[bool]:
    yield Say(stage.words(f"doctor.{key}", **values))
    return well


def _ignore(_: Input) -> None:
    """A check finds out for itself what a device's news would tell."""


def speaker(stage: Stage, name: str | None) -> Dialogue[bool]:
    """Speaks through that very speaker, which need not be the narrator's."""
    yield Wait(quiet=0.1)
    with contextlib.closing(Room(time.monotonic, _ignore)) as room:
        voice = open_narrator(name, stage.words.lang, stage.home.settings, room, time.monotonic, _ignore)
        with contextlib.closing(voice):
            for side, pan in (("left", -1), ("right", 1)):
                voice.say(Say(stage.words(f"doctor.speaker.{side}")))
                voice.play(Sound("right", pan=pan))
            while voice.remaining():
                time.sleep(0.05)
                yield Wait(until=stage.now())
    return (yield from _tell(stage, "speaker.played", True))


def microphone(stage: Stage, name: str | None) -> Dialogue[bool]:
    with contextlib.closing(Room(time.monotonic, _ignore)) as room:
        device = room.listen(name)
        yield Say(stage.words("doctor.microphone.speak"))
        yield Sound("listening")
        yield Wait(quiet=0.3)
        while device.read(0):
            pass
        blocks: list[Samples] = []
        end = time.monotonic() + _LISTENING * stage.home.settings.patience
        while time.monotonic() < end:
            if block := device.read():
                blocks.append(block.raw)
                if _has_speech(blocks):
                    end = min(end, time.monotonic() + _ENOUGH)
            yield Wait(until=stage.now())
    if not blocks:
        raise Problem("audio.microphone.lost")
    verdict = judge_recording(blocks)
    return (yield from _tell(stage, f"microphone.{verdict}", verdict == "good"))


def _levels(blocks: list[Samples]) -> tuple[float, float]:
    """Of the room and of the voice, in decibels. A voice lasts, so one click does not count."""
    levels = np.sort(10 * np.log10(np.mean(np.square(blocks), axis=1) + 1e-9))
    return float(levels[len(levels) // 10]), float(levels[-min(len(levels), RATE // BLOCK // 5)])


def _has_speech(blocks: list[Samples]) -> bool:
    room, voice = _levels(blocks)
    return voice - room > _SPEECH


def judge_recording(blocks: list[Samples]) -> str:
    room, voice = _levels(blocks)
    if not np.any(blocks):
        return "muted"
    if np.mean(np.abs(blocks) > 0.98) > 0.005:
        return "too_loud"
    if room > _NOISY and voice - room < 2 * _SPEECH:
        return "noisy"
    if not _has_speech(blocks):
        return "no_voice"
    return "faint" if voice < _FAINT else "good"


def camera(stage: Stage) -> Dialogue[bool]:
    with stage.camera.switched_on() as problem:
        if problem:
            raise problem
        yield Look(_grey_levels)
        verdict, end = "no_picture", stage.now() + _LOOKING
        # A camera's first frames are dark, until it has found its exposure.
        while verdict != "good" and not isinstance(answer := (yield Wait(until=end, watch=True)), TimeUp):
            if isinstance(answer, Seen) and isinstance(answer.sight, tuple):
                mean, spread = answer.sight
                verdict = "dark" if mean < _DARK else "blank" if spread < _BLANK else "good"
        yield Look(None)
    return (yield from _tell(stage, f"camera.{verdict}", verdict == "good"))


def _grey_levels(frame: Frame) -> tuple[float, float]:
    grey = frame.image[::8, ::8].mean(axis=2)
    return float(grey.mean()), float(grey.std())


def voice(stage: Stage) -> Dialogue[bool]:
    news: list[Input] = []
    with contextlib.closing(choose_synthesiser(stage.words.lang, stage.home.settings.voice, news.append)) as engine:
        if not len(trimmed(engine.render(stage.words("doctor.speaker.left"), 1.0, _ENGINE))):
            raise Problem("audio.voice.soundless")
    for notice in news:
        if isinstance(notice, DeviceNews) and notice.problem:
            raise notice.problem
    return (yield from _tell(stage, "voice.good", True))


def words_lacking(words: Words) -> list[str]:
    """Those of the games' commands that the speech model can hear in no spelling."""
    questions = (game.sample_question(words, expect) for game in all_games().values() for expect in game.listens_for)
    with contextlib.closing(Vosk(models.ensure(models.name_for("hearing", words.lang)))) as engine:
        grammars = (Lexicon(vocabulary_for(words.lang, question), engine.knows).grammar for question in questions)
        return sorted({word for grammar in grammars for word in grammar.lacking})


def downloads(stage: Stage) -> Dialogue[bool]:
    hears = models.find(models.name_for("hearing", stage.words.lang)) is not None
    yield from _tell(stage, "models.hearing" if hears else "models.no_hearing", hears)
    if hears and (lacking := words_lacking(stage.words)):
        yield from _tell(stage, "models.lacking", True, words=stage.words.join(lacking))
    if not find_spec("mediapipe"):
        yield from _tell(stage, "models.cannot_point", True)
    elif not models.find(models.name_for("pointing")):
        yield from _tell(stage, "models.no_pointing", True)
    return hears
