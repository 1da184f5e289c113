"""Changes what a player needs: by a sentence such as "she is blind and six", or topic by topic."""

from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, Dialogue, Say, Show, ask
from assistant.games import all_games
from assistant.games.base import Topic
from assistant.hearing.taught.store import TaughtSounds
from assistant.menu.forms import current, or_back, topic_choices, topic_question, values_of
from assistant.menu.record.games import forget_record
from assistant.menu.record.telling import how_is, tell_record
from assistant.menu.table import wording
from assistant.menu.table.draft import Draft, Person
from assistant.menu.table.form import Form
from assistant.menu.topics import profile_topics
from assistant.stage import Stage
from assistant.stage.names import ask_name, keep_pictures, pictures_of
from assistant.stage.questions import choice, confirm, with_back

_FORGET = Topic("menu.profile.forget", {}, heading="menu.heading.other")


def edit(stage: Stage, name: str) -> Dialogue[None]:
    words, name, form = stage.words, stage.home.profile_name(name), Form(stage)
    stage.home.change_needs(name)

    def now(topic: Topic) -> str:
        stored = values_of(stage.home.needs_as(game.needs, name) for game in all_games().values())
        values = {**stored, "picture": pictures_of(stage, [name])[name]}
        return "" if topic is _FORGET else current(words, topic, values)

    def reads(topic: Topic | None, text: str) -> Person | None:
        reading = form.read(Draft(people=[Person(name)]), text, "needs")
        needs = {key: answer for person in reading.draft.people for key, answer in person.needs.items()}
        if topic and "yes" in topic.answers and reading.answer is not None:
            needs.setdefault(topic.key, "yes" if reading.answer else "no")
        return Person(name, needs) if needs else None

    def asked(topic: Topic) -> Dialogue[Person]:
        question = topic_question(words, topic, now(topic), name=name)
        moves = tuple(one.gives(Person(name, {topic.key: one.value})) for one in question.moves)
        return ask(Ask(question.expect, question.prompt, moves, reads=partial(reads, topic), dictation=True))

    results = choice(words, "results", "menu.profile.results").runs(partial(tell_record, stage, name))
    asides = (results, *how_is(stage, [name]))
    while True:
        topics = topic_choices(words, [*profile_topics(), _FORGET], now)
        question: Ask[Topic | Person | None] = or_back(words, "menu.profile", topics, name=name)
        picked = yield from ask(replace(question, reads=partial(reads, None), dictation=True, asides=asides))
        if picked is None:
            return
        if picked is _FORGET:
            if (yield from confirm(words, words("menu.profile.forget.prompt", name=name))):
                return (yield from _forget(stage, name))
        elif told := picked if isinstance(picked, Person) else (yield from with_back(words, partial(asked, picked))):
            stage.home.change_needs(name, **wording.changes_for(told))
            needs = words.join(wording.needs_of(words, told))
            yield stage.promise(words("menu.profile.noted", needs=needs) if needs else words("menu.noted"))


def _forget(stage: Stage, name: str) -> Dialogue[None]:
    yield Show({"kind": "menu"})
    sounds = TaughtSounds(stage.home.path, stage.home.warn)
    if not forget_record(stage.home, stage.words, name) or (sounds.of(name) and not sounds.forget(name)):
        yield Say(stage.words("record.not_forgotten", name=name))
        return
    keep_pictures(stage)
    stage.home.forget(name)
    yield stage.promise(stage.words("menu.profile.forgotten", name=name))


def tell_and_edit(stage: Stage, name: str) -> Dialogue[None]:
    yield from tell_record(stage, name, even_if_empty=False)
    yield from edit(stage, name)


def whose(stage: Stage) -> Dialogue[str | None]:
    words = stage.words
    return ask_name(stage, words("menu.profile.whose"), (), choice(words, "back", "menu.back"))


def edit_any(stage: Stage) -> Dialogue[None]:
    if name := (yield from whose(stage)):
        yield from edit(stage, name)
