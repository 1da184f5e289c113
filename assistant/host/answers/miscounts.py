"""Notices when a breath was taken for more commands than it holds, or for fewer."""

from collections.abc import Iterable

from assistant.dialogue.meanings import Illegal, Likely, Partial, Several, Understanding
from assistant.words.phrase_index import ways
from assistant.words.tokens import BREAK, sentence, tokens
from assistant.words.usage import Usage
from assistant.words.vocabulary import Vocabulary


def is_one_thought(use: Usage, text: str) -> bool:
    """Two words of weight with no break, as in "Olaf is done", even if each is a command."""
    said = sentence(use, text).tokens
    return BREAK not in said and sum(word not in use.small_words for word in said) <= 2


def leaves_out_a_move(vocabulary: Vocabulary, text: str, meaning: Understanding) -> bool:
    """As when "ones on Magnus and the windmill" is taken for the windmill alone."""

    def words_in(texts: Iterable[str]) -> set[str]:
        return {word for one in texts for word in tokens(vocabulary.lang, one)}

    use, said = vocabulary.usage, words_in([text])
    mends_itself = said & (use.corrections | use.cancellations)
    if mends_itself or not isinstance(meaning, Likely | Illegal | Several | Partial):
        return False
    taken = meaning.choices if isinstance(meaning, Several | Partial) else (meaning.choice,)
    spare = said - use.small_words - words_in(way for one in taken for way in (one.command, *ways(one)))
    moves = (one for one in (*vocabulary.choices, *vocabulary.near_misses) if not one.is_aside)
    return bool(spare & words_in(one.label for one in moves))
