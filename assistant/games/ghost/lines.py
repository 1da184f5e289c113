"""The game's lines, with the player's and the pictures' names filled in, and which explanations were given."""

from collections.abc import Callable

from assistant.dialogue import Audience, Dialogue, Event, Say, Sound
from assistant.games.ghost.motifs import Motifs
from assistant.games.ghost.rules.moves import Motif
from assistant.words import Words


class Lines:
    def __init__(
        self,
        words: Words,
        player: Callable[[], str],
        motifs: Callable[[], Motifs],
        printed: Callable[[], bool],
        cards: int,
    ) -> None:
        self._words, self._player, self._motifs, self._printed = words, player, motifs, printed
        self._cards = cards
        self._explained: set[str] = set()

    def text(self, key: str, /, motif: Motif | None = None, **values: object) -> str:
        named = {} if motif is None else {"motif": self._motifs().name(motif)}
        other = key.replace(".", "_")
        reworded = self._printed() and other in self._words.data("ghost_kit.instead")
        return self._words(
            f"ghost_kit.instead.{other}" if reworded else f"ghost.{key}",
            **{"player": self._player(), "cards": self._cards, **named, **values},
        )

    def say(self, text: str, passing: bool = False) -> Say:
        return Say(text, passing, self._motifs().recordings(text))

    def line(self, key: str, /, motif: Motif | None = None, **values: object) -> Say:
        return self.say(self.text(key, motif, **values))

    def first_time(self, topic: str) -> bool:
        fresh = topic not in self._explained
        self._explained.add(topic)
        return fresh

    def explained_once(self, key: str) -> str:
        """The key of a line's long form the first time and for those who want detail, else the key itself."""
        fresh = self.first_time(key)
        return (
            f"{key}_in_full" if self._words.manner == "detailed" or (fresh and self._words.manner != "brief") else key
        )

    def refuse(self, key: str, /, **values: object) -> Dialogue[None]:
        why = self._words(f"ghost.refused.{key}", **values)
        yield Event("refused", {"why": why})
        yield Say(why, to=Audience.HERE)

    def motif_sound(self, motif: Motif | None) -> Dialogue[None]:
        if sound := self._motifs().sound(motif):
            yield Sound(sound)

    def card_text(self, door: int | None, motif: Motif | None, place: str | None = None) -> str:
        """ "Door five: the owl.", as far as it is known."""
        if place and door is None and motif is not None:
            return self.text("card.place_motif", motif, place=self.place(place))
        known = "_".join(name for name, value in (("door", door), ("motif", motif)) if value is not None)
        return self.text(f"card.{known}", motif, door=door) if known else ""

    def place(self, place: str) -> str:
        key = "hour" if place.isdecimal() else place
        return self._words(f"ghost_phrases.place.{key}.label", n=place)
