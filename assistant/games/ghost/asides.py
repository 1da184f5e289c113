"""What players may ask for or mend while a question waits."""

from collections.abc import Callable
from functools import partial

from assistant.dialogue import Choice, Chosen, Dialogue, Restart
from assistant.games.ghost import asks, moves, recap
from assistant.games.ghost.ledger import Entry
from assistant.games.ghost.match import LESSON_SKIPPED, Match
from assistant.games.ghost.rules import MAX_PLAYERS
from assistant.host.asking import ask_name, choose, confirm, name_choices

Recounter = Callable[[int], int | None]  # from the balls rumbled to those in holes now, if the camera can tell
Handlers = dict[str, Callable[[], Dialogue[None]]]
ALWAYS = ("what happened", "rules", "join", "leave")


def handlers(match: Match, recounter: Recounter | None = None) -> Handlers:
    state = match.state
    found: Handlers = {
        command: partial(handler, match)
        for command, handler in zip(ALWAYS, (recap.what_happened, recap.how_to_play, _join, _leave), strict=True)
    }
    if state.phase == "search":
        if match.house.hints or match.needs.hints:
            found = {"hint": partial(recap.hint, match)} | found
        if match.table == "virtual":
            found["describe"] = partial(recap.describe, match)
    if match.teaching:
        found["skip lesson"] = partial(_skip_lesson, match)
    if state.disputable is not None:
        found["recount"] = partial(_dispute, match, recounter, None)
        for balls in range(state.past[state.disputable].rumbled + 1):
            found[f"correct {balls}"] = partial(_dispute, match, recounter, balls)
    return found


def agreed(match: Match, player: str, key: str, **values: object) -> Dialogue[bool]:
    """Asks someone other than `player`."""
    other = match.other_than(player)
    if (yield from confirm(match.words, match.text(f"agree.{key}", None, **{"player": other, **values}), other)):
        return True
    yield match.line("agree.denied")
    return False


def undo(match: Match) -> Dialogue[None]:
    entries = match.ledger.last_command()
    if not entries:
        return (yield from match.refuse("nothing_to_undo"))
    if match.real_lid_rolls or any(_is_a_rumble(entry) for entry in entries):
        return (yield from match.refuse("undo_rumble"))
    move, player = entries[0].move, entries[0].before.hour.player
    if isinstance(move, moves.Open) and match.table != "told":
        if not (yield from agreed(match, player, "undo_door" if move.door else "undo_try", door=move.door)):
            return None
    elif isinstance(move, moves.Sink | moves.Recount) and match.stage.home.settings.referee:
        disputed = entries[0].before.disputable if isinstance(move, moves.Recount) else None
        if not (
            yield from agreed(match, player if disputed is None else match.state.past[disputed].player, "undo_count")
        ):
            return None
    asked = match.player
    match.take_back(len(match.ledger.last_command()))
    if isinstance(move, moves.Open) and move.door:
        yield match.line("undone.door" if match.table == "virtual" else "undone.real_door", door=move.door)
    else:
        yield match.line(f"undone.{type(move).__name__.lower()}", name=getattr(move, "player", ""))
    if isinstance(move, moves.Open) and not move.right and match.table != "virtual" and match.state.hour.found:
        yield match.line("undone.reopen", n=match.state.hour.found)
    if match.state.hour.tries and match.player != asked:
        yield match.line("status.turn", round=match.state.hour.round)
    yield match.show()
    raise Restart


def _is_a_rumble(entry: Entry) -> bool:
    virtual = isinstance(entry.move, moves.Sink) and entry.move.by == "virtual" and not entry.by_itself
    return virtual or isinstance(entry.move, moves.Rumbled | moves.Steer)


def _dispute(match: Match, recounter: Recounter | None, claim: int | None) -> Dialogue[None]:
    """Corrects the latest count. With no claim, the camera counts again, or else the players are asked."""
    if match.state.disputable is None:
        return
    hour, referee = match.state.past[match.state.disputable], match.stage.home.settings.referee
    seen = None
    if recounter and (referee or claim is None):
        seen = recounter(hour.rumbled)
        yield match.line("count.no_recount" if seen is None else "count.recounted", n=seen)
    if claim is None and seen is not None and seen != hour.sunk:
        claim = seen
    if claim is None:
        ask = asks.balls_ask(match.words, hour.player, match.text("count.ask"), hour.rumbled)
        claim = asks.number_in((yield ask).command)
    if claim == hour.sunk:
        yield match.line("count.stands", n=claim)
        return
    if referee and claim != seen and not (yield from agreed(match, hour.player, "count", n=claim, name=hour.player)):
        return
    by: moves.Counter = "camera" if claim == seen else "player"
    match.ledger.commit(moves.Recount(claim, by))
    yield from match.tell_count(hour.player, claim, by, False, match.text("count.corrected"))
    raise Restart


def _skip_lesson(match: Match) -> Dialogue[None]:
    match.ledger.commit(moves.Prepare(LESSON_SKIPPED), by_itself=True)
    yield match.line("lesson.skipped")
    raise Restart


def _never_mind(match: Match) -> Choice:
    return asks.named(match.words, "cancel")


def _join(match: Match) -> Dialogue[None]:
    if len(match.state.players) == MAX_PLAYERS:
        return (yield from match.refuse("table_full", most=MAX_PLAYERS))
    taken = (*match.state.names, *filter(None, [match.computer]))
    name = yield from ask_name(match.stage, match.text("players.who_joins"), taken, [_never_mind(match)])
    if not isinstance(name, Chosen):
        match.ledger.commit(moves.Join(name, match.stage.needs(name).doors or match.house.doors))
        yield match.line("players.joined", player=name)
        yield match.show()
    raise Restart


def _leave(match: Match) -> Dialogue[None]:
    may_leave = match.state.names if len(match.people) > 1 else tuple({*match.state.names} - {*match.people})
    if not may_leave:
        return (yield from match.refuse("last_player"))
    names = yield from name_choices(match.words, may_leave)
    command = yield from choose("name", match.text("players.who_leaves"), (_never_mind(match), *names))
    if command != "cancel":
        name, in_mid_turn = command.partition(" ")[2], bool(match.state.hour.tries)
        tidy = in_mid_turn and name == match.player and match.table != "virtual"
        match.ledger.commit(moves.Leave(name))
        yield match.line("players.left", player=name)
        if tidy:
            yield match.line("turn.tidy")
        yield match.show()
    raise Restart
