"""Writes the printed box, and reads its instructions to whoever has their hands full."""

from dataclasses import replace
from pathlib import Path

from assistant.dialogue import Ask, Dialogue, Problem, Say, ask
from assistant.games.ghost.kit.pages import render
from assistant.games.ghost.kit.steps import PICTURES
from assistant.games.ghost.vision.calibration import Calibration
from assistant.stage import Stage
from assistant.stage.questions import choices_for, confirm
from assistant.stage.standing import Command, standing_choice
from assistant.store.files import write_atomically
from assistant.words import Words
from assistant.words.phrase_index import ways

_STEPS = ("instructions.note", *(f"step.{step}" for step in PICTURES), "camera.note")


def write_box(words: Words, home: Path, target: Path, paper: str) -> str:
    """Gives the sentence that tells where it is."""
    if target.suffix.lower() != ".pdf":
        raise Problem("ghost_kit.not_pdf")
    try:
        write_atomically(target, render(words, paper))
    except OSError:
        raise Problem("vision.file.unwritable", file=target) from None
    Calibration.expect_printed(home)
    return words("ghost_kit.written", file=target)


def print_and_explain(stage: Stage) -> Dialogue[None]:
    """What is printed fits Letter too."""
    words, home = stage.words, stage.home.path
    yield Say(write_box(words, home, home / words("ghost_kit.file"), "a4"))
    if not (yield from confirm(words, words("ghost_kit.read"))):
        return
    forwards, back, enough = choices_for(words, "ghost_kit", {"next": 1, "previous": -1, "enough": 0})
    undo = standing_choice(words, Command.UNDO)  # which here can only mean the step before
    back = replace(back, phrases=(*back.phrases, *ways(undo)))
    at = 0
    while at < len(_STEPS):
        number = words("ghost_kit.number", n=at) if at else ""
        prompt = f"{number} {words(f'ghost_kit.{_STEPS[at]}')} {'' if at else words('ghost_kit.go_on')}".strip()
        if not (steps := (yield from ask(Ask("step", prompt, (forwards, replace(back, said_only=not at), enough))))):
            break
        at = max(at + steps, 0)
    yield Say(words("ghost_kit.stopped" if at < len(_STEPS) - 1 else "ghost_kit.done"))
