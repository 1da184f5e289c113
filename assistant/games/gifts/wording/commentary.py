"""What the narrator says of moves, turns and scores."""

from collections import Counter
from collections.abc import Sequence

from assistant.dialogue import sentences
from assistant.games.gifts.rules.board import Board, after, joker_moves, landings
from assistant.games.gifts.rules.facts import Deed, Fact, Join, Leave, Rolled, Total
from assistant.games.gifts.rules.moves import Done, Keep, Land, Move, Recruit, Visit
from assistant.games.gifts.rules.prospects import Prospect, prospects
from assistant.games.gifts.rules.rounds import Seat, State
from assistant.games.gifts.rules.scoring import BONUS, BONUS_AT, POINTS, joy_points, tally
from assistant.games.gifts.sheets import JokerUse, Place, Viking
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.overview import harbour_choice
from assistant.games.gifts.wording.phrases import phrasebook

_FEW_GIFTS = _FEW_SLOTS = 2
_WORTH_KNOWING = {"brief": 0, "child": 2, "detailed": 4}


def outlook(say: Naming, board: Board, opening: bool) -> str:
    """The few things worth knowing before the next move."""
    lines = []
    if landings(board):
        lines.append(harbour_choice(say, with_kinds=say.words.manner in ("plain", "detailed")))
    found = prospects(board)
    most = _WORTH_KNOWING.get(say.words.manner, say.ideas_at_the_opening if opening else 1)
    if most == 1 and len(found) == 2 and not found[1].missing:  # "one more" must not hide what could be finished
        most = 2
    shown = found[: max(0, most - len(lines))]
    lines += [prospect_line(say, prospect, in_full=say.words.manner == "detailed") for prospect in shown]
    if shown and len(found) > len(shown) and (opening or not say.later):
        lines.append(say.line("gifts.outlook.more", n=len(found) - len(shown)))
    if not found and not lines:
        lines.append(say.line("gifts.outlook.only_jokers"))
    elif not board.dice and found:
        lines.append(say.line("gifts.outlook.or_done"))
    return sentences(*lines)


def shortage(say: Naming, board: Board) -> str:
    """Why houses are closed, or would waste their thanks, while another Viking could help."""
    if not (board.harbour and board.wanted) or say.words.manner == "brief" or (board.gifts and board.slots):
        return ""
    return say.line("gifts.outlook.no_slots" if board.gifts else "gifts.outlook.no_gifts")


def prospect_line(say: Naming, prospect: Prospect, in_full: bool) -> str:
    target = prospect.target
    does = "recruits" if isinstance(target, Viking) else "finishes"
    key = "free" if not prospect.fitting else "fits" if prospect.missing else does
    line = say.line(
        f"gifts.outlook.{key}", n=len(prospect.fitting), dice=say.dice(prospect.fitting), it=say.thing(target)
    )
    if not in_full:
        return line
    if prospect.missing:
        return sentences(
            line, say.line("gifts.outlook.missing", n=len(prospect.missing), dice=say.dice(prospect.missing, "a"))
        )
    return sentences(line, price_and_reward(say, target))


def price_and_reward(say: Naming, target: Viking | Place) -> str:
    reward = say.reward(target)
    if isinstance(target, Viking):
        return reward and say.line("gifts.viking_brings", it=say.thing(target), things=reward)
    price = say.things(gift=target.gifts)
    return sentences(
        price and say.line("gifts.costs", things=price), reward and say.line("gifts.brings", things=reward)
    )


def warning(say: Naming, board: Board, move: Move) -> str | None:
    """A yes-no question, if the move would waste dice, a visit or thanks."""
    if isinstance(move, Done):
        return _dice_warning(say, board)
    if isinstance(move, Visit) and move.number in after(board, move).finished:
        thanks = board.sheet.place(move.number).thanks
        if len(thanks) > board.slots:
            return say.line("gifts.warning.thanks", n=board.slots, things=say.things(thanks))
    return None


def _dice_warning(say: Naming, board: Board) -> str | None:
    """Landing is free, so a die that fits behind a harbour counts as usable too."""
    for now in (board, *(after(board, landing) for landing in landings(board))):
        if found := prospects(now):
            best = found[0]
            return sentences(
                say.line("gifts_answers.once_landed", it=say.thing(now.harbour))
                if now.harbour and not board.harbour
                else "",
                say.line(
                    "gifts.warning.dice", n=len(best.fitting), dice=say.dice(best.fitting), it=say.thing(best.target)
                )
                if best.fitting
                else say.line("gifts.warning.free", it=say.thing(best.target)),
            )
    return None


def outcome(say: Naming, deed: Deed) -> str:
    """For the player who has just moved."""
    before, now = deed.before, deed.after
    match deed.move:
        case Recruit(viking, die) if viking.name in now.wanted:
            return _part_done(say, viking, die, now.wanted[viking.name])
        case Recruit(viking, _):
            reward = say.reward(viking)
            return sentences(
                say.line("gifts.you.recruited", it=say.thing(viking), player=deed.player),
                reward and say.line("gifts.you.get", things=reward),
                say.line("gifts.you.slots_are")
                if viking.slots and not before.crew and say.words.manner != "brief"
                else "",
            )
        case Visit(number, die) if die and number in now.reach:
            return _part_done(say, say.sheet.place(number), die, now.reach[number])
        case Visit(number, _):
            place = say.sheet.place(number)
            return sentences(
                say.line(f"gifts.you.finished_{place.kind}", it=say.thing(place), player=deed.player),
                _gains(say, before, now, place.thanks),
                say.line("gifts.you.paid", n=now.gifts)
                if place.gifts and not (say.later and now.gifts > _FEW_GIFTS)
                else "",
                *_newly_open(say, before, now),
            )
        case Land(harbour):
            return sentences(say.line("gifts.you.landed", it=say.thing(harbour)), *_newly_open(say, before, now))
        case JokerUse(_, dice, result):
            return say.line("gifts.you.joker", n=len(dice), dice=say.dice(dice), to=result)
        case Keep():
            return _gains(say, before, now, before.on_offer)
    return ""


def in_passing(say: Naming, move: Move) -> str:
    """For a die that others follow in the same breath."""
    assert isinstance(move, Recruit | Visit)
    return say.line("gifts.you.placed", die=move.die)


def taken_back(say: Naming, facts: Sequence[Fact]) -> str:
    match facts[0]:
        case Deed(player, Done()):
            return say.line("gifts.undo.done", player=player)
        case Deed(player):
            book = phrasebook(say.lang, say.sheet)
            moves = [fact.move for fact in facts if isinstance(fact, Deed) and fact.player == player]
            return sentences(*(say.line("gifts.undo.move", move=book.choice(move).label) for move in moves))
        case Rolled(_, by):
            return say.line("gifts.undo.virtual_roll" if by == "virtual" else "gifts.undo.roll")
        case Total(player) | Join(player) | Leave(player) as fact:
            return say.line(f"gifts.undo.{type(fact).__name__.lower()}", player=player)
    return ""


def report(say: Naming, deed: Deed) -> str:
    """For the others at the table."""
    before, now = deed.before, deed.after

    def did(key: str, **values: object) -> str:
        return say.line(f"gifts.they.{key}", player=deed.player, **values)

    gained = say.things(now.thanks[len(before.thanks) :], joy=now.joy - before.joy)
    bonuses = _bonuses(say, before, now, "they", player=deed.player)
    got = sentences(gained and say.line("gifts.they.got", things=gained), bonuses)
    match deed.move:
        case Recruit(viking, die):
            return did("put" if viking.name in now.wanted else "recruited", it=say.thing(viking), die=die)
        case Visit(number, die):
            key = "put" if number in now.reach else "finished"
            return sentences(did(key, it=say.thing(say.sheet.place(number)), die=die), got)
        case Land(harbour):
            return did("landed", it=say.thing(harbour))
        case JokerUse(_, dice, result):
            return did("joker", dice=say.dice(dice), to=result)
        case Keep():
            return sentences(did("kept", things=gained), bonuses)
    return ""


def _part_done(say: Naming, target: Viking | Place, die: int, wants: tuple[int, ...]) -> str:
    return say.line("gifts.you.part_done", it=say.thing(target), die=die, dice=say.dice(wants, "a"))


def _gains(say: Naming, before: Board, now: Board, offered: tuple[str, ...]) -> str:
    kept = now.thanks[len(before.thanks) :]
    gained = say.things(kept, joy=now.joy - before.joy)
    lost = "" if now.on_offer else say.things((Counter(offered) - Counter[str](kept)).elements())
    running_out = now.wanted and now.slots < before.slots and now.slots <= _FEW_SLOTS and not (lost or now.on_offer)
    return sentences(
        gained and say.line("gifts.you.get", things=gained),
        lost and say.line("gifts.you.lost", things=lost),
        _bonuses(say, before, now, "you"),
        say.line("gifts.you.slots", n=now.slots) if running_out else "",
    )


def _bonuses(say: Naming, before: Board, now: Board, who: str, **names: str) -> str:
    won = [say.count(kind, BONUS_AT[kind]) for kind in tally(now).bonuses if kind not in tally(before).bonuses]
    level = joy_points(now.joy)
    return sentences(
        *(say.line(f"gifts.{who}.bonus", things=things, points=BONUS, **names) for things in won),
        say.line(f"gifts.{who}.joy_level", points=level, **names) if level > joy_points(before.joy) else "",
    )


def _newly_open(say: Naming, before: Board, now: Board) -> list[str]:
    opened = [say.sheet.place(number) for number in sorted(now.reach) if number not in before.reach]
    if say.words.manner == "brief":
        return []
    if len(opened) > 4:
        return [say.line("gifts.you.opens_many", n=len(opened))]
    return say.listing("gifts.you.opens", opened)


def joker_idea(say: Naming, board: Board, die: int | None = None) -> str:
    """The cheapest use of a joker, on `die` or on any, after which a die fits that did not before."""
    for use in sorted(joker_moves(board), key=lambda use: len(use.dice)):
        if use.result not in board.dice and (die is None or die in use.dice):
            for prospect in prospects(after(board, use)):
                if use.result in prospect.fitting:
                    key = "gifts.outlook.joker"
                    values = {"dice": say.dice(use.dice), "to": use.result, "it": say.thing(prospect.target)}
                    return say.line(key, joker=say.joker(use.joker), **values)
    return ""


def island_code(say: Naming, code: int | None) -> str:
    return say.line("gifts.welcome.code", digits=" ".join(str(code))) if code else ""


def standings(say: Naming, game: State) -> str:
    known = [seat for seat in game.seats if not seat.owes_totals]
    on_paper = [seat.name for seat in game.seats if seat.owes_totals]
    return sentences(
        *(total(say, seat) for seat in sorted(known, key=lambda seat: -seat.tally.points)),
        *(say.line("gifts.score.on_paper", player=name) for name in on_paper),
    )


def progress(say: Naming, seat: Seat) -> str:
    """All that another player could see on this one's sheet, in short."""
    if seat.owes_totals:
        return say.line("gifts.score.on_paper", player=seat.name)
    held, board = seat.tally, seat.board
    things, bonuses = say.things(**held._asdict()), [say.count(kind, BONUS_AT[kind]) for kind in held.bonuses]
    return sentences(
        total(say, seat),
        things and say.line("gifts.progress.holds", player=seat.name, things=things),
        say.line("gifts.progress.bonus", n=len(bonuses), kinds=say.words.join(bonuses)) if bonuses else "",
        say.line("gifts.progress.landed", it=say.thing(board.harbour)) if board.harbour else "",
        say.line("gifts.progress.left", things=left)
        if (left := say.things(gift=board.gifts, slot=board.slots))
        else "",
    )


def total(say: Naming, seat: Seat) -> str:
    return say.line("gifts.score.total", player=seat.name, n=seat.tally.points)


def itemised(say: Naming, seat: Seat) -> str:
    held = seat.tally
    lines = [say.line("gifts.score.heading", player=seat.name)]
    for kind, points in POINTS.items():
        if held.of(kind):
            lines.append(say.line("gifts.score.item", things=say.count(kind, held.of(kind)), n=points * held.of(kind)))
        if kind in held.bonuses:
            lines.append(say.line("gifts.score.bonus", n=BONUS))
    if held.joy:
        lines.append(say.line("gifts.score.item", things=say.count("joy", held.joy), n=joy_points(held.joy)))
    return sentences(*lines, say.line("gifts.score.sum", n=held.points)) if len(lines) > 1 else total(say, seat)


def verdict(say: Naming, game: State) -> str:
    winners = game.winners
    points = say.count("point", game.scores[winners[0]])
    if len(game.seats) == 1:
        return say.line("gifts.score.alone", player=winners[0], points=points)
    return say.line("gifts.score.winners", n=len(winners), player=say.words.join(winners), points=points)
