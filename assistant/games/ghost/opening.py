"""What comes before the first turn. Each step is saved, so a resumed game goes on with the one that was open."""

from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, Dialogue
from assistant.games.ghost.match import Match
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.tables.base import Table
from assistant.games.ghost.talk import questions, recap
from assistant.stage.questions import choice, yes_no

_SKIPPED, _WANTS_PREVIEW = "checklist skipped", "wants preview"
_BACK = object()


def welcome(match: Match) -> Dialogue[None]:
    house, words = match.house, match.words
    yield match.lines.line("opening.welcome", players=words.join(match.company.people))
    if match.computer in match.state.names:
        yield match.lines.line("opening.computer")
    if not house.if_in_view:  # the camera has yet to tell
        unseen = match.form == "camera" and not match.stage.has_camera
        yield match.lines.line(f"opening.table.{'told' if unseen else match.form}")
    if house.cards < DOORS:
        yield match.lines.line("opening.small_box")
    if house.cooperative:
        yield match.lines.line("together.opening", balls=match.state.player.balls, n=match.state.night)
    else:
        yield match.lines.line("opening.goal", n=house.goal)
    for player in match.state.players:
        if player.goal != house.goal:
            yield match.lines.line("opening.own_goal", player=player.name, n=player.goal)
    helped = [name for name in match.company.people if match.company.needs(name).hints]
    if house.hints or helped:
        yield match.lines.line("opening.hints" if house.hints else "opening.own_hints", players=words.join(helped))
    if house.name_first and match.form != "virtual":
        yield match.lines.line("opening.name_first")
    if match.form == "told":
        yield from _numbering(match)
        if house.checklist and all(match.company.needs(name).blind for name in match.company.people):
            yield match.lines.line("opening.nobody_sees")
    if house.ring:
        yield match.lines.line("opening.clock_kept")
    if house.minutes:
        yield match.lines.line("opening.minutes", n=house.minutes if house.minutes % 1 else int(house.minutes))
    if house.lesson:
        yield match.lines.line("lesson.begins")
    elif house.checklist and all(path == match.journal.path for path in match.stage.home.games.paths()):
        yield match.lines.line("opening.rules")


def _numbering(match: Match) -> Dialogue[None]:
    """Each player hears it once."""
    company, home = match.company, match.stage.home
    newcomers = [name for name in company.people if not company.needs(name).knows_the_box]
    if match.house.lesson or any(company.needs(name).blind for name in newcomers):
        yield from recap.numbering(match)
    elif newcomers:
        yield match.lines.line("opening.numbering")
    for name in filter(match.stage.has_profile, newcomers):
        home.change_needs(name, knows_the_box=True)


def prepare(match: Match, table: Table) -> Dialogue[None]:
    if match.state.begun:
        return
    real = match.form != "virtual"
    wanted = {"shuffle": real, "look": real and not match.house.preview, "preview": True, "balls": real}
    wanted |= {"hand": real and not match.house.ring, "close": bool(match.house.ring)}
    steps = [step for step, applies in wanted.items() if applies]
    at = next((n for n, step in enumerate(steps) if step not in match.state.prepared), len(steps))
    while at < len(steps):
        step, prepared = steps[at], match.state.prepared
        checks = [n for n in range(at) if steps[n] != "preview"]
        if step == "preview":
            due = step not in prepared and (match.house.preview or _WANTS_PREVIEW in prepared)
            yield from table.preview() if due else ()
        elif (due := match.house.checklist and _SKIPPED not in prepared) and not (
            yield from _check(match, table, step, bool(checks))
        ):
            at = checks[-1]
            continue
        if due:
            _done(match, step)
            table.ready()
        at += 1


def _done(match: Match, step: str) -> None:
    match.ledger.commit(moves.Prepare(step), by_itself=True)


def _be_patient(match: Match) -> Dialogue[None]:
    yield match.lines.line("checklist.waiting")


def _check(match: Match, table: Table, step: str, may_go_back: bool) -> Dialogue[bool]:
    """False if the players go back."""
    words = match.words
    skip = questions.named(words, "skip")
    if match.lines.first_time("checklist"):
        yield match.lines.line("checklist.begins")
    prompt = match.lines.text(
        "together.take_balls" if step == "balls" and match.state.night else f"checklist.{step}",
        balls=match.state.player.balls,
    )
    question: Ask[object]
    if step == "look":  # at a yes-no question the options are yes and no alone
        question = Ask("yes-no", prompt, (*yes_no(words, "").moves, replace(skip, listed=False)))
    else:
        ready = questions.named(words, "ready").gives(True)
        served = words.phrases("ghost_phrases.has_balls", name=match.company.people if step == "balls" else ())
        ready = replace(ready, phrases=ready.phrases + served)
        not_yet = replace(questions.named(words, "not yet").runs(partial(_be_patient, match)), said_only=True)
        question = Ask("ready", prompt, (ready, skip), asides=(not_yet,))
    back = replace(choice(words, "back", "host.go_back").gives(_BACK), listed=False)
    answer = yield from table.answer(replace(question, moves=(*question.moves, back)) if may_go_back else question)
    if answer is _BACK:
        return False
    if answer is None:
        _done(match, _SKIPPED)
    elif step == "look" and answer:
        _done(match, _WANTS_PREVIEW)
    elif step == "look":
        yield match.lines.line("checklist.cover")
    return True
