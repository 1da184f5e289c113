"""Lets anyone name the motifs: by a guess that they accept, by a word, or by a recording that is played as spoken."""

import base64
import math
from enum import Enum
from functools import partial
from pathlib import Path

from assistant.dialogue import (
    Answer,
    Ask,
    Choice,
    Chosen,
    Dialogue,
    Look,
    Offer,
    Problem,
    Recorded,
    Restart,
    Say,
    Seen,
    Show,
    Sound,
    Wait,
    wait,
)
from assistant.games.ghost.naming.answers import NameTaker, noun_choices, recording, typed_name
from assistant.games.ghost.naming.names import MotifNames
from assistant.games.ghost.naming.offer import explain_stand_ins, offer_guesses
from assistant.games.ghost.rules.box import CHEST, DOORS
from assistant.games.ghost.vision.sighting import Sighting
from assistant.games.ghost.vision.track.tracker import Tracker
from assistant.stage import Stage
from assistant.stage.questions import choices_for

_ONE_GESTURE = 0.5  # seconds; the page sends a name that was still in its field, and then the button that was pressed


class Act(Enum):
    NEXT = "next"
    BACK = "back"
    FORGET = "forget"
    GUESS = "guess"
    DONE = "done"


Reply = Act | str | bool  # or a name, or whether a guess is right
Question = Ask[Reply]


def name_motifs(stage: Stage) -> Dialogue[None]:
    yield from _go_through(stage, MotifNames(stage.home.path), {})


def offer_names(stage: Stage) -> Dialogue[None]:
    """The end of the spoken set-up. Whatever fails here, the box stays ready to play."""
    names = MotifNames(stage.home.path)
    if not set(names.missing) - {CHEST}:
        return
    try:
        if guesses := (yield from offer_guesses(stage, names)):
            yield from _go_through(stage, names, guesses)
    except Problem as problem:
        yield Say(stage.words.explain(problem))
    yield from explain_stand_ins(stage, names)


def _go_through(stage: Stage, names: MotifNames, guesses: dict[int, str]) -> Dialogue[None]:
    with stage.camera.switched_on(), recording(stage.words, names) as recorder:
        yield from _Naming(stage, names, recorder, guesses).run()
        yield Wait(quiet=0)


class _Naming:
    def __init__(self, stage: Stage, names: MotifNames, recorder: NameTaker, guesses: dict[int, str]) -> None:
        self._stage, self._words = stage, stage.words
        self._names, self._recorder, self._guesses = names, recorder, guesses
        self._motif = next(iter(guesses or names.missing), 0)
        self._place = ""  # where the camera saw that motif, if it did
        self._in_view: dict[int, int] = {}  # the motif last seen behind each open door, and at 0 on the clock
        self._last_named = (0, -math.inf)  # which motif, and when

    def run(self) -> Dialogue[None]:
        stage = self._stage
        if not self._guesses:
            yield Say(self._line("by_voice" if stage.has_microphone else "by_keys"))
            if self._names.missing:
                yield Say(self._line("or_guess"))
            yield Say(self._line("with_camera" if stage.has_camera else "without_camera"))
        if stage.has_camera:
            yield Look(Tracker(self._names.calibration))
        yield Offer(undo=self._undo)
        question: Question | None = yield from self._present()
        while question:
            # An unclear "yes" to a guess must not be recorded as the name.
            record = stage.has_microphone and self._motif not in self._guesses
            try:
                answer = yield from wait(question, watch=stage.has_camera, record=record)
                question = yield from self._take(answer, question)
            except Restart:
                question = yield from self._present()
            except Problem as problem:
                yield Say(self._words.explain(problem))
                question = yield from self._present()
        yield Offer()
        yield Look(None)
        yield Say(self._line("finished", n=len(self._names.missing)))

    def _undo(self) -> Dialogue[None]:
        if (motif := self._names.take_back()) is None:
            yield Say(self._words("host.nothing_to_undo"))
            return
        self._motif, self._place, self._last_named = motif, "", (0, -math.inf)
        yield Say(self._words("host.undone"))
        raise Restart

    def _take(self, answer: Answer[Reply], question: Question) -> Dialogue[Question | None]:
        """Acts on an answer, and gives the next question."""
        was_missing = self._motif in self._names.missing
        match answer:
            case Chosen(Act.DONE):
                return None
            case Chosen(Act.FORGET):
                self._names.give(self._motif, "")
            case Chosen(Act.NEXT | Act.BACK as act):
                self._step(1 if act is Act.NEXT else -1)
            case Chosen(Act.GUESS):
                self._guesses = yield from offer_guesses(self._stage, self._names, wanted=True)
                self._motif, self._place = next(iter(self._guesses or self._names.missing), 0), ""
            case Chosen(False):
                del self._guesses[self._motif]
            case Chosen(True | str() as name):
                self._names.give(self._motif, name if isinstance(name, str) else self._guesses[self._motif])
                self._last_named = (self._motif, self._stage.now())
                return (yield from self._move_on(was_missing))
            case Recorded():
                if (kept := (yield from self._recorder.take(self._motif, answer))) is not False:
                    return (yield from self._move_on(was_missing)) if kept else None
            case Seen(sight=Sighting() as sighting):
                if not self._follow(sighting):
                    return question
            case _:
                return question
        return (yield from self._present())

    def _line(self, key: str, **values: object) -> str:
        return self._words(f"ghost_naming.naming.{key}", **values)

    def _step(self, by: int) -> None:
        named, when = self._last_named
        start = named if self._stage.live and self._stage.now() - when < _ONE_GESTURE else self._motif
        self._motif, self._place = (start + by) % DOORS, ""

    def _follow(self, sighting: Sighting) -> bool:
        """Turns to a card that has just come into view."""
        before = dict(self._in_view)
        for door in sighting.doors:
            if door.state == "closed":
                self._in_view.pop(door.number, None)
            elif door.motif is not None:
                self._in_view[door.number] = door.motif
        if sighting.clock is not None:
            self._in_view[0] = sighting.clock
        new = [place for place, motif in self._in_view.items() if before.get(place) != motif]
        if new:
            self._motif, self._place = self._in_view[new[0]], self._where(new[0])
        return bool(new)

    def _where(self, place: int) -> str:
        return self._line("behind_door", door=place) if place else self._line("on_clock")

    def _spoken(self) -> tuple[str, dict[str, Path]]:
        """The motif's name, and the recording that stands in for it."""
        name = self._names.calibration.motif_name(self._words, self._motif)
        return name, self._recorder.playable(name, self._names.calibration.clips.get(self._motif))

    def _present(self) -> Dialogue[Question]:
        motif, (name, recordings) = self._motif, self._spoken()
        named = motif not in self._names.missing
        picture = "data:image/png;base64," + base64.b64encode(self._names.calibration.card(motif)).decode()
        yield Show(
            {"kind": "naming", "picture": picture, "name": name, "named": named, "number": motif + 1, "of": DOORS}
        )
        place = self._place or self._line("on_page", number=motif + 1, of=DOORS)
        if motif in self._guesses:
            verdicts = choices_for(self._words, "host", {"yes": True, "no": False})
            return self._ask(self._line("guessed", place=place, name=self._guesses[motif]), {}, verdicts)
        if not named:
            yield Sound(f"tune-{motif}")
        return self._ask(self._line("named" if named else "unnamed", place=place, name=name), recordings)

    def _ask(self, prompt: str, recordings: dict[str, Path], verdicts: tuple[Choice[bool], ...] = ()) -> Question:
        missing = self._names.missing
        idle = {Act.FORGET: self._motif in missing, Act.GUESS: bool(self._guesses) or not missing}
        acts = choices_for(self._words, "ghost_naming.choice", {act.value: act for act in Act if not idle.get(act)})
        choices: tuple[Choice[Reply], ...] = (*verdicts, *acts, *(() if verdicts else noun_choices(self._words.lang)))
        return Ask(
            "motif",
            prompt,
            choices,
            reads=partial(typed_name, self._words),
            free_text=True,
            help=self._line("help"),
            recordings=recordings,
        )

    def _move_on(self, was_missing: bool) -> Dialogue[Question | None]:
        """Confirms a name. The next card is one that can be seen: on the table if the last was, else on the page."""
        name, recordings = self._spoken()
        yield Say(self._line("saved", name=name), recordings=recordings)
        self._guesses.pop(self._motif, None)
        missing = self._names.missing
        if not missing:
            # Someone who is here in person may want to change more, and must find the page still there.
            return None if was_missing and not self._stage.live else self._ask(self._line("all_named"), {})
        in_view = [(place, motif) for place, motif in self._in_view.items() if motif in missing]
        if in_view:
            self._place, self._motif = self._where(in_view[0][0]), in_view[0][1]
        elif self._place and not self._guesses:
            return self._ask(self._line("show_another"), {})
        else:
            self._motif, self._place = next((motif for motif in missing if motif > self._motif), missing[0]), ""
        return (yield from self._present())
