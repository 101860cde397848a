"""Read a rulebook's own sentences as rules, and find the numbers in them that the real rules contradict."""

import re
from collections.abc import Iterator, Sequence

from printkit.rules.prose.edition import Edition
from printkit.rules.prose.figures import Figure, Figures, figures_in
from printkit.rules.prose.text import Contradiction, Passage
from printkit.rules.resolve.game import GameReader, cell_source
from printkit.rules.syntax.words import stems
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find, walk

_NUMBER = (
    r"(?:\d{1,4}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-(?:one|two|three|four|five|six|seven|eight|nine))?)"
)
_TENS = {
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}
_UNITS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_HAS_NUMBER = re.compile(rf"\b(?:{_NUMBER}|a card|a die|a point|(?:gain|lose|pay)s? an? \w+|d\d+)\b")
# A passage with one of these is an example, a choice of game, or a denial, and states no rule.
HEDGE = re.compile(
    r"(?i)\b(?:examples?|e\.g|for instance|variants?|"
    r"variations?|optional(?:ly)?|tips?|hints?|strateg\w+|tactics"
    r"|advice|shorter|longer|short game|long game|quick(?:er)?|"
    r"beginners?|younger|children|experts?|advanced|harder"
    r"|easier|handicap|try|suppose|imagine|let.s say|would|could|might|usually|often|typically|on average"
    r"|who (?:starts|begins|deals|goes first)|if you (?:like|prefer|want|wish)|house rules?|solo|"
    r"designer|history|used to|original(?:ly)?|traditional(?:ly)?"
    rf"|(?:with|for|in an?|of) (?:only |just )?{_NUMBER}(?: "
    rf"?(?:or|to|-|–) ?{_NUMBER})?(?: or more)?[ -]players?)\b"
)
_NO_RULE = re.compile(
    r"\?|^say\b|\b(?:he|she|not|never|cannot|can.t|don.t|instead|rather than|in all|in total|altogether|about"
    r"|already|so (?!that)|therefore|twice|doubled?|up to|at most|at least|as many as|only)\b(?! \d+ \w+,)"
)
_FILLER = re.compile(
    r"\b(?:face[ -](?:down|up)|in the (?:middle|centre|center)(?: of the table)?"
    r"|clockwise|one at a time|simply|also|now|immediately|at once|secretly|always"
    r"|must|will|shall|exactly|or more|(?<!no )more|new|fresh|random|extra|bonus|victory|penalty|all(?= \d)"
    r"|the top(?= \d)|out(?= \d+ cards))\b|(?<=\d) \(\d+\)|^(?:first|then|next|finally|and|but|now|last)\b,?"
)
_CLAUSE = re.compile(r"[,;:()]|\b(?:and|then|but|so that)\b| [-–—] ")
_EACH = r"(?:(?:each|every) \w+|everyone|everybody|(?:all |both )?players|you(?: each| all)?|each of you)"
_SOMEONE = r"(?:an? \w+|any \w+|one \w+|someone|somebody|anyone|anybody|you)"
_STARTS = r"(?:(?:start|begin)s?(?: the game)? (?:with|on|at)|ends? up with)"
_YOU = r"(?:you (?:may |can )?)?"
_HAND = r"(?:a (?:starting )?hand of )?"
_DEALING, _REACHING = r"deal \1 cards to each player", r"if you have \1 \2, do nothing"
_LIMITING = r"discard down to \1 cards"
# Rulebooks' ways to say what the rules say otherwise. Who acts makes no difference to a number.
_REWORDINGS = tuple(
    (re.compile(pattern), words)
    for pattern, words in (
        (
            (
                rf"^{_EACH} (?:(?:is|are|be) dealt|gets?|takes?|receives?|"
                rf"{_STARTS}) {_HAND}(\d+) cards?(?: each| in hand)?$"
            ),
            _DEALING,
        ),
        (rf"^(?:the dealer )?(?:deal|give)s? {_EACH} {_HAND}(\d+)(?: cards?)?$", _DEALING),
        (rf"^(?:the dealer )?deals? {_HAND}(\d+)(?: cards?)?(?: each| apiece| to {_EACH})?$", _DEALING),
        (r"^(?:a (?:starting )?hand of (?=\d+ cards$)|(?=\d+ cards (?:each|apiece)$))(\d+).*", _DEALING),
        (rf"^{_STARTS} {_HAND}(\d+) cards(?: each| in hand)?$", _DEALING),
        (r"^(?:the |your )?(?:opening|starting) hand(?: size)? (?:is |of )?(\d+)(?: cards)?$", _DEALING),
        (
            (
                r"^(?:turn|lay|place|put|deal)(?: out| up| over)? (\d+)(?: "
                r"cards)? (?:as|to form|to make|in|into) (the \w+)$"
            ),
            r"deal \1 cards to \2",
        ),
        (r"^(?:the )?first (?:\w+ )?to (?:\w+ )?(\d+) (\w+).*", _REACHING),
        (
            (
                r"^(?:(?:the )?\w+ ends )?(?:if|when|once|as soon as) "
                rf"{_SOMEONE} (?:has|have|reach(?:es)?) (\d+) (?!cards?\b)(\w+)$"
            ),
            _REACHING,
        ),
        (r"^(?:the |your )?(?:hand limit|max(?:imum)? hand size) is (\d+)\b.*", _LIMITING),
        (
            r"^(?:you|your hand) (?:may|can) (?:hold|have|keep) no more than (\d+) cards(?: in .*hand)?$",
            _LIMITING,
        ),
        (r"^roll a (?:d|die with )(\d+)(?: sides)?$", r"roll a die with \1 sides"),
        (
            r"^(?:steal|take) (\d+ \w+) from (?:them|(?:an\w*|that|the \w+) \w+)$",
            r"steal \1 from the next player",
        ),
        (
            r"^(?:each|every) (?!player)(\w+)(?: in your \w+)? (?:scores|is worth) (\d+) points?$",
            r"score \2 points for each \1 in your hand",
        ),
        (r"^if your roll reaches (\d+)$", r"if your roll is at least \1, do nothing"),
        (r"^(?!if |when )[a-z ]+ costs? (?:you )?(\d+ \w+)(?: each)?$", r"pay \1"),
        (
            rf"^{_YOU}(?:pay|spend) (\d+ \w+) (?:to(?! (?:the|an?|each|every)\b)|for(?! e))\b.*",
            r"pay \1",
        ),
        (rf"^{_YOU}(?:buy|hire|build|recruit) [a-z ]+ for (\d+ \w+)$", r"pay \1"),
        (r"^\w+ to ((?:gain|score|draw) \d+ \w+)$", r"\1"),
        (r"^\w+ (?:gives?|earns?|gets?) you (\d+ \w+)$", r"gain \1"),
        (r"^\w+ (?:is|are) worth (\d+ points?)$", r"gain \1"),
        (rf"^(?:give|deal|hand) (?:{_EACH} (\d+ \w+)|(\d+ \w+) to {_EACH})$", r"gain \1\2"),
        (
            r"^take (\d+ cards?) (?:from|of|off) (?:the top of )?the (?:deck|draw pile)(?: into your hand)?$",
            r"draw \1",
        ),
        (r"^you (?:may|can) keep (\d+) cards at the end of .*turn$", _LIMITING),
        (
            r".*\b(?:ends? when|or) (?:an?|any|your) (?!player)(\w+) (?:has|holds|reaches) (\d+) cards$",
            r"if your \1 holds \2 cards, do nothing",
        ),
        (r"^you win (?:with|on|at) (\d+) (?!cards?\b)(\w+)$", _REACHING),
        (
            r"^on a (?:roll of )?(?:1 ?(?:-|–|to) ?(\d+)|(\d+) or (?:less|lower|below))$",
            r"if your roll is \1\2 or less, do nothing",
        ),
        (r"^((?:if|when) .*)", r"\1, do nothing"),
    )
)
# These hold words that would otherwise mark a clause as no rule.
_PLAINER = (
    (r"(?<=hold|have|keep) (?:at most|up to|a maximum of)(?= \d+ cards)", " no more than"),
    (r"(?<=hold|have|keep) (\d+ cards)(?: in (?:your )?hand)? (?:at most|or fewer)", r" no more than \1"),
    (r"\bon a (?:roll of )?(\d+)(?: or (?:more|higher|better|above)|\+)", r"if your roll reaches \1,"),
    (r"^after (\d+ rounds),? (?=the game (?:ends|is over)|[^,;]*\bwins\b)", r"the game lasts \1, "),
    (r"\bby (draw|gain|roll|discard|pay)ing\b", r", \1"),
    (rf"^({_EACH} {_STARTS} )(\d+ \w+),? and (?=\d)", r"\1\2, \1"),
    (r"\b(may|can) instead\b", r"\1"),
    (r"your roll is at least (\d+)|you roll (?:at least (\d+)|(\d+) or more)", r"your roll reaches \1\2\3"),
    (r"(?:top|fill|refill) (the \w+) (?:back )?(?:up )?to (\d+) cards", r"deal \2 cards to \1"),
    (r"^(after the \w+ round),? (the game (?:ends|is over))", r"\2 \1"),
    *(
        (rf"(?<=ends|over) after the {word} round", f" after {n} rounds")
        for n, word in enumerate(_ORDINALS, 2)
    ),
    (r"\bin their\b", "in your"),
    # These tell a part of the game, and not its length or a turn's draw.
    (
        r"\bplay (?:1|\d+ more) rounds?"
        r"|\b(?:draw|take|roll) [^,;]*(?: to (?:refill|replace)\b"
        r"|,? (?:and )?then (?:the other|\w+ (?:\d+ more|another)[^,;]*))"
        r"|^after [^,]*, deal [^,;]*|^with \d+ cards[^,]*, discard [^,;]*",
        "go on",
    ),
    (r"^the (?:only )?player with the (?:most|fewest) \w+ (score|gain|lose)s", r"\1"),
)
# A verb and its number, wherever they stand in a clause.
_DEED = re.compile(
    r"^(?P<who>.*?)\b(?P<verb>draw|discard|pass|roll|gain|score|earn|get|receive|collect|lose|pay)(?P<s>s?)"
    r" (?P<what>(?:\d+|an?) \w+)(?P<rest>.*)"
)
_STARTS_WITH = re.compile(rf"^{_EACH} {_STARTS} (\d+) (\w+)")
_STARTS_AT = re.compile(r"^(?:the |your )?(\w+) (?:start|begin)s? at (\d+)$")
_LASTS = re.compile(r"\b(?:play(?:ed)?(?: over| in| for)?|lasts?(?: for)?|(?:ends|over) after) (\d+) (\w+)")
_BEST = r"(high(?:est|er)?|most|biggest|largest|low(?:est|er)?|fewest|fewer|least|smallest)"
_LOW = ("low", "few", "least", "less", "small")
_WINS = re.compile(
    rf"\b{_BEST} ((?:(?:total|final|victory|penalty|\w+') )*\w+)(?: "
    r"left| in total| at the end(?: of the game)?)?,? "
    r"(?:wins?|is (?:declared )?the winner)(?: the game)?(?:$|[,;.!])"
    rf"|\bwinner is (?:the (?:player|team|one) with|whoever has) the {_BEST} ((?:penalty )?\w+)"
)
_AIM = re.compile(
    r"^(?:(?:the|your) (?:aim|goal|object) (?:of the game )?is to (?:score|have|get)|end the game with)"
    r" the ((?:most|fewest|highest|lowest) (?:points|score))$"
)


class Proofreader:
    """A sentence is true if it is so under any of the `editions`, the first of which is the game's own."""

    def __init__(self, editions: Sequence[Edition], reader: GameReader) -> None:
        self._edition, self._reader = editions[0], reader
        self._editions, self._figures = editions, Figures(editions)
        names = (name for edition in editions for name in (*edition.names.values(), *edition.tree.kinds))
        self._nouns = {each for name in names for each in stems(name) if each.isalpha()} - {"of", "the"}

    def contradictions(self, passage: Passage) -> Iterator[Contradiction]:
        sentence = " ".join(passage.sentence.casefold().replace("’", "'").split()).rstrip(".!")
        sentence = re.sub(rf"\b{_NUMBER}\b(?! (?:of|at a time|who|with|another)\b)", _in_figures, sentence)
        before = passage.paragraph[: max(0, passage.paragraph.find(passage.sentence))]
        if HEDGE.search(f"{passage.heading} {before} {sentence}") or "?" in sentence:
            return
        if not _NO_RULE.search(sentence):
            yield from (*self._winner(passage, sentence), *self._tie_break(passage, sentence))
        if settings := list(self._setting(passage, sentence)):
            yield from settings
            return
        about = f"{passage.heading} {passage.paragraph} {sentence}"
        names_a_card = any(each in self._nouns for each in stems(about))
        # These work a case through.
        if re.match(
            r"(?:if|when) you (?:\w+ and then \w+|(?:hold|have) \d+ cards(?: at [\w ]+)?, discard)", sentence
        ):
            return
        for pattern, words in _PLAINER:
            sentence = re.sub(pattern, words, sentence)
        for clause in _CLAUSE.split(re.sub(r"(?<=\d) \(\d+\)|(?<=ing hand):|(?<=hand size):", "", sentence)):
            # What follows these is a consequence, or a case.
            if re.search(r"\b(?:so|therefore|instead|he|she|not|never|twice|if only)\b|^say\b", clause):
                return
            said, clause = clause.strip(), " ".join(_FILLER.sub("", clause.strip()).split())
            if _NO_RULE.search(clause) or "…" in clause or not _HAS_NUMBER.search(clause):
                continue
            for claim in self._claims(clause):
                known = self._figures.about(claim, passage, names_a_card)
                if known and all(each.number not in (None, claim.number) for each in known):
                    numbers = " or ".join(dict.fromkeys(str(each.shown) for each in known))
                    yield Contradiction(passage, said, numbers, tuple(dict.fromkeys(e.place for e in known)))

    def unlike_its_line(self, passage: Passage) -> Iterator[Contradiction]:
        """Words that stand in place of a line must not give other numbers than it has."""
        lines = (each for top in self._reader.lines for each in top.walk() if each.place == passage.place)
        settings, line = self._edition.manifest.settings, next(lines, None)
        words = [word for each in (line.walk() if line else ()) for word in each.words]
        own = {str(settings.get(word.text, word.stem)) for word in words} - {"0", "1"}
        text = re.sub(rf"\b{_NUMBER}\b", _in_figures, passage.paragraph.casefold())
        said, own = set(re.findall(r"\b\d+\b", text)) - {"1"}, set(filter(str.isdecimal, own))
        if said and own and not said & own:
            yield Contradiction(
                passage, passage.sentence.rstrip("."), " or ".join(sorted(own)), (passage.place,)
            )

    def _claims(self, clause: str) -> Iterator[Figure]:
        tree = self._edition.tree
        rounds = tree.defined.get(("rounds", ""))
        names = ("round", *stems(getattr(rounds and rounds.meaning, "name", "")))
        if (found := _LASTS.search(clause)) and stems(found[2])[0] in names:
            yield Figure(("rounds",), int(found[1]))
        if found := re.fullmatch(r"keep (\d+)(?: of them)?", clause):
            yield Figure(("keep",), int(found[1]))
        if (found := _STARTS_AT.search(clause)) and found[1] in tree.store:
            yield Figure(("start", found[1]), int(found[2]))
        if found := _STARTS_WITH.search(clause):
            yield from (
                Figure(("start", e), int(found[1])) for e in tree.store if stems(e) == stems(found[2])
            )
            yield from (
                Figure(("cards", e), int(found[1])) for e in tree.kinds if stems(e) == stems(found[2])
            )
        for words in _readings(clause):
            if reading := self._reader.reading_of(cell_source(words, "")):
                yield from (e for e in figures_in(reading, self._edition, True) if e.number is not None)
                return

    def _setting(self, passage: Passage, sentence: str) -> Iterator[Contradiction]:
        """A row like "Starting oil: 7" names a setting."""
        found = re.fullmatch(r"(?:the |your )?([a-z]+(?: [a-z]+)+) ?(?::| is) (\d+)(?: [a-z]+)?", sentence)
        for name, value in self._edition.manifest.settings.items() if found else ():
            is_named = found and stems(name) == stems(found[1]) and type(value) is int
            if found and is_named and all(e.manifest.settings[name] != int(found[2]) for e in self._editions):
                users = (
                    line.place
                    for top in self._reader.lines
                    for line in top.walk()
                    if " ".join(stems(name)) in " ".join(line.stems)
                )
                yield Contradiction(passage, sentence, str(value), tuple(users))

    def _tie_break(self, passage: Passage, sentence: str) -> Iterator[Contradiction]:
        """A tie may be said to go by something that the rules do not count, or the opposite way."""
        lines = [each for each in self._reader.lines if each.stems[:3] == ("tie", "go", "to")]
        told = re.search(
            rf"\b(?:tie[ds]?|tie-?break\w*|level)\b[^;]*?\b(?:{_BEST}|(more|less)) (\w+)", sentence
        )
        if not told or re.search(r"\b(?:los[et]s?|spent|used|paid|round|trick|bid|last)\b", sentence):
            return
        best, noun, tree = told[1] or told[2], stems(told[3]), self._edition.tree
        rules = {line.place: " ".join(each.text.casefold() for each in line.words) for line in lines}
        ruled = [
            e
            for text in rules.values()
            for e in re.finditer(rf"\b{_BEST} (\w+)", text)
            if stems(e[2]) == noun
        ]
        said = f"{best} {told[3]}"
        if ruled and all(each[1].startswith(_LOW) != best.startswith(_LOW) for each in ruled):
            yield Contradiction(passage, said, f"that a tie goes to the {ruled[0][0]}", tuple(rules))
        is_counted = any(noun[0] in line.stems for line in lines)
        is_plain = re.search(r"\b(?:wins?|go(?:es)? to)\b", sentence) and not any(find(st.Win, tree))
        if is_plain and not is_counted and noun in map(stems, tree.store):
            yield Contradiction(passage, said, f"nothing of {told[3]} in a tie", tuple(rules))

    def _winner(self, passage: Passage, sentence: str) -> Iterator[Contradiction]:
        sentence = re.sub(
            r" ?\bafter (?:the (?:last|final|\w+th|second|third)|(?:all )?\d+) rounds?", "", sentence
        )
        # What breaks a tie may follow, in a clause of its own.
        sentence = re.sub(r"(\bwins?)(?:,? and |[,;] | \()[^;]*\btie[ds]?\b.*", r"\1", sentence)
        sentence = _AIM.sub(r"\1 wins", sentence)
        found, tree = _WINS.search(sentence), self._edition.tree
        if not found or re.search(
            r"\b(?:tied?|ties|round|trick|bid|draw|first|starts?|equal|level)\b", sentence
        ):
            return
        best, words = found[1] or found[3], (found[2] or found[4]).split()
        formula = tree.defined.get(("formula", "score"))
        changes = [each for each in find(st.Change, tree) if isinstance(each.store, v.Score)]
        meaning = formula and formula.meaning
        counted = {stems(e.name) for e in walk(meaning) if isinstance(e, v.Trait | v.Stored | v.WordList)}
        is_score = words[-1] in ("score", "points", "total") or (
            len(counted) == 1 and stems(words[-1]) in counted
        )
        # Where points are only lost, people call the best score the highest, or the lowest.
        is_of_losses = (
            getattr(meaning, "left", None) == v.ZERO if formula else all(e.verb != "gain" for e in changes)
        )
        if not (is_score and (formula or changes)) or is_of_losses != ("penalty" in words):
            return
        is_low = best.startswith(_LOW) != is_of_losses
        if is_low not in self._figures.lowest_wins:
            best = "lowest" if tree.lowest_wins != is_of_losses else "highest"
            truth = f"that the {best} {'penalty' if is_of_losses else 'score'} wins"
            line = next((each for each in self._reader.lines if each.stems[1:] == ("score", "win")), None)
            truth += "" if line else ", since no line says 'the lowest score wins'" * (not is_of_losses)
            said = found[0].strip(",;.! ").removesuffix(" wins" * ("wins" not in passage.sentence))
            yield Contradiction(passage, said, truth, ((line or formula or changes[0]).place,))


def _readings(clause: str) -> Iterator[str]:
    """Yield wordings of a clause for the rules' grammar, from the fullest to the barest."""
    for pattern, words in _REWORDINGS:
        if pattern.search(clause):
            yield pattern.sub(words, clause)
            return
    if not (deed := _DEED.match(clause)):
        yield clause
        return
    who = deed["who"].split()
    # "Ann draws 2 cards" tells of one game, and "to draw 2 cards" gives no order.
    is_a_name = len(who) == 1 and deed["s"] and not re.fullmatch(_EACH + "|whoever|nobody", who[0])
    is_a_case = {"if", "when", "whenever", "with"} & {*who} or any(map(str.isdecimal, who))
    if is_a_name or is_a_case or who[-1:] in (["to"], ["that"], ["who"], ["can"]):
        return
    verb = "gain" if deed["verb"] in ("earn", "get", "receive", "collect") else deed["verb"]
    yield f"{verb} {deed['what']}{deed['rest']}"
    if not re.match(
        r" (?:for|per|each|apiece|times|plus|less|fewer|than|from|into|to|until)\b", deed["rest"]
    ):
        yield f"{verb} {deed['what']}"
    elif verb in ("draw", "pass", "discard") and deed["rest"].startswith((" from", " to the")):
        yield f"{verb} {deed['what']}" + " to the next player" * (verb == "pass")


def _in_figures(found: re.Match[str]) -> str:
    parts = found[0].split("-")
    return str(sum(int(e) if e.isdecimal() else _TENS.get(e) or _UNITS.index(e) + 1 for e in parts))
