"""How players tell a try: a verdict, a door and a picture, alone or together."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Mapping, Sequence
from typing import cast

from assistant.dialogue import Ask, Choice, Problem
from assistant.dialogue.meanings import Meant
from assistant.games.ghost.rules.box import ALL_DOORS, DOORS, VIRTUAL
from assistant.games.ghost.rules.moves import Motif, Note
from assistant.games.ghost.talk import questions
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from assistant.words.names import bare, introduced, noun_among, noun_in
from assistant.words.tokens import is_number, sentence, tokens
from assistant.words.usage import Usage, usage
from assistant.words.vocabulary import Vocabulary

MAX_PICTURE = 40
_MOST_WORDS = 14
_VERDICTS = {"right": True, "wrong": False}
Pictures = Mapping[str, Motif]  # by the name that players say


def merged(so_far: Note, told: Note | int) -> Note:
    """A bare number is a door."""
    news = vars(Note(told) if isinstance(told, int) else told)
    return dataclasses.replace(so_far, **{name: value for name, value in news.items() if value is not None})


def picture_name(words: Words, text: str) -> str | None:
    """A new name for a picture, if the words can be one."""
    use = usage(words.lang)
    name = noun_in(use, introduced(use, text))
    return name if name and len(name) <= MAX_PICTURE else None


def _known_as(words: Words, name: str, pictures: Pictures) -> str:
    """The name that this picture has had so far, whatever its article."""
    use = usage(words.lang)
    return next((known for known in pictures if bare(use, known).lower() == bare(use, name).lower()), name)


def _card(words: Words, name: str, pictures: Pictures) -> Motif:
    return pictures.get(_known_as(words, name, pictures), name)


def _ways_to_name(lang: str, name: str) -> tuple[str, ...]:
    """ "Eine Truhe" is "die Truhe" the next time."""
    noun = bare(usage(lang), name)
    return (name,) if tokens(lang, noun) == tokens(lang, name) else (name, noun)


def _holds_a_known_one(words: Words, text: str, pictures: Pictures) -> bool:
    """Among other words, which then name no new one. A name on its own may be new: "a rocking horse"."""
    use = usage(words.lang, "picture")
    said, names = set(tokens(words.lang, text)), (set(tokens(words.lang, name)) - use.small_words for name in pictures)
    is_a_name = bare(use, text) != text and "," not in text and picture_name(words, text)
    return not is_a_name and any(name and name <= said for name in names)


@functools.lru_cache(maxsize=4096)
def _together(
    lang: str, verdict: str | None, door: int | None, picture: str | None, motif: Motif | None
) -> Choice[Note]:
    words = Words(lang)
    said = verdict and words(f"ghost_phrases.{verdict}.label")
    parts = {"verdict": said, "door": door, "picture": picture}
    given = {name: value for name, value in parts.items() if value}
    slots = given | ({"picture": _ways_to_name(lang, picture)} if picture else {})
    phrases = words.phrases(f"ghost_phrases.told.{'_'.join(given)}", **slots)
    command = " ".join(
        str(part) for part in (verdict, door and f"door {door}", picture and f"picture {picture}") if part
    )
    note = Note(door, motif, _VERDICTS[verdict] if verdict else None)
    label = ", ".join(filter(None, (said, questions.door_choice(lang, door).label if door else None, picture)))
    return Choice(note, command, label, phrases, listed=False, said_only=True)


def _sought(words: Words, picture: str) -> Choice[Note]:
    phrases = words.phrases("ghost_phrases.told.sought", picture=_ways_to_name(words.lang, picture))
    return Choice(Note(sought=picture), f"sought {picture}", phrases[0], phrases, listed=False, said_only=True)


def _only_a_picture(words: Words, text: str, people: Sequence[str]) -> str | None:
    """Where no picture is asked for, a new one needs its article, and nothing of weight beside it."""
    use = usage(words.lang, "picture")
    name = noun_among(use, text, people)
    if not name or bare(use, name) == name or _is_about_something_else(use, text, name):
        return None
    return name if set(tokens(words.lang, text)) <= {*tokens(words.lang, name), *use.padding, *use.openers} else None


def _read(words: Words, known: Vocabulary, pictures: Pictures, people: Sequence[str], text: str) -> Note | None:
    """A line such as "wrong, door 7, the lighthouse": what is known, and a picture that is on no list."""
    questions.refuse_other_doors(words, DOORS, text)
    if _holds_a_known_one(words, text, pictures):
        return None
    for opening in words.phrases("ghost_phrases.told.sought", picture=""):
        if text.strip().lower().startswith(opening) and (name := picture_name(words, text.strip()[len(opening) :])):
            return Note(sought=_known_as(words, name, pictures))
    if (name := _only_a_picture(words, text, people)) and not known.understand(text):
        return Note(motif=_card(words, name, pictures))
    said = text.split()
    for first, last in itertools.combinations(range(min(len(said), _MOST_WORDS) + 1), 2):
        name = picture_name(words, " ".join(said[first:last]))
        others = known.understand(" ".join((*said[:first], ",", *said[last:]))) if name else None
        told = others.choice.value if isinstance(others, Meant) else None
        if name and isinstance(told, Note) and told.door and told.motif is None and not known.understand(name):
            return dataclasses.replace(told, motif=_card(words, name, pictures))
    return None


def verdict_ask(
    words: Words,
    player: str,
    prompt: str,
    closed: Sequence[int],
    pictures: Pictures,
    asides: questions.Asides,
    people: Sequence[str] = (),
) -> Ask[Note]:
    lang, cards = words.lang, [(None, None), *pictures.items()]
    verdicts = (
        questions.named(words, verdict, "tick" if right else "cross").gives(Note(right=right))
        for verdict, right in _VERDICTS.items()
    )
    doors = (
        dataclasses.replace(questions.door_choice(lang, door).gives(Note(door)), listed=False, said_only=True)
        for door in closed
    )
    combined = (
        _together(lang, verdict, door, name, motif)
        for verdict in (None, *_VERDICTS)
        for door in (None, *closed)
        for name, motif in cards
        if name or (verdict and door)
    )
    on_open_doors = (
        _together(lang, verdict, door, name, motif).gives(door)
        for verdict in _VERDICTS
        for door in ALL_DOORS
        if door not in closed
        for name, motif in cards
    )
    question = Ask(
        "verdict",
        prompt,
        (*verdicts, *doors, *combined, *(_sought(words, name) for name in pictures)),
        player,
        tuple(asides),
        near_misses=questions.refused_doors(words, closed, on_open_doors),
        among_talk=True,
        help=words("ghost.help.verdict"),
    )
    return dataclasses.replace(
        question, reads=functools.partial(_read, words, Vocabulary(lang, question, ()), pictures, people)
    )


def _is_about_something_else(use: Usage, text: str, name: str) -> bool:
    """An unknown word with no article is as likely a verb, so it must stand nearly alone."""
    classes = [use.word_classes.get(word) for word in sentence(use, text).tokens]
    crowded = "remark" in classes or "person" in classes or classes.count("padding") > 1
    return "unsettling" in classes or (crowded and bare(use, name) == name)


def picture_ask(
    words: Words,
    player: str | None,
    prompt: str,
    pictures: Pictures,
    asides: questions.Asides,
    people: Sequence[str] = (),
) -> Ask[Note]:
    """Skipping it gives a note with no picture."""

    def typed(text: str) -> Note | None:
        use = usage(words.lang, "picture")
        name = noun_among(use, text, people)
        is_command = name and isinstance(vocabulary_for(words.lang, None).understand(name), Meant)  # "bye, see you"
        said = sentence(use, text)
        if is_command or said.mood == "question" or any(map(is_number, said.tokens)):  # a door's try is asked about
            return None
        name = None if not name or len(name) > MAX_PICTURE or _is_about_something_else(use, text, name) else name
        is_known = name and _known_as(words, name, pictures) in pictures
        if not is_known and _holds_a_known_one(words, text, pictures):  # which is asked about too
            return None
        if not name:
            raise Problem("ghost.refused.no_picture")
        return Note(motif=_card(words, name, pictures))

    icons = {words(f"ghost_box.{key}.name"): key for key in VIRTUAL}
    known = (
        dataclasses.replace(one, listed=True, said_only=False, icon=icons.get(one.label, ""))
        for one in known_pictures(words, pictures)
    )
    skip = questions.named(words, "skip").gives(Note())
    question = Ask("picture", prompt, (skip, *known), player, tuple(asides), help=words("ghost.help.picture"))
    return dataclasses.replace(question, reads=typed, free_text=True, dictation=True, among_talk=True)


def known_pictures(words: Words, pictures: Pictures) -> list[Choice[Note]]:
    return [_together(words.lang, None, None, name, motif) for name, motif in pictures.items()]


def with_whole_tries(words: Words, picture: Ask[Note], verdict: Ask[Note]) -> Ask[Note]:
    """Whoever knows the routine need not wait for each question."""
    own = {move.command for move in picture.moves}
    more = (dataclasses.replace(one, listed=False, said_only=True) for one in verdict.moves if one.command not in own)
    places = Vocabulary(words.lang, Ask("door", "", tuple(questions.door_by_place(words))), ())

    def reads(text: str) -> Note | None:
        for clause in re.findall("[^,.;]+", text):  # "I open the door at the top, it's the cat"
            if isinstance(where := places.understand(clause), Meant):
                told = reads(text.replace(clause, ""))
                return told and merged(told, cast(Note, where.choice.value))
        return next(filter(None, (ask.reads(text) for ask in (verdict, picture) if ask.reads)), None)

    return dataclasses.replace(picture, moves=(*picture.moves, *more), near_misses=verdict.near_misses, reads=reads)


def where_ask(words: Words, prompt: str, name: str, told: Note, verdict: Ask[Note]) -> Ask[Note]:
    """For a picture that was named out of the blue. Any other answer drops it."""
    clock = questions.named(words, "on clock", "star").gives(Note(sought=name))
    card = questions.named(words, "on card", "door").gives(told)
    others = (dataclasses.replace(one, listed=False, said_only=True) for one in verdict.moves if not is_bare(one.value))
    moves = (clock, card, questions.named(words, "skip", "i-skip").gives(Note()), *others)
    return dataclasses.replace(verdict, expect="where", prompt=prompt, moves=moves, help="")


def is_bare(told: Note) -> bool:
    return told.motif is not None and told == Note(motif=told.motif)
