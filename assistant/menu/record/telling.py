"""Tells and draws a record, only ever on request. It counts what happened, and draws no conclusion."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from assistant.dialogue import Aside, Choice, Dialogue, Say, Show, sentences
from assistant.games import all_games
from assistant.games.record import Feat, feat_in_words
from assistant.menu.record.games import Played, finished_games
from assistant.stage import Stage
from assistant.stage.names import name_choices
from assistant.stage.questions import choice, choose
from assistant.words import Words

_LATELY, _DRAWN = 5, 10  # games


def how_is(stage: Stage, names: Iterable[str]) -> tuple[Choice[Aside], ...]:
    """The question for each of these. A switch or a finger finds the record in the player's profile."""
    words, players = stage.words, tuple(dict.fromkeys(names))
    asked = [
        choice(words, f"record {name}", "record.how_is", name=name).runs(partial(tell_record, stage, name))
        for name in players
    ]
    if players:
        asked.append(choice(words, "my record", "record.own").runs(partial(_tell_own, stage, players)))
    return tuple(replace(one, said_only=True) for one in asked)


def _tell_own(stage: Stage, players: Sequence[str]) -> Dialogue[None]:
    words = stage.words
    name: str | None = players[0]
    if len(players) > 1:
        choices: list[Choice[str | None]] = list((yield from name_choices(words, players)))
        prompt = words("record.whose", names=words.join(players, "or"))
        name = yield from choose("player", prompt, (*choices, choice(words, "back", "menu.back")))
    if name:
        yield from tell_record(stage, name)


def name_asked_about(words: Words, text: str) -> str | None:
    """In "how is Mia doing", for someone who has no profile."""
    text = " ".join(text.split()).rstrip("?.! ")
    for way in words.phrases("record.how_is.phrases", name="\0"):
        before, _, after = way.partition("\0")
        if text.lower().startswith(before) and text.lower().endswith(after):
            return text[len(before) : len(text) - len(after)] or None
    return None


def tell_record(stage: Stage, name: str, even_if_empty: bool = True) -> Dialogue[None]:
    words, name = stage.words, stage.home.profile_name(name)
    finished = finished_games(stage.home, words, name)
    kinds = [games for game in all_games() if (games := [one for one in finished if one.game == game])]
    if kinds:
        drawn = [_drawn(words, games) for games in kinds]
        yield Show({"kind": "record", "title": words("record.title", name=name), "games": drawn})
    elif even_if_empty:
        yield Say(words("record.none", name=name))
    for games in kinds:
        yield Say(sentences(*_told(words, name, games)))


def _title(words: Words, games: Sequence[Played]) -> str:
    return words(f"{games[0].game}.menu.title")


def _told(words: Words, name: str, games: Sequence[Played]) -> Iterator[str]:
    yield words("record.finished", name=name, n=len(games), game=_title(words, games))
    span = min(_LATELY, len(games) // 2)
    if span < 2 or len(games) > 2 * span:
        yield words("record.in_all", facts=_facts(words, games))
    if span >= 2:
        yield words("record.lately", n=span, facts=_facts(words, games[-span:]))
        yield words("record.before", n=span, facts=_facts(words, games[-2 * span : -span]))
    yield _bests(words, games)


def _facts(words: Words, games: Sequence[Played]) -> str:
    parts = [one.own for one in games]
    contests = [part.won for part in parts if part.won is not None]
    hints = [part.hints for part in parts if part.hints is not None]
    sought, found = sum(part.sought_again or 0 for part in parts), sum(part.found_again or 0 for part in parts)
    facts = []
    if contests:
        facts.append(words("record.wins", n=sum(contests)))
    if alone := len(parts) - len(contests):
        facts.append(words("record.alone", n=alone))
    if sought:
        facts.append(words("record.found_again", found=found, n=sought))
    if len(hints) == len(parts) or any(hints):
        facts.append(words("record.hints" if len(hints) == len(parts) else "record.hints_at_least", n=sum(hints)))
    return words.join(facts)


def _bests(words: Words, games: Sequence[Played]) -> str:
    bests: dict[Feat, int] = {}
    for one in games:
        bests |= {feat: n for feat, n in one.own.feats.items() if n > bests.get(feat, 0)}
    feats = words.join(feat_in_words(words, feat, n) for feat, n in bests.items())
    return words("record.best", feats=feats) if feats else ""


def _drawn(words: Words, games: Sequence[Played]) -> dict[str, object]:
    """A row for each of the latest games. A cell has its text, and may have a bar of some `share`, or an `icon`."""
    latest = games[-_DRAWN:]
    feats = [{feat.name: n for feat, n in one.own.feats.items()} for one in latest]
    most = {name: max(one.get(name, 0) for one in feats) for name in feats[0]}
    recalls = any(one.own.sought_again for one in latest)

    def row(played: Played, own_feats: dict[str, int]) -> Iterator[dict[str, object]]:
        own, month = played.own, words.data("menu.history.months")[played.began.month - 1]
        yield {"text": words("record.day", day=played.began.day, month=month[:3])}
        yield {"text": words("record.column.won"), "icon": "star"} if own.won else {"text": ""}
        yield from ({"text": str(n), "share": n / (most[name] or 1)} for name, n in own_feats.items())
        if recalls and own.sought_again:
            found = own.found_again or 0
            yield {"text": f"{found}/{own.sought_again}", "share": found / own.sought_again}
        elif recalls:
            yield {"text": ""}
        yield {"text": "" if own.hints is None else str(own.hints)}

    return {
        "title": _title(words, games),
        "columns": [words(f"record.column.{name}") for name in ("day", "won", *most, *["found"] * recalls, "hints")],
        "rows": [list(row(*one)) for one in zip(latest, feats, strict=True)],
        "bests": _bests(words, games),
    }
