"""Lists, resumes, retells and deletes saved games."""

from dataclasses import replace
from datetime import datetime

from assistant.dialogue import Dialogue, Say, ask
from assistant.games import all_games, game_of
from assistant.games.ledger import minutes_played
from assistant.menu.forms import or_back
from assistant.menu.sessions import play_saved, review_of, take_back_the_end
from assistant.stage import Stage
from assistant.stage.questions import choices_for, confirm
from assistant.store.journal import Journal
from assistant.words import Words


def describe(words: Words, journal: Journal) -> str:
    began, result = datetime.fromisoformat(journal.began), journal.result
    winners = (result or {}).get("winners") or []
    outcome = words("menu.history.won", names=words.join(winners), n=len(winners))
    return words(
        "menu.history.line",
        game=words(f"{journal.game}.menu.title") if journal.game in all_games() else journal.game,
        day=began.day,
        month=words.data("menu.history.months")[began.month - 1],
        year=began.year,
        time=words("menu.history.time", hour=began.hour, n=began.minute),
        players=words.join(journal.settings.get("players", ())),
        outcome=words("menu.history.unfinished", n=minutes_played(journal)) if result is None else outcome,
    )


def reopen_the_latest(stage: Stage) -> Dialogue[None]:
    """The menu's undo. That game may be days old, so it asks first."""
    words, shelf = stage.words, stage.home.games
    latest = next(shelf.readable(shelf.latest_first()), None)
    if latest is None or latest.result is None:
        yield Say(words("host.nothing_to_undo"))
    elif (yield from confirm(words, f"{describe(words, latest)} {words('menu.history.reopen')}")):
        yield from take_back_the_end(stage, latest)


def browse(stage: Stage, unfinished: bool = False) -> Dialogue[None]:
    words, shelf = stage.words, stage.home.games
    for journal in shelf.readable(shelf.latest_first(unfinished)):
        commands = ["next", *["resume"] * (journal.result is None), "retell", "delete"]
        actions = choices_for(words, "menu.history", {command: command for command in commands})
        yield Say(describe(words, journal))
        question = replace(or_back(words, "menu.history", actions), asides=review_of(stage, journal))
        while (action := (yield from ask(replace(question)))) != "next":
            if action is None:
                return
            if action == "resume":
                return (yield from play_saved(stage, journal=journal))
            if action == "retell":
                yield from game_of(journal).retell(stage, journal)
            elif (yield from confirm(words, f"{describe(words, journal)} {words('menu.history.delete.prompt')}")):
                shelf.delete(journal)
                yield Say(words("menu.history.deleted"))
                break
    yield Say(words("menu.history.no_more_unfinished" if unfinished else "menu.history.no_more"))
