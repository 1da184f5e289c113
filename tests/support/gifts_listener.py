"""A player who cannot see: it gets the narrator's words and nothing else, and answers in ordinary phrases."""

import re

_TARGET = r"(?:den |die |das )?(?P<it>(?:[Hh]ouse|[Rr]oad|Haus|Straße) \d+|[A-Z]\w+)"
LANGUAGE = {
    "en": {
        "roll": (r"say roll\W*$", "roll the dice"),
        "anyway": (r"anyway\?$", "yes"),
        "keep": (r"Keep (?:.* )?(\w+)(?: first)?\?$", "keep the {}"),
        "harbour": (r"Choose a harbour: (\w+)", "land at harbour {}"),
        "fit": rf"(?P<die>\d|Two \w+) (?:recruits?|finish(?:es)?|fits?) {_TARGET}",
        "pairs": ["ones", "twos", "threes", "fours", "fives", "sixes"],
        "put": "put the {die} on {it}",
        "free": (rf"{_TARGET}(?: \(\w+\))? needs no die", "visit {}"),
        "done": "I am done",
    },
    "de": {
        "roll": (r"[Ss]ag: würfeln\W*$", "wirf die Würfel"),
        "anyway": (r"Trotzdem .*\?$", "ja"),
        "keep": (r"Was behältst du.* (\w+)\?$", "{} behalten"),
        "harbour": (r"Wähle einen Hafen: (\w+)", "lande im Hafen {}"),
        "fit": rf"(?P<die>\d|Zwei \w+) (?:reich\w+ für|pass\w+ zu[mr]?) {_TARGET}",
        "pairs": ["Einsen", "Zweien", "Dreien", "Vieren", "Fünfen", "Sechsen"],
        "put": "leg die {die} auf {it}",
        "free": (rf"{_TARGET}(?: \(\w+\))? braucht keinen Würfel", "besuche {}"),
        "done": "ich bin fertig",
    },
}


def answer(lang, heard):
    """Takes the first placement that the narrator names, and never uses a joker or a hint."""
    known = LANGUAGE[lang]
    for cue in ("roll", "anyway", "keep", "harbour", "free"):
        pattern, reply = known[cue]
        if found := re.search(pattern, heard):
            return reply.format(*found.groups())
    if found := re.search(known["fit"], heard):
        die = found["die"] if found["die"].isdigit() else known["pairs"].index(found["die"].split()[1]) + 1
        return known["put"].format(die=die, it=found["it"])
    return known["done"]


def play_by_ear(table, lang):
    while table.running:
        table.send(answer(lang, table.said[-1]))
