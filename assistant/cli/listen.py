"""tableghost listen"""

import itertools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from assistant.audio import wav
from assistant.dialogue import Ask, Attention, BreathOver, Heard
from assistant.dialogue.meanings import Meant, Partial
from assistant.flags import json_option, lang_option, words_for
from assistant.games import all_games
from assistant.hearing.engines.base import Engine
from assistant.hearing.engines.choice import load_engine
from assistant.hearing.listener import Listener
from assistant.stage.questions import yes_no
from assistant.stage.standing import vocabulary_for
from assistant.words.catalogue import Words
from assistant.words.vocabulary import Vocabulary

_GAMES = {expect: game for game in all_games().values() for expect in game.listens_for}


class TimedCommand(NamedTuple):
    text: str
    at: float
    confirm: bool


def sample_ask(words: Words, expect: str) -> Ask[object]:
    return _GAMES[expect].sample_question(words, expect) if expect in _GAMES else yes_no(words, "")


def commands_in(blocks: Iterable[wav.Samples], engine: Engine, vocabulary: Vocabulary) -> Iterator[TimedCommand]:
    """Those that a game would in the end carry out or ask about."""
    listener = Listener(vocabulary.lang, engine)
    listener.expect(vocabulary, Attention())
    held: list[TimedCommand] = []
    for block in itertools.chain(blocks, [None]):
        for result in listener.finish() if block is None else listener.feed(block):
            if isinstance(result, Heard):
                decided = {command.text: command.at for command in held}
                held = [
                    TimedCommand(text, decided.get(text, round(listener.now, 2)), result.doubtful and text != "stop")
                    for text in _meant(vocabulary, result.text)
                ]
            if not (isinstance(result, Heard) and result.may_go_on):
                yield from [] if result == BreathOver(withdrawn=True) else held
                held = []


def _meant(vocabulary: Vocabulary, text: str) -> Iterator[str]:
    """What a game would act on: each command of one breath, or the only move that a beginning fits."""
    match vocabulary.understand(text):
        case Meant(choice, rest):
            yield choice.command
            yield from _meant(vocabulary, rest)
        case Partial((only,)):
            yield only.command


@click.command("listen")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--expect", required=True, type=click.Choice([*_GAMES, "yes-no"]), help="The answer to wait for.")
@lang_option
@click.option("--engine", "engine_name", metavar="NAME", help="vosk or pocketsphinx.")
@json_option
def command(files: tuple[Path, ...], expect: str, lang: str | None, engine_name: str | None, as_json: bool) -> None:
    """Hear sound files as a live game would."""
    words = words_for(lang)
    vocabulary = vocabulary_for(words.lang, sample_ask(words, expect))
    engine, caveat = load_engine(engine_name, words.lang)
    if caveat:
        click.echo(words.explain(caveat), err=True)
    try:
        for file in files:
            commands = list(commands_in(wav.read_blocks(file), engine, vocabulary))
            if as_json:
                click.echo(json.dumps({"commands": [found._asdict() for found in commands]}))
                continue
            for found in commands:
                key = "hearing.listen.question" if found.confirm else "hearing.listen.command"
                click.echo(words(key, file=file, text=found.text, seconds=found.at))
            if not commands:
                click.echo(words("hearing.listen.nothing", file=file))
    finally:
        engine.close()
