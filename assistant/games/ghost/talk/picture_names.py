"""Lets anyone name the picture that has just been shown, in the middle of a game."""

from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Problem, Recorded, Restart, Say, Wait, wait
from assistant.games.ghost.motifs import BoxMotifs
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.talk import questions
from assistant.words.names import noun_among
from assistant.words.usage import usage


def in_view(referee: Referee) -> int | None:
    """The picture that was announced last."""
    state = referee.match.state
    latest = state.target if referee.aimed else state.shown[-1][1] if state.shown else None
    return latest if isinstance(latest, int) else None


def asking_a_child(referee: Referee, question: Ask[int]) -> Ask[int | str]:
    """A stand-in means nothing to a child who sees an owl. Whoever opens a door instead is not held up."""
    match, motif = referee.match, in_view(referee)
    seeing = [name for name in match.company.children if not match.company.needs(name).blind]
    unnamed = isinstance(match.motifs, BoxMotifs) and not match.motifs.is_named(motif)
    if not (seeing and unnamed and match.stage.live):
        return question
    from assistant.games.ghost.naming.answers import noun_choices

    prompt = match.lines.text("naming.by_child", player=match.player if match.player in seeing else seeing[0])
    moves: tuple[Choice[int | str], ...] = (*question.moves, *noun_choices(match.words.lang))
    reads = partial(noun_among, usage(match.words.lang, "picture"), people=match.company.people)
    asked: Ask[int | str] = question
    return replace(asked, prompt=prompt, moves=moves, reads=reads)


def take_name(referee: Referee, name: str) -> Dialogue[None]:
    from assistant.games.ghost.naming.names import MotifNames

    match, motif = referee.match, in_view(referee)
    if motif is None:
        return
    try:
        MotifNames(match.stage.home.path).give(motif, name)
    except Problem as problem:
        yield Say(match.words.explain(problem))
    else:
        yield from _tell_name(referee, motif)


def _tell_name(referee: Referee, motif: int) -> Dialogue[None]:
    referee.match.motifs.refresh()
    yield referee.match.lines.line("naming.done", motif)
    yield referee.show()
    raise Restart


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
        yield from _tell_name(referee, motif)
