"""Lets anyone name the picture that has just been shown, in the middle of a game."""

from assistant.dialogue import Ask, Dialogue, Recorded, Restart, Typed, Wait
from assistant.games.ghost import asks
from assistant.games.ghost.match import Match
from assistant.vision.calibration import Calibration


def in_view(match: Match) -> int | None:
    """The picture that was announced last."""
    state = match.state
    latest = state.target if match.aimed else state.shown[-1][1] if state.shown else None
    return latest if isinstance(latest, int) else None


def name_picture(match: Match) -> Dialogue[None]:
    if (motif := in_view(match)) is None:
        return
    prompt = match.text("naming.say_or_type" if match.stage.has_microphone else "naming.type", motif)
    ask = Ask("motif", prompt, (asks.named(match.words, "cancel"),), free_text=True)
    answer = yield Wait(ask, record=match.stage.has_microphone)
    if isinstance(answer, Typed):
        Calibration.load().named(motif, answer.text).save()
    elif isinstance(answer, Recorded):
        from assistant.audio import wav

        Calibration.load().recorded(motif, wav.encode(answer.samples, wav.RATE)).save()
    else:
        return
    match.motifs.refresh()
    yield match.line("naming.done", motif)
    yield match.show()
    raise Restart
