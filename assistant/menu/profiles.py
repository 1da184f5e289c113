"""Sets up what a player needs, by a few spoken questions."""

from functools import partial

from assistant.dialogue import Dialogue
from assistant.dialogue.needs import PICTURES
from assistant.games import all_games
from assistant.games.base import Topic, yes_or_no
from assistant.menu.forms import PRESS_TOPICS, ask_topic, current, pick_or_back, topic_choices, values_of
from assistant.stage import Stage
from assistant.stage.names import ask_name, keep_pictures, pictures_of
from assistant.stage.questions import choice, confirm, with_back

_INPUTS = ("voice", "keys", "one-switch", "two-switches")
_PACES = {"usual": 1.0, "slow": 2.0, "slowest": 4.0}
_DETAILS = {"brief": "brief", "usual": None, "detailed": "detailed"}
_BEFORE_THE_GAMES = (
    Topic(
        "menu.profile.input",
        {name: {"input": name} for name in _INPUTS},
        "everyone",
        prominent=True,
        icons={"voice": "i-microphone"},
    ),
    Topic("menu.profile.sight", yes_or_no("blind"), "everyone"),
    Topic("menu.profile.child", yes_or_no("child"), "everyone"),
)
_AFTER_THE_GAMES = (
    Topic(
        "menu.profile.pace",
        {name: {"pace": pace, "scan_seconds": 1.5 * pace} for name, pace in _PACES.items()},
        "everyone",
        prominent=True,
    ),
    Topic("menu.profile.hints", yes_or_no("hints"), "child", prominent=True),
    Topic("menu.profile.detail", {name: {"detail": detail} for name, detail in _DETAILS.items()}),
    Topic(
        "menu.profile.picture",
        {name: {"picture": name} for name in PICTURES},
        "child",
        icons={name: name for name in PICTURES},
    ),
    *PRESS_TOPICS,
    Topic("menu.profile.confirms", yes_or_no("confirms")),
)
_FORGET = Topic("menu.profile.forget", {})


def _topics() -> list[Topic]:
    of_games = (topic for game in all_games().values() for topic in game.profile_topics)
    return [*_BEFORE_THE_GAMES, *of_games, *_AFTER_THE_GAMES]


def _ask(stage: Stage, name: str, topic: Topic) -> Dialogue[None]:
    stage.home.change_needs(name, **(yield from ask_topic(stage.words, topic, name=name)))


def interview(stage: Stage, name: str) -> Dialogue[None]:
    words = stage.words
    stage.home.change_needs(name)
    if not (yield from confirm(words, words("menu.profile.any_needs", name=name))):
        return
    for audience in ("everyone", "child"):
        for topic in _topics():
            if topic.first_asked == audience and (audience == "everyone" or stage.needs(name).child):
                yield from _ask(stage, name, topic)
    yield stage.promise(words("menu.profile.remembered", name=name))


def edit(stage: Stage, name: str) -> Dialogue[None]:
    words, name = stage.words, stage.home.profile_name(name)
    if name not in stage.home.players:
        yield from with_back(words, lambda: interview(stage, name))

    def now(topic: Topic) -> str:
        stored = values_of(stage.home.needs_as(game.needs, name) for game in all_games().values())
        values = {**stored, "picture": pictures_of(stage, [name])[name]}
        return "" if topic is _FORGET else current(words, topic, values)

    topics = [*_topics(), _FORGET]
    while topic := (yield from pick_or_back(words, "menu.profile", topic_choices(words, topics, now), name=name)):
        if topic is not _FORGET:
            if changes := (yield from with_back(words, partial(ask_topic, words, topic, now(topic), name=name))):
                stage.home.change_needs(name, **changes)
                yield stage.promise(words("menu.noted"))
        elif (yield from confirm(words, words("menu.profile.forget.prompt", name=name))):
            keep_pictures(stage)
            stage.home.forget(name)
            yield stage.promise(words("menu.profile.forgotten", name=name))
            return


def whose(stage: Stage) -> Dialogue[str | None]:
    words = stage.words
    return ask_name(stage, words("menu.profile.whose"), (), choice(words, "back", "menu.back"))


def edit_any(stage: Stage) -> Dialogue[None]:
    if name := (yield from whose(stage)):
        yield from edit(stage, name)
