"""What players may ask for or mend while a question waits."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.dialogue import Aside, Choice, Dialogue, Restart, ask
from assistant.games.ghost.match import Match
from assistant.games.ghost.referee import LESSON_SKIPPED, Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.rules.state import State
from assistant.games.ghost.talk import doubts, players, questions, recap
from assistant.games.ledger import Entry
from assistant.stage.questions import confirm

Recounter = Callable[[int], int | None]  # from the balls rumbled to those in holes now, if the camera can tell


def answers(referee: Referee, asker: str | None = None) -> list[Choice[Aside]]:
    """They only tell."""
    match = referee.match
    aside = partial(questions.aside, match.words)
    short = {command: partial(answer, referee) for command, answer in recap.ANSWERS.items()}
    pictures = map(match.motifs.name, range(DOORS)) if match.form == "virtual" else doubts.pictures(match)
    short["my balls"] = partial(recap.balls_left, match, asker)
    of_doors = {"behind": recap.behind} | ({"locate": recap.locate} if match.form == "told" else {})  # a camera guides
    return [
        aside("what happened", partial(recap.what_happened, match)),
        aside("rules", partial(recap.how_to_play, match)),
        *(replace(aside(*one), said_only=True) for one in short.items()),  # a switch has "status" for these
        *(
            questions.about_door(match.words, topic, door, partial(answer, match, door))
            for topic, answer in of_doors.items()
            for door in match.state.doors
        ),
        *(questions.where(match.words, name, partial(recap.where, match, name)) for name in pictures),
    ]


def search_aids(referee: Referee) -> list[Choice[Aside]]:
    match = referee.match
    aids = (
        ("hint", recap.hint, match.may_hint),
        ("describe", recap.describe, match.form == "virtual"),
    )
    return [
        questions.aside(match.words, command, partial(tell, referee))
        for command, tell, allowed in aids
        if allowed and match.state.phase == "search"
    ]


def offered(referee: Referee, recounter: Recounter | None = None) -> list[Choice[Aside]]:
    match, state = referee.match, referee.match.state
    aside = partial(questions.aside, match.words)
    found = [
        *search_aids(referee),
        *answers(referee),
        *players.changes(referee),
    ]
    if match.form != "virtual":
        found.append(replace(aside("numbering", partial(recap.numbering, match)), said_only=True))
    if referee.teaching:
        found.append(aside("skip lesson", partial(_skip_lesson, match)))
    if state.disputable is not None:
        found.append(aside("recount", partial(_dispute, referee, recounter, None), "corrections"))
        for balls in range(state.past[state.disputable].rumbled + 1):
            found.append(questions.correction(match.words, balls, partial(_dispute, referee, recounter, balls)))
    return found


def agreed(match: Match, player: str, key: str, **values: object) -> Dialogue[bool]:
    """Asks someone other than `player`."""
    other = match.company.other_than(player)
    if (yield from confirm(match.words, match.lines.text(f"agree.{key}", None, **{"player": other, **values}), other)):
        return True
    yield match.lines.line("agree.denied")
    return False


def undo(referee: Referee, unasked: bool = False) -> Dialogue[None]:
    """If it is `unasked`, it always waits for a yes."""
    match = referee.match
    entries = match.ledger.last_command()
    if not entries:
        return (yield from match.lines.refuse("nothing_to_undo"))
    if referee.real_lid_rolls or any(_is_a_rumble(entry) for entry in entries):
        return (yield from match.lines.refuse("undo_rumble"))
    move, player = entries[0].move, entries[0].before.hour.player
    if isinstance(move, moves.Open) and match.form != "told":
        if not (yield from agreed(match, player, "undo_door" if move.door else "undo_try", door=move.door)):
            return None
    elif isinstance(move, moves.Sink | moves.Recount) and match.settings.referee:
        disputed = entries[0].before.disputable if isinstance(move, moves.Recount) else None
        if not (
            yield from agreed(match, player if disputed is None else match.state.past[disputed].player, "undo_count")
        ):
            return None
    elif unasked and not (yield from agreed(match, player, "undo_answer")):
        return None
    asked = match.player
    referee.take_back()
    if isinstance(move, moves.Rename):
        players.keep_name(match, move.name, move.player)
    if isinstance(move, moves.Open) and move.door:
        yield match.lines.line("undone.door" if match.form == "virtual" else "undone.real_door", door=move.door)
    else:
        yield match.lines.line(f"undone.{type(move).__name__.lower()}", name=getattr(move, "player", ""))
    if isinstance(move, moves.Open) and not move.right and match.form != "virtual" and match.state.hour.found:
        yield match.lines.line("undone.reopen", n=match.state.hour.found)
    if match.state.hour.tries and match.player != asked:
        yield match.lines.line("status.turn", round=match.state.hour.round)
    yield referee.show()
    raise Restart


def _is_a_rumble(entry: Entry[State, moves.Move]) -> bool:
    virtual = isinstance(entry.move, moves.Sink) and entry.move.by == "virtual" and not entry.by_itself
    return virtual or isinstance(entry.move, moves.Rumbled | moves.Steer)


def _dispute(referee: Referee, recounter: Recounter | None, claim: int | None) -> Dialogue[None]:
    """Corrects the latest count. With no claim, the camera counts again, or else the players are asked."""
    match = referee.match
    if match.state.disputable is None:
        return
    hour, strict = match.state.past[match.state.disputable], match.settings.referee
    seen = None
    if recounter and (strict or claim is None):
        seen = recounter(hour.rumbled)
        yield match.lines.line("count.no_recount" if seen is None else "count.recounted", n=seen)
    if claim is None and seen is not None and seen != hour.sunk:
        claim = seen
    if claim is None:
        question = questions.balls_ask(match.words, hour.player, match.lines.text("count.ask"), hour.rumbled)
        claim = yield from ask(question)
    if claim == hour.sunk:
        yield match.lines.line("count.stands", n=claim)
        return
    if strict and claim != seen and not (yield from agreed(match, hour.player, "count", n=claim, name=hour.player)):
        return
    by: moves.Counter = "camera" if claim == seen else "player"
    match.ledger.commit(moves.Recount(claim, by))
    yield from referee.tell_count(hour.player, claim, by, False, match.lines.text("count.corrected"))
    raise Restart


def _skip_lesson(match: Match) -> Dialogue[None]:
    match.ledger.commit(moves.Prepare(LESSON_SKIPPED), by_itself=True)
    yield match.lines.line("lesson.skipped")
    raise Restart
