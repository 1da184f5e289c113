"""Lists, retells and deletes saved games."""

from datetime import datetime

from assistant.dialogue import Dialogue, Say
from assistant.games import GAMES, game_of
from assistant.host.asking import confirm
from assistant.host.stage import Stage
from assistant.menu.picking import pick_topic
from assistant.store.journal import Journal
from assistant.words import Words


def describe(words: Words, journal: Journal) -> str:
    began, result = datetime.fromisoformat(journal.began), journal.result
    winners = (result or {}).get("winners") or []
    outcome = words("menu.history.won", names=words.join(winners), n=len(winners))
    return words(
        "menu.history.line",
        game=words(f"menu.titles.{journal.game}") if journal.game in GAMES else journal.game,
        day=began.day,
        month=words.data("menu.history.months")[began.month - 1],
        year=began.year,
        players=words.join(journal.settings.get("players", ())),
        outcome=words("menu.history.unfinished") if result is None else outcome,
    )


def browse(stage: Stage) -> Dialogue[None]:
    words = stage.words
    for journal in stage.home.games.readable():
        yield Say(describe(words, journal))
        while (action := (yield from pick_topic(words, "menu.history", ("next", "retell", "delete")))) != "next":
            if action is None:
                return
            if action == "retell":
                yield from game_of(journal).retell(stage, journal)
            elif (yield from confirm(words, words("menu.history.delete.prompt"))):
                stage.home.games.delete(journal)
                yield Say(words("menu.history.deleted"))
                break
    yield Say(words("menu.history.no_more"))
