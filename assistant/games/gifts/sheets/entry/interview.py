"""Asks for each part of a sheet in turn. What the draft holds already is not asked again."""

import copy
import dataclasses
import itertools
from collections.abc import Callable, Collection

from assistant.dialogue import Ask, Dialogue, NearMisses, Problem, Say, Show, ask
from assistant.games.gifts.sheets.entry import questions
from assistant.games.gifts.sheets.entry.answers import Data, Draft, neighbours
from assistant.games.gifts.sheets.entry.questions import Question
from assistant.games.gifts.sheets.fields import MAX_COUNT, MAX_NAME, NAME_KEYS
from assistant.games.gifts.sheets.jokers import OUR_JOKERS
from assistant.games.gifts.sheets.reader import FORMAT, MOST
from assistant.stage.questions import choice
from assistant.words import Words


class Later(Exception):
    """The user wants to go on another time."""


class Interview:
    """`keep` stores an answer under its key. `in_use` are the names of other sheets."""

    def __init__(
        self,
        words: Words,
        draft: Draft,
        keep: Callable[[str, str], object],
        undo: Callable[[], Dialogue[None]],
        in_use: Collection[str] = (),
    ) -> None:
        self._keep, self._undo, self._in_use = keep, undo, in_use
        self._words, self._lang, self._draft = words, words.lang, draft
        later = questions.pick(words, "later").choices[0]
        self._later = dataclasses.replace(later.gives(None), command="finish later", listed=False)
        self._data: Data = {"format": FORMAT, "viking": [], "place": [], "harbour": []}

    def sheet(self) -> Dialogue[Data]:
        data = self._data
        data["name"] = yield from self._name("sheet", 1, [])
        for n in range(1, (yield from self._how_many("viking", 12)) + 1):
            yield from self._viking(n)
        places = yield from self._how_many("place", 100)
        for n in range(1, places + 1):
            yield from self._place(n, places)
        for n in range(1, (yield from self._how_many("harbour", 12)) + 1):
            name = yield from self._name("harbour", n, [harbour["name"] for harbour in data["harbour"]])
            harbour = self._begin("harbour", name=name)
            yield from self._links(harbour, f"harbour.{n}", name, list(range(1, places + 1)), [])
        data |= yield from self._jokers()
        yield self._shown()
        return data

    def _begin(self, kind: str, /, **known: object) -> Data:
        """A part is on the page from its first answer on."""
        self._data[kind].append(known)
        return known

    def _shown(self) -> Show:
        data = copy.deepcopy(self._data)
        vikings = [{"dice": [], "gifts": 0, "slots": 0} | one for one in data["viking"]]
        blank = {"name": "", "dice": [], "gifts": 0, "thanks": [], "joy": 0, "next_to": []}
        linked = neighbours(data)
        places = [blank | one | {"next_to": linked[one["number"]]} for one in data["place"]]
        sheet = {"name": data.get("name", ""), "vikings": vikings, "places": places, "harbours": data["harbour"]}
        return Show({"kind": "draft", "sheet": sheet})

    def _answer(
        self, key: str, question: Question, prompt: str, /, chain: bool = False, **values: object
    ) -> Dialogue[str]:
        """Every answer is on disk before it is read back."""
        answer = self._draft.answers.get(key, "")
        if question.takes(answer):
            return answer
        words = self._words

        def typed(text: str) -> str | None:
            if (read := question.reads(text)) is None and question.expect == "name":
                raise Problem("sheet.enter.bad_name", most=MAX_NAME)
            return read

        too_soon = questions.pick(words, "done").choices if chain else ()
        asked = Ask[str | None](
            question.expect,
            words(f"sheet.enter.ask.{prompt}", **values),
            (*question.choices, self._later),
            asides=(choice(words, "back", "host.go_back").runs(self._undo),),
            near_misses=NearMisses(too_soon, lambda _: words("sheet.enter.needs_place")),
            reads=typed,
            chain=chain,
            free_text=question.expect == "name",
            help=words(f"sheet.enter.help.{question.expect}") if question.expect != "choice" else "",
        )
        yield self._shown()
        while not answer or not question.takes(answer):
            if (given := (yield from ask(asked))) is None:
                raise Later
            answer = given
        self._keep(key, answer)
        yield Say(words("sheet.enter.noted", answer=question.label(answer)))
        return answer

    def _name(self, kind: str, n: int, taken: list[str]) -> Dialogue[str]:
        question = questions.name(self._words, kind, n, taken, self._in_use if kind == "sheet" else ())
        ideas = self._words.join((idea.label for idea in question.choices), "or")
        return self._answer(f"{kind}.{n}.name", question, f"{kind}_name", n=n, ideas=ideas)

    def _how_many(self, kind: str, offered: int) -> Dialogue[int]:
        question = questions.number(self._lang, kind, 1, offered, MOST[kind])
        return int((yield from self._answer(f"{kind}.count", question, f"{kind}_count")))

    def _amount(self, key: str, unit: str, prompt: str, who: object) -> Dialogue[int]:
        question = questions.number(self._lang, unit, 0, 12, MAX_COUNT)
        return int((yield from self._answer(f"{key}.{unit}", question, prompt, who=who)))

    def _dice(self, key: str, least: int, prompt: str, who: object) -> Dialogue[list[int]]:
        answer = yield from self._answer(f"{key}.dice", questions.dice(self._lang, least), prompt, who=who)
        return [int(die) for die in answer.split() if die != "none"]

    def _viking(self, n: int) -> Dialogue[None]:
        key = f"viking.{n}"
        name = yield from self._name("viking", n, [other["name"] for other in self._data["viking"]])
        viking = self._begin("viking", name=name)
        viking["dice"] = yield from self._dice(key, 1, "viking_dice", name)
        viking["gifts"] = yield from self._amount(key, "gifts", "viking_gifts", name)
        viking["slots"] = yield from self._amount(key, "slots", "viking_slots", name)

    def _place(self, n: int, places: int) -> Dialogue[None]:
        key, words = f"place.{n}", self._words
        known = [other["number"] for other in self._data["place"] if n in other["next_to"]]
        kind = yield from self._answer(f"{key}.kind", questions.pick(words, "road", "house"), "kind", n=n, of=places)
        who = words(f"sheet.print.{kind}", number=n)
        place = self._begin("place", number=n, kind=kind)
        place["dice"] = yield from self._dice(key, 0, "place_dice", who)
        if kind == "house":
            place["gifts"] = yield from self._amount(key, "gifts", "place_gifts", who)
            thanks = yield from self._answer(f"{key}.thanks", questions.thanks(self._lang), "thanks", who=who)
            place["thanks"] = [one for one in thanks.split() if one != "none"]
            place["joy"] = yield from self._amount(key, "joy", "joy", who)
        others = [other for other in range(1, places + 1) if other != n and other not in known]
        former = self._draft.changes[-1].neighbours.get(n, ()) if self._draft.changes else ()
        yield from self._links(place, key, who, others, known, former)

    def _links(
        self, part: Data, key: str, who: str, others: list[int], known: list[int], former: tuple[int, ...] = ()
    ) -> Dialogue[None]:
        found: list[int] = part.setdefault("next_to", [])
        while left := [other for other in others if other not in found]:
            may_end, link = bool(found) or "number" in part, f"{key}.link.{len(found) + 1}"
            answer = self._draft.answers.get(link, "")
            # Wording every place as a choice takes too long to do it for links that are known.
            if not (may_end if answer == "done" else answer in map(str, left)):
                done = questions.pick(self._words, "done").choices if may_end else ()
                question = Question("link", (*done, *questions.number_choices(self._words, left, "link")))
                prompt = "next_link" if found else "link_besides" if known else "link_anew" if former else "link"
                values = {"who": who, "known": self._words.join(known or former)}
                answer = yield from self._answer(link, question, prompt, chain=True, **values)
            if answer == "done":
                break
            found.append(int(answer))

    def _jokers(self) -> Dialogue[Data]:
        words = self._words
        which = yield from self._answer("joker.which", questions.pick(words, "ours", "none", "others"), "jokers")
        if which != "others":
            return {"jokers": list(OUR_JOKERS) if which == "ours" else []}
        names: list[str] = []
        own: dict[str, Data] = {}
        rules = questions.joker_rule(words)
        for n in range(1, (yield from self._how_many("joker", 12)) + 1):
            name = rule = yield from self._answer(f"joker.{n}.rule", rules, "joker_rule", n=n)
            if rule == "table":
                reserved = [way for option in rules.choices for way in (option.command, *option.phrases)]
                name = yield from self._name("joker", n, [*names, *reserved])
                own[name] = {"name": name, "changes": (yield from self._changes(n, name))}
            elif rule not in OUR_JOKERS:
                kind, _, by = rule.partition(" ")
                called = {key: Words(lang)(f"sheet.joker_names.{kind}", by=by) for lang, key in NAME_KEYS.items()}
                own[name] = {"name": rule, **called, "rule": rule}
            names.append(name)
        return {"jokers": names, "joker": list(own.values())}

    def _changes(self, n: int, name: str) -> Dialogue[list[str]]:
        changes: list[str] = []
        for line in itertools.count(1):
            question = questions.dice(self._lang, 0 if changes else 1, 2, "done")
            prompt = "next_change" if changes else "change"
            taken = yield from self._answer(f"joker.{n}.from.{line}", question, prompt, who=name)
            if taken == "done":
                break
            faces = tuple(face for face in questions.dice(self._lang, 1, 1).choices if face.value != taken)
            results = Question("choice", (*faces, *questions.pick(self._words, "any").choices))
            result = yield from self._answer(f"joker.{n}.to.{line}", results, "result", dice=question.label(taken))
            changes.append(f"{taken} to {result}")
        return changes
