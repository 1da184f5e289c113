"""Starts a game, or a saved one, and offers to play again."""

import contextlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from assistant.dialogue import Aside, Ask, Choice, Dialogue, Look, Offer, Restart, Say, Show, Turn, ask, sentences
from assistant.dialogue.meanings import Meant
from assistant.games import all_games, game_of
from assistant.games.base import Game, Options, Suggestion
from assistant.menu.record.telling import how_is
from assistant.menu.table.afterwards import Correction, Suggested, until_changed
from assistant.menu.table.draft import Draft
from assistant.menu.table.form import Form
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.stage.standing import vocabulary_for
from assistant.store.journal import Journal
from assistant.store.settings import LastTable
from assistant.words import Words

_FIRST_GAME_ONLY = ("lesson", "checklist")


def play_once_set(stage: Stage, draft: Draft, seed: int | None = None, again: bool = True) -> Dialogue[None]:
    form = Form(stage)
    if table := (yield from form.fill_in(draft)):
        yield from play_new(stage, table, seed, again, form)


def play_as_before(stage: Stage, table: LastTable, seed: int | None) -> Dialogue[None]:
    yield Say(stage.words("menu.afterwards.offer"))
    yield from play_new(stage, table, seed, form=Form(stage))


def play_new(
    stage: Stage, table: LastTable, seed: int | None = None, again: bool = True, form: Form | None = None
) -> Dialogue[None]:
    """With a `form`, the table can be changed at the first question."""
    while True:
        game = all_games()[table.game]
        with contextlib.ExitStack() as held:
            yield from _wake_camera(stage, game, table.options, held)
            journal = game.begin(stage, table.players, secrets.randbits(32) if seed is None else seed, table.options)
            stage.home.change_settings(last_table=_for_next_time(table))
            played, wish = _play(stage, game, journal), None
            if form:
                suggestion = game.suggest_at_first(stage, journal)
                wish = yield from until_changed(stage.words, played, partial(form.correction, table), suggestion)
            else:
                yield from played
        if form and wish:
            stage.home.games.delete(journal)
            yield from leave_game(stage)
            if isinstance(wish, Suggested):
                table, form = _with(table, wish.changes), Form(stage)
            elif changed := (yield from form.fill_in(wish)):
                table = changed
            else:
                return
            continue
        table = _for_next_time(table)
        table, seed = _as_it_ended(table, journal), None if seed is None else seed + 1
        stage.home.change_settings(last_table=table)
        form = form and Form(stage)
        if not again or not (following := (yield from _next_table(stage, journal, table))):
            return
        table = following


def play_saved(stage: Stage, again: bool = True, journal: Journal | None = None) -> Dialogue[None]:
    """With no `journal`, the latest that is unfinished."""
    journal = yield from _carry_on(stage, journal)
    table = LastTable(journal.game, tuple(journal.settings["players"]), journal.settings["options"])
    table = _as_it_ended(_for_next_time(table), journal)
    if again and (following := (yield from _next_table(stage, journal, table))):
        yield from play_new(stage, following)


def take_back_the_end(stage: Stage, journal: Journal) -> Dialogue[None]:
    """Raises `Restart` if the game is unfinished again."""
    stage.home.games.resume(journal)
    try:
        if journal.result is None:  # its end never reached the disk, so the last entry there is another
            yield Say(stage.words("host.nothing_to_undo"))
        else:
            yield from game_of(journal).take_back_the_end(stage, journal)
    finally:
        journal.release()


def review_of(stage: Stage, journal: Journal) -> tuple[Choice[Aside], ...]:
    """Empty unless the game is over, and of a kind that can be reviewed."""
    game = all_games().get(journal.game)
    if not (game and game.review and journal.result):
        return ()
    asked = replace(choice(stage.words, "review", "menu.review"), icon="i-bulb")
    return (asked.runs(partial(game.review, stage, journal)),)


def leave_game(stage: Stage, undo: Callable[[], Dialogue[None]] | None = None) -> Dialogue[None]:
    yield Offer(undo=undo)
    yield Look(None)
    yield address_table(stage)
    yield Show({"kind": "menu"})


def address_table(stage: Stage) -> Turn:
    """If anyone at the last table needs scanning, questions for everyone are put so that they can answer too."""
    last = stage.home.settings.last_table
    scanning = (name for name in (last.players if last else ()) if "switch" in stage.needs(name).input)
    return Turn(next(scanning, None), announce=False)


def _carry_on(stage: Stage, wanted: Journal | None) -> Dialogue[Journal]:
    journal = stage.home.games.resume(wanted)
    with contextlib.ExitStack() as held:
        held.callback(journal.release)
        game = game_of(journal)
        yield from _wake_camera(stage, game, journal.settings["options"], held)
        yield from _play(stage, game, journal)
    return journal


def _wake_camera(stage: Stage, game: Game, options: Mapping[str, object], held: contextlib.ExitStack) -> Dialogue[None]:
    if game.uses_camera(stage.home, options) and (missing := held.enter_context(stage.camera.switched_on())):
        yield Say(stage.words.explain(missing))


def _play(stage: Stage, game: Game, journal: Journal) -> Dialogue[None]:
    try:
        with stage.phones.playing(journal.path.name):
            yield from stage.recorded(game.play(stage, journal), journal)
    finally:
        journal.release()
    yield Offer()
    yield Look(None)


def _for_next_time(table: LastTable) -> LastTable:
    options = {name: value for name, value in table.options.items() if name not in _FIRST_GAME_ONLY}
    return LastTable(table.game, table.players, options)


def _with(table: LastTable, changes: Options) -> LastTable:
    return LastTable(table.game, table.players, {**table.options, **changes})


def _as_it_ended(table: LastTable, journal: Journal) -> LastTable:
    """With those who joined, and without those who left."""
    result = journal.result or {}
    return LastTable(
        table.game, tuple(result.get("players") or table.players), table.options | result.get("options", {})
    )


def _next_table(stage: Stage, journal: Journal, table: LastTable) -> Dialogue[LastTable | None]:
    form = Form(stage)
    wanted = yield from _wants_another(stage, journal, partial(form.following, table))
    if isinstance(wanted, Draft):
        yield from leave_game(stage)
        return (yield from form.fill_in(wanted))
    return None if wanted is None else _with(table, wanted)


def _other_table(
    words: Words, question: Ask[object], suggestion: Suggestion, wished: Correction, text: str
) -> Choice[Draft] | None:
    """What the game itself suggests needs no read-back."""
    meaning = vocabulary_for(words.lang, question).understand(text)
    if (isinstance(meaning, Meant) and meaning.choice in suggestion.choices) or not (draft := wished(text)):
        return None
    return choice(words, "change the table", "menu.afterwards.change").gives(draft)


def _wants_another(stage: Stage, journal: Journal, other_table: Correction) -> Dialogue[Options | Draft | None]:
    """The options that change for it, another table, or None for no. Until then, undo still reaches the game."""
    words = stage.words
    players = (journal.result or {}).get("players", ())
    who = (*words.data("menu.again.anyone"), *players)
    yes: Choice[Options | None] = replace(choice(words, "yes", "menu.again", who=who).gives({}), icon="i-again")
    no = replace(choice(words, "no", "menu.not_again"), icon="cross")
    reviews = review_of(stage, journal)
    records = how_is(stage, players)
    if reviews and not all(stage.needs(name).child for name in journal.settings["players"]):
        yield Say(words("menu.review.offer"))
    while True:
        yield address_table(stage)
        suggestion = game_of(journal).suggest_next(stage, journal) or Suggestion("", ())
        yield Offer(suggestion.status, partial(take_back_the_end, stage, journal))
        prompt, moves = sentences(words("menu.again.prompt"), suggestion.line), (yes, no, *suggestion.choices)
        try:
            question = Ask("yes-no", prompt, moves, asides=(*reviews, *records, *suggestion.asides))
            intercepts = partial(_other_table, words, question, suggestion, other_table)
            wanted = yield from ask(replace(question, intercepts=intercepts))
        except Restart:
            yield from _carry_on(stage, journal)
        else:
            yield Offer()
            return wanted
