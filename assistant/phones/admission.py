"""The table's own questions about phones: inviting, approving and removing one."""

from collections.abc import Sequence
from enum import Enum
from typing import TypeVar
from urllib.parse import urlsplit

from assistant.dialogue import Audience, Choice, Dialogue, Event, Say
from assistant.phones.phone import Phone
from assistant.phones.roster import Roster
from assistant.stage import Stage
from assistant.stage.names import ask_name, name_choices
from assistant.stage.questions import choice, choose
from assistant.words import Words

T = TypeVar("T")


class _Owner(Enum):
    GUEST = "guest"
    NEW = "someone else"


def invite(stage: Stage, roster: Roster) -> Dialogue[None]:
    words = stage.words
    url, code = roster.invite()
    yield Event("join", {"url": url, "code": code})
    where = urlsplit(url)
    address = f" {words('phones.dot')} ".join(str(where.hostname).split("."))
    yield Say(words("phones.invitation", address=address, port=" ".join(str(where.port))), to=Audience.HERE)
    yield Say(words("phones.code", code=", ".join(code)), to=Audience.HERE)


def after_inviting(stage: Stage, roster: Roster, dialogue: Dialogue[T]) -> Dialogue[T]:
    yield from invite(stage, roster)
    return (yield from dialogue)


def approve(stage: Stage, roster: Roster, phone: Phone, players: Sequence[str]) -> Dialogue[None]:
    """`players` are those of the running game. Outside one, the phone may be anybody's."""
    words, last = stage.words, stage.home.settings.last_table
    names = list(players or dict.fromkeys((*(last.players if last else ()), *stage.home.players)))
    nobody = choice(words, "nobody", "phones.nobody")
    others = [_Owner.GUEST, *([] if players else [_Owner.NEW])]
    offered: list[Choice[str | _Owner | None]] = [
        nobody,
        *(yield from name_choices(words, names)),
        *(choice(words, one.value, f"phones.{one.name.lower()}").gives(one) for one in others),
    ]
    labels = words.join((one.label for one in (*offered[1:], nobody)), "or")
    owner = yield from choose("phone", words("phones.whose", number=phone.number, choices=labels), offered)
    if owner is _Owner.NEW:
        owner = yield from ask_name(stage, words("phones.name"), (), nobody)
    if owner is None:
        roster.remove(phone)
        yield Say(words("phones.kept_out"), to=Audience.HERE)
        return
    player = owner if isinstance(owner, str) else None
    if roster.admit(phone, player):
        yield Event("phone", {"player": player, "present": True})
        yield Say(words("phones.joined", player=player) if player else words("phones.guest_joined"))
    else:
        yield Say(words("phones.gave_up"), to=Audience.HERE)


def dismiss(stage: Stage, roster: Roster) -> Dialogue[None]:
    words = stage.words
    if not roster.phones:
        yield Say(words("phones.none"), to=Audience.HERE)
        return
    phones: list[Choice[Phone | None]] = [
        Choice(phone, f"phone {phone.number}", owner_of(words, phone)) for phone in roster.phones
    ]
    offered = (*phones, nobody := choice(words, "nobody", "phones.nobody"))
    prompt = words("phones.which", choices=words.join((one.label for one in offered), "or"))
    if phone := (yield from choose("phone", prompt, (nobody, *phones))):
        roster.remove(phone)
        yield Event("phone", {"player": phone.player, "present": False})
        yield Say(words("phones.removed", owner=owner_of(words, phone)))


def owner_of(words: Words, phone: Phone) -> str:
    return phone.player or words("phones.numbered_guest", number=phone.number)
