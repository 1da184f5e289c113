"""Reads all that is said in one breath: several commands, pieces of one, and second thoughts."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from assistant.dialogue import Choice
from assistant.dialogue.meanings import CalledOff, Illegal, Likely, Meant, Partial, Several, Understanding, doubted
from assistant.words.matcher import Matcher
from assistant.words.tokens import BREAK, NOT, is_number, spelled, split, unbroken
from assistant.words.usage import Tokens

_LONGEST_COMMAND = 12  # tokens


class Breath:
    def __init__(self, match: Matcher, candidates: tuple[Choice[object], ...]) -> None:
        self._match, self._use, self._candidates = match, match.usage, candidates

    def meaning(self, said: Tokens, question: bool = False) -> Understanding:
        """One command or several, with any second thoughts."""
        if question:
            return self._match.command(unbroken(said), True)
        marks = self._use.corrections | self._use.cancellations
        for at in reversed([at for at, token in enumerate(said) if token in marks]):
            if head := self._last_thought(said[:at]):
                return self._corrected(head, said[at], said[at + 1 :])
        meaning = self._plain(said)
        opening = len(list(itertools.takewhile(lambda token: token in marks or token == BREAK, said)))
        if not 0 < opening < len(said):
            return meaning
        after = self._plain(said[opening:]) or meaning
        if isinstance(meaning, Meant | Illegal):  # "hang on, say that again" wants no pause
            both_standing = all(
                isinstance(one, Meant) and one.choice in self._match.standing for one in (meaning, after)
            )
            return after if both_standing and meaning == self._match.command(unbroken(said[:opening])) else meaning
        return doubted(after) if opening == 1 and said[0] in self._use.remarks else after  # "cancel door five"

    def unfinished(self, said: Tokens) -> bool:
        """Whether the words end in the middle of a command, legal or not."""
        if isinstance(self._match.command(unbroken(said)), Meant):
            return False
        said = (split(said, self._use.corrections | self._use.cancellations) or [()])[-1]
        last = unbroken((self._commands_in(said) or [said])[-1])
        if self._singled_out(last):
            return False
        if isinstance(self._match.command(last), Illegal):
            return bool(self._match.legal.begun(self._use.here(last)))
        return not self._match.is_whole(last) and self._match.is_piece(last)

    def _last_thought(self, said: Tokens) -> Tokens:
        """The latest words before a correction that were a command, or a piece of one."""
        runs = split(said, self._use.corrections | self._use.cancellations)
        meant = (
            run
            for run in reversed(runs)
            if not isinstance(self._plain(run), Likely | None) or self._match.is_piece(unbroken(run))
        )
        return next(meant, ())

    def _corrected(self, head: Tokens, mark: str, tail: Tokens) -> Understanding:
        use = self._use
        *earlier, slip = self._commands_in(head) or [head]
        kept = tuple(token for command in earlier for token in (*command, BREAK))
        slip, words = unbroken(slip), unbroken(tail)
        if all(token in use.padding or token in use.openers for token in words) and not self._match.is_whole(words):
            if mark not in use.cancellations:
                return self._plain(head)
            instead = self._match.command((mark,))
            if isinstance(instead, Meant) and (instead.choice.command == "no" or instead == self._match.command(slip)):
                return instead
            return self._plain(kept) if kept else CalledOff()
        mended = list(dict.fromkeys(self._mendings(slip, words)))
        if not mended:  # the word of correction may belong to what follows it, as in "one, no balls"
            with_mark = not self._plain(tail) and self._match.is_whole((mark, *words))
            return self._plain((*kept, mark, *tail) if with_mark else (*kept, *tail))
        meaning = self._plain((*kept, *mended[0]))
        return meaning if len({self._match.command(one) for one in mended}) == 1 else doubted(meaning)

    def _mendings(self, slip: Tokens, words: Tokens) -> Iterator[Tokens]:
        """The slip with the new words in place of some of its own, the last first: "road one, no, two"."""
        new = tuple(token for token in words if token not in self._use.padding)
        for at in reversed(range(len(slip) - len(new) + 1) if 0 < len(new) < len(slip) or "#" in "".join(slip) else ()):
            old = slip[at : at + len(new)]
            if all(
                is_number(a) == is_number(b) and a != b and a not in self._use.padding
                for a, b in zip(old, new, strict=True)
            ):
                nouns = (a[: a.find("#") + 1] + b if b.isdecimal() else b for a, b in zip(old, new, strict=True))
                if new and self._match.is_whole(whole := (*slip[:at], *nouns, *slip[at + len(new) :])):
                    yield whole
        if (
            not self._match.is_whole(slip)
            and not self._match.is_whole(words)
            and self._match.is_whole(whole := (*slip[:-1], *words))
        ):
            yield whole

    def _plain(self, said: Tokens) -> Understanding:
        words = unbroken(said)
        meaning = self._match.command(words)
        if isinstance(meaning, Meant) or not words:
            return meaning
        if candidate := self._singled_out(words):
            return Meant(candidate)
        begun = self._match.legal.begun(self._use.here(words))
        if isinstance(meaning, Several) or (isinstance(meaning, Illegal) and not begun):
            return meaning
        if not isinstance(meaning, Illegal) and (commands := self._commands_in(said)):
            first, rest = self._match.command(unbroken(commands[0])), ", ".join(spelled(one) for one in commands[1:])
            return replace(first, rest=rest) if isinstance(first, Meant) else first
        if begun and not (isinstance(meaning, Likely) and meaning.choice in begun):
            # A bare number may be meant as something else than what it is in the one move that has it.
            slight = self._use.common_padding | self._use.openers
            bare = len(begun) == 1 and all(word.isdecimal() or word in slight for word in words)
            if (
                self._match.ask and self._match.ask.dictation and not self._match.ask.free_text
            ):  # its reader may know better
                return Likely(begun[0]) if len(begun) == 1 else Several(tuple(begun))
            return Likely(begun[0]) if bare else Partial(tuple(begun))
        return meaning or self._one_of(words)

    def _singled_out(self, words: Tokens) -> Choice[object] | None:
        weighty = set(words) - self._use.padding - self._use.openers
        fits = [choice for choice in self._candidates if weighty and weighty <= self._match.legal.marks(choice)]
        return fits[0] if len(fits) == 1 else None

    def _commands_in(self, said: Tokens) -> list[Tokens] | None:
        """Several commands of one breath, of which the last may be a piece. Cuts at the speaker's breaks come first."""
        words = unbroken(said)
        if not self._match.chains or self._match.is_whole(words) or any(word.startswith(NOT) for word in words):
            return None
        slight = self._use.common_padding | self._use.openers  # "yes" before a move is no command of its own
        breaks = set(itertools.accumulate(len(run) for run in split(said, [BREAK])))
        # For each start: its cost, and where its first command ends. The cost counts pieces, then cuts that are
        # not the speaker's, then illegal commands, then commands.
        best: dict[int, tuple[tuple[int, ...], int]] = {len(words): ((0, 0, 0, 0), 0)}
        for start in reversed(range(len(words))):
            for end in range(min(start + _LONGEST_COMMAND, len(words)), start, -1):
                linked = end not in breaks and not self._use.links.isdisjoint(words[end - 1 : end + 1])
                if end not in best or linked or (start, end) == (0, len(words)) or slight.issuperset(words[start:end]):
                    continue
                meaning = self._match.command(words[start:end])
                piece = not isinstance(meaning, Meant | Several | Illegal)
                if not piece or (end == len(words) and self._match.is_piece(words[start:])):
                    across = sum(start < at < end for at in breaks)
                    own = (piece, (end not in breaks) + across, isinstance(meaning, Illegal), 1)
                    cost = tuple(a + b for a, b in zip(own, best[end][0], strict=True))
                    if start not in best or cost < best[start][0]:
                        best[start] = (cost, end)
        commands, start = [], 0
        while start in best and start < len(words):
            commands.append(words[start : (start := best[start][1])])
        return commands or None

    def _one_of(self, words: Tokens) -> Several | None:
        """ "Five or six", and two moves where only one can be made."""
        for at in range(1, len(words)):
            after = words[at + (words[at] in self._use.alternatives) :]
            one, other = self._match.command(words[:at]), self._match.command(after)
            if isinstance(one, Meant) and isinstance(other, Meant) and one != other:
                return Several((one.choice, other.choice))
        return None
