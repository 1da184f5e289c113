"""The real box under the camera. While the camera is lost, it is a told table."""

from functools import partial

from assistant.dialogue import Answer, Ask, Choice, Chosen, DeviceNews, Dialogue, Look, Restart, Say
from assistant.games.ghost import asides, asks, moves, naming
from assistant.games.ghost.camera_rumble import Rumble
from assistant.games.ghost.camera_search import Search
from assistant.games.ghost.match import Match
from assistant.games.ghost.motifs import BoxMotifs
from assistant.games.ghost.moves import Open
from assistant.games.ghost.rules import ALL_DOORS
from assistant.games.ghost.table import Table
from assistant.games.ghost.told import ToldTable
from assistant.games.ghost.watching import Watch
from assistant.vision.sighting import CHEST

_CHOSEN = "camera chosen"
_LOOKING_SECONDS = 4.0
_CHEST_SECONDS = 20.0


def set_camera_table(match: Match) -> Dialogue[Table | None]:
    """None if the game is to be virtual, because nobody asked for the camera and it finds no box."""
    motifs = match.motifs
    open_choice = match.house.if_in_view and _CHOSEN not in match.state.prepared
    if not (isinstance(motifs, BoxMotifs) and motifs.calibration):
        yield Say(match.words.explain(motifs.problem) if isinstance(motifs, BoxMotifs) and motifs.problem else "")
        yield match.line("camera.virtual" if open_choice else "camera.lost")
        return None if open_choice else ToldTable(match)
    table = CameraTable(match, Watch(match, motifs.calibration))
    if match.stage.has_camera:
        yield table.watch.look()
    if open_choice:
        until = match.stage.now() + _LOOKING_SECONDS
        while match.stage.has_camera and not table.watch.witness.box.agreed() and match.stage.now() < until:
            yield from table.watch.wait(until=until)
        if not table.watch.witness.box.agreed():
            yield Look(None)
            yield match.line("camera.not_in_view")
            return None
        match.ledger.commit(moves.Prepare(_CHOSEN), by_itself=True)
    return table


class CameraTable(ToldTable):
    def __init__(self, match: Match, watch: Watch) -> None:
        super().__init__(match)
        self.watch = watch
        self.checks_box = match.state.begun  # against the saved game, as soon as it is seen
        self._seeing = True
        if door := match.state.noted.door:
            watch.witness.expect(door)

    def wait(self, ask: Ask | None = None, until: float | None = None) -> Dialogue[Answer]:
        answer = yield from self.watch.wait(ask, until)
        if isinstance(answer, DeviceNews):
            raise Restart
        return answer

    def breathe(self) -> Dialogue[None]:
        """Real hands set the pace here."""
        yield from ()

    def _sees(self) -> Dialogue[bool]:
        seeing = self.match.stage.has_camera
        if seeing != self._seeing:
            self._seeing = self.checks_box = seeing
            yield self.match.line("camera.back" if seeing else "camera.lost")
        return seeing

    def search(self) -> Dialogue[None]:
        if not (yield from self._sees()):
            yield from super().search()
            return
        yield from self.match.teach("aim")
        self.watch.seeking = True
        try:
            yield from Search(self).run()
        finally:
            self.watch.seeking = False

    def rumble_real_lid(self) -> Dialogue[None]:
        yield from Rumble(self).run() if (yield from self._sees()) else super().rumble_real_lid()
        self.watch.forget_advice()

    def ready(self) -> None:
        self.watch.witness.lifts.clear()
        self.watch.witness.fell_back.clear()

    def preview(self) -> Dialogue[None]:
        match = self.match
        cards: dict[int, int] = {}
        if not (yield from self._sees()):
            yield from super().preview()
            return
        ask = Ask("ready", match.text("preview.take_off"), (asks.named(self.words, "ready"),))
        while len(cards) < len(ALL_DOORS) and not isinstance((yield from self.wait(ask)), Chosen):
            cards |= {n: card for n, seen in self.watch.witness.cards.items() if (card := seen.agreed()) is not None}
        yield from self.read_out(cards)
        if unread := len(ALL_DOORS) - len(cards):
            yield match.line("preview.unread", n=unread)
        ask = Ask("ready", match.text("preview.put_on"), ask.choices)
        while any(door.agreed() != "closed" for door in self.watch.witness.doors.values()):
            if isinstance((yield from self.wait(ask)), Chosen):
                break

    def open_chest(self) -> Dialogue[None]:
        match, until = self.match, self.match.stage.now() + _CHEST_SECONDS
        yield from super().open_chest()
        while match.stage.has_camera and match.stage.now() < until:
            yield from self.watch.wait(until=until)
            if doors := [door for door, card in self.watch.witness.cards.items() if card.agreed() == CHEST]:
                yield from self.tell_chest(doors[0])
                return

    def extras(self) -> tuple[Choice, ...]:
        return (*super().extras(), *(self.watch.guide.choices() if self.match.stage.has_camera else ()))

    def handlers(self) -> asides.Handlers:
        match = self.match
        found = asides.handlers(match, self._recount)
        entries = match.ledger.last_command()
        if entries and isinstance(tried := entries[0].move, Open) and tried.door:
            found["overrule wrong" if tried.right else "overrule right"] = partial(self._overrule, tried)
        if match.state.phase == "search" and not match.by_computer:
            found["clock mine" if match.needs.clock_kept else "clock kept"] = self._swap_clock_keeper
            found["clock right"] = self._trust_clock
        if naming.in_view(match) is not None:
            found["name picture"] = partial(naming.name_picture, match)
        return found

    def _recount(self, rumbled: int) -> int | None:
        in_holes, loose = self.watch.witness.balls.agreed(frames=3) or (0, None)
        return in_holes if loose is not None and in_holes + loose == rumbled else None

    def _overrule(self, tried: Open) -> Dialogue[None]:
        match = self.match
        player = match.ledger.last_command()[0].before.hour.player
        if (yield from asides.agreed(match, player, "was_wrong" if tried.right else "was_right", door=tried.door)):
            match.take_back(len(match.ledger.last_command()))
            yield from match.open_door(Open(tried.door, None if tried.right else match.state.target, not tried.right))
            raise Restart

    def _swap_clock_keeper(self) -> Dialogue[None]:
        kept = not self.match.needs.clock_kept
        self.match.stage.home.change_needs(self.match.player, clock_kept=kept)
        yield self.match.line("clock.i_keep" if kept else "clock.you_keep")
        raise Restart

    def _trust_clock(self) -> Dialogue[None]:
        match, shown = self.match, self.watch.witness.clock.agreed()
        if shown is None:
            yield from match.refuse("clock_unseen")
        elif any(shown == found.motif for found in match.state.hour.tries):
            yield from match.refuse("clock_found")
        else:
            match.ledger.commit(moves.SetClock(shown))
            yield from match.aim()
            raise Restart
