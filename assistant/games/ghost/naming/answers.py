"""How a name comes in: typed, said as a noun from the list, or recorded."""

import contextlib
import functools
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from assistant.audio import wav
from assistant.dialogue import Ask, Choice, Dialogue, Problem, Recorded, Say, ask
from assistant.dialogue.meanings import Meant, Several
from assistant.games.ghost.naming.names import MotifNames
from assistant.games.ghost.stand_ins import bare
from assistant.stage.questions import choice, choices_for, yes_no
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary

MOST_SECONDS = 4  # of a recorded name, which is heard at every door


@functools.cache
def noun_choices(lang: str) -> tuple[Choice[str], ...]:
    """Such as "it is the owl". A bare word is left to be recorded, since it may be any word at all."""
    words = Words(lang)
    choices = (
        choice(words, f"name {key}", "ghost_naming.own_name", name=name, noun=bare(name)).gives(name)
        for key, name in words.data("ghost_nouns").items()
    )
    return tuple(replace(each, listed=False, said_only=True) for each in choices)


def typed_name(words: Words, text: str) -> str:
    """An answer to some other question must not become a name."""
    acts = choices_for(words, "ghost_naming.choice", dict.fromkeys(("forget", "guess", "done", "next")))
    answers = Ask[object]("", "", (*yes_no(words, "").moves, *acts))
    if isinstance(Vocabulary(words.lang, answers, ()).understand(text), Meant | Several):
        raise Problem("ghost_naming.no_name")
    return text


class NameTaker:
    def __init__(self, words: Words, names: MotifNames, scratch: Path) -> None:
        self._words, self._names, self._scratch = words, names, scratch

    def playable(self, name: str, clip: bytes | None) -> dict[str, Path]:
        """What `Say` needs to play the clip in place of the name."""
        if clip is None:
            return {}
        try:
            with tempfile.NamedTemporaryFile(dir=self._scratch, suffix=".wav", delete=False) as file:
                file.write(clip)
        except OSError:
            raise Problem("vision.file.unwritable", file=str(self._scratch)) from None
        return {name: Path(file.name)}

    def take(self, motif: int, recorded: Recorded) -> Dialogue[bool | None]:
        """Whether it was kept. A mumbled "done" is taken for a name, so it is offered here too, and gives None."""
        if len(recorded.samples) > MOST_SECONDS * wav.RATE:
            raise Problem("ghost_vision.name.clip_too_long")
        words, clip = self._words, wav.encode(recorded.samples, wav.RATE)
        name = words("ghost_naming.naming.recording")
        yield Say(words("ghost_naming.naming.heard", name=name), recordings=self.playable(name, clip))
        keep = yes_no(words, words("ghost_naming.naming.keep"))
        done = replace(choice(words, "done", "ghost_naming.choice.done"), listed=False)
        verdict = yield from ask(Ask[bool | None](keep.expect, keep.prompt, (*keep.moves, done)))
        if verdict:
            self._names.record(motif, clip)
        return verdict


@contextlib.contextmanager
def recording(words: Words, names: MotifNames) -> Iterator[NameTaker]:
    """What was heard and not kept is gone afterwards, so let the narrator finish inside."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        yield NameTaker(words, names, Path(scratch))
