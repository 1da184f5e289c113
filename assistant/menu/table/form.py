"""Asks only for what is missing. Each question takes any fact, and "back" returns to the draft before."""

import copy
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from assistant.dialogue import Ask, Choice, Dialogue, Problem, Say, ToMenu, ask
from assistant.games import all_games
from assistant.games.base import DIGITS_SAID, Game, Topic
from assistant.menu.forms import ask_topic, spoken_list, topic_choices
from assistant.menu.table import wording
from assistant.menu.table.cues import Cues, cues_for
from assistant.menu.table.draft import Draft, Person
from assistant.menu.table.reading import RESUME, Reading, read
from assistant.menu.topics import profile_topics
from assistant.stage import Stage
from assistant.stage.names import ask_name, checked_players, free_nicknames, name_choices, offered_names
from assistant.stage.questions import choice, choose, with_back, yes_no
from assistant.store.settings import LastTable
from assistant.words.phrase_index import ways

_BACK = Draft()
_NAMED_AT_ONCE = 2
_NO_ERRANDS = ("prompt", "play", "more")
Change = Callable[[Draft], object]


class Errand(ToMenu):
    """The players want this command of the first menu, and no new game."""

    def __init__(self, command: str) -> None:
        self.command = command


def _changed(draft: Draft, change: Change) -> Draft:
    change(new := copy.deepcopy(draft))
    return new


def _settling(draft: Draft, *questions: str) -> Draft:
    return replace(draft, settled=draft.settled | set(questions))


def _without_players(draft: Draft) -> Draft:
    return replace(draft, people=[], heads=0, settled=set())


def _changes(wishes: Iterable[tuple[Topic, str]]) -> dict[str, object]:
    return {name: value for topic, answer in wishes for name, value in topic.answers[answer].items()}


class Form:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._words = stage, stage.words
        self._begun: Draft | None = None  # the table that was set last
        self._newcomers: set[str] = set()  # who got a profile by it

    @functools.cached_property
    def _cues(self) -> Cues:
        words, games = self._words, all_games()
        keys = {name: f"menu.main.{name}" for name in words.data("menu.main") if name not in _NO_ERRANDS}
        keys |= {tool: f"{name}.menu.{tool}" for name, game in games.items() for tool in game.tools}
        errands = {name: ways(choice(words, name, key)) for name, key in keys.items()}
        titles = {name: ways(choice(words, name, f"{name}.menu")) for name in games}
        variants = (topic for game in games.values() for topic in game.variants(self._stage.home))
        return cues_for(words, titles, errands, variants, profile_topics())

    def read(self, draft: Draft, text: str, expect: str) -> Reading:
        known = (*self._stage.home.players, *self._words.data("host.nicknames"))
        reading = read(self._words.lang, self._cues, known, draft, text, expect)
        reading.draft.in_words |= reading.has_facts
        return reading

    def opening(self, draft: Draft, text: str, first: bool = False) -> Draft | None:
        """What a sentence at a menu comes to. At the `first`, a greeting leads on to the question which game."""
        reading, last = self.read(draft, text, "menu"), self._stage.home.settings.last_table
        if reading.errand:
            return Draft(errand=reading.errand)
        if reading.again and last and last.game in all_games() and not reading.draft.named:
            reading = self.read(self.draft_of(last), text, "yes-no")
            return reading.draft if reading.draft.game == last.game else replace(reading.draft, given={})
        return reading.draft if reading.has_facts or (first and reading.invites) else None

    def draft_of(self, table: LastTable) -> Draft:
        wishes = {
            topic.key: answer
            for topic in all_games()[table.game].variants(self._stage.home)
            for answer, changes in topic.answers.items()
            if changes.items() <= table.options.items()
        }
        people = [Person(name) for name in table.players]
        return Draft(table.game, people, wishes, dict(table.options), settled={"players", "needs", "order"})

    def correction(self, table: LastTable, text: str) -> Draft | None:
        """What a sentence at a game's first question makes of its table. With no sentence, that is asked."""
        draft = _settling(replace(self._begun or self.draft_of(table), in_words=True), "corrected")
        if not text:
            return _settling(draft, "changing")
        reading = self.read(draft, text, "needs")  # where a word alone is no name
        return self._amended(draft, text) if reading.has_facts or reading.answer is not None else None

    def following(self, table: LastTable, text: str) -> Draft | None:
        """The other table that an answer to "Play again?" wishes for. Another game keeps the players alone."""
        draft = _settling(self.draft_of(table), "corrected")
        reading = self.read(draft, text, "needs")
        if reading.draft.game != table.game:
            return self.read(replace(draft, wishes={}, given={}), text, "needs").draft
        wanted = reading.answer or reading.again or (reading.answer is None and not reading.is_question)
        return reading.draft if wanted and self._differs(reading.draft, draft) else None

    def _differs(self, draft: Draft, before: Draft) -> bool:
        return self._sentence(self._tidied(draft)) != self._sentence(before) or bool(draft.renaming)

    def _amended(self, draft: Draft, text: str) -> Draft | None:
        """By an answer to its read-back."""
        reading = self.read(draft, text, "yes-no")
        if self._differs(reading.draft, draft):
            return reading.draft
        if reading.answer is False:
            return _settling(draft, "changing")
        return replace(draft, in_words=False) if reading.answer or reading.skips else None

    def fill_in(self, draft: Draft) -> Dialogue[LastTable | None]:
        """None if the players go back from its first question."""
        drafts = [draft]
        while drafts:
            draft = self._tidied(drafts[-1])
            if draft.errand:
                raise Errand(draft.errand)
            if (question := self._next_question(draft)) is None:
                return (yield from self._finish(draft))
            if (answered := (yield from question)) is _BACK:
                drafts.pop()
            else:
                drafts.append(answered)
        return None

    def _tidied(self, draft: Draft) -> Draft:
        """Once the players are known, "I" and "my son" are among them or get an animal."""
        draft = copy.deepcopy(draft)
        if draft.named and draft.has_computer and not draft.nameless and draft.in_words and draft.is_full:
            draft.settled.add("players")
        for somebody in draft.nameless if "players" in draft.settled else ():
            if somebody.seated:
                if "nameless" in draft.settled:
                    somebody.name = free_nicknames(self._stage, draft.names)[0]
            elif any(somebody.needs.items() <= one.needs.items() for one in draft.named) or not somebody.needs:
                draft.people.remove(somebody)
            elif len(candidates := draft.could_be(somebody)) == 1:
                if draft.told_apart(somebody, candidates[0]):
                    somebody.seated = True
                else:
                    draft.identify(somebody, candidates[0].name)
        return draft

    def _next_question(self, draft: Draft) -> Dialogue[Draft] | None:
        if draft.game is None:
            return self._ask_game(draft)
        game, settled = all_games()[draft.game], draft.settled
        if draft.renaming or draft.spelling:
            return self._rename(draft)
        if "players" not in settled or not draft.people or any(one.seated for one in draft.nameless):
            return self._ask_players(draft, game)
        if problem := self._objection(draft, game):
            return self._start_over(draft, problem)
        if draft.nameless:
            return self._ask_who(draft) if draft.named else self._ask_players(draft, game)
        options = self._options(draft, game)
        for topic in game.variants(self._stage.home):
            if topic.asked and not any(options.keys() & changes.keys() for changes in topic.answers.values()):
                return self._ask_variant(draft, topic)
        if "needs" not in settled and not all(one.needs or self._stage.has_profile(one.name) for one in draft.people):
            return self._ask_needs(draft)
        # Typed words cannot be misheard, so the game begins, and its first question takes a correction.
        waits = self._stage.has_microphone or not settled.isdisjoint(("corrected", "changing"))
        return self._read_back(draft, game) if draft.in_words and waits else None

    def _ask(
        self, expect: str, prompt: str, moves: Sequence[Choice[Draft]], reads: Callable[[str], Draft | None]
    ) -> Dialogue[Draft]:
        back = replace(choice(self._words, "back", "host.go_back").gives(_BACK), listed=False)

        def read(text: str) -> Draft | None:
            errand = self.read(Draft(), text, expect).errand
            if errand == RESUME and self._begun and expect in ("yes-no", "change"):  # with the table just begun
                return moves[0].value
            return Draft(errand=errand) if errand else reads(text)

        return ask(
            Ask(expect, prompt, (*moves, back), reads=read, free_text=expect in ("players", "needs"), dictation=True)
        )

    def _move(self, command: str, draft: Draft, icon: str = "") -> Choice[Draft]:
        return replace(choice(self._words, command, f"menu.table.{command}").gives(draft), icon=icon)

    def _ask_game(self, draft: Draft) -> Dialogue[Draft]:
        games = [choice(self._words, name, f"{name}.menu").gives(replace(draft, game=name)) for name in all_games()]
        prompt = self._words("menu.table.which_game", games=self._words.join((one.label for one in games), "or"))
        return self._ask("menu", prompt, games, functools.partial(self.opening, draft))

    def _ask_players(self, draft: Draft, game: Game) -> Dialogue[Draft]:
        stage, words = self._stage, self._words
        unnamed = [person for person in draft.nameless if person.seated]
        asked = _settling(draft, "nameless") if unnamed else draft
        animal = free_nicknames(stage, ())[0]

        def picked(name: str) -> Draft:
            new = copy.deepcopy(asked)
            waiting = [person for person in new.nameless if person.seated]
            new.identify(waiting[0], name) if waiting else new.seat(name)
            new.settled -= {"nameless"} if waiting[1:] else set()
            return _settling(new, "players") if len(new.named) == game.max_players else new

        def reads(text: str) -> Draft | None:
            reading = self.read(asked, text, "players")
            if reading.skips and not reading.has_facts:
                return _settling(asked if draft.named else picked(animal), "players", "nameless")
            if reading.has_facts or "players" in reading.draft.settled - draft.settled:
                nobody_new = bool(draft.named) and reading.draft.names == draft.names
                return _settling(replace(reading.draft, in_words=True), *["players"] * nobody_new)
            # A name that was asked for and could not be made out gives way to an animal.
            if unnamed or (reading.answer is False and draft.named):
                return _settling(asked, "players")
            unheard = stage.has_microphone and not draft.named and reading.answer is None and not reading.is_question
            return replace(_settling(picked(animal), "unheard"), in_words=True) if unheard else None

        names = [one.gives(picked(one.value)) for one in (yield from offered_names(stage, draft.names))]
        listed = words.join([one.label for one in names][:_NAMED_AT_ONCE], "or")
        spell = replace(
            choice(words, "spell", "host.spelling.offer").gives(replace(draft, spelling=True)), listed=False
        )
        if not draft.named and not unnamed:
            return (yield from self._ask("players", words("menu.table.who", names=listed), [*names, spell], reads))
        whole = _settling(asked, "players", "nameless")
        # A tap on "start" skips all that has a default. Whoever says "done" is asked on.
        start = self._move("start", _settling(whole, "needs"), "i-play")
        done = replace(self._move("done", whole), said_only=True, listed=False)
        change = self._move("change", replace(_settling(whole, "needs", "changing"), in_words=True), "i-gear")
        key = "who_else" if not unnamed else "your_name" if all(one.speaks for one in unnamed) else "their_names"
        key = "unheard" if "unheard" in draft.settled and draft.names == (animal,) and not unnamed else key
        prompt = words(f"menu.table.{key}", players=words.join(draft.names), names=listed)
        return (yield from self._ask("players", prompt, [start, done, *names, spell, change], reads))

    def _rename(self, draft: Draft) -> Dialogue[Draft]:
        words, new = self._words, replace(copy.deepcopy(draft), renaming="", spelling=False)
        person = new.called(draft.renaming) if draft.renaming else next((p for p in new.nameless if p.seated), None)
        prompt = words("menu.table.new_name", name=draft.renaming) if draft.renaming else words("menu.table.a_name")
        if name := (
            yield from ask_name(self._stage, prompt, new.names, choice(words, "back", "menu.back"), draft.spelling)
        ):
            new.identify(person, name) if person else new.seat(name)
        return new

    def _objection(self, draft: Draft, game: Game) -> Problem | None:
        computer = bool(self._options(draft, game).get("computer"))
        try:
            checked_players(draft.names or ["0"], game.max_players - computer)
        except Problem as problem:
            return problem
        return None

    def _start_over(self, draft: Draft, problem: Problem) -> Dialogue[Draft]:
        yield Say(self._words.explain(problem))
        return (yield from self._ask_players(_without_players(draft), all_games()[str(draft.game)]))

    def _ask_who(self, draft: Draft) -> Dialogue[Draft]:
        somebody = draft.nameless[0]
        candidates = [person.name for person in draft.could_be(somebody)]

        def being(*names: str) -> Draft:
            new = copy.deepcopy(draft)
            new.people.remove(new.nameless[0])
            for person in map(new.seat, names):
                person.needs |= somebody.needs
                person.speaks |= somebody.speaks
            return new

        def reads(text: str) -> Draft | None:
            return being() if self.read(draft, text, "name").skips else None

        moves = [one.gives(being(one.value)) for one in (yield from name_choices(self._words, candidates))]
        moves += [] if somebody.speaks else [self._move("everyone", being(*candidates))]
        prompt = wording.who_is_it(self._words, somebody, candidates)
        return (yield from self._ask("name", prompt, [*moves, self._move("nobody", being())], reads))

    def _ask_variant(self, draft: Draft, topic: Topic) -> Dialogue[Draft]:
        """Its first answer is no, and its second yes."""
        no, yes = list(topic.answers)[:2]

        def reads(text: str) -> Draft | None:
            reading = self.read(draft, text, topic.name)
            wishes = reading.draft.wishes
            if reading.answer is False and wishes.get(topic.key) in (None, yes):
                wishes[topic.key] = no
            elif reading.answer or reading.skips:
                wishes.setdefault(topic.key, yes if reading.answer else no)
            return reading.draft if reading.has_facts or topic.key in wishes else None

        moves = [
            one.gives(replace(draft, wishes=draft.wishes | {topic.key: one.command}))
            for one in topic.choices(self._words)[:2]
        ]
        return self._ask(topic.name, self._words(f"{topic.key}.question"), moves, reads)

    def _ask_needs(self, draft: Draft) -> Dialogue[Draft]:
        words, asked = self._words, _settling(draft, "needs")

        def reads(text: str) -> Draft | None:
            reading = self.read(asked, text, "needs")
            if reading.answer and not reading.has_facts:
                return _settling(draft, "has needs")
            return reading.draft if reading.has_facts or reading.answer is False or reading.skips else None

        def having(name: str, topic: Topic, answer: str) -> Choice[Draft]:
            new = _changed(draft, lambda new: new.seat(name).needs.update({topic.key: answer}))
            label = topic.told(words, answer, name=name)
            return Choice(replace(new, in_words=True), f"{name} {topic.name}", label, group=(name,))

        moves = [
            having(person.name, topic, answer)
            for person in draft.people
            for topic in profile_topics([all_games()[str(draft.game)]])
            if (answer := topic.offered) and topic.key not in person.needs
        ]
        some = any(person.needs for person in draft.people)
        key = "which_needs" if "has needs" in draft.settled else "more_needs" if some else "needs"
        prompt = words(f"menu.table.{key}", n=len(draft.people), name=draft.names[-1])
        return self._ask("needs", prompt, [self._move("none", asked, "cross"), *moves], reads)

    def _read_back(self, draft: Draft, game: Game) -> Dialogue[Draft]:
        if "changing" in draft.settled:
            return self._ask_change(replace(draft, settled=draft.settled - {"changing"}), game)
        yes, no = yes_no(self._words, "").moves
        moves = [yes.gives(replace(draft, in_words=False)), no.gives(_settling(draft, "changing"))]
        prompt = self._words("menu.table.read_back", table=self._sentence(draft))
        return self._ask("yes-no", prompt, moves, functools.partial(self._amended, draft))

    def _ask_change(self, draft: Draft, game: Game) -> Dialogue[Draft]:
        words = self._words

        def reads(text: str) -> Draft | None:
            reading = self.read(draft, text, "change")
            return reading.draft if reading.has_facts or reading.skips or reading.answer is False else None

        moves = [
            self._move("start", replace(draft, in_words=False), "i-play"),
            self._move("players", _without_players(draft), "person"),
            self._move("help_for", replace(draft, settled=draft.settled - {"needs"} | {"has needs"}), "i-bulb"),
            self._move("game", replace(draft, game=None, given={}), "house"),
            rules := self._move("rules", replace(draft), "i-gear"),
        ]
        new = yield from self._ask("change", words("menu.table.what_to_change"), moves, reads)
        if new is rules.value and (wish := (yield from with_back(words, functools.partial(self._pick_variant, game)))):
            return replace(draft, wishes=draft.wishes | wish)
        return new

    def _pick_variant(self, game: Game) -> Dialogue[dict[str, str]]:
        words = self._words
        topics = topic_choices(words, game.variants(self._stage.home), lambda _: "")
        prompt = f"{words('menu.table.which_rule')} {spoken_list(words, topics)}"
        topic = yield from choose("rule", prompt, topics)
        return {topic.key: (yield from ask_topic(words, topic))}

    def _wishes_in(self, draft: Draft, game: Game) -> Iterator[tuple[Topic, str]]:
        for topic in game.variants(self._stage.home):
            if (answer := draft.wishes.get(topic.key)) is not None:
                yield topic, answer if answer in topic.answers else list(topic.answers)[1]

    def _wished(self, draft: Draft, game: Game) -> list[tuple[Topic, str]]:
        """As far as the game can meet it."""
        wishes = list(self._wishes_in(draft, game))
        void = set(game.without_effect(draft.given | _changes(wishes)))
        return [(topic, answer) for topic, answer in wishes if void.isdisjoint(topic.answers[answer])]

    def _options(self, draft: Draft, game: Game) -> dict[str, object]:
        wished = self._wished(draft, game)
        digits = "".join(draft.digits.get(topic.key, "") for topic, _ in wished)
        return draft.given | _changes(wished) | ({DIGITS_SAID: digits} if digits else {})

    def _unmet(self, draft: Draft) -> list[str]:
        every = (wish for game in all_games().values() for wish in self._wishes_in(draft, game))
        return wording.unmet(self._words, every, self._wished(draft, all_games()[str(draft.game)]))

    def _sentence(self, draft: Draft) -> str:
        game = all_games()[str(draft.game)]
        table = wording.table(self._words, game, draft.in_order, self._wished(draft, game))
        return " ".join((*self._unmet(draft), table))

    def _keep_profiles(self, draft: Draft) -> None:
        """A name that was corrected before the first move leaves none behind."""
        stage = self._stage
        for name in self._newcomers:
            if not draft.called(name):
                stage.home.forget(name)
        self._newcomers = {name for name in draft.names if name in self._newcomers or not stage.has_profile(name)}
        self._begun = draft
        for person in draft.people:
            stage.home.change_needs(person.name, **wording.changes_for(person))

    def _finish(self, draft: Draft) -> Dialogue[LastTable]:
        stage, game = self._stage, all_games()[str(draft.game)]
        if draft.in_words:
            yield Say(self._words("menu.table.said_back", table=self._sentence(draft)))
        self._keep_profiles(draft)
        players = tuple(stage.home.profile_name(person.name) for person in draft.in_order)
        options = yield from game.arrange(stage, players, self._options(draft, game))
        return LastTable(game.name, players, dict(options))
