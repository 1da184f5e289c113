"""Takes typed or heard words to a choice: by refusing, asking back, or accepting."""

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Heard, Say, Typed
from assistant.host import clarifying
from assistant.host.commands import Commands
from assistant.host.keyboard import MAX_LINE
from assistant.host.output import Output
from assistant.host.stack import Stack
from assistant.host.stage import Stage
from assistant.host.standing import standing_choice, standing_choices, vocabulary_for
from assistant.host.tree import choice_tree
from assistant.words.vocabulary import Illegal, Meant, Partial, Several, Understanding, Vocabulary


class Answering:
    def __init__(self, stage: Stage, output: Output, stack: Stack, commands: Commands) -> None:
        self._stage, self._words = stage, stage.words
        self._output, self._stack, self._commands = output, stack, commands
        self._vocabulary = vocabulary_for(stage.words.lang, None)
        self.calling_back = Vocabulary(stage.words.lang, None, (standing_choice(stage.words, "start listening"),))
        self.rest: Typed | Heard | None = None  # the further commands of one breath

    @property
    def _ask(self) -> Ask | None:
        return self._stack.top.wait.ask

    @property
    def vocabulary(self) -> Vocabulary:
        if self._vocabulary.ask is not self._ask:
            self._vocabulary = vocabulary_for(self._words.lang, self._ask)
        return self._vocabulary

    def hear(self, said: Typed | Heard) -> None:
        ask, top = self._ask, self._stack.top
        if len(said.text) > MAX_LINE:
            return self._refuse(self._words("host.too_long", most=MAX_LINE))
        if self._commands.asleep and self.calling_back.understand(said.text):
            return self._commands.carry_out("start listening")
        meaning = self._understand(said.text)
        if isinstance(meaning, Meant):
            return self._weigh(meaning, said)
        if top.role == "helper" and self._fits_question_below(said.text):
            self._stack.drop_above(self._stack.running[-2])
            return self.hear(said)
        if ask is None or (ask.brisk and isinstance(said, Heard)):
            return None
        if top.role == "pause":  # people chat in a break, and only a typed line needs an answer
            return self._refuse(self._words("host.still_paused")) if isinstance(said, Typed) else None
        if ask.free_text and isinstance(said, Typed):
            return self._stack.resume(top, said)
        if meaning is None and ask.reads and isinstance(said, Typed) and (command := ask.reads(said.text)):
            return self._stack.resume(top, Chosen(command))
        if isinstance(meaning, Several | Partial):
            top.candidates = meaning.choices
            return self._refuse(clarifying.which(self._words, meaning.choices))
        if isinstance(meaning, Illegal) and ask.why_not:
            return self._refuse(ask.why_not(meaning.command), explained=True)
        return self._refuse(f"{self._words('host.not_understood')} {clarifying.examples(self._words, ask.offered)}")

    def take(self, choice: Choice | None) -> None:
        """Acts on a choice of the top question, or on a standing command."""
        top, ask = self._stack.top, self._ask
        if choice is None:
            self.rest = None
            return
        top.misses, top.candidates = 0, ()
        if ask and any(choice.command == own.command for own in ask.choices):
            self._output.narrator.drop_passing()
            if choice.then:
                self._stack.push(choice.then(), "aside")
            else:
                self.rest = None if choice.command == "no" else self.rest
                self._stack.resume(top, Chosen(choice.command))
        elif choice.command == "choices":
            self._offer_choices()
        else:
            self._commands.carry_out(choice.command)

    def clarify(self, dialogue: Dialogue[Choice | None]) -> None:
        self._stack.push(dialogue, "helper", self.take)

    def _understand(self, text: str) -> Understanding:
        meaning, ask = self.vocabulary.understand(text), self._ask
        if not isinstance(meaning, Meant) and (one := self.vocabulary.narrowed(self._stack.top.candidates, text)):
            return Meant(one)
        if isinstance(meaning, Partial) and len(meaning.choices) == 1 and not (ask and ask.free_text):
            return Meant(meaning.choices[0])
        return meaning

    def _fits_question_below(self, text: str) -> bool:
        below = self._stack.running[-2].wait.ask
        return vocabulary_for(self._words.lang, below).understand(text) is not None

    def _weigh(self, meant: Meant, said: Typed | Heard) -> None:
        ask, choice = self._ask, meant.choice
        if meant.rest:
            self.rest = Typed(meant.rest) if isinstance(said, Typed) else Heard(meant.rest, said.doubtful)
        is_move = ask is not None and choice in ask.choices and not choice.then
        if isinstance(said, Typed) or choice.command == "stop" or (ask and ask.brisk and is_move):
            self.take(choice)
        elif self._stage.home.settings.group and (is_move or choice.final):
            if not (ask and ask.expect == "leader"):
                self.clarify(clarifying.leaders_key(self._words, ask, choice))
        elif said.doubtful and not (is_move and self._stack.top.role == "helper"):
            other = self.vocabulary.understand(said.rival) if said.rival else None
            rival = other.choice if isinstance(other, Meant) and other.choice != choice else None
            self.clarify(clarifying.did_you_say(self._words, ask, choice, rival))
        else:
            self.take(choice)

    def _refuse(self, why: str, explained: bool = False) -> None:
        top, ask = self._stack.top, self._ask
        top.misses += 1
        self.rest = None
        offering = (
            top.misses % 2 == 0 and top.role in ("root", "aside") and ask and ask.expect != "yes-no" and not ask.brisk
        )
        if explained and ask and top.misses % 2 == 1 and top.misses > 1:
            why = f"{why} {clarifying.examples(self._words, ask.offered)}"
        self._output.emit("refused", {"why": why})
        self._output.say(Say(why, passing=not offering))
        if offering:
            self._offer_choices()

    def _offer_choices(self) -> None:
        if ask := self._ask:
            standing = standing_choices(self._words.lang)
            tree = choice_tree(self._words, self._stack.top.candidates or ask.offered, standing)
            self.clarify(clarifying.one_at_a_time(self._words, ask, tree))
