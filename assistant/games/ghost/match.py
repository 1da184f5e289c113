"""One game in progress: its facts, and how each new one is told."""

import random
from collections.abc import Mapping

from assistant.dialogue import Dialogue, Event, Needs, Problem, Say, Show, Sound, Turn
from assistant.games.ghost import moves, rules, view
from assistant.games.ghost.house import COUNTDOWNS, House
from assistant.games.ghost.ledger import Ledger
from assistant.games.ghost.motifs import BoxMotifs, Motifs, ToldMotifs
from assistant.games.ghost.moves import Motif, Open
from assistant.games.ghost.rules import State
from assistant.host.stage import Stage
from assistant.store.journal import Journal

LESSON_SKIPPED = "lesson skipped"


class Match:
    def __init__(self, stage: Stage, journal: Journal) -> None:
        self.stage, self.words, self.journal = stage, stage.words, journal
        try:
            settings = journal.settings
            self.house = House.of(settings["options"])
            self.seed = int(settings["seed"])
            self.computer: str | None = settings["computer"]
            first = rules.start(dict(zip(settings["players"], settings["goals"], strict=True)))
        except (Problem, ValueError, TypeError, LookupError, AttributeError) as error:
            raise journal.damaged() from error
        self.ledger = Ledger(journal, first, stage.now)
        # Why the real ring may have been turned for this try already.
        self.clock_doubt = "resumed" if self.state.begun and self.state.phase == "search" else None
        self.real_lid_rolls = False  # its rumble is saved only at "zero"
        self._motifs: dict[str, Motifs] = {}
        self._explained: set[str] = set()
        self._greeted: object = None
        self._aimed: object = None

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def table(self) -> str:
        return "virtual" if self.state.cards else self.house.table

    @property
    def motifs(self) -> Motifs:
        if self.table not in self._motifs:
            self._motifs[self.table] = {"camera": BoxMotifs, "told": ToldMotifs, "virtual": Motifs}[self.table](
                self.stage
            )
        return self._motifs[self.table]

    @property
    def player(self) -> str:
        return self.state.hour.player

    @property
    def needs(self) -> Needs:
        return self.stage.needs(self.player)

    @property
    def by_computer(self) -> bool:
        return self.player == self.computer

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self.state.names if name != self.computer)

    @property
    def countdown(self) -> tuple[int, ...]:
        return COUNTDOWNS[self.needs.countdown or self.house.countdown]

    @property
    def teaching(self) -> bool:
        return self.house.lesson and LESSON_SKIPPED not in self.state.prepared

    def other_than(self, name: str) -> str:
        """The next person at the table. Someone who plays alone has only themselves."""
        return self._people_after(name)[0]

    @property
    def helper(self) -> str:
        """Who opens a door for the player: if possible, someone who can see it and lift it."""

        def hindrances(name: str) -> tuple[bool, ...]:
            needs = self.stage.needs(name)
            return name == self.player, needs.names_doors, needs.blind, needs.child

        return min(self._people_after(self.player), key=hindrances)

    def _people_after(self, name: str) -> list[str]:
        names = self.state.names
        seat = names.index(name) + 1 if name in names else 0
        return [other for other in names[seat:] + names[:seat] if other != self.computer]

    def chance(self, purpose: str) -> random.Random:
        """The same for this seed at this point of the game, however often it is undone or resumed."""
        return random.Random(f"{self.seed} {purpose} {len(self.state.past)} {len(self.state.hour.tries)}")

    def text(self, key: str, /, motif: Motif | None = None, **values: object) -> str:
        named = {} if motif is None else {"motif": self.motifs.name(motif)}
        return self.words(f"ghost.{key}", **{"player": self.player, **named, **values})

    def say(self, text: str, passing: bool = False) -> Say:
        return Say(text, passing, self.motifs.recordings(text))

    def line(self, key: str, /, motif: Motif | None = None, **values: object) -> Say:
        return self.say(self.text(key, motif, **values))

    def first_time(self, topic: str) -> bool:
        fresh = topic not in self._explained
        self._explained.add(topic)
        return fresh

    def explained_once(self, key: str) -> str:
        """The key of a line's long form the first time and for those who want detail, else the key itself."""
        fresh = self.first_time(key)
        return f"{key}_in_full" if self.words.manner == "detailed" or (fresh and self.words.manner != "brief") else key

    def refuse(self, key: str, /, **values: object) -> Dialogue[None]:
        why = self.words(f"ghost.refused.{key}", **values)
        yield Event("refused", {"why": why})
        yield Say(why)

    def teach(self, topic: str) -> Dialogue[None]:
        step = f"lesson {topic}"
        if self.teaching and not self.by_computer and step not in self.state.prepared and self.state.phase != "over":
            self.ledger.commit(moves.Prepare(step), by_itself=True)
            yield self.line(f"lesson.{topic}", goal=self.state.player.goal)

    def show(self, lid: Mapping[str, object] | None = None, face_up: Mapping[int, int] | None = None) -> Show:
        return Show(view.build(self.state, self.table, self.motifs.view, self.computer, self.aimed, lid, face_up))

    def take_back(self, count: int) -> None:
        left = self._attempt
        self.ledger.take_back(count)
        if self._attempt != left:
            self._aimed, self.clock_doubt = None, "undone" if self.state.phase == "search" else "resumed"

    def greet(self) -> Dialogue[None]:
        """Names the player, if the turn has changed."""
        state, turn = self.state, (len(self.state.past), self.player)
        if turn == self._greeted:
            return
        self._greeted = turn
        self.motifs.refresh()
        yield Turn(self.player, announce=not state.hour.tries)
        yield self.show()
        if not state.hour.tries:
            yield self.line("turn.computer" if self.by_computer else "turn.begins")

    @property
    def _attempt(self) -> object:
        return len(self.state.past), self.player, len(self.state.hour.tries), self.state.target

    @property
    def aimed(self) -> bool:
        """Whether the players have heard what is sought now."""
        return self._aimed == self._attempt

    def aim(self, key: str = "target.shown") -> Dialogue[None]:
        if self.aimed:
            return
        self._aimed, target = self._attempt, self.state.target
        self.motifs.refresh()
        yield Event("target", {"motif": None if target is None else self.motifs.name(target)})
        yield self.show()
        if target is not None:
            yield self.line(key, target)
            yield from self.motif_sound(target)
            if self.table == "virtual" and self.words.manner == "detailed" and self.first_time(f"motif {target}"):
                yield Say(self.motifs.description(target))

    def motif_sound(self, motif: Motif | None) -> Dialogue[None]:
        if sound := self.motifs.sound(motif):
            yield Sound(sound)

    def card_text(self, door: int | None, motif: Motif | None) -> str:
        """ "Door five: the owl.", as far as it is known."""
        known = "_".join(name for name, value in (("door", door), ("motif", motif)) if value is not None)
        return self.text(f"card.{known}", motif, door=door) if known else ""

    def open_door(self, attempt: Open, by_itself: bool = False) -> Dialogue[None]:
        """Saves a try, gives the verdict, and says what follows from it."""
        before, mine = self.state, not self.by_computer
        self.ledger.commit(attempt, by_itself)
        self.clock_doubt = None
        state, player = self.state, before.hour.player
        hour = state.past[-1] if len(state.past) > len(before.past) else state.hour
        tried = hour.tries[-1]
        name = None if tried.motif is None else self.motifs.name(tried.motif)
        yield Event("door", {"door": tried.door, "motif": name, "right": tried.right})
        yield self.show()
        yield Sound("door", at_once=True)
        verdict = "right" if tried.right else "wrong"
        judged = self.text(f"verdict.{verdict}" if mine else f"verdict.computer_{verdict}", player=player)
        yield self.say(f"{self.card_text(tried.door, tried.motif)} {judged}".strip())
        if not tried.right:  # the sought picture has had its sound already
            yield from self.motif_sound(tried.motif)
        yield Sound(verdict)
        if state.won_by == "doors":
            return
        if tried.right:
            if mine and hour.found == before.player.goal - 1:
                yield self.line("verdict.one_more")
            yield from self.teach("right")
            return
        if mine:
            yield from self.teach("miss")
        if self.table != "virtual":
            yield self.line(self.explained_once("turn.tidy"))
        if hour.rumbled:
            yield self.line("rumble.earned" if mine else "rumble.computer", n=hour.rumbled, player=player)

    def score(self, sink: moves.Sink, remark: str = "", by_itself: bool = False) -> Dialogue[None]:
        """Saves the count of a rumble and tells it."""
        player = self.player
        if self.state.phase == "rumble" and sink.by != "virtual":
            self.ledger.commit(moves.Rumbled())
        self.ledger.commit(sink, by_itself)
        yield from self.tell_count(player, sink.balls, sink.by, sink.verified, remark)

    def tell_count(self, player: str, balls: int, by: str, verified: bool, remark: str = "") -> Dialogue[None]:
        left = self.state.named(player).balls
        yield Event("sunk", {"balls": balls, "left": left, "by": by, "verified": verified})
        yield self.show()
        sunk = self.text("count.computer" if player == self.computer else "count.sunk", n=balls, player=player)
        yield Say(" ".join(filter(None, (sunk, remark, self.text("count.left", n=left, player=player)))))
        if by != "virtual" and left and self.first_time("put away"):
            yield self.line("count.put_away")
