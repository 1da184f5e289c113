"""Holds what players tell of a try against what the narrator knows, and asks before it believes them."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.dialogue import Ask, Choice, Dialogue, ask
from assistant.games.ghost.match import Match
from assistant.games.ghost.rules.moves import Motif, Note, Open
from assistant.games.ghost.talk import verdicts
from assistant.stage.questions import or_no_idea, yes_no
from assistant.words.names import bare, noun_among
from assistant.words.usage import usage


def pictures(match: Match) -> dict[str, Motif]:
    """Those that can be told by name: the box's own, and any that players have confirmed."""
    told = (match.state.noted.sought, match.state.noted.motif, *(motif for _, motif in match.state.shown))
    return {name: name for name in told if isinstance(name, str)} | match.motifs.tellable()


def sought_before(match: Match) -> list[Motif | None]:
    """At each try so far, as far as it was told."""
    tries = ((entry.move, entry.before) for entry in match.ledger.entries if isinstance(entry.move, Open))
    return [attempt.motif if attempt.right else before.noted.sought for attempt, before in tries]


def believed(match: Match, before: Note, noted: Note) -> Dialogue[Note | None]:
    """As it was told or mended. A new name that is believed is remembered."""
    doubt = next(_doubts(match, before, noted), None)
    answer = doubt is None or (yield from ask(_query(match, doubt, noted)))
    if isinstance(answer, Note):
        return (yield from believed(match, before, answer))
    if not answer:
        yield match.lines.line("query.dropped")
        return None
    for name in (noted.sought, noted.motif):
        if isinstance(name, str):
            match.motifs.remember(name)
    return noted


def _mendings(match: Match, noted: Note) -> Iterator[Choice[Note]]:
    """A known picture in place of a new one: "no, just the crown"."""
    known = pictures(match)
    new = [name for name in (noted.motif, noted.sought) if isinstance(name, str) and name not in known]
    for one in verdicts.known_pictures(match.words, known) if new else ():
        mended = replace(noted, motif=one.value.motif) if new[0] == noted.motif else replace(noted, sought=one.label)
        yield replace(one.gives(mended), phrases=match.words.phrases("ghost_phrases.told.instead", picture=one.phrases))


def _query(match: Match, doubt: str, noted: Note) -> Ask[bool | Note]:
    """A child may answer with the picture once more, or with another."""
    question, use = yes_no(match.words, doubt, match.player), usage(match.words.lang, "picture")
    told = {bare(use, name).lower() for name in (noted.motif or noted.sought,) if isinstance(name, str)}
    mendings = {bare(use, one.label).lower(): one for one in _mendings(match, noted)}

    def reads(text: str) -> bool | None:
        name = noun_among(use, text, match.company.people)
        if name and bare(use, name).lower() in mendings:  # it is asked about
            return None
        return bare(use, name).lower() in told if name and told else None

    yes, no = question.moves
    moves: tuple[Choice[bool | Note], ...] = (yes, or_no_idea(match.words, no), *mendings.values())
    return Ask(question.expect, doubt, moves, match.player, reads=reads, among_talk=True)


def _doubts(match: Match, before: Note, noted: Note) -> Iterator[str]:
    text, name, known = match.lines.text, match.motifs.name, pictures(match).values()
    door, motif, sought = noted.door, noted.motif, match.state.sought
    if noted.sought != before.sought and noted.sought not in known:
        yield text("query.new_picture", noted.sought)
    if noted.sought and noted.sought != before.sought:
        if noted.sought in (*sought_before(match)[-1:], *(attempt.motif for attempt in match.state.hour.tries)):
            yield text("query.sought_again", noted.sought)
        sought = noted.sought
    if motif is None:
        return
    if motif not in known:
        yield text("query.new_picture", motif)
    if door and (door, motif) != (before.door, before.motif):
        for other, card in match.state.shown:
            if other == door and name(card) != name(motif):
                yield text("query.was_other", card, door=door, told=name(motif))
            elif other != door and name(card) == name(motif):
                yield text("query.was_elsewhere", motif, door=other, told=door)
    if sought is not None and noted.right is not None and noted.right != (name(motif) == name(sought)):
        yield text("query.not_sought" if noted.right else "query.is_sought", sought, told=name(motif))
