"""A player teaches sounds of their own for yes, no, next and choose."""

from assistant.audio.wav import RATE, Samples
from assistant.dialogue import Ask, Chosen, Dialogue, Recorded, Say, Sound, Turn, wait
from assistant.hearing.likeness import LONGEST_SECONDS, Repertoire, alike
from assistant.hearing.taught import ROLES, Role, TaughtSounds
from assistant.stage import Stage
from assistant.stage.questions import choices_for

_TAKES, _MOST_TRIES = 3, 6
_SILENCE = 20.0


class _Cancelled(Exception):
    pass


def teach(stage: Stage, player: str) -> Dialogue[None]:
    """Nothing is stored until the end, so the old sounds stay if this is broken off."""
    words = stage.words
    if not stage.has_microphone:
        yield Say(words("teach.no_microphone"))
        return
    yield Turn(player, announce=False)
    yield Say(words("teach.intro", player=player))
    learnt: dict[Role, list[Samples]] = {}
    try:
        for role in ROLES:
            if takes := (yield from _learn(stage, player, role, learnt)):
                learnt[role] = takes
    except _Cancelled:
        learnt = {}
    if learnt and not TaughtSounds(stage.home.path, stage.home.warn).save(player, learnt):
        yield Say(words("teach.unsaved"))
    elif learnt:
        yield Say(words("teach.done", player=player, roles=words.join(words(f"teach.role.{role}") for role in learnt)))
        if "choose" in learnt and not stage.needs(player).input.endswith(("switch", "switches")):
            stage.home.change_needs(player, input="two-switches" if "next" in learnt else "one-switch")
            yield Say(words("teach.scanning", player=player))
    else:
        yield Say(words("teach.nothing"))
    yield Turn(None, announce=False)


def _learn(stage: Stage, player: str, role: Role, learnt: dict[Role, list[Samples]]) -> Dialogue[list[Samples]]:
    """Three takes that sound alike, or two if that is all the player manages; none if the sound is skipped."""
    words, others = stage.words, Repertoire(learnt)
    name = words(f"teach.role.{role}")
    prompt = words("teach.first", role=name)
    takes: list[Samples] = []
    for _ in range(_MOST_TRIES):
        take = yield from _take(stage, player, prompt)
        if take is None:
            break
        if len(take) > LONGEST_SECONDS * RATE:
            prompt = words("teach.too_long")
        elif taken := others.match(take):
            prompt = words("teach.taken", other=words(f"teach.role.{taken}"), role=name)
        elif takes and not any(alike(take, earlier) for earlier in takes):
            takes = takes if len(takes) > 1 else [take]  # the first may have been a cough
            prompt = words("teach.different", role=name)
        else:
            takes.append(take)
            if len(takes) == _TAKES:
                break
            prompt = words("teach.again")
    if len(takes) < 2:
        yield Say(words("teach.left_out", role=name))
        return []
    yield Sound("right")
    yield Say(words("teach.learnt", role=name))
    return takes


def _take(stage: Stage, player: str, prompt: str) -> Dialogue[Samples | None]:
    words = stage.words
    cancels = Ask(
        "sound", prompt, choices_for(words, "teach", {"skip": False, "cancel": True}), help=words("teach.help")
    )
    answer = yield from wait(cancels, quiet=_SILENCE * stage.needs(player).pace, record=True)
    if answer == Chosen(True):
        raise _Cancelled
    return answer.samples if isinstance(answer, Recorded) else None
