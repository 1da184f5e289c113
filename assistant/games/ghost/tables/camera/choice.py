"""Which box is under the camera: the one that was set up, the printed one, another, or none."""

from assistant.dialogue import Dialogue, Look, Problem, Say
from assistant.games.ghost.match import PRINTED_BOX, UNKNOWN_BOX, Match
from assistant.games.ghost.motifs import BoxMotifs
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.setup.printed_box import learn_balls, sees_printed_box
from assistant.games.ghost.tables.base import Table
from assistant.games.ghost.tables.camera.observer import Observer
from assistant.games.ghost.tables.camera.table import CameraTable
from assistant.games.ghost.tables.told import ToldTable
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import PARTS
from assistant.games.ghost.vision.who_reads import who_reads

_CHOSEN = "camera chosen"
_LOOKING_SECONDS = 4.0


def set_camera_table(referee: Referee) -> Dialogue[Table | None]:
    """None if it finds no box that it knows. The game is then virtual, or told if the players asked for the camera."""
    match, motifs = referee.match, referee.match.motifs
    if not isinstance(motifs, BoxMotifs):
        return (yield from _printed_table(referee))
    if not motifs.calibration:
        return (yield from _with_no_set_up(referee, motifs.problem))
    table = CameraTable(referee, observer := Observer(match, motifs.calibration))
    if match.stage.has_camera:
        yield observer.look()
    if _may_be_virtual(match):
        until = match.stage.now() + _LOOKING_SECONDS
        while match.stage.has_camera and not (table.in_view or observer.sees_printed_box) and match.stage.now() < until:
            yield from observer.wait(None, until)
        if observer.sees_printed_box:
            return (yield from _found_printed(referee))
        if not table.in_view:
            yield Look(None)
            yield match.lines.line("camera.not_in_view")
            return None
        _note(match, _CHOSEN)
    if motifs.calibration.parts != PARTS and match.stage.has_camera:
        yield Say(who_reads(match.words, motifs.calibration))
    yield referee.show()
    yield from observer.check_view()
    return (yield from _found_printed(referee)) if observer.sees_printed_box and not match.state.begun else table


def _may_be_virtual(match: Match) -> bool:
    return match.house.if_in_view and _CHOSEN not in match.state.prepared


def _note(match: Match, finding: str) -> None:
    match.ledger.commit(moves.Prepare(finding), by_itself=True)


def _with_no_set_up(referee: Referee, problem: Problem | None) -> Dialogue[Table | None]:
    match, fresh = referee.match, not referee.match.state.begun
    if fresh and (yield from sees_printed_box(match.stage, _LOOKING_SECONDS)):
        return (yield from _found_printed(referee))
    if fresh and not Calibration.path(match.stage.home.path).exists():
        yield match.lines.line("camera.not_in_view" if _may_be_virtual(match) else "camera.unknown_box")
        if not _may_be_virtual(match):
            _note(match, UNKNOWN_BOX)
        return None
    yield Say(match.words.explain(problem) if problem else "")
    yield match.lines.line("camera.virtual" if _may_be_virtual(match) else "camera.lost")
    return None if _may_be_virtual(match) else ToldTable(referee)


def _found_printed(referee: Referee) -> Dialogue[Table]:
    _note(referee.match, PRINTED_BOX)
    yield Say(referee.match.words("ghost_kit.found"))
    return (yield from _printed_table(referee))


def _printed_table(referee: Referee) -> Dialogue[Table]:
    match, stage = referee.match, referee.match.stage
    if stage.has_camera and not match.state.begun and not Calibration.of_printed(stage.home.path).holes:
        yield from learn_balls(stage)
    table = CameraTable(referee, Observer(match, Calibration.of_printed(stage.home.path)))
    if stage.has_camera:
        yield table.observer.look()
    yield referee.show()
    yield from table.observer.check_view()
    return table
