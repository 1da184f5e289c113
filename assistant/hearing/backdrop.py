"""What went on around an utterance: people talking, or the narrator."""

from collections import deque
from collections.abc import Callable, Iterable

from assistant.hearing.bursts import Burst
from assistant.hearing.narration import Narration

_QUIET_BEFORE = 1.0  # a command follows this many seconds without words
_SYLLABLE, _WORD, _PHRASE = 3, 8, 20  # voiced frames

Bursts = tuple[Burst, ...]


def voicing(bursts: Iterable[Burst]) -> int:
    return sum(len(burst.pitches) for burst in bursts)


def loudest(bursts: Iterable[Burst]) -> Burst:
    return max(bursts, key=lambda burst: burst.peak)


class Backdrop:
    """Finding words is costly, so `words_in` is called only where the answer matters."""

    def __init__(self, words_in: Callable[[Bursts], tuple[str, ...]], sound: Callable[[str], tuple[str, ...]]) -> None:
        self.narration = Narration()
        self._words_in, self._sound = words_in, sound
        self._passed: deque[Burst] = deque(maxlen=12)
        self._talk: deque[Burst] = deque(maxlen=12)  # those that are known to be talk

    def let_pass(self, bursts: Bursts) -> None:
        """Notes bursts that were no command."""
        if self._follows_known_talk(bursts):
            self._talk.extend(
                burst for burst in bursts if len(burst.pitches) >= _WORD and not self.narration.over(burst)
            )
        self._passed.extend(bursts)

    def clear(self) -> None:
        self._passed.clear()

    def before(self, bursts: Bursts) -> Bursts:
        """The voiced bursts just before these, unless they were much fainter."""
        return tuple(
            earlier
            for earlier in self._passed
            if bursts[0].start - _QUIET_BEFORE < earlier.end <= bursts[0].start
            and len(earlier.pitches) >= _SYLLABLE
            and not earlier.drowned_by(loudest(bursts))
        )

    def in_conversation(self, bursts: Bursts) -> bool:
        """Like `follows_talk`, but does not look into what is too short to be a phrase."""
        return self._follows_known_talk(bursts) or (
            voicing(self.before(bursts)) >= _PHRASE and self.follows_talk(bursts)
        )

    def follows_talk(self, bursts: Bursts) -> bool:
        if self._follows_known_talk(bursts):
            return True
        before = self.before(bursts)
        if talk := self.are_talk(before):
            self._talk.extend(before)
        return talk

    def are_talk(self, bursts: Bursts) -> bool:
        """Whether they hold words, other than the narrator's."""
        if voicing(bursts) < _SYLLABLE:
            return False
        said, narrated = self._words_in(bursts), self._sound(" ".join(map(self.narration.over, bursts)))
        return len(said) > 2 and not set(said) & set(narrated) if narrated else bool(said)

    def _follows_known_talk(self, bursts: Bursts) -> bool:
        return any(earlier in self._talk for earlier in self.before(bursts))
