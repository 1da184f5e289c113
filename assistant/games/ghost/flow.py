"""Leads a game from its first word to its result."""

import random
from functools import partial

from assistant.dialogue import Dialogue, Event, Look, Offer, Restart, Say, Sound, Turn
from assistant.games.base import table_event
from assistant.games.ghost import opening
from assistant.games.ghost.desk import desk
from assistant.games.ghost.match import Match
from assistant.games.ghost.performance import performances
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import DOORS, RING
from assistant.games.ghost.rules.state import State
from assistant.games.ghost.tables.base import Table
from assistant.games.ghost.tables.guided import GuidedTable
from assistant.games.ghost.tables.kept import KeptTable
from assistant.games.ghost.tables.virtual import VirtualTable
from assistant.games.ghost.talk import asides, recap, ring
from assistant.games.record import new_bests
from assistant.stage import Stage
from assistant.store.journal import Journal


def conduct(stage: Stage, journal: Journal) -> Dialogue[None]:
    match = Match(stage, journal)
    referee = Referee(match)
    yield Offer(
        partial(recap.status, referee),
        partial(asides.undo, referee),
        lambda: match.company.people,
        partial(desk, referee),
    )
    yield Turn(match.player, announce=False)
    if match.state.begun:
        yield Say(match.lines.text("recap.resumed"))
        yield from recap.what_happened(match)
        yield from recap.standings(match)
    else:
        yield from opening.welcome(match)
    table = yield from _set_table(referee)
    computer = match.computer if match.computer in match.state.names else None
    yield table_event(stage, journal.game, match.company.people, computer, table=match.form)
    if match.state.hour.tries:
        yield match.lines.line("status.turn", round=match.state.hour.round)
    yield referee.show()
    while True:
        try:
            yield from _play_out(table)
            break
        except Restart:
            continue
    yield from _finish(referee)


def _set_table(referee: Referee) -> Dialogue[Table]:
    match = referee.match
    if match.form == "camera":
        from assistant.games.ghost.tables.camera.choice import set_camera_table

        if table := (yield from set_camera_table(referee)):
            return table
    if match.form == "told":
        return KeptTable(referee) if match.house.ring else GuidedTable(referee)
    if not match.state.cards:
        match.ledger.commit(deal(match.house.cards, match.chance("deal")), by_itself=True)
    return VirtualTable(referee)


def deal(doors: int, chance: random.Random) -> moves.Deal:
    """A small box leaves other pictures out in each game."""
    cards, first = chance.sample(range(DOORS), DOORS), chance.randrange(RING)
    left_out = chance.sample([motif for motif in range(RING) if motif != first], DOORS - doors)
    return moves.Deal(tuple(card for card in cards if card not in left_out), first)


def _play_out(table: Table) -> Dialogue[None]:
    match, referee = table.match, table.referee
    yield from opening.prepare(match, table)
    while (state := match.state).phase != "over":
        if _time_is_over(match):
            match.ledger.commit(moves.TimeOver(), by_itself=True)
            if match.state.phase != "over":
                yield match.lines.line("turn.last_round")
            continue
        yield from referee.greet()
        yield from table.search() if state.phase == "search" else table.rumble()
    if _reaches_the_chest(state):
        yield from table.open_chest()
        yield match.lines.line("end.sleep")


def _reaches_the_chest(state: State) -> bool:
    return state.won_by == "doors" and state.hour.found == len(state.ring)


def _time_is_over(match: Match) -> bool:
    state, minutes = match.state, match.house.minutes
    between_turns = bool(state.past) and not state.hour.tries
    return bool(minutes and between_turns and not state.last_round and match.ledger.seconds >= minutes * 60)


def _finish(referee: Referee) -> Dialogue[None]:
    match, state = referee.match, referee.match.state
    counts = [
        {"turn": turn, "player": hour.player, "balls": hour.sunk, "by": hour.by, "verified": hour.verified}
        for turn, hour in recap.real_counts(state)
    ]
    balls = {player.name: player.balls for player in state.players}
    result = {"winners": list(state.winners), "won_by": state.won_by, "balls": balls, "counts": counts}
    agreed = {"options": {"hints": match.hints_for_all}} if match.hint_switches else {}
    match.journal.finish(result | {"players": match.company.people} | agreed)
    for child in match.company.children:
        if match.form == "virtual" and (match.house.cards < DOORS or match.company.needs(child).cards == DOORS - 1):
            match.stage.home.change_needs(child, cards=match.house.cards)
    yield Offer()
    yield Look(None)
    if not _reaches_the_chest(state):  # which stays on the page
        yield referee.show()
    yield Sound("win" if state.winners else "motif-bell")
    yield from recap.result(match)
    yield from new_bests(match.stage, match.journal, performances)
    if match.form == "told":
        yield from ring.note_ring(match)
    yield Turn(None, announce=False)
    yield Event("end", result)


def take_back_the_end(stage: Stage, journal: Journal) -> Dialogue[None]:
    return asides.undo(Referee(Match(stage, journal)))


def retell(stage: Stage, journal: Journal) -> Dialogue[None]:
    match = Match(stage, journal)
    state = match.state
    yield match.lines.line("recap.game", players=match.words.join(state.names))
    for hour in (*state.past, state.hour):
        if hour.tries:
            yield recap.tell_hour(match, hour, "recap.round")
    if state.phase == "over":
        yield from recap.result(match)
    else:
        yield match.lines.line("recap.unfinished")
        yield from recap.standings(match)
