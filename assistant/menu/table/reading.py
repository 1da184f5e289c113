"""Takes every fact about a table out of one sentence."""

import copy
import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import cast

from assistant.games.base import Topic
from assistant.menu.table import cues as c
from assistant.menu.table.cues import Cues, Mark, kinds, marked
from assistant.menu.table.draft import CHILD, Draft, Person
from assistant.menu.table.name_frames import with_names
from assistant.stage.names import checked_name
from assistant.words.tokens import sentence
from assistant.words.usage import usage

OLDEST_CHILD = 8  # years
RESUME = "resume"  # the one errand that may come with a game and its players
# The letters are the kinds in `cues`.
_ANSWER = re.compile(r"[s,]*(y(?!s*Ns*($|,))|n(?![XDR]))")  # "of course not" is no yes, and "no box" no answer
_LATE_ANSWER = re.compile(r"(?<!K),(y|n)s*,?$")  # "what box? no"
_CORRECTED_NAME = re.compile(r"K,?n,?(?=K)")  # "Tom, no, Tim"
_ANOTHER_NAME = re.compile(r"(n,?)?[sB]*(O)?[sP]*([WK])[s,]*")
_NEGATED = re.compile(r"[NnU][svBAVPEI]*$")
_NEGATED_AFTERWARDS = re.compile(r"[svBEI]*Ns*($|[,&])")  # "die Schachtel haben wir nicht"
_NAMES_THE_SUBJECT = re.compile(r"(Is*,?s*B?|HB|[RM][D#s]*,?B?|C|Z.*Ks*)s*$")
_RENAMES = re.compile(r"([KIHM]B?C[IH]?|^,?C[IH]?|Z.*K)s*$")  # "she is called", and not "and the little one is called"
# "Mia is five", "they are five and seven" and "Mia, five", but not "Mia, five rounds".
_IS_AN_AGE = re.compile(r"([IHRMBA]|[BA]s*#[&,])[sON]*_|[K,][sON]*_(?!s+($|[,&]))")
_IS_A_COUNT = re.compile(r"(P|EA|AE)[sO]*$")
_ALIKE = 0.5


@dataclass(frozen=True)
class Reading:
    draft: Draft
    answer: bool | None  # a leading yes or no, or what a sentence such as "we haven't got one" comes to
    skips: bool
    again: bool  # "the same as last time"
    has_facts: bool
    invites: bool  # "hello" or "let's play"
    is_question: bool
    errand: str  # "we want to resume"


def read(lang: str, cues: Cues, known: Iterable[str], draft: Draft, text: str, expect: str) -> Reading:
    """`known` are the names of the profiles. The draft is left as it is."""
    marks = marked(lang, cues, (*known, *draft.names), text)
    if expect == "needs" and _puts_a_name_right(marks, draft):
        expect, draft = "yes-no", replace(draft, settled=draft.settled - {"needs"})
    is_question = sentence(usage(lang), text).mood == "question"
    marks = with_names(marks, asked_for_names=expect in ("players", "yes-no", "change") and not is_question)
    line = kinds(marks)
    answer = _ANSWER.match(line)
    slips = {at for slip in _CORRECTED_NAME.finditer(line) for at in range(*slip.span())}
    rest = [mark for at, mark in enumerate(marks) if at >= (answer.end() if answer else 0) and at not in slips]
    walk = _Walk(lang, copy.deepcopy(draft), rest, expect)
    walk.run()
    if expect in ("yes-no", "change"):
        walk.correct(draft, refused=expect == "change" or bool(answer and answer[1] == c.NO))
    invites = any(mark.kind == c.PLAYS or mark.value == c.INVITES for mark in marks) and c.NOT not in line
    wanted = (mark for at, mark in enumerate(marks) if mark.kind == c.ERRAND and not _is_negated(line, at))
    errand = next((str(mark.value) for mark in wanted if mark.value == RESUME or not walk.has_facts), "")
    skips, again = c.SKIP in line, c.AGAIN in line
    return Reading(walk.draft, _yes_or_no(line), skips, again, walk.has_facts, invites, is_question, errand)


def _is_negated(line: str, at: int) -> bool:
    return bool(_NEGATED.search(line[:at]) or _NEGATED_AFTERWARDS.match(line[at + 1 :]))


def _puts_a_name_right(marks: list[Mark], draft: Draft) -> bool:
    """Where no name was asked for, it takes two of the three signs in "no, just Sam"."""
    if not (found := _ANOTHER_NAME.fullmatch(kinds(marks))):
        return False
    name = marks[found.start(3)].text
    return not draft.called(name) and sum(map(bool, (found[1], found[2], name.istitle()))) > 1


def _yes_or_no(line: str) -> bool | None:
    if answer := _ANSWER.match(line) or _LATE_ANSWER.search(line):
        return answer[1] == c.YES
    return False if re.search("[NU]", line) else True if c.HAVE in line else None


class _Walk:
    """From left to right, with whoever the sentence is about just now as its subject."""

    def __init__(self, lang: str, draft: Draft, marks: list[Mark], expect: str) -> None:
        self._lang = lang
        self.draft, self._marks, self._line, self._expect = draft, marks, kinds(marks), expect
        self._before = list(draft.people)
        self._subject: list[Person] = []
        self._row: list[Person] = []  # "Tom, Lucy and Ben", which "are" makes the subject
        self._mentioned: list[Person] = []
        self._refused: list[Person] = []  # "not Ali"
        self._alone = False  # "Kim by herself"
        self.has_facts = False

    def run(self) -> None:
        for at, mark in enumerate(self._marks):
            self._take(mark, self._line[:at], self._line[at + 1 :])
        draft, new = self.draft, self._newcomers
        for person in draft.people:
            person.elder = self._is_elder(person)
        for gone in self._refused:
            self._replace(gone, new.pop() if new else None)
        waiting = [one for one in self._before if not one.name and one in draft.people and one not in self._mentioned]
        if new and len(new) == len(waiting) and (len(new) == 1 or all(one.seated for one in waiting)):
            for somebody, person in zip(waiting, new, strict=True):
                draft.identify(somebody, person.name)
        if self._alone and len(draft.named) == 1:
            draft.settled.add("players")
        elif self._expect == "players" or (len(self._mentioned) > 1 and not draft.nameless):
            for person in self._mentioned:
                person.seated = True
            if self._mentioned and draft.is_full:
                draft.settled.add("players")
        elif re.search("[KR],?&I|I[V,s]*[&P]M?[R]?K", self._line):  # "Frieda and I"
            self._speaker().seated = True
        if c.WE in self._line and c.ONLY not in self._line:
            draft.heads = max(draft.heads, 2 * (self._expect == "menu"))

    def correct(self, before: Draft, refused: bool) -> None:
        """At the read-back: "no, just Daniel", "no, Tom and Lucy", "no, Ally"."""
        named, new = [one for one in self._mentioned if one in self.draft.named], self._newcomers
        bare = refused and not re.search("[D#SVZ]|^[s,]*[&P]", self._line) and not self._refused
        if named and (re.search("O[sP]*[KI]", self._line) or (bare and len(named) > 1)):
            self.draft.people = named
        elif bare and len(named) == len(new) == 1:
            alike = difflib.get_close_matches(new[0].name, before.names, 1, _ALIKE * (len(before.names) > 1))
            if gone := self.draft.called(alike[0]) if alike else None:
                self._replace(gone, new[0])

    @property
    def _newcomers(self) -> list[Person]:
        return [person for person in self.draft.named if person not in self._before]

    def _replace(self, gone: Person, successor: Person | None) -> None:
        people = self.draft.people
        if successor:
            people.remove(successor)
            gone.name, gone.needs = successor.name, gone.needs | successor.needs
        elif gone in people:
            people.remove(gone)

    def _take(self, mark: Mark, before: str, after: str) -> None:
        draft = self.draft
        negated = _is_negated(self._line, len(before))
        match mark.kind:
            case c.NAME if not self._only_asks(before):
                self._name(checked_name(mark.text if mark.value is None else str(mark.value)), before)
            case c.SMALL if mark.value == c.HERE and re.search("(^|[,&])[sB]*K$", before):  # and not "I have Leo here"
                self._is_the_speaker()
            case c.ME if re.search("K,?s*B$", before):  # "Dad, that's me"
                self._is_the_speaker()
            case c.ME:
                self._about(self._speaker(), before)
            case c.KIN:
                self._kin(mark.text.lower(), before, after)
            case c.MY if re.match("[sD#]*R|#", after) and not re.search("[IK]B$", before):
                self._about(self._somebody(), before)
            case c.MY if re.match("s*[CD]", after):  # "my name is", "my eyes are poor"
                self._about(self._speaker(), before)
            case c.THEY:
                others = [one for one in (*draft.people, *self._mentioned) if not one.speaks]
                if re.match("B[sO]*#", after):
                    others = [one for one in others if not self._is_elder(one)] or others
                if after.startswith(c.ARE):
                    self._subject = [one for one in draft.named if not one.speaks]
                elif re.match(r"[BsN]*[KCD#R]", after):
                    self._subject = others[-1:] if others and not self._is_new_name(others[-1], after) else []
            case c.WE if not (before.endswith(c.ARE) and self._subject):
                self._subject = self._row = [one for one in draft.people if one.name or one.speaks]
            case c.ARE if len(self._row) > 1:
                self._subject = list(self._row)
            case c.NUMBER | c.COUNT:
                self._number(cast(int, mark.value), mark.kind == c.COUNT, before, after)
            case c.NEED if c.NOBODY not in before.rpartition(c.BREAK)[2]:
                for topic, answer in cast(list[tuple[Topic, str]], mark.value):
                    self._need(topic.key, topic.opposite(answer) if _NEGATED.search(before) else answer)
            case c.WISH if not self._only_asks(before):
                digits = "".join(c.LONG_NUMBER.findall(mark.text))
                for topic, answer in cast(list[tuple[Topic, str]], mark.value):
                    draft.wishes[topic.key] = topic.opposite(answer) if negated else answer
                    draft.digits[topic.key] = digits
                self.has_facts = True
            case c.GAME if not _NEGATED.search(before):
                draft.game, self.has_facts = str(mark.value), True
            case c.STARTS if self._subject and re.search(r"[KI][sBV]*$", before):
                draft.people.sort(key=lambda person: person is not self._subject[0])
                draft.settled.add("order")
            case c.ONLY if mark.value == c.ALONE and re.search("K[sBV,]*$", before):
                self._alone = True
            case c.ONLY if re.search("I[sBK,]*$", before) or re.match("s*[IK]", after):
                draft.settled |= {"players"} if self._expect == "menu" else set()

    def _only_asks(self, before: str) -> bool:
        """ "What is the code?" wishes for nothing, and seats nobody."""
        return any(mark.value == c.ASKS for mark in self._marks[before.rfind(c.BREAK) + 1 : len(before)])

    def _kin(self, role: str, before: str, after: str) -> None:
        """The word stands for whoever it was said of before, unless a name follows."""
        described = re.search("(^|[,&P])s*Ds*$", before) and not all(one.name for one in self._subject)  # "a blind mum"
        if not (described or before.rstrip("sD#").endswith((c.MY, c.IS))):
            self._about(self._somebody(), before)
        for person in self._subject[:1]:
            known = self._with_role(role)
            if known and not (person.name or person.speaks or re.match(",?[BC]?K", after)):
                self._about(self.draft.identify(person, known.name), before)
            person.role = role

    def _with_role(self, role: str) -> Person | None:
        return next((one for one in self.draft.named if one.role == role), None)

    def _is_elder(self, person: Person) -> bool:
        return c.is_elder(self._lang, (person.role or person.name.lower()).partition(" ")[0])

    @staticmethod
    def _is_new_name(latest: Person, after: str) -> bool:
        """ "I'm Raj and she's Meera", where "she" is nobody yet."""
        return bool(latest.name and re.match("[Bs]*[KC]", after))

    def _name(self, name: str, before: str) -> None:
        draft, subject = self.draft, self._subject[0] if len(self._subject) == 1 else None
        self.has_facts = True
        if re.search("N[sP]*$", before):
            self._refused += filter(None, [draft.called(name)])
        elif before.rstrip("s").endswith(c.RENAME):
            self._subject, draft.renaming = [draft.seat(name)], name
        elif subject and _NAMES_THE_SUBJECT.search(before) and (not subject.name or _RENAMES.search(before)):
            person, draft.renaming = draft.identify(subject, name), ""
            self._mentioned = [one for one in self._mentioned if one is not subject]
            self._row = [person if one is subject else one for one in self._row]
            self._subject = [person]
            self._mentioned += [person] * (person not in self._mentioned)
        else:
            self._about(self._with_role(name.lower()) or draft.seat(name), before)

    def _about(self, person: Person, before: str) -> None:
        self._row = [*self._row, person] if re.search("[KIR],?[&,]s*$", before) else [person]
        self._subject = [person]
        self._mentioned += [person] * (person not in self._mentioned)

    def _speaker(self) -> Person:
        if not (speaker := next((person for person in self.draft.people if person.speaks), None)):
            self.draft.people.append(speaker := Person(speaks=True))
        return speaker

    def _is_the_speaker(self) -> None:
        for person in self._subject[:1]:
            self._subject = [self.draft.identify(self._speaker(), person.name)]

    def _somebody(self) -> Person:
        self.draft.people.append(person := Person())
        return person

    def _number(self, n: int, counts: bool, before: str, after: str) -> None:
        if (both := re.search("Es*$", before)) and self._marks[both.start()].value == c.ALL:  # "they are both five"
            before = before[: both.start()] + c.IS
        if counts or after.startswith(c.HEADS) or (_IS_A_COUNT.search(before) and c.KIN not in after[:2]):
            self.draft.heads = n
        elif n > 1 and _IS_AN_AGE.search(f"{before}_{after}") and (self._subject or re.search("[BA][sO#&,]*$", before)):
            if n <= OLDEST_CHILD and "corrected" in self.draft.settled and any(one.speaks for one in self._subject):
                # Once a game has begun, "I'm five" is said by its child, and not by whoever set the table.
                self._subject = [one for one in self._before if one.is_child][:1] or self._subject
            self._need(CHILD, "yes" if n <= OLDEST_CHILD else "no")
            if re.match("[&,]#", after):  # "they are five and seven"
                self._subject = self._subject[1:]

    def _need(self, key: str, answer: str) -> None:
        self._subject = self._subject or [self._somebody()]
        for person in self._subject:
            person.needs[key] = answer
        self.has_facts = True
