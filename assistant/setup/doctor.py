"""Tests every device aloud, and lets the user choose the ones to use."""

from collections.abc import Callable, Mapping
from functools import partial

from assistant.audio.devices.kept_stream import device_names
from assistant.dialogue import Choice, Dialogue, Problem, Say
from assistant.setup import doctor_checks as checks
from assistant.setup.natural_voice import choose_voice
from assistant.stage import Stage
from assistant.stage.questions import choices_for, choose, confirm

_SETTINGS = {"speaker": "speaker", "microphone": "mic", "camera": "camera"}
_PARTS = ("voice", *_SETTINGS, "models")


def doctor(stage: Stage, flags: Mapping[str, str | None] | None = None) -> Dialogue[None]:
    """`flags` holds the devices that the command line names, by their setting. They win until another is chosen."""
    words = stage.words
    named = {part: name for part, setting in _SETTINGS.items() if (name := (flags or {}).get(setting))}
    again: Callable[[], Dialogue[None]] = partial(_check_all, stage, named)
    jobs = {part: partial(_choose_device, stage, part, named) for part in _SETTINGS}
    offers = choices_for(
        words, "doctor.offer", {"done": None, "again": again, **jobs, "voice": partial(choose_voice, stage)}
    )
    job: Callable[[], Dialogue[None]] | None = again
    while job:
        try:
            yield from job()
        except Problem as problem:
            yield Say(words.explain(problem))
        job = yield from choose("doctor", words("doctor.what_now"), offers)


def _check_all(stage: Stage, named: Mapping[str, str]) -> Dialogue[None]:
    words = stage.words
    ailing, skipped = [], False
    for part in _PARTS:
        name = named.get(part) or (getattr(stage.home.settings, _SETTINGS[part]) if part in _SETTINGS else None)
        if part != "camera" and name and (name == "off" or name.lower().endswith(".wav")):
            skipped = True
            yield Say(words("doctor.skipped", part=words(f"doctor.part.{part}")))
        elif not (yield from _check(stage, part, name, listing=True)):
            ailing.append(words(f"doctor.part.{part}"))
    well = "doctor.rest_well" if skipped else "doctor.all_well"
    yield Say(words("doctor.ailing", parts=words.join(ailing)) if ailing else words(well))


def _check(stage: Stage, part: str, name: str | None, listing: bool = False) -> Dialogue[bool]:
    try:
        if listing and part in _SETTINGS and (names := _names(part)):
            yield Say(stage.words(f"doctor.{part}.found", n=len(names), names=stage.words.join(names[:4])))
            yield Say(stage.words("doctor.testing", name=name or names[0]))
        if part in ("speaker", "microphone"):
            return (yield from (checks.speaker if part == "speaker" else checks.microphone)(stage, name))
        return (yield from {"camera": checks.camera, "voice": checks.voice, "models": checks.downloads}[part](stage))
    except Problem as problem:
        # Without a sound server, a device that this program holds can be neither listed nor opened a second time.
        if part == "microphone" and listing and stage.has_microphone and problem.key.endswith((".none", ".busy")):
            yield Say(stage.words("doctor.microphone.in_use"))
            return True
        yield Say(stage.words.explain(problem))
        return False


def _names(part: str) -> list[str]:
    if part == "camera":
        from assistant.vision.webcam import camera_names

        return camera_names()
    return device_names("speaker" if part == "speaker" else "microphone")


def _choose_device(stage: Stage, part: str, named: dict[str, str]) -> Dialogue[None]:
    """The choice is kept only if it passes its test, so that nobody is left without sound."""
    words, setting = stage.words, _SETTINGS[part]
    names = _names(part)
    if not names:
        raise Problem(f"doctor.{part}.none")
    offers = [
        Choice(name, f"use {n}", name, words.phrases("doctor.by_number", n=n)) for n, name in enumerate(names, start=1)
    ]
    others = choices_for(words, "doctor.offer", {"back": None, "automatic": ""})
    listed = " ".join(words("doctor.numbered", n=n, name=name) for n, name in enumerate(names, start=1))
    chosen = yield from choose("device", words("doctor.which", listed=listed), [*others, *offers])
    if chosen is None:
        return
    name = chosen or None
    before, works = getattr(stage.home.settings, setting), False
    if part == "camera":  # the stage opens the camera that the settings name
        stage.home.change_settings(camera=name)
    try:
        works = yield from _check(stage, part, name)
        if works and part == "speaker":
            works = False
            works = yield from confirm(words, words("doctor.speaker.heard"))
    finally:
        stage.home.change_settings(**{setting: name if works else before})
    if works:
        named.pop(part, None)
        yield stage.promise(words("doctor.kept" if name else "doctor.automatic", name=name))
    else:
        yield Say(words("doctor.unchanged"))
