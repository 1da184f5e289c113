"""Speaks first: a listener who cannot see the screen must know at once that the program has started."""

import contextlib
import importlib
import sys
from collections.abc import Callable

from assistant.dialogue import Dialogue
from assistant.flags import Devices, is_wav, words_for
from assistant.host.stage import Stage
from assistant.store import paths
from assistant.store.home import Home
from assistant.voice import FASTEST, SLOWEST
from assistant.words import Words

_SETTING_FLAGS = ("screen_reader", "switches", "listening", "group", "voice", "engine")


def run_dialogue(devices: Devices, make: Callable[[Stage], Dialogue[object]]) -> None:
    home = Home(paths.home(), **{name: value for name in _SETTING_FLAGS if (value := getattr(devices, name))})
    words = words_for(devices.lang, home)
    with contextlib.ExitStack() as cleanup:
        greeted = not devices.asleep and _greet(devices, home, words, cleanup)
        from assistant.cli.rig import Rig

        Rig(devices, home, words, cleanup).run(make, greeted)


def _greet(devices: Devices, home: Home, words: Words, cleanup: contextlib.ExitStack) -> bool:
    """Whether hello has been said. What comes next is loaded meanwhile."""
    settings = home.at_a_glance()
    speaker = devices.speaker or settings.speaker
    # macOS renders AIFF, for which Python has no reader.
    if (
        speaker == "off"
        or is_wav(speaker)
        or settings.screen_reader
        or settings.voice != "system"
        or sys.platform == "darwin"
    ):
        return False
    from assistant.audio.child import started_ahead
    from assistant.voice.greeting import Greeting

    rate = max(SLOWEST, min(settings.rate, FASTEST))
    greeting = Greeting(words("cli.hello"), words.lang, words.data("language.voices"), speaker, rate, settings.volume)
    cleanup.callback(greeting.close)
    greeting.await_start()
    for module in ("assistant.voice.rendering", "assistant.audio.playing"):
        cleanup.enter_context(started_ahead(module))
    importlib.import_module("assistant.cli.rig")
    importlib.import_module("assistant.voice.narrator" if devices.mic == "off" else "assistant.hearing.ears")
    return greeting.await_end()
