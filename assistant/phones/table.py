"""Runs a seat for each joined player beside the table's host, all on one thread."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from assistant import dialogue as d
from assistant.host.hooks import Hooks, Timer
from assistant.host.host import Host
from assistant.host.inbox import Inbox
from assistant.host.output import Output
from assistant.host.ports import EarsPort
from assistant.host.stack import Running
from assistant.phones import admission
from assistant.phones.mirror import Mirror
from assistant.phones.phone import Phone
from assistant.phones.roster import Roster
from assistant.phones.seat import SeatHost
from assistant.stage import Stage
from assistant.stage.standing import Command

GONE_SECONDS = 20.0  # of a move that is due, without the sign of life which a page gives every few seconds
NOBODY_SECONDS = 90.0  # after an invitation
Situation = Literal["no_game", "playing", "paused"]
_CHANGES = {
    ("playing", "paused"): "paused",
    ("paused", "playing"): "continues",
    ("playing", "no_game"): "left",
    ("paused", "no_game"): "left",
}


def host_with_phones(stage: Stage, roster: Roster, inbox: Inbox, output: Output, ears: EarsPort | None) -> Host:
    return _Seating(stage, roster, inbox, output, ears).host


class _Seating:
    def __init__(self, stage: Stage, roster: Roster, inbox: Inbox, output: Output, ears: EarsPort | None) -> None:
        self._stage, self._roster, self._inbox, self._offer = stage, roster, inbox, d.Offer()
        self._from_seats: deque[tuple[Phone, d.AtTable]] = deque()
        self._acting_for: tuple[Phone, d.AtTable] | None = None
        self._news: deque[d.Say] = deque()  # of comings and goings, kept back during a countdown
        self._told_situation: Situation = "no_game"
        self._invited_at = math.inf
        self._mirror = Mirror(stage, roster)
        output.attach(self._mirror)
        asides: dict[Command, Callable[[], d.Dialogue[None]]] = {
            Command.INVITE_PHONE: partial(admission.invite, stage, roster),
            Command.REMOVE_PHONE: partial(admission.dismiss, stage, roster),
        }
        hooks = Hooks(self._receives, self._watches, self._bring_in, self._pass_round, self._timers, asides)
        self.host = Host(stage, inbox, output, ears, hooks)

    def _receives(self, item: d.Input) -> bool:
        if isinstance(item, d.Knock):
            self._roster.note(item)
            self.host.present()
        elif isinstance(item, d.FromPhone) and (phone := self._roster.numbered(item.number)):
            phone.silent_since = self._stage.now()
            if not phone.present:
                self._note_presence(phone, True)
                self.host.present()
            if item.begins:
                self._welcome(phone)
            if item.press and phone.seat:
                if self.host.stack.paused:
                    self._mirror.tell(phone, self._stage.words("phones.situation.paused"))
                else:
                    phone.seat.host.receive(item.press)
                self.host.present()
        return isinstance(item, d.Knock | d.FromPhone)

    def _welcome(self, phone: Phone) -> None:
        """For a page that knows nothing of what was told before."""
        words, situation = self._stage.words, self._situation
        self._mirror.tell(
            phone, words("phones.welcome" if phone.player else "phones.welcome_guest", player=phone.player)
        )
        self._mirror.tell(phone, "" if situation == "playing" else words(f"phones.situation.{situation}"))
        self.host.present()
        if phone.seat:
            phone.seat.recap()

    def _note_presence(self, phone: Phone, present: bool) -> None:
        phone.present = present
        self.host.output.emit("phone", {"player": phone.player, "present": present})
        key = f"phones.{'back' if present else 'gone'}{'' if phone.player else '_guest'}"
        self._news.append(d.Say(self._stage.words(key, player=phone.player)))

    def _watches(self, step: d.Step) -> bool:
        phone, handed = self._acting_for or (None, None)
        own_affair = bool(handed and not isinstance(handed.deed, d.Choice))
        match step:
            case d.Say() if phone and (own_affair or step.to is d.Audience.HERE):
                self._mirror.tell(phone, step.text)
                return True
            case d.Sound() if phone and own_affair:
                phone.page.play(step)
                return True
            case d.Event("refused") if phone:
                return True
            case d.Say():
                self._mirror.pass_on(step)
                return step.to is d.Audience.PHONES
            case d.Sound():
                self._mirror.play(step)
            case d.Offer():
                self._offer = step
            case d.Event("join"):
                self._invited_at = self._stage.now()
            case d.Event("end"):
                self._told_situation = "no_game"
        return False

    def _bring_in(self) -> None:
        host, stack = self.host, self.host.stack
        while self._from_seats and host.running:
            self._carry_out(*self._from_seats.popleft())
        while self._news and not self._is_hurried():
            host.perform(self._news.popleft())
        if not stack.paused and self._roster.take_changes():
            stack.tell_the_root(d.Changed())
        if (phone := self._roster.next_waiting) and len(stack.running) == 1 and host.ask and not self._is_hurried():
            stack.push(admission.approve(self._stage, self._roster, phone, self._offer.players()), "aside")

    @property
    def _situation(self) -> Situation:
        return "no_game" if not self._roster.in_game else "paused" if self.host.stack.paused else "playing"

    def _pass_round(self) -> None:
        before, self._told_situation = self._told_situation, self._situation
        change = _CHANGES.get((before, self._told_situation))
        for phone in self._roster.phones:
            if change:
                self._mirror.tell(phone, self._stage.words(f"phones.situation.{change}"))
            self._seat(phone)
            if change == "left":
                phone.page.show(d.Show({"kind": "menu"}))
            if not phone.has_a_move or before == "paused":
                phone.silent_since = self._stage.now()
            phone.page.tell(news := self._mirror.take_news(phone))
            if phone.seat:
                asked = phone.seat.host.ask if phone.seat.host.running else None
                phone.seat.notice((one.text for one in news), self._question_for(phone))
                if change == "continues" and phone.has_a_move and phone.seat.host.ask is asked:
                    phone.seat.ask_again()
        if self._from_seats and self.host.running:
            self.host.present()

    def _is_hurried(self) -> bool:
        host = self.host
        listening = host.running and (host.stack.top.wait.record or host.stack.top.countdown)
        return bool(host.output.counting or listening or (host.ask and host.ask.brisk))

    def _asking(self) -> Running:
        """The game's question stays open beneath whatever is put to no player in particular."""
        root, *above = self.host.stack.running
        return next((one for one in above[::-1] if one.role == "aside" and one.wait.ask and one.wait.ask.player), root)

    def _question_for(self, phone: Phone) -> d.Ask[object] | None:
        """A game's own question to this player, or a request for their yes or no. Never a menu's or a setting's."""
        if not (self._roster.in_game and self.host.running and (ask := (asking := self._asking()).wait.ask)):
            return None
        return ask if phone.belongs_to(ask.player) and (asking.role == "root" or ask.expect == "yes-no") else None

    def _carry_out(self, phone: Phone, handed: d.AtTable) -> None:
        host, stack = self.host, self.host.stack
        self._acting_for = phone, handed
        if not isinstance(handed.deed, d.Choice):
            stack.push(handed.deed, "aside")
        elif handed.question in (None, self._question_for(phone)):
            stack.drop_above(self._asking() if handed.question else stack.running[0])
            host.take(handed.deed)
        self._acting_for = None
        host.output.owe_ask()
        if not isinstance(handed.deed, d.Choice) and not stack.tell_the_root(d.Changed()):
            stack.restart()

    def _seat(self, phone: Phone) -> None:
        player = next(filter(phone.belongs_to, self._offer.players()), None)
        desk = self._offer.desk if player else None
        moves = bool(phone.player) and (not phone.seat or (phone.seat.desk, phone.seat.lang) != (desk, phone.lang))
        if moves:
            name, hand_over = player or phone.player or "", partial(self._queue, phone)
            phone.seat = SeatHost(self._stage, self._inbox, phone.lang, phone.page, name, desk, hand_over)
        if moves or phone.silent_since is None:
            self._mirror.catch_up(phone)

    def _queue(self, phone: Phone, handed: d.AtTable) -> None:
        self._from_seats.append((phone, handed))

    def _timers(self) -> Iterator[Timer]:
        for phone in () if self.host.stack.paused else self._roster.phones:
            if phone.seat:
                yield from phone.seat.host.timers()
            if phone.present and phone.has_a_move and phone.silent_since is not None:
                yield phone.silent_since + GONE_SECONDS, partial(self._note_presence, phone, False)
        if self._invited_at < math.inf and self._roster.never_reached:
            yield self._invited_at + NOBODY_SECONDS, self._name_the_usual_causes

    def _name_the_usual_causes(self) -> None:
        self._invited_at = math.inf
        self._news.append(d.Say(self._stage.words("phones.nobody_came"), to=d.Audience.HERE))
