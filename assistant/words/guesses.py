"""What words that are no plain command may still mean: an answer with a reason, a protest, a mention or a typo."""

import difflib
from collections.abc import Iterable

from assistant.dialogue import Choice
from assistant.dialogue.meanings import Illegal, Likely, Meant, Several, Understanding, doubted
from assistant.words.matcher import Matcher
from assistant.words.tokens import BREAK, NOT, Sentence, clauses_of, is_number, sentence, spelled, split, unbroken
from assistant.words.usage import Tokens, Usage

_SHORTEST_TYPO, _TYPO_LIKENESS = 4, 0.8


def is_yes_or_no(meaning: Understanding) -> bool:
    return isinstance(meaning, Meant) and meaning.choice.command in ("yes", "no")


def clause_by_clause(match: Matcher, said: Tokens) -> Understanding:
    """Clauses that agree ("two are in, one is out"), or a yes or a no with its reason ("no, I'm forty")."""
    use, clauses = match.usage, split(said, [BREAK])
    while len(clauses) > 1 and use.lead_ins.issuperset(clauses[0]) and not match.is_whole(clauses[0]):
        del clauses[0]
    if clauses and len(first := clauses[0]) > 1 and first[0] in use.answers and first[1] in use.subjects:
        clauses[:1] = [first[:1], first[1:]]  # speech has no commas
    if len(clauses) < 2 or not match.ask or match.ask.dictation:  # its reader takes the facts in a reason too
        return None
    answer, *others = map(match.command, clauses)
    if not isinstance(answer, Meant) or answer.choice.is_aside or answer.choice in match.standing:
        return None
    if all(other == answer for other in others) and not match.chains:
        return answer
    is_answer = not use.answers.isdisjoint(clauses[0])
    if not (is_answer or use.openers.issuperset(clauses[0])):
        return None
    if any(_goes_against(match, answer, one) for one in clauses[1:]):
        return None
    return answer if is_answer and use.reservations.isdisjoint(said) else doubted(answer)


def _goes_against(match: Matcher, answer: Meant, clause: Tokens) -> bool:
    other, use = match.command(clause), match.usage
    if is_yes_or_no(answer):  # "yes, I don't need it" is a reason, and "yes, not now" is none
        is_reason = use.answers.isdisjoint(clause) and not (use.subjects | use.openers).isdisjoint(clause)
        return isinstance(other, Meant | Illegal) and other != answer and not is_reason
    if isinstance(other, Meant | Several | Illegal):
        return other != answer
    weighty = (word for word in use.here(clause) if not is_number(word) and word not in use.padding)
    return any(
        (match.command((plain,)) == answer) == (plain != word)
        for word in weighty
        if (plain := word.removeprefix(NOT)) in match.legal.lone and _is_verdict(match, plain)
    )


def _is_verdict(match: Matcher, word: str) -> bool:
    """Whether it is a whole move like "wrong", and not a thing like "owl"."""
    meaning = match.command((word,))
    return isinstance(meaning, Meant) and not meaning.choice.said_only


def in_a_clause(match: Matcher, text: str) -> Understanding:
    """The one clause that is a command, among others that are talk. Whatever changes the game is asked about."""
    use, parts = match.usage, clauses_of(match.usage, text)
    marks = use.corrections | use.cancellations
    found: dict[str, tuple[int, Choice[object]]] = {}
    for at, part in enumerate(parts if len(parts) > 1 else ()):
        words = unbroken(part.tokens)
        if at < len(parts) - 1 and (use.openers | marks).issuperset(words):  # "okay, ..." and "sorry, ..."
            continue
        meaning = match.command(words, part.mood == "question")
        if isinstance(meaning, Illegal | Several):
            return None
        if isinstance(meaning, Meant):
            found[meaning.choice.command] = at, meaning.choice
    if len(found) != 1:
        return None
    ((at, choice),) = found.values()
    if any(marks.intersection(later.tokens) for later in parts[at + 1 :]):  # it may be taken back
        return None
    if match.only_tells(choice) and not (match.ask and match.ask.dictation):
        return Meant(choice)
    counted = [part for part in parts if any(map(is_number, part.tokens))]
    return None if len(counted) > 1 and parts[at] in counted else Likely(choice)


def one_that_acts(match: Matcher, said: Tokens, meaning: Understanding) -> Likely | None:
    """In "I'll save my jokers, so that's all", the words of a question are only talk."""
    if not (isinstance(meaning, Several) and match.usage.alternatives.isdisjoint(said)):
        return None
    acts = [one for one in meaning.choices if not match.only_tells(one)]
    return Likely(acts[0]) if len(acts) == 1 else None


def plain_no(match: Matcher, said: Tokens, meaning: Understanding) -> Understanding:
    """ "No, hang on" and "no, I didn't mean that" answer a question, and call nothing else off."""
    undoes = isinstance(meaning, Meant) and meaning.choice.command == "undo"
    only_calls_off = len(said) > 1 and match.usage.cancellations.issuperset(unbroken(said))
    words = unbroken(said) if only_calls_off else said[:1] if undoes and said[1:2] == (BREAK,) else ()
    answers = (match.command((word,)) for word in words)
    return next((one for one in answers if isinstance(one, Meant) and one.choice.command == "no"), None)


def protest(match: Matcher, said: Tokens) -> Likely | None:
    """ "I didn't say one" and "you heard me wrong" say nothing of what was meant instead."""
    use, plain = match.usage, {word.removeprefix(NOT) for word in said}
    denies = plain != set(said) or not plain.isdisjoint(use.negations | use.misses)
    return match.offer("undo") if denies and plain & use.reports and plain & use.subjects else None


def _holds(match: Matcher, said: Tokens, ways: Iterable[str]) -> bool:
    runs = (spelled(sentence(match.usage, way).tokens) for way in ways)
    return any(f" {run} " in f" {spelled(said)} " for run in runs)


def farewell(match: Matcher, said: Tokens) -> Likely | None:
    return match.offer("quit") if _holds(match, said, match.usage.farewells) else None


def fresh_start(match: Matcher, said: Tokens) -> Likely | None:
    """The menu's own questions, which take any words from nobody in particular, lead to a new game anyway."""
    in_the_menu = match.ask and match.ask.dictation and not match.ask.player
    return match.offer("menu") if not in_the_menu and _holds(match, said, match.usage.fresh_starts) else None


def mentioned(match: Matcher, text: str, part_of_it: Choice[object] | None = None) -> Likely | Several | None:
    """The move that talk names, as "oh, I just had that, it was behind nine" does."""
    if not (match.ask and match.ask.among_talk):
        return None
    use = match.usage
    named = {word for part in clauses_of(use, text) if _states(use, part) for word in _things(use, part.tokens)}
    fits: dict[frozenset[str], Choice[object]] = {}
    for move in sorted(match.ask.moves, key=lambda move: len(move.label)):
        if (things := _things(use, sentence(use, move.label).tokens)) and things <= named:
            fits.setdefault(things, move)
    fullest = [move for things, move in fits.items() if not any(things < others for others in fits)]
    if not set(filter(is_number, named)) <= set().union(*fits):  # it is no legal one
        return None
    if part_of_it and (part_of_it not in fits.values() or len(fullest) > 1):
        return None
    return Likely(fullest[0]) if len(fullest) == 1 else Several(tuple(fullest)) if len(fullest) == 2 else None


def _states(use: Usage, clause: Sentence) -> bool:
    denies = (word.startswith(NOT) or word in use.negations | use.cancellations | use.misses for word in clause.tokens)
    return clause.mood != "question" and not any(denies)


def _things(use: Usage, said: Tokens) -> frozenset[str]:
    """Its words of weight, and its numbers but for those in "five minutes" and "the red one"."""
    return frozenset(
        word.rpartition("#")[2]
        for before, word, after in zip((BREAK, *said), said, (*said[1:], BREAK), strict=False)
        if word != BREAK
        and word not in use.small_words
        and not (word.isdecimal() and after in use.units)
        and not (word == "1" and before != BREAK and before not in use.padding)
    )


def mistyped(match: Matcher, said: Tokens) -> Understanding:
    known = match.words()

    def mended(word: str) -> str:
        if len(word) < _SHORTEST_TYPO or word in known or word in match.usage.small_words:
            return word
        return (difflib.get_close_matches(word, sorted(known), 1, _TYPO_LIKENESS) or [word])[0]

    meaning = match.command(unbroken(map(mended, said)))
    return doubted(meaning) if isinstance(meaning, Meant) else None
