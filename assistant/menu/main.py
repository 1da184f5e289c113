"""The first menu, from which everything else is reached."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, Choice, Dialogue, NearMisses, Offer, Problem, Restart, Say, Show, ToMenu, ask
from assistant.games import all_games
from assistant.games.base import Activity
from assistant.menu import history, preferences, profiles
from assistant.menu.record.telling import how_is, name_asked_about, tell_record
from assistant.menu.sessions import leave_game, play_as_before, play_once_set, play_saved
from assistant.menu.table.draft import Draft
from assistant.menu.table.form import Errand, Form
from assistant.menu.table.reading import RESUME
from assistant.setup import natural_voice
from assistant.stage import Stage
from assistant.stage.names import checked_name
from assistant.stage.questions import choice, choices_for, yes_no
from assistant.words import Words

_NEED_A_MICROPHONE = ("teach", "ear_check")


def menu(stage: Stage, tools: Mapping[str, Activity], seed: int | None = None, errand: str = "") -> Dialogue[None]:
    """`tools` are the set-up dialogues of no game, each named like its table in the word file."""
    words = stage.words
    if not (errand or stage.home.players or stage.home.settings.last_table):
        yield Say(words("menu.first_time"))
    while True:
        yield from leave_game(stage, partial(history.reopen_the_latest, stage))
        question = _question(stage, _everything_else(stage, tools), seed)
        wanted = next((one.value for one in question.moves if one.command == errand), None)
        if errand == RESUME and not wanted:
            yield Say(words("menu.main.resume.none"))
        errand = ""
        try:
            activity = wanted or (yield from _picked(_with_an_offer(stage, tools, question)))
            yield Offer()
            yield Show({"kind": "menu"})  # in place of a record
            yield from activity(stage)
        except Problem as problem:
            yield Say(words.explain(problem))
        except Errand as wish:
            errand = wish.command
        except ToMenu:
            continue


def _with_an_offer(stage: Stage, tools: Mapping[str, Activity], question: Ask[Activity]) -> Ask[Activity]:
    words, settings = stage.words, stage.home.settings
    if stage.hears_the_room and "ear_check" in tools and not settings.ear_check_offered:
        stage.home.change_settings(ear_check_offered=True)
        return _offering(words, words("ear_check.offer"), tools["ear_check"], "ear_check.later", question)
    if not settings.voice_offered and natural_voice.is_worth_offering(stage):
        stage.home.change_settings(voice_offered=True)
        return _offering(words, natural_voice.offer(words), natural_voice.take_natural_voice, "voices.later", question)
    return question


def _picked(question: Ask[Activity]) -> Dialogue[Activity]:
    try:
        return (yield from ask(question))
    except Restart:  # undo has opened the latest game again
        return play_saved


def with_way_to_menu(stage: Stage, dialogue: Dialogue[object], tools: Mapping[str, Activity]) -> Dialogue[None]:
    """For whatever the command line starts."""
    try:
        yield from dialogue
    except ToMenu as left:
        yield from menu(stage, tools, errand=left.command if isinstance(left, Errand) else "")


def _offering(words: Words, offer: str, accepted: Activity, declined: str, menu: Ask[Activity]) -> Ask[Activity]:
    """Whoever knows the menu can ignore the offer."""

    def later(stage: Stage) -> Dialogue[None]:
        yield Say(words(declined))

    yes, no = yes_no(words, "").moves
    return replace(menu, prompt=offer, moves=(no.gives(later), yes.gives(accepted), *menu.moves))


def _everything_else(stage: Stage, tools: Mapping[str, Activity]) -> list[Choice[Activity]]:
    words, idle = stage.words, () if stage.has_microphone else _NEED_A_MICROPHONE
    own: dict[str, Activity] = {
        "players": profiles.edit_any,
        "settings": preferences.change_settings,
        "unfinished": partial(history.browse, unfinished=True),
        "history": history.browse,
    }
    of_games = (one for game in all_games().values() for one in choices_for(words, f"{game.name}.menu", game.tools))
    found = (*choices_for(words, "menu.main", own), *of_games, *choices_for(words, "menu.main", tools))
    return [replace(one, group=(words("menu.main.more.label"),), said_only=one.command in idle) for one in found]


def _question(stage: Stage, others: list[Choice[Activity]], seed: int | None) -> Ask[Activity]:
    words, last = stage.words, stage.home.settings.last_table
    shortcuts: dict[str, Activity] = {}
    prompt = []
    if last and last.game in all_games():
        shortcuts["play"] = partial(play_as_before, table=last, seed=seed)
        title, players = words(f"{last.game}.menu.title"), words.join(last.players)
        prompt.append(words("menu.main.play.prompt", game=title, players=players))
    lacking = words("menu.main.resume.none")
    try:
        if stage.home.games.unfinished():
            shortcuts["resume"] = play_saved
            prompt.append(words("menu.main.resume.prompt"))
    except Problem as problem:
        stage.home.warn(problem)
        lacking = words.explain(problem)
    games: list[Choice[Activity]] = [
        choice(words, name, f"{name}.menu").gives(partial(play_once_set, draft=Draft(name), seed=seed))
        for name in all_games()
    ]
    new_game = words("menu.main.prompt", games=words.join((game.label for game in games), "or"))

    def list_more() -> Dialogue[None]:
        labels = (option.label for option in others if not option.said_only)
        yield Say(words("host.say_one_of", choices=words.join(labels, "or")))

    def reads(text: str) -> Activity | None:
        if name := name_asked_about(words, text):
            return partial(tell_record, name=checked_name(name))
        draft = Form(stage).opening(Draft(), text, first=True)
        return partial(play_once_set, draft=draft, seed=seed) if draft else None

    records = how_is(stage, map(stage.home.profile_name, (*stage.home.players, *(last.players if last else ()))))
    return Ask(
        "menu",
        " ".join((*prompt, new_game)),
        (*choices_for(words, "menu.main", shortcuts), *games, *others),
        asides=(replace(choice(words, "more", "menu.main.more").runs(list_more), said_only=True), *records),
        near_misses=NearMisses(choices_for(words, "menu.main", {"resume": f"{lacking} {new_game}"}), str),
        reads=reads,
        dictation=True,
    )
