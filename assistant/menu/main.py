"""The first menu, from which everything else is reached."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, Dialogue, Look, Offer, Problem, Say, Show
from assistant.games import GAMES, load_game
from assistant.host.asking import choice
from assistant.host.stage import Stage
from assistant.menu import history, preferences, profiles
from assistant.menu.players import gather
from assistant.menu.table import address_table, play_new, play_saved
from assistant.store.settings import LastTable

Activity = Callable[[Stage], Dialogue[object]]


def menu(stage: Stage, tools: Mapping[str, Activity], seed: int | None = None) -> Dialogue[None]:
    """`tools` are the set-up dialogues, each named like its table in the word file."""
    words = stage.words
    more: dict[str, Activity] = {
        "players": profiles.edit_any,
        "settings": preferences.change_settings,
        "history": history.browse,
        **tools,
    }
    if not stage.home.players and not stage.home.settings.last_table:
        yield Say(words("menu.first_time"))
    while True:
        yield address_table(stage)
        yield Show({"kind": "menu"})
        games = _ways_to_play(stage, seed)
        answer = yield _question(stage, games, more)
        try:
            yield from (games | more)[answer.command](stage)
        except Problem as problem:
            yield Say(words.explain(problem))
        yield Offer()
        yield Look(None)


def _ways_to_play(stage: Stage, seed: int | None) -> dict[str, Activity]:
    ways: dict[str, Activity] = {}
    if (last := stage.home.settings.last_table) and last.game in GAMES:
        ways["play"] = partial(play_new, table=last, seed=seed)
    if any(journal.result is None for journal in stage.home.games.readable()):
        ways["resume"] = play_saved
    return ways | {name: partial(_new_table, name=name, seed=seed) for name in GAMES}


def _question(stage: Stage, games: Mapping[str, Activity], more: Mapping[str, Activity]) -> Ask:
    words, last = stage.words, stage.home.settings.last_table
    ways = [choice(words, name, f"menu.main.{name}") for name in games]
    others = [
        replace(choice(words, name, f"menu.main.{name}"), group=(words("menu.main.more.label"),)) for name in more
    ]
    prompt = []
    if last and "play" in games:
        prompt.append(
            words("menu.main.play.prompt", game=words(f"menu.titles.{last.game}"), players=words.join(last.players))
        )
    if "resume" in games:
        prompt.append(words("menu.main.resume.prompt"))
    prompt.append(words("menu.main.prompt"))

    def list_more() -> Dialogue[None]:
        yield Say(words("host.say_one_of", choices=words.join((option.label for option in others), "or")))

    asking_for_more = replace(choice(words, "more", "menu.main.more"), then=list_more, said_only=True)
    return Ask(
        "menu",
        " ".join(prompt),
        (*ways, *others, asking_for_more),
        near_misses=tuple(choice(words, name, f"menu.main.{name}") for name in ("play", "resume")),
        why_not=lambda name: f"{words(f'menu.main.{name}.none')} {words('menu.main.prompt')}",
    )


def _new_table(stage: Stage, name: str, seed: int | None) -> Dialogue[None]:
    game = load_game(name)
    if players := (yield from gather(stage, game.MAX_PLAYERS)):
        with stage.camera() if game.uses_camera({}) else nullcontext():  # to offer a table that is watched
            options = yield from game.arrange(stage, players)
        yield from play_new(stage, LastTable(name, players, options), seed)
