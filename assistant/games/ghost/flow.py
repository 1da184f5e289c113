"""Leads a game from its first word to its result."""

from functools import partial

from assistant.dialogue import Dialogue, Event, Look, Offer, Restart, Say, Sound, Turn
from assistant.games.ghost import asides, moves, opening, recap
from assistant.games.ghost.match import Match
from assistant.games.ghost.rules import RING
from assistant.games.ghost.table import Table, VirtualTable
from assistant.games.ghost.told import ToldTable
from assistant.vision.sighting import DOORS


def conduct(match: Match) -> Dialogue[None]:
    yield Offer(partial(recap.status, match), partial(asides.undo, match))
    yield Turn(match.player, announce=False)
    if match.state.begun:
        yield Say(match.text("recap.resumed"))
        yield from recap.what_happened(match)
        yield from recap.standings(match)
    else:
        yield from opening.welcome(match)
    table = yield from _set_table(match)
    if match.state.hour.tries:
        yield match.line("status.turn", round=match.state.hour.round)
    yield match.show()
    while True:
        try:
            yield from _play_out(match, table)
            break
        except Restart:
            continue
    yield from _finish(match)


def _set_table(match: Match) -> Dialogue[Table]:
    if match.table == "told":
        return ToldTable(match)
    if match.table == "camera":
        from assistant.games.ghost.camera import set_camera_table

        if table := (yield from set_camera_table(match)):
            return table
    if not match.state.cards:
        chance = match.chance("deal")
        deal = moves.Deal(tuple(chance.sample(range(DOORS), DOORS)), chance.randrange(RING))
        match.ledger.commit(deal, by_itself=True)
    return VirtualTable(match)


def _play_out(match: Match, table: Table) -> Dialogue[None]:
    yield from opening.prepare(match, table)
    while (state := match.state).phase != "over":
        if _time_is_over(match):
            match.ledger.commit(moves.TimeOver(), by_itself=True)
            if match.state.phase != "over":
                yield match.line("turn.last_round")
            continue
        yield from match.greet()
        yield from table.search() if state.phase == "search" else table.rumble()
    if state.won_by == "doors" and state.hour.found == RING:
        yield from table.open_chest()
        yield match.line("end.sleep")


def _time_is_over(match: Match) -> bool:
    state, minutes = match.state, match.house.minutes
    between_turns = bool(state.past) and not state.hour.tries
    return bool(minutes and between_turns and not state.last_round and match.ledger.seconds >= minutes * 60)


def _finish(match: Match) -> Dialogue[None]:
    state = match.state
    counts = [
        {"turn": turn, "player": hour.player, "balls": hour.sunk, "by": hour.by, "verified": hour.verified}
        for turn, hour in recap.real_counts(state)
    ]
    balls = {player.name: player.balls for player in state.players}
    result = {"winners": list(state.winners), "won_by": state.won_by, "balls": balls, "counts": counts}
    match.journal.finish(result | {"players": match.people})
    yield Offer()
    yield Look(None)
    if state.hour.found < RING:  # the open chest stays on the page
        yield match.show()
    yield Sound("win")
    yield from recap.result(match)
    yield Turn(None, announce=False)
    yield Event("end", result)


def retell(match: Match) -> Dialogue[None]:
    state = match.state
    yield match.line("recap.game", players=match.words.join(state.names))
    for hour in (*state.past, state.hour):
        if hour.tries:
            yield recap.tell_hour(match, hour, "recap.round")
    if state.phase == "over":
        yield from recap.result(match)
    else:
        yield match.line("recap.unfinished")
        yield from recap.standings(match)
