"""Asks for the language. Each is offered under its own name, so that those who speak it can find it."""

from assistant.dialogue import Choice, Dialogue
from assistant.games.base import Topic
from assistant.menu.forms import spoken_list
from assistant.stage.questions import choose
from assistant.words import LANGUAGES, Words, language_named

TOPIC = Topic("menu.settings.language", {lang: {"lang": lang} for lang in LANGUAGES})


def called(lang: str | None, words: Words) -> str:
    """With none stored, the one in use."""
    return str(Words(language_named(lang or "") or words.lang).data("language.names")[0])


def ask_language(words: Words) -> Dialogue[str]:
    names = {lang: tuple(Words(lang).data("language.names")) for lang in LANGUAGES}
    choices = [Choice(lang, lang, ways[0], ways) for lang, ways in names.items()]
    return choose(TOPIC.name, f"{words(f'{TOPIC.key}.prompt')} {spoken_list(words, choices)}", choices)
