"""What comes before the first turn. Each step is saved, so a resumed game goes on with the one that was open."""

from assistant.dialogue import Ask, Dialogue
from assistant.games.ghost import asks, moves
from assistant.games.ghost.match import Match
from assistant.games.ghost.table import Table
from assistant.host.asking import name_choices, yes_no

_SKIPPED, _WANTS_PREVIEW = "checklist skipped", "wants preview"


def welcome(match: Match) -> Dialogue[None]:
    house, words = match.house, match.words
    yield match.line("opening.welcome", players=words.join(match.people))
    if match.computer in match.state.names:
        yield match.line("opening.computer")
    yield match.line("opening.goal", n=house.doors)
    for player in match.state.players:
        if player.goal != house.doors:
            yield match.line("opening.own_goal", player=player.name, n=player.goal)
    helped = [name for name in match.people if match.stage.needs(name).hints]
    if house.hints or helped:
        yield match.line("opening.hints" if house.hints else "opening.own_hints", players=words.join(helped))
    if house.name_first and match.table != "virtual":
        yield match.line("opening.name_first")
    if house.minutes:
        yield match.line("opening.minutes", n=house.minutes if house.minutes % 1 else int(house.minutes))
    if house.lesson:
        yield match.line("lesson.begins")


def prepare(match: Match, table: Table) -> Dialogue[None]:
    if match.state.begun:
        return
    real, people = match.table != "virtual", len(match.people)
    wanted = {"shuffle": real, "look": not match.house.preview, "preview": True}
    wanted |= {"balls": real, "hand": real, "youngest": people > 1}
    for step in (step for step, applies in wanted.items() if applies and step not in match.state.prepared):
        if step == "preview":
            if not (match.house.preview or _WANTS_PREVIEW in match.state.prepared):
                continue
            yield from table.preview()
        elif match.house.checklist and _SKIPPED not in match.state.prepared:
            yield from _check(match, table, step)
        else:
            continue
        _done(match, step)
        table.ready()


def _done(match: Match, step: str) -> None:
    match.ledger.commit(moves.Prepare(step), by_itself=True)


def _check(match: Match, table: Table, step: str) -> Dialogue[None]:
    words, skip = match.words, asks.named(match.words, "skip")
    if match.first_time("checklist"):
        yield match.line("checklist.begins")
    if step == "look":
        expect, choices = "yes-no", yes_no(words, "").choices
    elif step == "youngest":
        expect, choices = "name", (yield from name_choices(words, match.people))
    else:
        expect, choices = "ready", (asks.named(words, "ready"),)
    # At a yes-no question the options are yes and no alone.
    skip = asks.unlisted(skip) if expect == "yes-no" else skip
    prompt = match.text(f"checklist.{step}", players=words.join(match.people, "or"))
    command = yield from table.answer(Ask(expect, prompt, (*choices, skip)))
    if command in ("skip", "yes"):
        _done(match, _SKIPPED if command == "skip" else _WANTS_PREVIEW)
    elif step == "youngest":
        match.ledger.commit(moves.Lead(command.partition(" ")[2]), by_itself=True)
    elif command == "no" and match.table != "virtual":
        yield match.line("checklist.cover")
