"""What the saved games say of one player. Nothing of it is stored anywhere else."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.dialogue import Dialogue, Problem, Say
from assistant.dialogue.needs import name_key, same_name
from assistant.games.ledger import NO_REPLAY
from assistant.stage import Stage
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.words import Words


class Feat(NamedTuple):
    """Something of which more is better."""

    name: str  # a line under `record.feat`, and a column of the export
    where: str = ""  # only games that are alike in this are compared


@dataclass(frozen=True)
class Performance:
    """One person's part in one game. None is what that game cannot tell."""

    won: bool | None
    hints: int | None
    feats: Mapping[Feat, int] = field(default_factory=dict)
    sought_again: int | None = None  # tries for a card that had been shown
    found_again: int | None = None


Performances = Callable[[Words, Journal], Mapping[str, Performance]]  # by the name of each person at the table


def own_part(home: Home, words: Words, journal: Journal, performances: Performances, name: str) -> Performance | None:
    """None also for a game that the player had begun before they were forgotten."""
    if journal.holds(_mark(name)):
        return None
    try:
        everyone = performances(words, journal)
    except NO_REPLAY as error:
        home.warn(error if isinstance(error, Problem) else journal.damaged())
        return None
    return next((part for player, part in everyone.items() if same_name(player, name)), None)


def may_have_played(journal: Journal, name: str) -> bool:
    """Spares the replay of other people's games."""
    people = (journal.result or {}).get("players")
    return not isinstance(people, list) or any(same_name(str(player), name) for player in people)


def leave_out(journal: Journal, name: str) -> bool:
    """Takes this game out of the player's record for good, if it can. The others keep it."""
    return journal.keep(_mark(name), b"")


def _mark(name: str) -> str:
    return f"forgotten-{hashlib.sha256(name_key(name).encode()).hexdigest()[:16]}"


def feat_in_words(words: Words, feat: Feat, n: int) -> str:
    return words(f"record.feat.{feat.name}", n=n, where=feat.where)


def new_bests(stage: Stage, journal: Journal, performances: Performances) -> Dialogue[None]:
    """Tells only what everyone has just seen. A recording holds no earlier games, and so could not repeat it."""
    if stage.recording:
        return
    for name in performances(stage.words, journal):
        own = own_part(stage.home, stage.words, journal, performances, name)
        if own and (bests := _unmatched(own.feats, earlier(stage, journal.game, performances, name, journal))):
            feats = stage.words.join(feat_in_words(stage.words, feat, own.feats[feat]) for feat in bests)
            yield Say(stage.words("record.new_best", name=name, feats=feats))


def earlier(
    stage: Stage, game: str, performances: Performances, name: str, besides: Journal | None = None
) -> Iterator[Performance]:
    """In finished games, the latest first."""
    shelf = stage.home.games
    for journal in shelf.readable(
        path for path in reversed([*shelf.paths(game)]) if not besides or path != besides.path
    ):
        theirs = journal.game == game and journal.result and may_have_played(journal, name)
        if theirs and (part := own_part(stage.home, stage.words, journal, performances, name)):
            yield part


def _unmatched(feats: Mapping[Feat, int], others: Iterable[Performance]) -> list[Feat]:
    """A first try sets no best. It reads no more games than it takes to match each feat."""
    standing, tried = list(feats), set[Feat]()
    for part in others:
        tried |= part.feats.keys()
        if not (standing := [feat for feat in standing if part.feats.get(feat, 0) < feats[feat]]):
            break
    return [feat for feat in standing if feat in tried]
