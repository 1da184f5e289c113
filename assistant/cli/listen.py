"""tableghost listen"""

import itertools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from assistant.audio import wav
from assistant.cli.teach import fail
from assistant.dialogue import Ask, Attention, Heard
from assistant.dialogue.meanings import Likely, Meant, Partial, Understanding
from assistant.flags import json_option, lang_option, words_for
from assistant.games import all_games
from assistant.hearing.engines.choice import load_engine
from assistant.hearing.listener import Listener
from assistant.hearing.taught.store import TaughtSounds
from assistant.stage.questions import yes_no
from assistant.stage.standing import vocabulary_for
from assistant.store import paths
from assistant.words.catalogue import Words
from assistant.words.vocabulary import Vocabulary

_GAMES = {expect: game for game in all_games().values() for expect in game.listens_for}


class TimedCommand(NamedTuple):
    text: str
    at: float
    confirm: bool


def sample_ask(words: Words, expect: str) -> Ask[object]:
    return _GAMES[expect].sample_question(words, expect) if expect in _GAMES else yes_no(words, "")


def commands_in(blocks: Iterable[wav.Samples], listener: Listener, vocabulary: Vocabulary) -> Iterator[TimedCommand]:
    """Those that a game would in the end carry out or ask about."""
    acknowledged: dict[str, float] = {}
    for block in itertools.chain(blocks, [None]):
        for heard in listener.finish() if block is None else listener.feed(block):
            if not isinstance(heard, Heard):
                acknowledged = {}
                continue
            now = round(listener.now, 2)
            acknowledged = {text: acknowledged.get(text, now) for text in _meant(vocabulary, heard.meaning)}
            if not heard.may_go_on:
                doubtful = heard.doubtful or isinstance(heard.meaning, Likely)
                for text in _meant(vocabulary, heard.meaning):
                    yield TimedCommand(text, acknowledged[text], doubtful and text != "stop")
                acknowledged = {}


def _meant(vocabulary: Vocabulary, meaning: Understanding) -> Iterator[str]:
    """What a game would act on: each command of one breath, or the only move that a beginning fits."""
    match meaning:
        case Meant(choice, rest) | Likely(choice, rest):
            yield choice.command
            yield from _meant(vocabulary, vocabulary.understand(rest) if rest else None)
        case Partial((only,)):
            yield only.command


@click.command("listen")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--expect", required=True, type=click.Choice([*_GAMES, "yes-no"]), help="The answer to wait for.")
@lang_option
@click.option("--engine", "engine_name", metavar="NAME", help="vosk, pocketsphinx, or none for taught words alone.")
@click.option("--player", metavar="NAME", help="Listen as in this player's turn, with their taught words.")
@json_option
def command(
    files: tuple[Path, ...], expect: str, lang: str | None, engine_name: str | None, player: str | None, as_json: bool
) -> None:
    """Hear sound files as a live game would."""
    words = words_for(lang)
    vocabulary = vocabulary_for(words.lang, sample_ask(words, expect))
    taught = TaughtSounds(paths.home(), fail) if player else None
    engine, caveat = load_engine(engine_name, words.lang)
    if caveat:
        click.echo(words.explain(caveat), err=True)
    try:
        for file in files:
            listener = Listener(words.lang, engine, taught)
            listener.expect(vocabulary, Attention(player=player))
            commands = list(commands_in(wav.read_blocks(file), listener, vocabulary))
            if as_json:
                click.echo(json.dumps({"commands": [found._asdict() for found in commands]}))
                continue
            for found in commands:
                key = "hearing.listen.question" if found.confirm else "hearing.listen.command"
                click.echo(words(key, file=file, text=found.text, seconds=found.at))
            if not commands:
                click.echo(words("hearing.listen.nothing", file=file))
    finally:
        if engine:
            engine.close()
