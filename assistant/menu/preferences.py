"""Changes the settings of the whole table."""

from functools import partial

from assistant.dialogue import Choice, Dialogue, Say
from assistant.games import all_games
from assistant.games.base import Activity, Topic, yes_or_no
from assistant.menu import language
from assistant.menu.forms import PRESS_TOPICS, ask_topic, current, pick_or_back, topic_choices, values_of
from assistant.setup.natural_voice import choose_voice
from assistant.setup.starting import choose_starters
from assistant.stage import Stage
from assistant.stage.questions import choices_for, with_back

_TOPICS = (
    Topic("menu.settings.listening", {name: {"listening": name} for name in ("open", "wake", "push")}),
    Topic("menu.settings.switches", {name: {"switches": n} for n, name in enumerate(("none", "one", "two"))}),
    Topic("menu.settings.screen_reader", yes_or_no("screen_reader")),
    Topic("menu.settings.group", yes_or_no("group")),
    language.TOPIC,
    *PRESS_TOPICS,
)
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
        return [*of_topics[:3], *choices_for(words, "menu.settings", _OWN_QUESTIONS), *of_topics[3:]]

    while topic := (yield from pick_or_back(words, "menu.settings", offered())):
        if not isinstance(topic, Topic):
            yield from topic(stage)
            continue
        question = (
            partial(language.ask_language, words)
            if topic is language.TOPIC
            else partial(ask_topic, words, topic, now(topic))
        )
        if not (changes := (yield from with_back(words, question))):
            continue
        stage.home.change_settings(**changes)
        yield stage.promise(words("menu.from_next_start" if topic.name in _NEED_A_RESTART else "menu.noted"))
        if (mode := changes.get("listening")) in ("wake", "push"):
            yield Say(words(f"cli.listening_{mode}"))
