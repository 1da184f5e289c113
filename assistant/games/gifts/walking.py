"""A walk over the map, place by place, that changes nothing."""

from assistant.dialogue import Ask, Choice, Dialogue, Say
from assistant.games.gifts.answers import Answers, adjacent
from assistant.games.gifts.board import Board
from assistant.games.gifts.naming import Naming, sentences
from assistant.games.gifts.phrases import heading_of, phrasebook
from assistant.games.gifts.sheets import Harbour, Place
from assistant.host.asking import choice

Spot = Place | Harbour


def walk(say: Naming, board: Board, player: str, questions: tuple[Choice, ...]) -> Dialogue[None]:
    words, sheet = say.words, board.sheet
    book = phrasebook(say.lang, sheet)
    spots: dict[str, Spot] = {f"walk {place.number}": place for place in sheet.places}
    spots |= {f"walk harbour {harbour.name}": harbour for harbour in sheet.harbours}
    ways = {
        command: words.phrases("gifts_phrases.walk_to", it=book.ways_to_mean(spot)) for command, spot in spots.items()
    }
    stop, back = (choice(words, f"walk {word}", f"gifts_phrases.walk_{word}") for word in ("stop", "back"))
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
            Choice(command, say.thing(spot), ways[command], () if spot in around else elsewhere)
            for command, spot in spots.items()
        ]
        near, far = [step for step in steps if not step.group], [step for step in steps if step.group]
        choices = (stop, *near, *([back] if len(trail) > 1 else []), *far, *questions)
        answer = yield Ask(
            "walk", say.line("gifts_answers.walk.prompt"), choices, player, help=say.line("gifts_answers.walk.help")
        )
        if answer.command == stop.command:
            yield Say(say.line("gifts_answers.walk.end"))
            return
        if answer.command == back.command:
            trail.pop()
        elif spots[answer.command] != here:
            trail.append(spots[answer.command])
