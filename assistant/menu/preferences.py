"""Changes the settings of the whole table."""

from dataclasses import replace
from functools import partial

from assistant.dialogue import Choice, Chosen, Dialogue, Say, wait
from assistant.games import all_games
from assistant.games.base import Activity, Changes, Topic, yes_or_no
from assistant.menu import language
from assistant.menu.forms import ask_topic, current, pick_or_back, topic_choices, values_of
from assistant.menu.topics import PRESS_TOPICS
from assistant.setup.natural_voice import choose_voice
from assistant.setup.starting import choose_starters
from assistant.stage import Stage
from assistant.stage.questions import choices_for, with_back, yes_no

_OTHER = "menu.heading.other"
_TOPICS = (
    language.TOPIC,
    Topic("menu.settings.listening", {name: {"listening": name} for name in ("open", "wake", "push")}),
    Topic("menu.settings.switches", {name: {"switches": n} for n, name in enumerate(("none", "one", "two"))}),
    *PRESS_TOPICS,
    Topic("menu.settings.screen_reader", yes_or_no("screen_reader"), heading=_OTHER),
    Topic("menu.settings.group", yes_or_no("group"), heading=_OTHER),
)
_TRIAL_SECONDS = 20.0
_NEED_A_RESTART = ("screen_reader", "language")
_OWN_QUESTIONS: dict[str, Activity] = {"voice": choose_voice, "starting": choose_starters}


def change_settings(stage: Stage) -> Dialogue[None]:
    words, games = stage.words, all_games().values()
    topics = [*_TOPICS, *(one for game in games for one in game.setting_topics)]

    def now(topic: Topic) -> str:
        if topic is language.TOPIC:
            return language.called(stage.home.settings.lang, words)
        return current(words, topic, values_of(stage.home.settings_as(game.settings) for game in games))

    def offered() -> list[Choice[Topic | Activity]]:
        of_topics = topic_choices(words, topics, now)
        voice, starting = choices_for(words, "menu.settings", _OWN_QUESTIONS)
        return [voice, *of_topics, replace(starting, group=(words(_OTHER),))]

    while topic := (yield from pick_or_back(words, "menu.settings", offered())):
        if not isinstance(topic, Topic):
            yield from topic(stage)
            continue
        question = (
            partial(language.ask_language, words)
            if topic is language.TOPIC
            else partial(ask_topic, words, topic, now(topic))
        )
        if not (answer := (yield from with_back(words, question))):
            continue
        if not (yield from _can_still_answer(stage, topic.answers[answer])):
            yield Say(words("menu.settings.trial.lapsed"))
            continue
        stage.home.change_settings(**topic.answers[answer])
        yield stage.promise(words("menu.from_next_start" if topic.name in _NEED_A_RESTART else "menu.noted"))


def _can_still_answer(stage: Stage, changes: Changes) -> Dialogue[bool]:
    """Whoever has only a voice could never take back a setting that needs a key. So it is tried out first."""
    settings = stage.home.settings
    if changes.get("screen_reader") and settings.listening is None:  # a screen reader brings the key with it
        changes = {"listening": "push"}
    way = "group" if changes.get("group") else changes.get("listening")
    if way not in ("group", "wake", "push") or not stage.has_microphone:
        return True
    question = yes_no(stage.words, stage.words(f"menu.settings.trial.{way}"))
    stage.home.override_settings(**changes)
    try:
        answer = yield from wait(question, quiet=_TRIAL_SECONDS * settings.patience)
    finally:
        stage.home.override_settings(**{name: getattr(settings, name) for name in changes})
    return answer == Chosen(True)
