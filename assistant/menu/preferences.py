"""Changes the settings of the whole table."""

from collections.abc import Mapping

from assistant.dialogue import Dialogue, Say
from assistant.host.asking import confirm
from assistant.host.stage import Stage
from assistant.menu.picking import pick, pick_topic

_CHOICES: dict[str, Mapping[str, object]] = {
    "listening": {name: name for name in ("open", "wake", "push")},
    "switches": {"none": 0, "one": 1, "two": 2},
    "voice": {name: name for name in ("system", "piper")},
}
_TOPICS = ("listening", "switches", "screen_reader", "voice", "group", "referee")
_NEED_A_RESTART = ("voice", "screen_reader")


def change_settings(stage: Stage) -> Dialogue[None]:
    words = stage.words
    while topic := (yield from pick_topic(words, "menu.settings", _TOPICS)):
        key = f"menu.settings.{topic}"
        value = (
            yield from pick(words, key, _CHOICES[topic])
            if topic in _CHOICES
            else confirm(words, words(f"{key}.prompt"))
        )
        stage.home.change_settings(**{topic: value})
        yield Say(words("menu.from_next_start" if topic in _NEED_A_RESTART else "menu.noted"))
        if value in ("wake", "push"):
            yield Say(words(f"cli.listening_{value}"))
