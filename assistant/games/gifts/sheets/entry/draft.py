"""Entering a sheet by answering questions: the draft, going back, the review and saving."""

import contextlib
import dataclasses
from pathlib import Path

from assistant.dialogue import Choice, Dialogue, Event, Names, Offer, Problem, Restart, Say, Wait
from assistant.games.gifts.sheets.entry import questions
from assistant.games.gifts.sheets.entry.answers import Data, Draft, answers_of
from assistant.games.gifts.sheets.entry.interview import Interview, Later
from assistant.games.gifts.sheets.fields import SheetFaults, folded
from assistant.games.gifts.sheets.files import is_an_island, load_sheet, sheet_folder, store_sheet, stored_sheets
from assistant.games.gifts.sheets.model import Sheet
from assistant.games.gifts.sheets.reader import sheet_from_data
from assistant.games.gifts.sheets.summary import summary
from assistant.stage import Stage
from assistant.stage.questions import choose, confirm, with_back
from assistant.store.document import Document


def enter_sheet(stage: Stage) -> Dialogue[Path | None]:
    """Gives the stored file, or None if the sheet is left for later."""
    return _Entering(stage).run(Draft())


def change_sheet(stage: Stage, name: str | None = None) -> Dialogue[Path | None]:
    """The same for a stored sheet, which stays as it is until the change is saved."""
    entering = _Entering(stage)
    return (yield from entering.run((yield from entering.draft_of(name))))


class _Entering:
    def __init__(self, stage: Stage) -> None:
        self._home, self._words = stage.home, stage.words
        self._draft = Document(sheet_folder(stage.home) / "draft.json", Draft, stage.home.warn)
        self._stored = stored_sheets(stage.home)

    def run(self, fresh: Draft) -> Dialogue[Path | None]:
        yield from self._open(fresh)
        path = None
        while not path:
            yield Offer(undo=self._undo)
            try:
                interview = Interview(self._words, self._draft.value, self._keep, self._undo, self._stored)
                path = yield from self._review((yield from interview.sheet()))
            except Restart:
                continue
            except Later:
                yield self._say("kept")
                break
        yield Offer()
        return path

    def draft_of(self, wanted: str | None) -> Dialogue[Draft]:
        if not self._stored:
            raise Problem("sheet.enter.none_stored")
        if not (name := (yield from self._which_sheet()) if wanted is None else self._called(wanted)):
            raise Problem("sheet.enter.not_stored", name=wanted, names=self._words.join([*self._stored][:10], "or"))
        sheet = load_sheet(self._stored[name])
        draft = Draft(answers_of(sheet), replaces=name)
        if not self._tells_all(draft, sheet):
            raise Problem("sheet.enter.only_in_the_file", name=name, file=self._stored[name])
        return draft

    def _called(self, wanted: str) -> str | None:
        return next((name for name in self._stored if folded(name) == folded(wanted)), None)

    def _which_sheet(self) -> Dialogue[str]:
        words = self._words
        numbers = {name: words("sheet.enter.numbered", n=n) for n, name in enumerate(self._stored, 1)}
        yield Names(numbers)
        sheets = [Choice(name, f"sheet {name}", name, (number,)) for name, number in numbers.items()]
        return (yield from choose("choice", words("sheet.enter.ask.sheet", names=words.join(numbers, "or")), sheets))

    def _tells_all(self, draft: Draft, sheet: Sheet) -> bool:
        """Whether its answers leave no question open, and give that very sheet."""
        run = Interview(self._words, draft, self._keep, self._undo).sheet()
        try:
            while not isinstance(next(run), Wait):
                pass
        except StopIteration as end:
            places = (dataclasses.replace(place, thanks=tuple(sorted(place.thanks))) for place in sheet.places)
            with contextlib.suppress(SheetFaults):
                return sheet_from_data(end.value) == dataclasses.replace(sheet, places=tuple(places))
        return False

    def _keep(self, key: str, answer: str) -> None:
        self._draft.change(lambda old: old.answered(key, answer))

    def _say(self, key: str, **values: object) -> Say:
        return Say(self._words(f"sheet.enter.{key}", **values))

    def _choose(self, prompt: str, *commands: str) -> Dialogue[str]:
        return choose(
            "choice", self._words(f"sheet.enter.ask.{prompt}"), questions.pick(self._words, *commands).choices
        )

    def _open(self, fresh: Draft) -> Dialogue[None]:
        old = self._draft.value
        if old.answers and (old.changes or not old.replaces):  # a stored sheet that was only looked at is no loss
            yield self._say("status", n=len(old.answers), name=old.answers.get("sheet.1.name", ""))
            again = (yield from self._choose("unfinished", "onward", "afresh")) == "afresh"
            if not (again and (yield from confirm(self._words, self._words("sheet.enter.ask.discard")))):
                return
        if old != fresh:
            self._draft.change(lambda _: fresh)
        if not fresh.replaces:
            yield self._say("welcome")

    def _undo(self) -> Dialogue[None]:
        old = self._draft.value
        if old.changes and len(old.answers) <= old.changes[-1].kept:
            self._draft.change(lambda _: Draft(old.changes[-1].before, old.changes[:-1], old.replaces))
            yield from self._leave_unchanged()
        if not old.answers or (old.replaces and not old.changes):
            yield self._say("status", n=0)
            return
        self._draft.change(lambda _: dataclasses.replace(old, answers=dict(list(old.answers.items())[:-1])))
        yield self._say("undone")
        raise Restart

    def _leave_unchanged(self) -> Dialogue[None]:
        yield self._say("unchanged")
        raise Restart

    def _review(self, data: Data) -> Dialogue[Path | None]:
        sheet = None
        try:
            sheet = sheet_from_data(data)
        except SheetFaults as wrong:
            yield Say(self._words.explain(wrong))
        else:
            yield Say(" ".join(summary(self._words, sheet)))
        wish = yield from self._choose("review" if sheet else "mend", *["save"] * bool(sheet), "change", "later")
        if wish == "later":
            raise Later
        if sheet and wish == "save":
            return (yield from self._save(sheet, data))
        yield from self._change(data)
        return None

    def _save(self, sheet: Sheet, data: Data) -> Dialogue[Path | None]:
        self._stored = stored_sheets(self._home)
        own, namesake = self._draft.value.replaces, self._called(sheet.name)
        if is_an_island(sheet.name):
            yield self._say("island", name=sheet.name)
            self._reopen("sheet.", data)
            return None
        if namesake and self._stored[namesake] != self._stored.get(own or ""):
            yield self._say("namesake", name=namesake)
            if (yield from self._choose("namesake", "rename", "replace")) == "rename":
                self._reopen("sheet.", data)
                return None
        try:
            path = store_sheet(self._home, sheet, self._stored.get(namesake or own or ""))
        except OSError:
            yield self._say("unsaved", folder=sheet_folder(self._home))
            return None
        self._draft.change(lambda _: Draft())
        yield Event("sheet", {"name": sheet.name, "file": str(path)})
        yield self._say("saved", name=sheet.name)
        return path

    def _change(self, data: Data) -> Dialogue[None]:
        yield Offer(undo=self._leave_unchanged)
        if prefix := (yield from with_back(self._words, lambda: self._part(data))):
            self._reopen(prefix, data)
            yield self._say("anew")

    def _reopen(self, prefix: str, data: Data) -> None:
        self._draft.change(lambda old: old.reopened(prefix, data))

    def _part(self, data: Data) -> Dialogue[str]:
        """How the keys of its answers begin."""
        part = yield from self._choose("part", "viking", "place", "harbour", "joker", "sheet")
        prefix = f"{part}."
        if part in ("viking", "place", "harbour"):
            things = list(questions.number_choices(self._words, range(1, len(data[part]) + 1), "link"))
            for n, thing in enumerate(data[part]):
                things[n] = dataclasses.replace(things[n], label=thing.get("name", things[n].label))
            count = questions.pick(self._words, "count").choices
            which = yield from choose("choice", self._words("sheet.enter.ask.which"), (*things, *count))
            prefix += "count" if which == "count" else f"{which}."
        return prefix
