"""Takes typed or heard words to a choice: by refusing, asking back, or accepting."""

from dataclasses import replace

from assistant.dialogue import (
    Aside,
    Ask,
    Changed,
    Choice,
    Chosen,
    Dialogue,
    Floor,
    Heard,
    Overheard,
    Problem,
    Say,
    Sound,
    Tried,
    Typed,
)
from assistant.dialogue.meanings import CalledOff, Illegal, Likely, Meant, Partial, Several, Understanding
from assistant.host.answers import clarifications
from assistant.host.answers.acknowledging import acknowledge
from assistant.host.answers.miscounts import is_one_thought, leaves_out_a_move
from assistant.host.answers.misses import Misses
from assistant.host.commands import Commands
from assistant.host.console.keyboard import MAX_LINE
from assistant.host.output import Output
from assistant.host.prompter import Prompter
from assistant.host.stack import Stack
from assistant.stage import Stage
from assistant.stage.choice_tree import choice_tree
from assistant.stage.questions import examples
from assistant.stage.standing import Adjustment, Command, calling_back, offered_standing
from assistant.words.tokens import in_hindsight, sentence


class Interpreter:
    def __init__(self, stage: Stage, output: Output, stack: Stack, commands: Commands, prompter: Prompter) -> None:
        self._stage, self._words = stage, stage.words
        self._output, self._stack, self._commands = output, stack, commands
        self._prompter, self._misses = prompter, Misses()
        self._rest: Typed | Heard | None = None  # the further commands of one breath

    @property
    def _ask(self) -> Ask[object] | None:
        return self._stack.question.ask

    def hear(self, said: Typed | Heard) -> None:
        if isinstance(said, Heard) and self._is_for_an_earlier_question(said):
            return None
        if (floor := self._stack.floor) and len(said.text) <= MAX_LINE and not (self._ask and self._ask.free_text):
            return self._hear_one_of_several(floor, said)
        return self._hear(said)

    def overhear(self, speech: Overheard) -> None:
        ask, top, now = self._ask, self._stack.top, self._stage.now()
        if top.wait.trial:
            return self._stack.resume(top, Tried(None, False)) if speech.alone and top.wait.trial == "all" else None
        if ask and ask.meanwhile and not speech.invited:
            return None
        self._misses.note(speech, now)
        if not ask or ask.brisk or top.role == "pause" or not (reply := self._misses.reply(speech, now)):
            return None
        self._output.narrator.play(Sound("unsure", at_once=True))
        if reply == "sound":
            return None
        if reply == "help" and (lesson := self._lesson_for(ask.player)):
            return self._stack.push(lesson, "aside")
        if reply == "help" and self._stack.question.misses:
            return self._refuse(clarifications.once_more(self._words, ask), patience=3)
        return self._refuse(self._words("host.pardon"), patience=None)

    def _lesson_for(self, player: str | None) -> Dialogue[None] | None:
        teacher = self._stage.teacher
        return teacher(self._stage, player) if teacher and player and self._misses.calls_for_a_lesson(player) else None

    def _is_for_an_earlier_question(self, said: Heard) -> bool:
        """A move never answers the question that has come up since, unless it was the same one anew."""
        asked, ask, meaning = said.asked, self._ask, said.meaning
        if not (asked and isinstance(meaning, Meant | Likely) and meaning.choice in asked.moves):
            return False
        still_open = (running.wait.ask for running in self._stack.running)
        return asked not in still_open and not (ask and (ask.expect, ask.player) == (asked.expect, asked.player))

    def _hear_one_of_several(self, floor: Floor, said: Typed | Heard) -> None:
        stack, asked = self._stack, self._ask and self._ask.player
        name, text = stack.question.vocabulary.addressed(said.text, floor.names)
        if isinstance(said, Heard) and said.may_go_on:
            return acknowledge(self._output, None) if name else self._hear(said)
        by_keys = isinstance(said, Typed) and not said.goes_on
        if name is None and by_keys and ":" in text:
            return self._refuse(self._words("host.no_such_player", names=self._words.join(floor.names, "or")), True)
        if name or stack.top.role == "root":
            floor.hear(name)
        if name and name != asked:
            stack.drop_above(stack.running[0])
            stack.tell_the_root(Changed())
        said = replace(said, text=text)
        if isinstance(said, Heard) and name and name != asked:  # a name is easily imagined, so it is read back
            said = replace(said, doubtful=True, rival=None)
        meaning = self._understand(said)
        choice = meaning.choice if isinstance(meaning, Meant | Likely) else None
        is_move = self._ask is not None and choice in self._ask.moves
        if stack.top.role == "root" and (why := floor.objection(choice, is_move, by_keys)):
            self._output.emit("refused", {"why": why})
            return self._output.say(Say(why))
        return self._hear(said)

    def _hear(self, said: Typed | Heard) -> None:
        meaning = None if len(said.text) > MAX_LINE else self._understand(said)
        if isinstance(said, Heard) and said.may_go_on:
            sure = isinstance(meaning, Meant) and not said.doubtful and not self._stack.top.wait.trial
            return acknowledge(self._output, meaning.choice if isinstance(meaning, Meant) and sure else None)
        if len(said.text) > MAX_LINE:
            return self._refuse(self._words("host.too_long", most=MAX_LINE))
        if self._commands.asleep and calling_back(self._words.lang).understand(said.text):
            return self._commands.carry_out(Command.START_LISTENING)
        if isinstance(said, Heard) and self._stack.top.wait.trial and not self._is_for_the_host(meaning):
            return self._report_trial(meaning, said)
        if isinstance(meaning, Meant):
            return self._weigh(meaning, said)
        if isinstance(meaning, CalledOff):
            self._stack.question.start_over()
            return self._output.say(
                Say(f"{self._words('host.called_off')} {self._ask.prompt if self._ask else ''}", passing=True)
            )
        if self._stack.top.role == "helper":
            below = self._stack.running[-2]
            fits_below = below.question.vocabulary.understand(said.text, isinstance(said, Typed))
            if fits_below or self._is_free_text_for(below.wait.ask, said):
                self._stack.drop_above(below)
                below.question.refuse(understood=True)  # so "no, five" mends the answer, and not the move before it
                return self.hear(said)
        return self._make_do(meaning, said)

    @staticmethod
    def _is_free_text_for(ask: Ask[object] | None, said: Typed | Heard) -> bool:
        """A typed name still answers while the choices are offered one at a time."""
        try:
            return bool(isinstance(said, Typed) and ask and ask.free_text and ask.reads and ask.reads(said.text))
        except Problem:
            return False

    @staticmethod
    def _is_for_the_host(meaning: Understanding) -> bool:
        return isinstance(meaning, Meant) and not meaning.choice.said_only

    def _report_trial(self, meaning: Understanding, said: Heard) -> None:
        move = meaning.choice.command if isinstance(meaning, Meant) and not meaning.choice.is_aside else None
        if move or self._stack.top.wait.trial == "all":
            self._stack.resume(self._stack.top, Tried(move, said.doubtful))

    def _make_do(self, meaning: Understanding, said: Typed | Heard) -> None:
        """With words that are no sure command."""
        ask, words = self._ask, self._words
        if ask is None or (ask.brisk and isinstance(said, Heard)):
            return None
        offered = meaning.choice.value if isinstance(meaning, Likely) else None
        if self._stack.top.role == "pause" and not (offered is Command.MENU and isinstance(said, Typed)):
            # People chat in a break, and only a typed line needs an answer.
            return self._refuse(words("host.still_paused")) if isinstance(said, Typed) else None
        leaves = (offered is Command.QUIT and ask.free_text) or (offered is Command.MENU and ask.player)
        readable = (isinstance(said, Typed) or said.dictated) and not leaves  # such words name no picture
        if readable and (ask.free_text or isinstance(meaning, Likely | Several | None)) and self._read(ask, said):
            return None
        only_tells = isinstance(meaning, Likely) and self._stack.question.vocabulary.only_tells(meaning.choice)
        if isinstance(meaning, Likely) and only_tells and ask.dictation and ask.player:  # no answer stood beside it
            return self.take(meaning.choice)
        if ask.chain and leaves_out_a_move(self._stack.question.vocabulary, said.text, meaning):
            self._own_up()
        if isinstance(meaning, Likely) and self._stack.top.role != "helper":
            return self.clarify(clarifications.did_you_say(words, ask, meaning.choice, None))
        if isinstance(meaning, Several | Partial):
            self._stack.question.narrow(meaning.choices, clarifications.which(words, meaning.choices))
            self._prompter.note_asked(ask)
            return self._refuse(self._stack.question.prompt)
        if isinstance(meaning, Illegal) and (why := ask.near_misses.why_not(meaning.choice)):
            return self._refuse(why, understood=True)
        if sentence(self._stack.question.vocabulary.usage, said.text).mood == "question":
            if ask.intercepts and (aside := ask.intercepts(said.text)):  # a question is no second try at a move
                return self.take(aside)
            return self._refuse(clarifications.no_answer(words, ask), patience=None)
        if ask.meanwhile:
            return self._output.say(Say(ask.meanwhile, passing=True))
        return self._refuse(clarifications.once_more(words, ask))

    def go_on_with_breath(self) -> bool:
        """Takes the next command of a breath, if there is one and the question allows it."""
        rest = self._rest
        if not (rest and self._ask and self._ask.chain):
            return False
        self._rest = None
        if self._understand(rest) is None:  # its first command was carried out, so this is no refusal
            self._own_up()
        else:
            self.hear(rest)
        return True

    def end_turn(self) -> None:
        """A "done" that closed the breath has come true."""
        meaning = self._rest and self._understand(self._rest)
        if isinstance(meaning, Meant) and meaning.choice.command == "done" and not meaning.rest:
            self._rest = None
        self._end_breath()

    def _end_breath(self) -> None:
        if self._rest:
            self._own_up()
        self._rest = None

    def _own_up(self) -> None:
        """No part of a breath is dropped in silence."""
        self._output.say(Say(self._words("host.left_out")))

    def take(self, choice: Choice[object] | None) -> None:
        """Acts on a choice of the top question, or on a standing command."""
        if choice is None:
            return self._end_breath()
        if choice.value is False or (choice.final and self._ask and not self._ask.chain):  # as "undo" at a warning
            self._end_breath()
        self._stack.question.start_over(keep_candidates=choice.value is Command.REPEAT)
        if choice.value is Command.CHOICES:
            return self._offer_choices()
        if isinstance(choice.value, Command | Adjustment):
            return self._commands.carry_out(choice.value)
        self._output.narrator.drop_passing()
        if isinstance(choice.value, Aside):
            return self._stack.push(choice.value.run(), "aside")
        return self._stack.resume(self._stack.top, Chosen(choice.value))

    def clarify(self, dialogue: clarifications.Found) -> None:
        self._stack.push(dialogue, "helper", self.take)

    def _ask_back(
        self, said: Heard, ask: Ask[object] | None, choice: Choice[object], rival: Choice[object] | None
    ) -> clarifications.Found:
        found = yield from clarifications.did_you_say(self._words, ask, choice, rival)
        if found is choice and said.confirm:
            said.confirm()
        return found

    def _understand(self, said: Typed | Heard) -> Understanding:
        ask, question = self._ask, self._stack.question
        known = said.meaning if isinstance(said, Heard) and said.asked is ask else None
        as_typed = isinstance(said, Typed) or bool(said.dictated and ask and ask.free_text)
        meaning = known or question.vocabulary.understand(said.text, as_typed)
        is_aside = isinstance(meaning, Meant) and not (ask and meaning.choice in ask.moves)
        tries_again, use = question.refusals > question.misses, question.vocabulary.usage
        if ask and ask.intercepts and not (is_aside or tries_again) and (aside := ask.intercepts(said.text)):
            return Meant(aside)
        names_a_move = isinstance(meaning, Meant | Partial | Illegal) and not is_aside and ask and ask.player
        mends_a_check = ask and ask.expect == "yes-no" and ask.among_talk  # "no, I meant the cat"
        looks_back = not (tries_again or mends_a_check) and in_hindsight(use, said.text)
        if names_a_move and self._stack.top.role == "root" and looks_back:
            return question.vocabulary.offer("undo") or meaning
        if isinstance(meaning, Meant) and meaning.rest and ask and ask.player and is_one_thought(use, said.text):
            return Likely(meaning.choice)
        if isinstance(meaning, Partial) and len(meaning.choices) == 1 and not (ask and ask.free_text):
            return Meant(meaning.choices[0])
        return meaning

    def _read(self, ask: Ask[object], said: Typed | Heard) -> bool:
        """Whether the question's own reader has dealt with the words."""
        try:
            value = ask.reads(said.text) if ask.reads else None
        except Problem as problem:
            if isinstance(said, Typed):  # what was only overheard needs no answer
                why = self._words.explain(problem)
                self._output.emit("refused", {"why": why})
                self._output.say(Say(why))
                self._prompter.prompt_again()
            return True
        if value is not None:
            self._stack.resume(self._stack.top, Chosen(value))
        return value is not None

    def _weigh(self, meant: Meant, said: Typed | Heard) -> None:
        ask, choice = self._ask, meant.choice
        if meant.rest:
            self._rest = (
                Typed(meant.rest, goes_on=True)
                if isinstance(said, Typed)
                else Heard(meant.rest, said.doubtful, clipped=said.clipped)
            )
        is_move = ask is not None and choice in ask.moves
        if isinstance(said, Typed) or choice.value is Command.STOP or (ask and ask.brisk and is_move):
            self.take(choice)
        elif self._stage.home.settings.group and (is_move or choice.final):
            if not (ask and ask.expect == "leader"):
                self.clarify(clarifications.leaders_key(self._words, ask, choice))
        elif said.doubtful and said.rival and ask and ask.expect == "which":  # the two sound alike, so only "yes" helps
            self.clarify(clarifications.did_you_say(self._words, ask, choice, None))
        elif said.clipped or (said.doubtful and not (is_move and self._stack.top.role == "helper")):
            other = self._stack.question.vocabulary.understand(said.rival) if said.rival else None
            rival = other.choice if isinstance(other, Meant) and other.choice != choice else None
            self.clarify(self._ask_back(said, ask, choice, rival))
        else:
            if ask and ask.player:
                self._misses.understood(ask.player)
            self.take(choice)

    def _refuse(self, why: str, understood: bool = False, patience: int | None = 2) -> None:
        """A command that was understood is no miss. After `patience` misses, the choices are offered one at a time."""
        question, ask = self._stack.question, self._ask
        question.refuse(understood)
        if understood and ask and question.refusals % 2 == 0:
            why = f"{why} {examples(self._words, ask.offered)}"
        self._end_breath()
        may_offer = self._stack.top.role in ("root", "aside") and ask and ask.expect != "yes-no" and not ask.brisk
        self._output.emit("refused", {"why": why})
        offering = may_offer and patience and question.misses and question.misses % patience == 0
        self._output.say(Say(why, passing=not offering))
        if offering:
            self._offer_choices()

    def _offer_choices(self) -> None:
        if ask := self._ask:
            standing = offered_standing(self._stage)
            tree = choice_tree(self._words, self._stack.question.candidates or ask.offered, standing)
            self.clarify(clarifications.one_at_a_time(self._words, ask, tree))
