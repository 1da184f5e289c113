"""The commands that work everywhere."""

import dataclasses
import functools
from enum import Enum

from assistant.dialogue import Ask, Choice
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary


class Command(Enum):
    REPEAT = "repeat"
    STATUS = "status"
    HELP = "help"
    UNDO = "undo"
    PAUSE = "pause"
    STOP = "stop"
    MENU = "menu"
    QUIT = "quit"
    CHOICES = "choices"
    STOP_LISTENING = "stop listening"
    START_LISTENING = "start listening"
    STOP_RECORDING = "stop recording"
    INVITE_PHONE = "join with a phone"
    REMOVE_PHONE = "remove a phone"


class Adjustment(Enum):
    FASTER = "faster"
    SLOWER = "slower"
    LOUDER = "louder"
    QUIETER = "quieter"
    SOUNDS_LOUDER = "sounds louder"
    SOUNDS_QUIETER = "sounds quieter"
    BRIEF = "brief"
    NORMAL = "normal"
    DETAILED = "detailed"
    MORE_TIME = "more time"
    LESS_TIME = "less time"


ON_A_PHONE = (Command.REPEAT, Command.STATUS, Command.HELP, Command.UNDO, Command.STOP, Command.CHOICES)
_WEIGHTY = (Command.UNDO, Command.MENU, Command.QUIT, Command.INVITE_PHONE)


def standing_choice(words: Words, command: Command | Adjustment) -> Choice[Command | Adjustment]:
    plain = choice(words, command.value, f"host.standing.{command.name.lower()}").gives(command)
    heading = words("host.control" if isinstance(command, Command) else "host.voice")
    return dataclasses.replace(plain, group=(heading,), final=command in _WEIGHTY)


@functools.cache
def standing_choices(lang: str, recording: bool) -> tuple[Choice[Command | Adjustment], ...]:
    """Each further one makes every move a little harder to hear."""
    idle = (Command.START_LISTENING, *([] if recording else [Command.STOP_RECORDING]))
    commands: list[Command | Adjustment] = [*Command, *Adjustment]
    return tuple(standing_choice(Words(lang), one) for one in commands if one not in idle)


def offered_standing(stage: Stage) -> tuple[Choice[Command | Adjustment], ...]:
    """For buttons and scans."""
    useful = {Command.STOP_LISTENING: stage.has_microphone, Command.REMOVE_PHONE: stage.phones.anyone}
    pointless = [command for command, is_useful in useful.items() if not is_useful]
    everything = standing_choices(stage.words.lang, stage.recording)
    return tuple(
        one for one in everything if (one.value in ON_A_PHONE if stage.on_phone else one.value not in pointless)
    )


def vocabulary_for(lang: str, question: Ask[object] | None, recording: bool = False) -> Vocabulary:
    return Vocabulary(lang, question, standing_choices(lang, recording))


@functools.cache
def calling_back(lang: str) -> Vocabulary:
    """All that is heard after "stop listening"."""
    return Vocabulary(lang, None, (standing_choice(Words(lang), Command.START_LISTENING),))
