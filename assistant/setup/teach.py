"""A player teaches their own words, a few at a time and by ear."""

from collections.abc import Collection, Mapping, Sequence

from assistant.audio.wav import RATE, Samples
from assistant.dialogue import Ask, Chosen, Dialogue, Recorded, Say, Sound, Turn, wait
from assistant.hearing.taught.likeness import LONGEST_SECONDS, Repertoire, alike
from assistant.hearing.taught.store import TaughtSounds
from assistant.hearing.taught.teachable import GROUPS, TEACHABLE, label
from assistant.stage import Stage
from assistant.stage.questions import choice, choices_for, choose, yes_no
from assistant.words import Words

_TAKES, _MOST_TRIES = 3, 6
_SILENCE, _OFFER_SILENCE = 20.0, 8.0  # seconds
Takes = dict[str, list[Samples]]


class _Cancelled(Exception):
    pass


def offer_lesson(stage: Stage, player: str) -> Dialogue[None]:
    """To someone whom the recogniser cannot follow, and so whose yes it would miss too."""
    question = yes_no(stage.words, stage.words("teach.offer", player=player), player)
    answer = yield from wait(question, quiet=_OFFER_SILENCE * stage.needs(player).pace, record=True)
    if isinstance(answer, Recorded) or answer == Chosen(True):
        yield from _lesson(stage, player)


def teach(stage: Stage, player: str) -> Dialogue[None]:
    if not stage.has_microphone:
        yield Say(stage.words("teach.no_microphone"))
        return
    yield Turn(player, announce=False)
    yield from _lesson(stage, player)
    yield Turn(None, announce=False)


def learnt_line(words: Words, player: str, learnt: Collection[str]) -> str:
    labels = (label(words.lang, word) for word in TEACHABLE if word in learnt)
    return words("teach.done", player=player, words=words.join(labels))


def _lesson(stage: Stage, player: str) -> Dialogue[None]:
    """Each group is stored as it is finished, so that the next question can be answered in the new words."""
    words, sounds = stage.words, TaughtSounds(stage.home.path, stage.home.warn)
    known = sounds.takes(player)
    is_first, learnt_any = not known, False
    if not (groups := [group for group in GROUPS if not known.keys() >= {*_asked_for(words, group)}]):
        offers = (
            choice(words, "none", "teach.enough"),
            *choices_for(words, "teach.group", {one: one for one in GROUPS}),
        )
        if not (group := (yield from choose("words", words("teach.which_group"), offers, player))):
            return
        groups = [group]
    yield Say(words("teach.intro", player=player))
    try:
        for n, group in enumerate(groups):
            asks = words("teach.ask_group", group=words(f"teach.group.{group}.label"))
            if (n or (known and len(groups) > 1)) and not (yield from _agrees(stage, player, asks)):
                continue
            if learnt := (yield from _learn_group(stage, player, group, known)):
                known |= learnt
                learnt_any = True
                yield from _keep(stage, player, sounds, learnt)
    except _Cancelled:
        pass
    if not learnt_any:
        yield Say(words("teach.nothing"))
    elif is_first:
        question = yes_no(words, words("teach.consent"), player)
        answer = yield from wait(question, quiet=_SILENCE * stage.needs(player).pace)
        sounds.let_learn(player, answer == Chosen(True))


def _asked_for(words: Words, group: str) -> list[str]:
    """In English, one "right" is both a verdict and a direction."""
    first_with_label = {label(words.lang, word): word for word in reversed(TEACHABLE)}
    return [word for word in GROUPS[group] if word in first_with_label.values()]


def _agrees(stage: Stage, player: str, prompt: str) -> Dialogue[bool]:
    """Silence ends the lesson, since the player may have no way to answer."""
    plain = yes_no(stage.words, prompt, player)
    cancel = choice(stage.words, "cancel", "teach.cancel")
    question = Ask[bool | None](plain.expect, prompt, (*plain.moves, cancel), player)
    answer = yield from wait(question, quiet=_SILENCE * stage.needs(player).pace)
    if not isinstance(answer, Chosen) or answer.value is None:
        raise _Cancelled
    return answer.value


def _keep(stage: Stage, player: str, sounds: TaughtSounds, learnt: Takes) -> Dialogue[None]:
    if not sounds.save(player, learnt):
        yield Say(stage.words("teach.unsaved"))
        raise _Cancelled
    yield Say(learnt_line(stage.words, player, learnt))
    if "choose" in learnt and not stage.needs(player).input.endswith(("switch", "switches")):
        stage.home.change_needs(player, input="two-switches" if "next" in learnt else "one-switch")
        yield Say(stage.words("teach.scanning"))


def _learn_group(stage: Stage, player: str, group: str, known: Takes) -> Dialogue[Takes]:
    learnt: Takes = {}
    others = {word: takes for word, takes in known.items() if word not in GROUPS[group]}
    for word in _asked_for(stage.words, group):
        if takes := (yield from _learn(stage, player, word, others | learnt)):
            learnt[word] = takes
    return learnt


def _learn(stage: Stage, player: str, word: str, others: Mapping[str, Sequence[Samples]]) -> Dialogue[list[Samples]]:
    """Three takes that sound alike, or two if that is all the player manages; none if the word is skipped."""
    words, known = stage.words, Repertoire(others)
    name = label(words.lang, word)
    prompt = words("teach.first", word=name)
    takes: list[Samples] = []
    for _ in range(_MOST_TRIES):
        take = yield from _take(stage, player, prompt, name)
        if take is None:
            break
        if len(take) > LONGEST_SECONDS * RATE:
            prompt = words("teach.too_long")
        elif taken := known.mistaken_for(take):
            prompt = words("teach.taken", other=label(words.lang, taken), word=name)
        elif takes and not any(alike(take, earlier) for earlier in takes):
            takes = takes if len(takes) > 1 else [take]  # the first may have been a cough
            prompt = words("teach.different", word=name)
        else:
            takes.append(take)
            if len(takes) == _TAKES:
                break
            prompt = words("teach.again")
    if len(takes) < 2:
        yield Say(words("teach.left_out", word=name))
        return []
    yield Sound("right")
    return takes


def _take(stage: Stage, player: str, prompt: str, name: str) -> Dialogue[Samples | None]:
    words = stage.words
    ways_out = choices_for(words, "teach", {"skip": False, "cancel": True})
    question = Ask("sound", prompt, ways_out, player, help=words("teach.help"), to_record=name)
    answer = yield from wait(question, quiet=_SILENCE * stage.needs(player).pace, record=True)
    if answer == Chosen(True):
        raise _Cancelled
    return answer.samples if isinstance(answer, Recorded) else None
