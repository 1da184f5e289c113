"""Answers to questions about one player's sheet. Each is a list of items, of which a few are spoken at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from assistant.dialogue import sentences
from assistant.games.gifts.rules.board import Board, Dice, after, landings
from assistant.games.gifts.rules.prospects import Route, prospects, route
from assistant.games.gifts.rules.scoring import BONUS, BONUS_AT, JOY_LEVELS, POINTS, tally
from assistant.games.gifts.sheets import Harbour, Joker, Place, Viking
from assistant.games.gifts.sheets.model import FACES
from assistant.games.gifts.wording.commentary import joker_idea, price_and_reward, prospect_line
from assistant.games.gifts.wording.names import Naming, Thing
from assistant.games.gifts.wording.overview import harbour_choice, overview, regions, where_it_lies
from assistant.games.gifts.wording.refusals import joker_rule


class Answers:
    def __init__(self, say: Naming, board: Board) -> None:
        self.say, self.board, self.sheet = say, board, board.sheet

    def moves(self, die: int | None = None) -> list[str]:
        say, board = self.say, self.board
        if die and die not in board.dice:
            return self._if_there_were(die)
        found = [prospect for prospect in prospects(board) if die is None or die in prospect.fitting]
        items = [prospect_line(say, prospect, in_full=True) for prospect in found]
        if landings(board):
            return _headed(harbour_choice(say, with_kinds=True), [*self._once_landed(die), *items])
        if items:
            return items
        if not board.dice:
            return [self._line("no_dice")]
        nothing = self._line("fits_nowhere", die=die) if die else self._line("nothing_fits")
        return [sentences(nothing, joker_idea(say, board, die))]

    def dice(self) -> list[str]:
        return [self.say.line("gifts.in_hand", n=len(self.board.dice), dice=self.say.dice(self.board.dice, "a"))]

    def position(self) -> list[str]:
        say, board = self.say, self.board
        if not board.harbour:
            return [self._line("at_sea" if board.has_crew else "no_crew"), *self.harbours()]
        start = self._line("landed", it=say.thing(board.harbour))
        if board.finished:
            start = sentences(start, self._line("last_finished", it=say.thing(self.sheet.place(board.finished[-1]))))
        reach = [
            sentences(self._need(place), self._line("too_dear", n=place.gifts) if place.gifts > board.gifts else "")
            for place in map(self.sheet.place, sorted(board.reach))
        ]
        return _headed(sentences(start, self._line("within_reach", n=len(reach))), reach)

    def island(self) -> list[str]:
        say, sheet = self.say, self.sheet
        size = say.things(harbour=len(sheet.harbours), place=len(sheet.places))
        opening = self._line("island", name=sheet.called(say.lang), things=size)
        return [sentences(opening, overview(say))] if regions(sheet) else _headed(opening, self.harbours())

    def stock(self, item: str) -> list[str]:
        """Where this is still to be had, the nearest first."""
        say, board = self.say, self.board
        ways = [route(board, place.__eq__) for place in self.sheet.places if place.gives(item)]
        places = [way.places[-1] for way in sorted(filter(None, ways), key=self._dice_on)]
        items = [self._line("stock", it=say.thing(one), things=say.count(item, one.gives(item))) for one in places]
        return _headed(where_it_lies(say, item), items) if items else [self._line(f"none_left.{item}")]

    def richest(self) -> list[str]:
        """The houses whose thanks score most, and of equals the nearest."""
        say, board = self.say, self.board

        def worth(place: Place) -> int:
            return sum(POINTS[kind] for kind in place.thanks)

        ways = sorted(filter(None, (route(board, place.__eq__) for place in self.sheet.places)), key=self._dice_on)
        houses = sorted((way.places[-1] for way in ways if way.places[-1].thanks), key=worth, reverse=True)
        items = [self._line("worth", it=say.thing(one), things=say.things(one.thanks), n=worth(one)) for one in houses]
        return _headed(self._line("richest"), items) if items else [self._line("no_thanks_left")]

    def best_harbour(self) -> list[str]:
        if self.board.harbour:
            return [sentences(self._line("landed", it=self.say.thing(self.board.harbour)), self._line("land_once"))]
        return _headed(self._line("harbour_depends"), [lies] if (lies := overview(self.say)) else self.harbours())

    def started(self) -> list[str]:
        begun = [target for target, wants in self._open() if len(wants) < len(target.dice)]
        return [self._need(target, "still_needs") for target in begun] or [self._line("nothing_started")]

    def visited(self) -> list[str]:
        places = [self.sheet.place(number) for number in self.board.finished]
        count = self._line("visited", n=len(places), places=len(self.sheet.places))
        return _headed(count, self.say.listing("gifts_answers.namely", places))

    def unvisited(self) -> list[str]:
        houses = [one for one in self.sheet.places if one.kind == "house" and one.number not in self.board.finished]
        return _headed(self._line("unvisited", n=len(houses)), self.say.listing("gifts_answers.namely", houses))

    def numbers(self) -> list[str]:
        """The faces that are of use, and then what each would finish."""
        say, gifts = self.say, self.board.gifts
        usable = [(it, wants) for it, wants in self._open() if isinstance(it, Viking) or it.gifts <= gifts]
        faces = [die for die in FACES if any(die in wants for _, wants in usable)]
        if not faces:
            return [self._line("no_numbers")]
        ends = ((die, it) for die in faces for it, wants in usable if wants == (die,))
        items = [self._line("would_finish", die=die, it=say.thing(it)) for die, it in ends]
        useful = self._line("numbers", dice=say.words.join(faces, "or"))
        return _headed(self._line("any_number") if len(faces) == len(FACES) else useful, items)

    def bonuses(self) -> list[str]:
        """Those that this island has enough for."""

        def told(key: str, goals: Iterable[tuple[str, int, int]]) -> list[str]:
            return [
                self._line(key, things=self.say.count(item, n), points=points)
                for item, n, points in goals
                if n <= sum(place.gives(item) for place in self.sheet.places)
            ]

        thanks = told("bonus", ((kind, n, BONUS) for kind, n in BONUS_AT.items())) or [self._line("no_bonuses")]
        return [sentences(*thanks, *told("level", (("joy", *level) for level in JOY_LEVELS.items())))]

    def _open(self) -> list[tuple[Viking | Place, Dice]]:
        """Whatever can be worked on, and what it still wants: the least first."""
        board = self.board
        found: list[tuple[Viking | Place, Dice]] = [(viking, board.wanted[viking.name]) for viking in board.recruits]
        found += [(self.sheet.place(number), wants) for number, wants in sorted(board.reach.items())]
        return sorted(found, key=lambda one: len(one[1]))

    def _dice_on(self, way: Route) -> int:
        return sum(len(self.board.still_wants(place)) for place in way.places)

    def harbours(self) -> list[str]:
        return [sentences(*self.neighbours(harbour)) for harbour in self.sheet.harbours]

    def neighbours(self, spot: Place | Harbour) -> list[str]:
        around = adjacent(self.board, spot)
        return _headed(self._line("spot", it=self.say.thing(spot)), self.say.listing("gifts_answers.next_to", around))

    def survey(self, thing: Thing) -> list[str]:
        """All that is known of it."""
        say, board = self.say, self.board
        if isinstance(thing, Harbour):
            places = [sentences(*self.about(self.sheet.place(number))) for number in thing.next_to]
            return _headed(self._line("harbour_leads", it=say.thing(thing), n=len(places)), places)
        if isinstance(thing, Viking):
            return self.about(thing)
        around = say.listing("gifts_answers.next_to", adjacent(board, thing))
        way = route(board, lambda place: place.number == thing.number)
        directions = self._directions("", way) if way and len(way.places) > 1 else []
        return [sentences(*self.about(thing), *around), *directions]

    def about(self, thing: Viking | Place) -> list[str]:
        say, board = self.say, self.board
        if isinstance(thing, Viking):
            if thing.name not in board.wanted:
                return [self._line("in_crew", it=say.thing(thing))]
            return [sentences(self._need(thing), price_and_reward(say, thing))]
        if thing.number in board.finished:
            return [self._line("finished", it=say.thing(thing))]
        too_dear = self._line("too_few_gifts", n=board.gifts) if board.harbour and thing.gifts > board.gifts else ""
        too_far = self._line("not_in_reach") if board.harbour and thing.number not in board.reach else ""
        return [sentences(self._need(thing), price_and_reward(say, thing), too_far, too_dear)]

    def known(self, things: Sequence[Thing], jokers: Sequence[Joker], dice: Sequence[int]) -> list[str]:
        """For a question that was not understood, what is true of all that it names."""
        say, board = self.say, self.board
        fits = {one.target: prospect_line(say, one, in_full=False) for one in prospects(board) if one.fitting}
        items = [
            sentences(*self.survey(thing))
            if isinstance(thing, Harbour)
            else sentences(*self.about(thing), fits.get(thing, ""))
            for thing in things
        ]
        items += [
            joker_rule(say, one) if one in board.jokers else say.line("gifts.refusal.joker_used", joker=say.joker(one))
            for one in jokers
        ]
        return items or list(dict.fromkeys(item for die in dice for item in self.moves(die)))

    def scoring(self) -> list[str]:
        return [sentences(self._line("scoring"), *self.bonuses(), self._line("ask_richest"))]

    def misnamed(self, place: Place, answer: Callable[["Answers"], list[str]]) -> list[str]:
        return _headed(self._line(f"is_a_{place.kind}", n=place.number), answer(self))

    def vikings(self) -> list[str]:
        crew = self.say.listing("gifts_answers.crew", self.board.crew) or [self._line("crew_empty")]
        waiting = sorted(self.board.recruits, key=lambda viking: len(self.board.wanted[viking.name]))
        return _headed(sentences(*crew), [self.about(viking)[0] for viking in waiting])

    def nearest(self, item: str) -> list[str]:
        way = route(self.board, lambda place: place.gives(item) > 0)
        if way is None:
            return [self._line(f"none_left.{item}")]
        return self._directions(self._line(f"nearest.{item}", it=self.say.thing(way.places[-1])), way)

    def way(self, goal: Place) -> list[str]:
        if goal.number in self.board.finished:
            return self.about(goal)
        way = route(self.board, lambda place: place.number == goal.number)
        if way is None:
            return [self.say.line("gifts.refusal.cut_off", it=self.say.thing(goal))]
        return self._directions("", way)

    def gifts(self) -> list[str]:
        return [sentences(self._line("gifts", n=self.board.gifts), self._line("slots", n=self.board.slots))]

    def slots(self) -> list[str]:
        free = self._line("slots", n=self.board.slots) if self.board.has_crew else self._line("crew_empty")
        return [sentences(self._line("what_slots_are"), free)]

    def holdings(self) -> list[str]:
        things = self.say.things(**tally(self.board)._asdict())
        return [self._line("holdings", things=things) if things else self._line("no_holdings")]

    def bonus(self) -> list[str]:
        held = tally(self.board)
        goals: list[tuple[int, str, int]] = [(at - held.of(kind), kind, BONUS) for kind, at in BONUS_AT.items()]
        goals += [(level - held.joy, "joy", points) for level, points in JOY_LEVELS.items() if level > held.joy][:1]
        unvisited = [place for place in self.sheet.places if place.number not in self.board.finished]
        items = [
            self._line("joy_goal" if item == "joy" else "bonus_goal", things=self.say.count(item, n), points=points)
            for n, item, points in sorted(goals)
            if 0 < n <= sum(place.gives(item) for place in unvisited)
        ]
        return items or [self._line("no_bonus")]

    def jokers(self) -> list[str]:
        rules = [joker_rule(self.say, joker) for joker in dict.fromkeys(self.board.jokers)]
        return _headed(self._line("jokers", n=len(self.board.jokers)), rules)

    def joker_use(self) -> list[str]:
        if not self.board.jokers:
            return self.jokers()
        if not self.board.dice:
            return [self._line("no_dice")]
        return [joker_idea(self.say, self.board) or self._line("no_joker_use")]

    def _once_landed(self, die: int | None) -> Iterator[str]:
        for landing in landings(self.board):
            for prospect in prospects(after(self.board, landing)):
                if isinstance(prospect.target, Place) and (die is None or die in prospect.fitting):
                    opening = self._line("once_landed", it=self.say.thing(landing.harbour))
                    yield sentences(opening, prospect_line(self.say, prospect, in_full=False))
                    break

    def _if_there_were(self, die: int) -> list[str]:
        found = [prospect for prospect in prospects(self.board._replace(dice=(die,))) if prospect.fitting]
        places = self.say.listing("gifts_answers.would_fit", (prospect.target for prospect in found))
        return _headed(self.say.line("gifts.refusal.no_such_die", die=die), places)

    def _directions(self, opening: str, way: Route) -> list[str]:
        say, harbour, places = self.say, way.harbour, way.places
        cost = say.things(die=self._dice_on(way), gift=sum(place.gifts for place in places))
        start = self._line("start_at", it=say.thing(harbour)) if harbour else ""
        if len(places) == 1:
            return [sentences(opening, start or self._line("in_reach"), *self.about(places[0]))]
        steps = [self._need(place, "then" if at else "first") for at, place in enumerate(places)]
        return _headed(sentences(opening, cost and self._line("way_costs", things=cost), start), steps)

    def _need(self, target: Viking | Place, key: str = "needs") -> str:
        wants = self.board.wanted[target.name] if isinstance(target, Viking) else self.board.still_wants(target)
        return self._line(key, n=len(wants), it=self.say.thing(target), dice=self.say.dice(wants, "a"))

    def _line(self, key: str, **values: object) -> str:
        return self.say.line(f"gifts_answers.{key}", **values)


def adjacent(board: Board, spot: Place | Harbour) -> list[Place | Harbour]:
    sheet = board.sheet
    harbours = [harbour for harbour in sheet.harbours if isinstance(spot, Place) and spot.number in harbour.next_to]
    return [*(sheet.place(number) for number in spot.next_to), *harbours]


def _headed(heading: str, items: list[str]) -> list[str]:
    return [sentences(heading, *items[:1]), *items[1:]]
