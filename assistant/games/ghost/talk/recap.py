"""Tells what has happened and how the game stands. Only a hint tells more than a sighted player can still see."""

from collections.abc import Callable, Iterator

from assistant.dialogue import Dialogue, Say, sentences
from assistant.games.base import time_left
from assistant.games.ghost.match import Match
from assistant.games.ghost.motifs import told_pictures
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules.state import Hour, Player, State

_HINTED_DOORS = 3


def status(referee: Referee) -> Dialogue[None]:
    match, state = referee.match, referee.match.state
    yield match.lines.say(" ".join(_position(match, referee.aimed)))
    yield from standings(match)
    if state.last_round:
        yield match.lines.line("turn.last_round")


def _position(match: Match, aimed: bool) -> Iterator[str]:
    state = match.state
    yield match.lines.text("status.turn", round=state.hour.round)
    if state.phase != "search":
        yield match.lines.text(
            "status.open" if state.winners else "status.rumble", n=state.hour.rumbled or state.hour.found
        )
        return
    yield sought(match, aimed)
    yield from _open_doors(match)
    if not state.night:
        yield match.lines.text("status.goal", n=state.player.goal - state.hour.found)


def sought(match: Match, aimed: bool) -> str:
    state = match.state
    if state.phase != "search":
        return match.lines.text("status.rumble", n=state.hour.rumbled)
    if aimed or match.form == "virtual":
        return match.lines.text("status.on_the_clock" if state.sought is None else "status.target", state.sought)
    return match.lines.text("status.clock_due")


def _open_doors(match: Match) -> Iterator[str]:
    hour = match.state.hour
    yield match.lines.text("status.open", n=hour.found)
    yield from filter(
        None, (match.lines.card_text(attempt.door, attempt.motif, attempt.place) for attempt in hour.tries)
    )


def behind(match: Match, door: int) -> Dialogue[None]:
    """To remember that is the game, so it takes a hint's leave."""
    state = match.state
    if door not in state.open_doors and not match.may_hint:
        yield match.lines.line("hint.secret")
    elif (motif := dict(state.shown).get(door)) is None:
        yield match.lines.line("hint.unknown_door", door=door)
    else:
        yield match.lines.line("card.door_motif", motif, door=door)


def where(match: Match, picture: str) -> Dialogue[None]:
    """The same secret as `behind`, asked the other way round."""
    state = match.state
    seen = [(door, motif) for door, motif in dict(state.shown).items() if match.motifs.name(motif) == picture]
    if not (match.may_hint or any(door in state.open_doors for door, _ in seen)):
        yield match.lines.line("hint.secret")
    elif not seen:
        yield match.lines.line("hint.not_seen", picture)
    else:
        yield match.lines.say(sentences(*(match.lines.card_text(door, motif) for door, motif in seen)))


def _tried_doors(match: Match) -> str:
    """As much a matter of memory as `behind`."""
    if not match.state.tries:
        return match.lines.text("recap.nothing")
    if not match.may_hint:
        return match.lines.text("hint.secret")
    doors = sorted({attempt.door for attempt in match.state.tries if attempt.door})
    tried = match.lines.text("hint.tried", n=len(doors), doors=match.words.join(doors)) if doors else ""
    untold = any(attempt.door is None for attempt in match.state.tries)
    return sentences(tried, match.lines.text("hint.untold_doors") if untold else "")


def _time_left(match: Match) -> str:
    by_the_watch = time_left(match.words, match.house.minutes, match.ledger.seconds)
    if (turns := match.state.turns_to_dawn) is None:
        return by_the_watch
    return sentences(match.lines.text("together.to_dawn", n=turns), by_the_watch if match.house.minutes else "")


def _answer(text: Callable[[Match, bool], str]) -> Callable[[Referee], Dialogue[None]]:
    def say(referee: Referee) -> Dialogue[None]:
        yield referee.match.lines.say(text(referee.match, referee.aimed))

    return say


def _row(match: Match) -> str:
    return match.lines.text("status.row", n=match.state.hour.found)


def _score(referee: Referee) -> Dialogue[None]:
    yield from standings(referee.match)
    if referee.match.state.hour.found:
        yield Say(_row(referee.match))


ANSWERS: dict[str, Callable[[Referee], Dialogue[None]]] = {
    "turn": _answer(lambda match, _: match.lines.text("status.turn", round=match.state.hour.round)),
    "score": _score,
    "right doors": _answer(lambda match, _: _row(match)),
    "shuffling": _answer(lambda match, _: match.lines.text("status.shuffling")),
    "rumbling": _answer(lambda match, _: match.lesson("rumble")),
    "sought": _answer(sought),
    "time left": _answer(lambda match, _: _time_left(match)),
    "open doors": _answer(lambda match, _: " ".join(_open_doors(match))),
    "tried doors": _answer(lambda match, _: _tried_doors(match)),
}


def balls_left(match: Match, asker: str | None) -> Dialogue[None]:
    """At the table anyone may have asked, and about anyone."""
    asked = [match.state.named(asker)] if asker and asker in match.state.names else match.state.players
    yield _balls_of(match, sorted(asked, key=lambda player: player.name != match.player))


def standings(match: Match) -> Dialogue[None]:
    yield _balls_of(match, sorted(match.state.players, key=lambda player: player.balls))


def _balls_of(match: Match, players: list[Player]) -> Say:
    if (turns := match.state.turns_to_dawn) is not None:
        to_dawn = match.lines.text("together.to_dawn", n=turns) if match.state.phase != "over" else ""
        return Say(sentences(match.balls_of(match.state.names[0]), to_dawn))
    return Say(sentences(*(match.balls_of(player.name) for player in players)))


def what_happened(match: Match) -> Dialogue[None]:
    state = match.state
    if not state.begun:
        yield match.lines.line("recap.nothing")
    if state.past:
        yield tell_hour(match, state.past[-1], "recap.last_turn")
    if state.hour.tries:
        yield tell_hour(match, state.hour, "recap.this_turn")


def tell_hour(match: Match, hour: Hour, heading: str) -> Say:
    parts = [match.lines.text(heading, player=hour.player, round=hour.round)]
    for attempt in hour.tries:
        card, verdict = (
            match.lines.card_text(attempt.door, attempt.motif, attempt.place),
            "right" if attempt.right else "wrong",
        )
        parts += (
            [card, match.lines.text(f"recap.{verdict}")] if card else [match.lines.text(f"recap.some_door_{verdict}")]
        )
    if hour.sunk is not None:
        parts += [match.lines.text("recap.rumble", n=hour.rumbled), match.lines.text("recap.sunk", n=hour.sunk)]
        parts += _vouching(match, hour)
    return match.lines.say(sentences(*parts))


def _vouching(match: Match, hour: Hour) -> list[str]:
    real = match.form == "camera" and hour.by != "virtual"
    return [match.lines.text("recap.verified" if hour.verified else "recap.unverified")] if real else []


def latest_count(match: Match) -> Dialogue[None]:
    if counts := real_counts(match.state):
        hour = counts[-1][1]
        told = match.lines.text("recap.round", player=hour.player, round=hour.round)
        yield match.lines.say(" ".join((told, match.lines.text("recap.sunk", n=hour.sunk), *_vouching(match, hour))))
    else:
        yield match.lines.line("recap.no_count")


def describe(referee: Referee) -> Dialogue[None]:
    match = referee.match
    if (target := match.state.target) is not None:
        yield Say(match.motifs.description(target))


def numbering(match: Match) -> Dialogue[None]:
    yield match.lines.line("opening.numbering")
    yield match.lines.line("opening.door_one")


def locate(match: Match, door: int) -> Dialogue[None]:
    yield match.lines.line("opening.door_one" if door == 1 else "opening.other_door", door=door)


def how_to_play(match: Match) -> Dialogue[None]:
    for topic in ("aim", "right", "miss", "rumble", "dawn" if match.state.night else "win"):
        yield match.lines.say(match.lesson(topic))


def hint(referee: Referee) -> Dialogue[None]:
    """A player's own hint recalls what was shown. Only a whole table can agree to a look at hidden cards."""
    match = referee.match
    match.ledger.note_hint(match.player)
    state, target = match.state, match.state.sought
    shown = dict(state.shown)
    if target is None:
        latest = [match.lines.card_text(door, motif) for door, motif in state.shown[-_HINTED_DOORS - 1 :]]
        yield match.lines.say(" ".join([match.lines.text("hint.latest" if latest else "hint.none"), *latest]))
    elif seen := state.seen_behind:
        yield referee.show(lit=[seen])
        yield match.lines.line("hint.seen", target, door=seen)
    elif vague := [attempt for attempt in state.tries if attempt.motif == target and attempt.door is None]:
        place = next((attempt.place for attempt in reversed(vague) if attempt.place), None)
        yield match.lines.line(
            "hint.at" if place else "hint.somewhere", target, place=place and match.lines.place(place)
        )
    elif _may_have_gone_untold(match):
        yield match.lines.line("hint.untold", target)
    else:
        unseen = [door for door in state.closed_doors if door not in shown] or list(state.closed_doors)
        others = [door for door in state.closed_doors if door not in unseen]
        if match.hints_for_all and state.cards:
            match.chance("hint").shuffle(unseen)
            unseen.sort(key=(state.cards.index(target) + 1).__ne__)
            key, named = "among", (unseen := sorted(unseen[:_HINTED_DOORS]))
        else:  # every door that it may be behind is named, in the shorter way
            key, named = ("unseen", unseen) if len(unseen) <= len(others) else ("any_but", others)
        yield referee.show(lit=unseen)
        yield match.lines.line(f"hint.{key}", target, n=len(named), doors=match.words.join(named, "or"))


def _may_have_gone_untold(match: Match) -> bool:
    """The sought picture may have shown at a try that nobody described, or under another of the players' own words."""
    state, usual = match.state, told_pictures(match.words)
    cards = (state.noted.sought or 0, *(attempt.motif for attempt in state.tries))
    return any(card is None or (isinstance(card, str) and card not in usual) for card in cards)


def real_counts(state: State) -> list[tuple[int, Hour]]:
    """Each count of the real lid, with the number of its turn."""
    return [(n, hour) for n, hour in enumerate((*state.past, state.hour), 1) if hour.by in ("camera", "player")]


def _together(match: Match) -> Dialogue[None]:
    state = match.state
    yield match.lines.line(f"together.end.{state.won_by}")
    if not state.winners:
        yield match.lines.line("together.end.comfort", n=sum(hour.sunk or 0 for hour in state.past))


def _winners(match: Match) -> Dialogue[None]:
    state = match.state
    winners = match.words.join(state.winners)
    key = f"end.{state.won_by}" + ("_shared" if len(state.winners) > 1 else "")
    yield match.lines.line(key, player=winners, n=state.hour.found)
    if state.won_by == "time":
        yield from standings(match)
    elif state.winners == (match.computer,):
        yield match.lines.line("character.wins")
    else:
        yield match.lines.line("character.loses" if match.computer in state.names else "end.praise", player=winners)


def result(match: Match) -> Dialogue[None]:
    state = match.state
    yield from _together(match) if state.night else _winners(match)
    counts = [hour for _, hour in real_counts(state)]
    if match.form == "camera" and counts:
        unverified = [hour for hour in counts if not hour.verified]
        lines = (match.lines.text("end.unverified", player=hour.player, round=hour.round) for hour in unverified)
        tally = match.lines.text(
            "end.verified" if unverified else "end.all_verified", n=len(counts) - len(unverified), all=len(counts)
        )
        yield Say(sentences(tally, *lines))
