"""Changes to who plays and how, in the middle of a game."""

import re
from dataclasses import replace
from functools import partial

from assistant.dialogue import Aside, Choice, Dialogue, Restart
from assistant.games.ghost.match import HINTS_SWITCHED, Match
from assistant.games.ghost.referee import EASY_GOAL, Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import MAX_PLAYERS
from assistant.games.ghost.talk import questions, recap
from assistant.stage.names import ask_name, checked_name, name_choices
from assistant.stage.questions import choose, confirm
from assistant.words.names import noun_in
from assistant.words.usage import usage

_MORE_NIGHT = 3  # turns


def changes(referee: Referee) -> list[Choice[Aside]]:
    match, words = referee.match, referee.match.words
    runs = {"join": _join, "leave": _leave, "easier": _lengthen if match.state.night else _ease}
    if match.computer not in match.state.names and not match.state.night:
        runs["computer"] = _challenge
    if match.state.phase == "search" and not match.state.hour.tries and not match.by_computer:
        runs["skip turn"] = _skip_turn
    on, off = (
        questions.aside(words, command, partial(_switch_hints, match, wanted), "players")
        for command, wanted in (("hints on", True), ("hints off", False))
    )
    return [
        *(questions.aside(words, command, partial(run, referee), "players") for command, run in runs.items()),
        # For whoever has them, "can I have hints" asks for one.
        replace(on, phrases=() if match.may_hint else on.phrases, said_only=True),
        replace(off, said_only=True),
        *(
            questions.for_player(words, command, name, partial(run, referee, name))
            for command, run in (("rename", _rename), ("hints for", _allow_hints_for))
            for name in match.company.people
        ),
    ]


def _switch_hints(match: Match, wanted: bool) -> Dialogue[None]:
    if wanted != match.hints_for_all:
        match.ledger.commit(moves.Prepare(f"{HINTS_SWITCHED} {match.hint_switches}"))
    yield match.lines.line("opening.hints" if wanted else "players.hints_off")
    if not wanted and (helped := [name for name in match.company.people if match.company.needs(name).hints]):
        yield match.lines.line("opening.own_hints", players=match.words.join(helped))
    raise Restart


def _allow_hints_for(referee: Referee, name: str) -> Dialogue[None]:
    match = referee.match
    if not (match.hints_for_all or match.company.needs(name).hints):
        match.stage.home.change_needs(name, hints=True)
        yield match.lines.line("players.hints_from_now", player=name)
    elif name != match.player or match.state.phase != "search":
        yield match.lines.line("opening.own_hints", players=name)
    if name == match.player and match.state.phase == "search":
        yield from recap.hint(referee)
    raise Restart


def _skip_turn(referee: Referee) -> Dialogue[None]:
    yield referee.match.lines.line("players.passes")
    referee.pass_turn()
    raise Restart


def _ease(referee: Referee) -> Dialogue[None]:
    """For the children, if any play."""
    match, state = referee.match, referee.match.state
    names = match.company.children or match.company.people
    now = min(state.named(name).goal for name in names)
    goal = max(min(now - 1, EASY_GOAL), 1 + state.hour.found * (match.player in names))
    if goal >= now:
        return (yield from match.lines.refuse("no_easier"))
    match.ledger.commit(moves.SetGoal(names, goal))
    yield match.lines.line("opening.own_goal", player=match.words.join(names), n=goal)
    yield referee.show()
    raise Restart


def _lengthen(referee: Referee) -> Dialogue[None]:
    referee.match.ledger.commit(moves.Lengthen(_MORE_NIGHT))
    yield referee.match.lines.line("together.longer", n=referee.match.state.turns_to_dawn)
    yield referee.show()
    raise Restart


def renaming(referee: Referee, text: str) -> Choice[Aside] | None:
    """For a sentence that holds the new name: "call him Teddy instead of Theo"."""
    words = referee.match.words
    for old in referee.match.company.people:
        for way in words.phrases("ghost_phrases.new_name", name=re.escape(old), new=r"([^\W\d_][\w-]*)"):
            found = re.search(rf"(?<!\w){way}(?!\w)", text.replace("’", "'"), re.IGNORECASE)
            if found and noun_in(usage(words.lang), found[1]):
                name = found[1].title() if found[1].islower() else found[1]
                return questions.for_player(words, "rename", old, partial(_rename, referee, old, name))
    return None


def _rename(referee: Referee, old: str, name: str | None = None) -> Dialogue[None]:
    match, home = referee.match, referee.match.stage.home
    if name is None:
        prompt = match.words("menu.table.new_name", name=old)
        name = yield from ask_name(match.stage, prompt, _taken(match), _never_mind(match))
    else:
        prompt = match.lines.text("players.rename", player=old, name=checked_name(name, _taken(match)))
        name = name if (yield from confirm(match.words, prompt)) else None
    if name:
        if match.stage.has_profile(old) and not match.stage.has_profile(name):
            home.change_needs(name, **home.profile(home.profile_name(old)))
        match.ledger.commit(moves.Rename(old, name))
        keep_name(match, old, name)
        yield match.lines.line("players.renamed", player=old, name=name)
        yield referee.show()
    raise Restart


def keep_name(match: Match, old: str, name: str) -> None:
    """For the next game, even if this one is never finished."""
    home = match.stage.home
    if (last := home.settings.last_table) and old in last.players and name not in last.players:
        home.change_settings(
            last_table=replace(last, players=tuple(name if one == old else one for one in last.players))
        )


def _taken(match: Match) -> tuple[str, ...]:
    return (*match.state.names, *filter(None, [match.computer]))


def _never_mind(match: Match) -> Choice[None]:
    return questions.named(match.words, "cancel")


def _join(referee: Referee) -> Dialogue[None]:
    match = referee.match
    if len(match.state.players) == MAX_PLAYERS:
        return (yield from match.lines.refuse("table_full", most=MAX_PLAYERS))
    name = yield from ask_name(match.stage, match.lines.text("players.who_joins"), _taken(match), _never_mind(match))
    if name:
        match.ledger.commit(moves.Join(name, match.goal_for(name)))
        yield match.lines.line("together.joined" if match.state.night else "players.joined", player=name)
        yield referee.show()
    raise Restart


def _challenge(referee: Referee) -> Dialogue[None]:
    match = referee.match
    name = match.computer or match.words("ghost.computer")
    if len(match.state.players) == MAX_PLAYERS or name in match.state.names:
        return (yield from match.lines.refuse("table_full", most=MAX_PLAYERS))
    match.ledger.commit(moves.Challenge(name, match.house.doors))
    yield match.lines.line("opening.computer")
    yield referee.show()
    raise Restart


def _leave(referee: Referee) -> Dialogue[None]:
    match = referee.match
    may_leave = (
        match.state.names if len(match.company.people) > 1 else tuple({*match.state.names} - {*match.company.people})
    )
    if not may_leave:
        return (yield from match.lines.refuse("last_player"))
    names = yield from name_choices(match.words, may_leave)
    choices: tuple[Choice[str | None], ...] = (_never_mind(match), *names)
    if name := (yield from choose("name", match.lines.text("players.who_leaves"), choices)):
        in_mid_turn = bool(match.state.hour.tries)
        tidy = in_mid_turn and name == match.player and match.form != "virtual"
        match.ledger.commit(moves.Leave(name))
        yield match.lines.line("players.left", player=name)
        if tidy:
            yield match.lines.line("turn.close" if match.house.ring else "turn.tidy")
        yield referee.show()
    raise Restart
