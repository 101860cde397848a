"""Words for numbers, and for other values: a cell's text, a kind of card or a player."""

from typing import Any

from printkit.core.findings import suggest
from printkit.rules.resolve.phrases.descriptions import Description, Wanted
from printkit.rules.resolve.phrases.named import Name, definition_of, lettered
from printkit.rules.resolve.phrases.players import HIGH, LOW, best, sharing_ties
from printkit.rules.resolve.phrases.traits import is_a_word, numeric, numeric_trait
from printkit.rules.resolve.scope import IN_FIGURES, ROLLED, Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word, numeral, stem, stems
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import find, renumbered, substitute
from printkit.rules.tree.values import Arithmetic, Card, Cards, Cell, Count, Player, Trait, Value, Whole

# A comma binds less tightly: "A plus B, times C" is "(A plus B) times C".
same("number", "<sum>")
same("sum", "<term>")
same("term", "<amount>")
same("amount", "'(' <number> ')'")
same("tally", "<number>")
_SIGNS: dict[str, Any] = {"plus": "+", "minus": "-", "time": "*", "multiplied": "*", "divided": "/"}


@phrase("sum", "<sum> {BARE_PLUS|BARE_+|BARE_MINUS|BARE_-} <term>")
@phrase("number", "<number> {COMMA_PLUS|COMMA_+|COMMA_MINUS|COMMA_-|COMMA_TIME|COMMA_*} <sum>")
@phrase("term", "<term> ( {BARE_TIME|BARE_*|/} | {multiplied|BARE_DIVIDED} by ) <amount>")
@phrase("number", "<number> {COMMA_DIVIDED} by <amount>")
def _arithmetic(_s: Scope, left: Value, sign: Word, right: Value) -> Value:
    return Arithmetic(_SIGNS.get(sign.stem, sign.stem), left, right)


@phrase("term", "<term> ( / | divided by ) <amount> <rounding>")
def _rounded(_s: Scope, left: Value, right: Value, sign: Any) -> Value:
    return Arithmetic(sign, left, right)


@phrase("amount", "half [of] <amount> [<rounding>]")
def _half(_s: Scope, number: Value, sign: Any) -> Value:
    return Arithmetic(sign or "/", number, Whole(2))


@phrase("amount", "{twice|double|minus|-} [of] <amount>")
def _scaled(_s: Scope, word: Word, number: Value) -> Value:
    return (
        Arithmetic("-", v.ZERO, number) if word.stem in ("minus", "-") else Arithmetic("*", Whole(2), number)
    )


@phrase("amount", "{larger|higher|greater|smaller|lower|lesser} of <number> BARE_AND <sum>")
def _one_of_two(s: Scope, word: Word, one: Value, other: Value) -> Value:
    s.meets(Convention.RUNS_ON, len(s.words))
    return Arithmetic("max" if word.stem in ("larger", "higher", "greater") else "min", one, other)


@phrase("amount", "remainder of <term> divided by <amount>")
def _remainder(_s: Scope, left: Value, right: Value) -> Value:
    return Arithmetic("%", left, right)


phrase("amount", "{NUMERAL}")(lambda _s, word: Whole(int(word.stem)))
phrase("amount", "{round|turn} number", "number of this {round|turn}")(lambda _s, word: v.SoFar(word.stem))
phrase("amount", "number of seat")(lambda _s: v.SeatCount())
phrase("amount", "{number} {LETTER}")(lambda _s, noun, letter: lettered(noun, letter))
phrase("cell", "{value} {LETTER}")(lambda _s, noun, letter: lettered(noun, letter))


@phrase("amount", "<setting_name>")
def _setting(s: Scope, name: Name) -> Value:
    """Spelt exactly, so that a setting `rounds` is not taken for the number of this round."""
    if name.text.casefold().split() != name.meaning.casefold().replace("_", " ").split():
        raise s.mistake(f"The setting is spelt '{name.meaning}'.", name.words[0], *s.reworded(name.meaning))
    return v.Setting(name.meaning)


@phrase(
    "amount", "that many|much|number|amount", "same number|amount [of]", "as many", by=Convention.SHORTHAND
)
def _that_many(s: Scope) -> Value:
    """A number that a move or a rule has named goes before the number of cards just moved."""
    if not (number := s.find("value", ("number",)) or _latest_count(s)):
        raise s.mistake("No number has been named for these words to mean.", s.words[0], *s.reworded("2"))
    return number  # type: ignore[no-any-return]


def _latest_count(s: Scope) -> Any:
    """A number that play decides goes before one that the sentence gives in figures."""
    if not (last := s.latest("count")) or not last.name:
        return last and last.meaning
    near = [each for each in s.mentions if each.sort == "count" and s.is_near(each)]
    if last.name == ROLLED:
        return s.either(last.meaning, *[each.meaning for each in near if not each.name][-1:])
    if decided := [each for each in near if each.name != IN_FIGURES]:
        return decided[-1].meaning
    return s.either(*dict.fromkeys(each.meaning for each in (last, *near) if each.line is last.line))


@phrase("amount", "{number}", by=Convention.SHORTHAND)
def _the_number(s: Scope, _word: Word) -> Value:
    if not (number := s.find("value", ("number",))):
        raise Misreading
    return number  # type: ignore[no-any-return]


@phrase("amount", "x", by=Convention.SHORTHAND)
def _x(s: Scope) -> Value:
    if not (number := s.find("value", ("x",))):
        raise Misreading
    return number  # type: ignore[no-any-return]


# Counters, notes and lists


@phrase("store", "<variable_name>")
@phrase("list", "<list_name>")
@phrase("store", "<own_variable_name> [total]", by=Convention.SHORTHAND)
@phrase("list", "<own_list_name>", by=Convention.SHORTHAND)
def _kept(s: Scope, name: Name) -> v.Stored | v.WordList:
    return _owned(s, s.actor, name)


@phrase("store", "<whose> <own_variable_name> [total]")
@phrase("list", "<whose> <own_list_name>")
def _owned(_s: Scope, owner: Player, name: Name) -> v.Stored | v.WordList:
    sort = v.WordList if name.meaning.sort == "list" else v.Stored
    return sort(name.meaning.name, owner if name.meaning.is_own else None)


@phrase("counted_store", "<own_variable_name> [that] <player> has")
def _that_one_has(s: Scope, name: Name, owner: Player) -> v.Stored | v.WordList:
    return _owned(s, owner, name)


@phrase(
    "amount",
    "<amount> ( {more|higher|greater|fewer|less|lower} than | {above|below} ) <amount>",
    by=Convention.SHORTHAND,
)
def _more_than(_s: Scope, difference: Value, word: Word, number: Value) -> Value:
    return Arithmetic("+" if word.stem in ("more", "higher", "greater", "above") else "-", number, difference)


@phrase("amount", "<whose> hand size")
def _hand_size(s: Scope, owner: Player) -> Value:
    return Count(Wanted().cards(s.but(actor=owner, within=None)))


phrase("amount", "square of <amount>", "<amount> squared")(
    lambda _s, n: Arithmetic("*", n, renumbered(n, "again"))
)


@phrase("amount", "<trait> of|on|in [THE_CARD in] <piles>", by=Convention.SHORTHAND)
def _worth_of_a_pile(s: Scope, trait: Trait, place: v.Place) -> Value:
    """Of other numbers, such as a rank, a pile may as well have the one that its cards share."""
    if stem(trait.name) not in ("value", "worth", "point"):
        raise Misreading
    s.meets(Convention.SHORTHAND, 3)
    return _summed(s, trait, v.Selection(place))


phrase("amount", "size|length of <cards>", by=Convention.SHORTHAND)(lambda _s, cards: Count(cards))
phrase("amount", "place number of ( <card> | <piles> )", by=Convention.SET_PHRASE)(
    lambda _s, what: v.SlotOf(what)
)


@phrase("amount", "difference between <amount> and <amount>")
def _difference(_s: Scope, one: Value, other: Value) -> Value:
    return Arithmetic("max", Arithmetic("-", one, other), Arithmetic("-", other, one))


same("counted_store", "<store>")
same("amount", "<store>", "number|amount of <counted_store>", "<points>")


@phrase("points", "<whose> score|point")
@phrase("points", "score", by=Convention.SHORTHAND)
@phrase("tally", "point", by=Convention.SHORTHAND)
def _score(s: Scope, owner: Player | None = None) -> Value:
    return v.Score(owner or s.actor)


@phrase("amount", "[<whose>] <formula_name>")
def _formula(s: Scope, owner: Player | None, name: Name) -> Value:
    if (definition := definition_of(s, name.meaning)) and definition.sort == "name":
        raise Misreading
    is_common = definition and definition.same_for == "table"
    return v.Formula(name.meaning.name, None if is_common else owner or s.actor)


@phrase("amount", f"{{{HIGH}|{LOW}|total}} <each_ones> of|among any|all [{{other}}] player [<besides>]")
def _among_players(s: Scope, word: Word, tally: v.Tally, other: Word | None, besides: Player | None) -> Value:
    if other and besides:
        raise Misreading
    tally = tally.but(besides=s.actor if other else besides or tally.besides)
    return v.AmongPlayers("sum" if word.stem == "total" else best(word), tally)


@phrase("amount", "second {highest|lowest} <each_ones> [of|among any|all player]", by=Convention.SHORTHAND)
def _second_best(s: Scope, word: Word, tally: v.Tally) -> Value:
    """After a tie for the highest, it is that same number."""
    rivals = v.AmongPlayers(best(word), renumbered(tally, "rival").but(besides=tally.variable))
    return v.AmongPlayers(
        best(word),
        tally.but(number=Arithmetic("min" if best(word) == "max" else "max", tally.number, rivals)),
    )


@phrase("amount", "number of [{different}] <list>")
@phrase("tally", "[{different}] <list>")
def _list_length(_s: Scope, different: Word | None, words: v.WordList) -> Value:
    return v.DifferentWords(words) if different else Count(words)


@phrase("amount", "number of <players>")
def _players(_s: Scope, players: v.Players) -> Value:
    return Count(sharing_ties(players))


# Counting cards


@phrase("counted", "<selection>", lazy=True)
def _selected(s: Scope, selection: Parse) -> Cards:
    inner = s.but(side=None)
    wanted: Wanted = inner.read(selection)
    s.learn(inner, "")
    return wanted.cards(s)


@phrase("counted", "<whose> <filter>", by=Convention.SHORTHAND)
def _ones_own(s: Scope, owner: Player, fits: Description) -> Cards:
    return Wanted(fits).cards(s.but(actor=owner, is_having=True))


@phrase("counted", "<cards>", "card in|of <cards>", by=Convention.SHORTHAND, lazy=True)
@phrase("things", "of <cards>", lazy=True)
def _counted_cards(s: Scope, cards: Parse) -> Cards:
    inner = s.but(is_having=True, side=None)
    meant: Cards = inner.read(cards)
    s.learn(inner, "")
    return meant


@phrase("amount", "number of <counted>")
def _how_many(s: Scope, cards: Cards) -> Value:
    """ "The number of every card" is about what is printed on them."""
    if {"every", "each"} & {word.stem for word in s.words[2:3]}:
        raise Misreading
    return Count(cards)


phrase("tally", "<counted>", by=Convention.SHORTHAND)(lambda _s, cards: Count(cards))


@phrase("amount", "number of different <trait> in|among|of <counted>")
@phrase("tally", "different <trait> in|among|of <counted>")
@phrase("things", "different <trait> in|among|of <counted>")
def _different(_s: Scope, trait: Trait, cards: Cards) -> Value:
    return v.Total("different", trait, cards)


@phrase("things", "( different|unique | differently named ) <counted>", by=Convention.SHORTHAND)
@phrase("amount", "number of ( different|unique | differently named ) <counted>", by=Convention.SHORTHAND)
def _different_kinds(s: Scope, cards: Cards) -> Value:
    return _different(s, v.KIND, cards)


@phrase("things", "different <trait> <whence>", by=Convention.SHORTHAND)
@phrase("amount", "number of different <trait> <whence>", by=Convention.SHORTHAND)
def _different_there(s: Scope, trait: Trait, source: v.Place | Cards) -> Value:
    return _different(s, trait, v.Selection(source))


@phrase("amount", f"{{total|combined|{HIGH}|{LOW}}} <trait> in|among|of|on <counted>")
def _total(s: Scope, word: Word, trait: Trait, cards: Cards) -> Value:
    if word.stem in ("total", "combined"):
        return _summed(s, trait, cards)
    return v.Total(best(word), numeric_trait(s, trait), cards)


@phrase(
    "amount",
    "best total <trait> in|among|of <counted> ( up to | without [going] "
    "over|above|exceeding|passing | not over|above ) <amount>",
    lazy=True,
)
def _best_total(s: Scope, trait: Parse, cards: Parse, limit: Parse) -> Value:
    return v.BestTotal(s.read_with(trait, part_of="best total"), s.read(cards), s.read(limit))


@phrase("amount", "their total|combined <trait>")
def _their_total(s: Scope, trait: Trait) -> Value:
    if not (cards := s.find("cards")):
        raise Misreading
    return v.Total("sum", numeric_trait(s, trait), cards)


@phrase("tally", "<trait> in|among|of <counted>", by=Convention.SHORTHAND)
def _ones_cards(s: Scope, trait: Trait, cards: Cards) -> Value:
    """ "The highest rank in their hand" may be of one card or of all, if there are several."""
    before = s.line.stems[: s.line.words.index(s.words[0])][-1:]
    return _summed(s, trait, cards).but(may_be_of_one=before in (("highest",), ("lowest",)), span=s.span)


def _summed(s: Scope, trait: Trait, cards: Cards) -> Value:
    """The best melds are then those that are best by this number."""
    cards = substitute(
        cards, {each: each.but(trait=trait) for each in find(v.Melded, cards) if not each.trait}
    )
    return v.Total("sum", numeric_trait(s, trait), cards)


# Cells and other values

phrase("cell", "<card_owning> <trait>")(lambda _s, card, trait: Cell(card, trait))
phrase("cell", "<trait> of <card>")(lambda _s, trait, card: Cell(card, trait))


@phrase("cell", "<trait> of ( <store> | <cell> )", by=Convention.SHORTHAND)
def _cell_of_a_word(s: Scope, trait: Trait, word: Value) -> Value:
    """ "The colour of trumps"."""
    is_note = isinstance(word, v.Stored) and s.unit.kept[word.name].sort == "note"
    if not (is_note or isinstance(word, v.ValueVariable)) or not is_a_word(s.unit, Cell(THIS, trait)):
        raise Misreading
    return Cell(v.KindWith(word), trait)


phrase("card", "first kind with <value>")(lambda _s, value: v.KindWith(value))


@phrase("cell", "<trait> of [that] {set|run|group}")
def _cell_of_group(s: Scope, trait: Trait, word: Word) -> Value:
    card: Card | None = s.find("lead")
    if card is None:
        raise s.mistake(f"No {word.text} has been named here.", word)
    return Cell(card, trait)


@phrase("cell", "<local_name>")
@phrase("cell", "<the_column_name>", "that <column_name>", by=Convention.SHORTHAND)
def _local(s: Scope, name: Name) -> Value:
    value: Value | None = s.find("value", name.stems)
    if value is None:
        remedies = s.reworded(f"its {name.text}")
        raise s.mistake(f"Nothing is called '{name.text}' here.", name.words[0], *remedies)
    return value


phrase("amount", "<cell>")(numeric)
phrase("amount", "number in <cell>")(lambda _s, text: v.NumberIn(text))
phrase("number", "<cell> or else <number>")(lambda _s, value, otherwise: v.OrElse(value, otherwise))
same("value", "<cell>", "<number>")
same("value", "<player>", by=Convention.SHORTHAND)
phrase("value", "<card>")(lambda _s, card: Cell(card, v.KIND))
phrase("value", "blank|nothing")(lambda _s: v.Text(""))


@phrase("value", "{QUOTED}")
def _quoted(s: Scope, word: Word) -> Value:
    text = word.text[1:-1]
    if (number := numeral(text)) is not None:
        return Whole(number)
    return v.Text(s.unit.vocabulary.get("text", stems(text, signs=True) or ("",)) or text)


@phrase("value", "[a] <noun_name>")
def _word(s: Scope, name: Name) -> Value:
    s.meets(Convention.SHORTHAND, 2)
    text = s.unit.vocabulary.get("text", name.stems)
    if text is None:
        raise s.mistake(f"No cell of the card list says '{name.text}'.", name.words[0])
    return v.Text(text)


def check_comparable(s: Scope, one: Value, other: Value) -> None:
    """A column is never a word that no card has in it, so comparing the two must be a slip."""
    for side, word in ((one, other), (other, one)):
        named = (each.meaning for each in s.mentions if each.sort == "column" and each.meaning[0] == side)
        trait = side.trait if isinstance(side, Cell) else next(named, (None, None))[1]
        if not (trait and isinstance(word, v.Text) and word.text) or trait.is_defined:
            continue
        cells = s.unit.cards.values(trait.name)
        if cells and word.text not in cells:
            hint = suggest(word.text, list(dict.fromkeys(map(str, cells))))
            at = next((each for each in s.line.words if each.column == word.span.column), None)
            raise s.mistake(f"No card has '{word.text}' in the column '{trait.name}'. {hint}", at)
