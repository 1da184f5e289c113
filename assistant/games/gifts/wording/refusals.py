"""Why a move cannot be made, and what would work."""

from assistant.dialogue import sentences
from assistant.games.gifts.rules.board import Board, Dice, landings, without
from assistant.games.gifts.rules.moves import Land, Recruit, Visit
from assistant.games.gifts.rules.prospects import prospects, route
from assistant.games.gifts.sheets import Joker, JokerUse, Place, Viking
from assistant.games.gifts.wording.commentary import prospect_line
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import Attempt


def why_not(say: Naming, board: Board, attempt: Attempt | None) -> str:
    match attempt:
        case Recruit(viking, die):
            return _recruiting(say, board, viking, die)
        case Viking():
            return _recruiting(say, board, attempt, None)
        case Visit(number, die):
            return _visiting(say, board, say.sheet.place(number), die)
        case Land() if board.harbour:
            return sentences(_because(say, "landed", it=say.thing(board.harbour)), _instead(say, board))
        case Land():
            return sentences(_because(say, "no_crew"), _next_recruit(say, board))
        case JokerUse(joker, dice, _):
            return _joking(say, board, joker, dice)
        case Joker():
            return _joking(say, board, attempt, ())
    return _because(say, "roll_later")


def joker_rule(say: Naming, joker: Joker) -> str:
    if not joker.own:
        return say.line(f"gifts.joker_rule.{joker.name}")
    dice, result = joker.changes[0]
    return say.line("gifts.joker_rule.own", joker=say.joker(joker), dice=say.dice(dice, "a"), to=result)


def _recruiting(say: Naming, board: Board, viking: Viking, die: int | None) -> str:
    if viking.name not in board.wanted:
        return sentences(_because(say, "recruited", it=say.thing(viking)), _instead(say, board, die))
    return _wrong_die(say, board, viking, board.wanted[viking.name], die)


def _visiting(say: Naming, board: Board, place: Place, die: int | None) -> str:
    it = say.thing(place)
    if not board.has_crew:
        return sentences(_because(say, "no_crew"), _next_recruit(say, board))
    if not board.harbour:
        names = say.words.join((harbour.called(say.lang) for harbour in say.sheet.harbours), "or")
        return _because(say, "no_harbour", names=names)
    if place.number in board.finished:
        return sentences(_because(say, "finished", it=it), _instead(say, board, die))
    if place.number not in board.reach:
        way = route(board, lambda other: other.number == place.number)
        if way is None:
            return sentences(_because(say, "cut_off", it=it), _instead(say, board, die))
        return _because(say, "out_of_reach", it=it, first=say.thing(way.places[0]))
    if place.gifts > board.gifts:
        lack = _because(say, "gifts", it=it, wanted=say.count("gift", place.gifts), n=board.gifts)
        return sentences(lack, _next_recruit(say, board))
    if not board.reach[place.number]:
        return _because(say, "needs_no_die", it=it, number=place.number)
    return _wrong_die(say, board, place, board.reach[place.number], die)


def _wrong_die(say: Naming, board: Board, target: Viking | Place, wants: Dice, die: int | None) -> str:
    needs = _because(say, "needs", it=say.thing(target), dice=say.dice(wants, "a"))
    if die in board.dice:
        return sentences(needs, _instead(say, board, die))
    lack = _because(say, "no_such_die", die=die) if die else ""
    return sentences(lack, "" if die in wants else needs, _in_hand(say, board), _instead(say, board))


def _joking(say: Naming, board: Board, joker: Joker, dice: Dice) -> str:
    if joker not in board.jokers:
        left = say.words.join(dict.fromkeys(say.joker(other) for other in board.jokers))
        return sentences(
            _because(say, "joker_used", joker=say.joker(joker)),
            say.line("gifts.jokers_left", n=len(board.jokers), jokers=left),
        )
    hand = board.dice
    for die in dice:
        if die not in hand:
            lack = _because(say, "only_one" if die in board.dice else "no_such_die", die=die)
            return sentences(lack, _in_hand(say, board))
        hand = without(hand, die)
    why = _because(say, "joker_cannot" if dice else "joker_needs_dice")
    return sentences(why, joker_rule(say, joker), _in_hand(say, board))


def _next_recruit(say: Naming, board: Board) -> str:
    def distance(viking: Viking) -> tuple[int, int]:
        wants = board.wanted[viking.name]
        return sum(die not in board.dice for die in wants), len(wants)

    useful = [viking for viking in board.recruits if viking.gifts or not board.has_crew]
    if not useful:
        return _instead(say, board)
    viking = min(useful, key=distance)
    return _because(say, "recruit", it=say.thing(viking), dice=say.dice(board.wanted[viking.name], "a"))


def _instead(say: Naming, board: Board, die: int | None = None) -> str:
    found = sorted(prospects(board), key=lambda prospect: die not in prospect.fitting)
    if found:
        return prospect_line(say, found[0], in_full=False)
    return _because(say, "land") if landings(board) else say.line("gifts.outlook.only_jokers")


def _in_hand(say: Naming, board: Board) -> str:
    return say.line("gifts.in_hand", n=len(board.dice), dice=say.dice(board.dice, "a"))


def _because(say: Naming, key: str, **values: object) -> str:
    return say.line(f"gifts.refusal.{key}", **values)
