"""Lets anyone name the picture that has just been shown, in the middle of a game."""

from functools import partial

from assistant.dialogue import Ask, Chosen, Dialogue, Recorded, Restart, Wait, wait
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.talk import questions


def in_view(referee: Referee) -> int | None:
    """The picture that was announced last."""
    state = referee.match.state
    latest = state.target if referee.aimed else state.shown[-1][1] if state.shown else None
    return latest if isinstance(latest, int) else None


def name_picture(referee: Referee) -> Dialogue[None]:
    from assistant.games.ghost.naming.answers import noun_choices, recording, typed_name
    from assistant.games.ghost.naming.names import MotifNames

    match, stage = referee.match, referee.match.stage
    if (motif := in_view(referee)) is None:
        return
    names = MotifNames(stage.home.path)
    prompt = match.lines.text("naming.say_or_type" if stage.has_microphone else "naming.type", motif)
    choices = (questions.named(match.words, "cancel"), *noun_choices(match.words.lang))
    reads, recordings = partial(typed_name, match.words), match.motifs.recordings(prompt)
    question = Ask[str | None]("motif", prompt, choices, reads=reads, free_text=True, recordings=recordings)
    kept: bool | None = False
    with recording(match.words, names) as recorder:
        while kept is False:
            answer = yield from wait(question, record=stage.has_microphone)
            if isinstance(answer, Recorded):  # it may be table talk, so it is played back first
                kept = yield from recorder.take(motif, answer)
                yield Wait(quiet=0)
            elif isinstance(answer, Chosen) and answer.value:
                names.give(motif, answer.value)
                kept = True
            else:
                kept = None
    if kept:
        match.motifs.refresh()
        yield match.lines.line("naming.done", motif)
        yield referee.show()
        raise Restart
