"""A rumble with the virtual lid, steered by voice, arrow keys or one switch."""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from assistant.dialogue import Ask, Chosen, Dialogue, Say, Show, Sound, Wait, ask, count_down, sentences, wait
from assistant.games.ghost.virtual_lid.physics import DIRECTIONS, RADIUS, TIP_REACH, Direction, Hall, NearestHole
from assistant.games.ghost.virtual_lid.sounds import TONES, Beacon, Offers, Rolling
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.words import Words

ShowLid = Callable[[Mapping[str, object]], Show]

Tip = Direction | Literal["tip", "done"]
_ON_OFFER: Tip = "tip"  # the way that is on offer to a switch
_DONE: Tip = "done"
TIPS_WITH_NO_CLOCK = 4  # about what a voice manages in ten seconds
_FRAME = 0.1
_OFFER_SHARE = 0.5  # of a player's scan time: a tone is grasped sooner than a spoken choice
_LONGEST_ROLL = 5.0
_WAYS: dict[str, Direction] = {way: way for way in DIRECTIONS}
# Each run of the program has its own words, so a player hears each explanation once an evening.
_explained: weakref.WeakKeyDictionary[Words, set[tuple[str, str]]] = weakref.WeakKeyDictionary()


def rumble(
    stage: Stage, player: str, balls: int, numbers: Sequence[int], seed: int, show: ShowLid, explain: bool = True
) -> Dialogue[int]:
    """Gives back how many balls lie in holes at the last of `numbers`, or after a few tips if there are none."""
    lid = _Lid(stage, player, Hall(balls, seed), show)
    yield lid.shown()
    if stage.live and explain:
        yield from _explain(stage.words, player, ("shown" if lid.is_seen else lid.form) if numbers else "steps")
    if numbers:
        yield from lid.against_the_clock(tuple(numbers))
    else:
        yield from lid.in_steps()
    yield lid.shown()
    return lid.hall.sunk


def steering_ask(words: Words, player: str) -> Ask[Tip]:
    """With no prompt, since the narrator is counting."""
    ways = tuple(replace(choice(words, way, f"ghost_hall.way.{way}").gives(way), icon=way) for way in TONES)
    return Ask("steer", "", ways, player, help=words("ghost_hall.help"), brisk=True)


def lid_view(hall: Hall, offer: Direction | None = None, tips: int | None = None) -> dict[str, object]:
    aim = hall.aim()
    return {
        "holes": [{"x": round(hole.x, 3), "y": round(hole.y, 3), "filled": hole.filled} for hole in hall.holes],
        "balls": [
            {"x": round(ball.x, 3), "y": round(ball.y, 3), "sunk": ball.sunk, "lead": bool(aim and aim.ball is ball)}
            for ball in hall.balls
        ],
        "radius": RADIUS,
        "tilt": hall.tilt or offer,
        "way": aim.direction if aim and hall.still else None,
        "tips": tips,  # that are left, with no countdown
    }


def _explain(words: Words, player: str, form: str) -> Dialogue[None]:
    heard = _explained.setdefault(words, set())
    if (player, form) in heard:
        return
    heard.add((player, form))
    yield Say(words(f"ghost_hall.explain.{form}", n=TIPS_WITH_NO_CLOCK), to=player)
    if form in ("switch", "phone"):
        yield replace(TONES["left"], at_once=False)
    elif form == "tones":
        for way, tone in TONES.items():
            yield Say(words(f"ghost_hall.tone.{way}"), to=player)
            yield from [replace(tone, at_once=False)] * (2 if way == "right" else 1)
    if form not in ("steps", "shown"):
        yield Say(words("ghost_hall.explain.ready"), to=player)


class _Lid:
    def __init__(self, stage: Stage, player: str, hall: Hall, show: ShowLid) -> None:
        self.hall = hall
        self._stage, self._player, self._show = stage, player, show
        self._rolling = Rolling()
        self._tips: int | None = None
        self._view: Mapping[str, object] = {}
        self._steer = steering_ask(stage.words, player)

    @property
    def by_switch(self) -> bool:
        return bool(self._stage.switches(self._player))

    @property
    def form(self) -> str:
        """A screen reader is too slow for four arrows, so a blind player's phone has one button, like a switch."""
        unseen = self._stage.needs(self._player).blind and self._stage.phones.has(self._player)
        return "switch" if self.by_switch else "phone" if unseen else "tones"

    @property
    def is_seen(self) -> bool:
        """A hand on the page then shows how to tip it."""
        stage, player = self._stage, self._player
        return self.form == "tones" and not stage.needs(player).blind and (stage.has_screen or stage.phones.has(player))

    def shown(self) -> Show:
        self._view = lid_view(self.hall, tips=self._tips)
        return self._show(self._view)

    def against_the_clock(self, numbers: tuple[int, ...]) -> Dialogue[None]:
        stage, hall, needs = self._stage, self.hall, self._stage.needs(self._player)
        beacon, offers = Beacon(), Offers(needs.scan_seconds * needs.pace * _OFFER_SHARE)
        steer = self._steer
        tip = choice(stage.words, "tip", "ghost_hall.tip").gives(_ON_OFFER)
        press = replace(steer, moves=(*self._steer.moves, tip), switch=tip)
        seconds = len(numbers) - 1
        start = yield from count_down(numbers)
        while hall.time < seconds - 1e-6:
            question = None if not stage.live else steer if self.form == "tones" else press
            answer = yield from wait(question, until=start + min(hall.time + _FRAME, seconds))
            yield from self._roll_until(min(stage.now() - start, seconds), offers)
            if isinstance(answer, Chosen) and (way := _WAYS.get(answer.value) or offers.pressed(hall.time)):
                hall.tip(way)
            if question and hall.time < seconds:
                yield from self._for_the_player((offers if question is press else beacon).sounds(hall))

    def in_steps(self) -> Dialogue[None]:
        words, hall = self._stage.words, self.hall
        done = replace(choice(words, "done", "ghost_hall.done").gives(_DONE), icon="tick")
        choices = (*self._steer.moves, done)
        yield from self._roll_to_rest()
        for tips in range(TIPS_WITH_NO_CLOCK if self._stage.live else 0, 0, -1):
            if (aim := hall.aim()) is None:
                return
            prompt = sentences(_way_in_words(words, aim), words("ghost_hall.tips_left", n=tips))
            self._tips = tips
            yield self.shown()
            # Brisk lets the arrow keys answer. A switch scans the choices as it does anywhere else.
            tip = yield from ask(Ask("steer", prompt, choices, self._player, brisk=not self.by_switch))
            if tip not in _WAYS:
                return
            before, self._tips = hall.sunk, tips - 1
            hall.tip(_WAYS[tip])
            yield from self._roll_to_rest()
            if hall.sunk > before:
                yield Say(words("ghost_hall.dropped", n=hall.sunk - before))

    def _roll_to_rest(self) -> Dialogue[None]:
        hall, began = self.hall, self.hall.time
        while not hall.still and hall.time < began + _LONGEST_ROLL:
            yield Wait(until=self._stage.now() + _FRAME)
            yield from self._roll_until(hall.time + _FRAME)

    def _roll_until(self, time: float, offers: Offers | None = None) -> Dialogue[None]:
        yield from self._for_the_player(self._rolling.sounds(self.hall, self.hall.run_until(time)))
        offer = offers.on_offer(time) if offers else None
        if self._stage.live and (view := lid_view(self.hall, offer, self._tips)) != self._view:
            self._view = view
            yield self._show(view)

    def _for_the_player(self, sounds: Iterable[Sound]) -> Dialogue[None]:
        for sound in sounds:
            yield replace(sound, to=self._player)


def _way_in_words(words: Words, aim: NearestHole) -> str:
    """The longer leg first."""
    legs = [(abs(aim.dx), "right" if aim.dx > 0 else "left"), (abs(aim.dy), "down" if aim.dy > 0 else "up")]
    (far, way), (near, other) = sorted(legs, reverse=True)
    parts = [words(f"ghost_hall.leg.{way}", n=max(1, round(far / TIP_REACH)))]
    if tips := round(near / TIP_REACH):
        parts.append(words(f"ghost_hall.leg.{other}", n=tips))
    return words("ghost_hall.hole", way=words.join(parts))
