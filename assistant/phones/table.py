"""Runs a seat for each joined player beside the table's host, all on one thread."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from assistant import dialogue as d
from assistant.host.hooks import Hooks, Timer
from assistant.host.host import Host
from assistant.host.inbox import Inbox
from assistant.host.output import Output
from assistant.host.ports import EarsPort
from assistant.phones import admission
from assistant.phones.mirror import Mirror
from assistant.phones.roster import Phone, Roster
from assistant.phones.seat import ForTheTable, SeatHost
from assistant.stage import Stage
from assistant.stage.standing import Command

GONE_SECONDS = 20.0  # without a sign of life, which a page gives every few seconds
NOBODY_SECONDS = 90.0  # after an invitation


def host_with_phones(stage: Stage, roster: Roster, inbox: Inbox, output: Output, ears: EarsPort | None) -> Host:
    return _Seating(stage, roster, inbox, output, ears).host


class _Seating:
    def __init__(self, stage: Stage, roster: Roster, inbox: Inbox, output: Output, ears: EarsPort | None) -> None:
        self._stage, self._roster, self._inbox, self._offer = stage, roster, inbox, d.Offer()
        self._from_seats: deque[tuple[Phone, ForTheTable]] = deque()
        self._news: deque[d.Say] = deque()  # of comings and goings, kept back during a countdown
        self._invited_at = math.inf
        self._mirror = Mirror(roster)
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
            phone.heard_at = self._stage.now()
            if not phone.present:
                self._note_presence(phone, True)
                self.host.present()
            if item.press and (seat := phone.seat):
                seat.tell("phones.paused") if self.host.stack.paused else seat.host.receive(item.press)
                self.host.present()
        return isinstance(item, d.Knock | d.FromPhone)

    def _note_presence(self, phone: Phone, present: bool) -> None:
        phone.present = present
        self.host.output.emit("phone", {"player": phone.player, "present": present})
        key = f"phones.{'back' if present else 'gone'}{'' if phone.player else '_guest'}"
        self._news.append(d.Say(self._stage.words(key, player=phone.player)))

    def _watches(self, step: d.Step) -> bool:
        match step:
            case d.Offer():
                self._offer = step
            case d.Event("join"):
                self._invited_at = self._stage.now()
            case d.Say():
                self._mirror.overhear(step)
        return False

    def _bring_in(self) -> None:
        host, stack = self.host, self.host.stack
        while self._from_seats and host.running:
            self._carry_out(*self._from_seats.popleft())
        while self._news and not self._is_hurried():
            host.perform(self._news.popleft())
        if not stack.paused and self._roster.take_changes():
            stack.tell_the_root(d.Changed())
        if (knock := self._roster.next_knock) and len(stack.running) == 1 and host.ask and not self._is_hurried():
            stack.push(admission.approve(self._stage, self._roster, knock, self._offer.players()), "aside")

    def _pass_round(self) -> None:
        for phone in self._roster.phones:
            self._seat(phone)
            if phone.seat:
                phone.seat.notice(self._question_for(phone))
        if self._from_seats and self.host.running:
            self.host.present()

    def _is_hurried(self) -> bool:
        host = self.host
        listening = host.running and (host.stack.top.wait.record or host.stack.top.countdown)
        return bool(host.output.counting or listening or (host.ask and host.ask.brisk))

    def _question_for(self, phone: Phone) -> d.Ask[object] | None:
        """A game's own question to this player, or a request for their yes or no. Never a menu's or a setting's."""
        if not (self._roster.in_game and (ask := self.host.ask) and phone.belongs_to(ask.player)):
            return None
        role = self.host.stack.top.role
        return ask if role == "root" or (role == "aside" and ask.expect == "yes-no") else None

    def _carry_out(self, phone: Phone, step: ForTheTable) -> None:
        host, stack = self.host, self.host.stack
        match step:
            case d.Event(name, fields):
                host.output.emit(name, fields)
            case d.Touch():
                host.output.owe_ask()
                if not stack.tell_the_root(d.Changed()):
                    stack.restart()
            case d.AtTable(choice, None):
                stack.drop_above(stack.running[0])
                host.take(choice)
            case d.AtTable(choice, question) if question is self._question_for(phone):
                host.take(choice)

    def _seat(self, phone: Phone) -> None:
        player = next(filter(phone.belongs_to, self._offer.players()), None)
        desk = self._offer.desk if player else None
        moves = bool(phone.player) and (phone.seat is None or phone.seat.desk != desk)
        if moves:
            phone.seat = SeatHost(self._stage, self._inbox, phone.lang, phone.page, partial(self._queue, phone))
            phone.seat.sit(player or phone.player or "", desk)
        if moves or phone.heard_at is None:
            self._mirror.catch_up(phone)
        if phone.heard_at is None:
            phone.heard_at = self._stage.now()

    def _queue(self, phone: Phone, step: ForTheTable) -> None:
        self._from_seats.append((phone, step))

    def _timers(self) -> Iterator[Timer]:
        for phone in self._roster.phones:
            if phone.seat and not self.host.stack.paused:
                yield from phone.seat.host.timers()
            if phone.present and phone.heard_at is not None:
                yield phone.heard_at + GONE_SECONDS, partial(self._note_presence, phone, False)
        if self._invited_at < math.inf and self._roster.never_reached:
            yield self._invited_at + NOBODY_SECONDS, self._name_the_usual_causes

    def _name_the_usual_causes(self) -> None:
        self._invited_at = math.inf
        self._news.append(d.Say(self._stage.words("phones.nobody_came"), local=True))
