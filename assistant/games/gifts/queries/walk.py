"""A walk over the map, place by place, that changes nothing."""

from assistant.dialogue import Aside, Ask, Choice, Dialogue, Say, ask, sentences
from assistant.games.gifts.queries.answers import Answers, adjacent
from assistant.games.gifts.rules.board import Board
from assistant.games.gifts.sheets import Harbour, Place
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import heading_of, phrasebook
from assistant.stage.questions import choice

Spot = Place | Harbour


class _Back:
    """To the spot before."""


def walk(say: Naming, board: Board, player: str, questions: tuple[Choice[Aside], ...]) -> Dialogue[None]:
    words, sheet = say.words, board.sheet
    book = phrasebook(say.lang, sheet)
    spots: dict[str, Spot] = {f"walk {place.number}": place for place in sheet.places}
    spots |= {f"walk harbour {harbour.name}": harbour for harbour in sheet.harbours}
    ways = {
        command: words.phrases("gifts_phrases.walk_to", it=book.ways_to_mean(spot)) for command, spot in spots.items()
    }
    stop = choice(words, "walk stop", "gifts_phrases.walk_stop")
    back = choice(words, "walk back", "gifts_phrases.walk_back").gives(_Back())
    elsewhere = (heading_of(words, "elsewhere"),)
    trail: list[Spot] = [sheet.place(board.finished[-1]) if board.finished else board.harbour or sheet.harbours[0]]
    yield Say(say.line("gifts_answers.walk.begin"))
    while True:
        here = trail[-1]
        around = adjacent(board, here)
        about = (
            Answers(say, board).about(here)
            if isinstance(here, Place)
            else [say.line("gifts_answers.spot", it=say.thing(here))]
        )
        yield Say(sentences(*about, *say.listing("gifts_answers.next_to", around)))
        steps = [
            Choice(spot, command, say.thing(spot), ways[command], () if spot in around else elsewhere)
            for command, spot in spots.items()
        ]
        near, far = [step for step in steps if not step.group], [step for step in steps if step.group]
        choices: tuple[Choice[Spot | _Back | None], ...] = (stop, *near, *([back] if len(trail) > 1 else []), *far)
        prompt, help = (say.line(f"gifts_answers.walk.{key}") for key in ("prompt", "help"))
        step = yield from ask(Ask("walk", prompt, choices, player, questions, help=help))
        if step is None:
            yield Say(say.line("gifts_answers.walk.end"))
            return
        if isinstance(step, _Back):
            trail.pop()
        elif step != here:
            trail.append(step)
