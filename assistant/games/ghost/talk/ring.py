"""The order of the pictures on the ring, where no camera sees it."""

from functools import partial

from assistant.dialogue import Dialogue, Say, ask
from assistant.games.ghost.match import Match
from assistant.games.ghost.motifs import BoxMotifs, Motifs, ToldMotifs
from assistant.games.ghost.needs import GhostSettings
from assistant.games.ghost.rules.box import RING
from assistant.games.ghost.talk.doubts import sought_before
from assistant.games.ghost.talk.verdicts import picture_ask
from assistant.stage import Stage
from assistant.stage.questions import confirm, with_back


def known_ring(stage: Stage, printed: bool = False) -> tuple[str, ...]:
    """As the players told it, or else as the set-up learned and named it. Empty if neither."""
    if printed:
        return tuple(map(Motifs(stage).name, range(RING)))
    if told := stage.home.settings_as(GhostSettings).ring:
        return told
    box = BoxMotifs(stage).calibration
    named = box is not None and all(motif in box.names for motif in range(RING))
    return tuple(box.names[motif] for motif in range(RING)) if box and named else ()


def learn_ring(stage: Stage) -> Dialogue[None]:
    yield Say(stage.words("ghost.ring.how"))
    if ring := (yield from with_back(stage.words, partial(_read_round, stage))):
        stage.home.change_settings(ring=ring)
    yield Say(stage.words("ghost.ring.learned" if ring else "ghost.ring.unchanged"))


def _read_round(stage: Stage) -> Dialogue[tuple[str, ...]]:
    words, pictures = stage.words, ToldMotifs(stage).tellable()
    ring: list[str] = []
    while len(ring) < RING:
        prompt = words("ghost.ring.next", motif=ring[-1]) if ring else words("ghost.ring.first")
        name = (yield from ask(picture_ask(words, None, prompt, pictures, ()))).motif
        if not isinstance(name, str):
            return ()
        if name.casefold() in map(str.casefold, ring):
            yield Say(words("ghost.ring.twice", motif=name))
        elif name in pictures or (yield from confirm(words, words("ghost.query.new_picture", motif=name))):
            ring.append(name)
    return tuple(ring)


def note_ring(match: Match) -> Dialogue[None]:
    """A told game teaches the order, if what was sought at each step of the ring was told, and never in two ways."""
    steps = {(n % RING, name) for n, name in enumerate(sought_before(match)) if isinstance(name, str)}
    ring = tuple(name for _, name in sorted(steps))
    if len(set(ring)) == len(ring) == len(dict(steps)) == RING and not known_ring(match.stage, match.printed):
        match.stage.home.change_settings(ring=ring)
        yield match.lines.line("ring.learned")
