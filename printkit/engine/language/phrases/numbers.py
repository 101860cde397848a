"""Words for numbers, and for values: a number, a cell's text, a kind of card or a player."""

from printkit.core.findings import suggest
from printkit.engine.language.names import Definition
from printkit.engine.language.phrases.cards import Selection, Trait, count_of
from printkit.engine.language.phrases.definitions import compiled
from printkit.engine.language.phrases.named import Name, variable_key
from printkit.engine.language.phrases.players import HIGH, LOW, as_any_player, best, seats
from printkit.engine.language.scope import CardRef, Cards, Scope, Value
from printkit.engine.language.syntax.grammar import Node, phrase, same
from printkit.engine.language.syntax.lines import as_written
from printkit.engine.language.syntax.words import Word, numeral, stems

same("number", "<term>")
same("term", "<amount>")
same("amount", "'(' <number> ')'")
same("tally", "<number>")


@phrase("number", "<number> {plus|+|minus|-} <term>")
def _sum(_s: Scope, left: str, sign: Word, right: str) -> str:
    return f"({left} {'+' if sign.stem in ('plus', '+') else '-'} {right})"


@phrase("term", "<term> ( times|* | multiplied by ) <amount>")
def _product(_s: Scope, left: str, right: str) -> str:
    return f"times({left}, {right})"


@phrase("term", "<term> ( / | divided by ) <amount>")
def _quotient(_s: Scope, left: str, right: str) -> str:
    return f"divide({left}, {right})"


@phrase("amount", "{half|twice|double|minus|-} [of] <amount>")
def _scaled(_s: Scope, word: Word, number: str) -> str:
    return {"half": f"({number} // 2)", "minus": f"(-{number})", "-": f"(-{number})"}.get(
        word.stem, f"times(2, {number})"
    )


@phrase("amount", "{larger|higher|smaller|lower} of <number> BARE_AND <term>")
def _one_of_two(_s: Scope, word: Word, one: str, other: str) -> str:
    return f"{'max' if word.stem in ('larger', 'higher') else 'min'}({one}, {other})"


@phrase("amount", "remainder of <term> divided by <amount>")
def _remainder(_s: Scope, left: str, right: str) -> str:
    return f"divide({left}, {right}, remainder=True)"


@phrase("amount", "{NUMERAL}")
def _numeral(_s: Scope, word: Word) -> str:
    return str(int(word.stem))


@phrase("amount", "<setting_name>", cost=-0.1)
def _setting(s: Scope, name: Name) -> str:
    """Spelt exactly, so that a setting `rounds` is not taken for the number of this round."""
    if name.text.casefold().split() != name.meaning.casefold().replace("_", " ").split():
        raise s.mistake(f"The setting is spelt '{name.meaning}'.", name.words[0])
    s.unit.mentioned.add(("setting", name.meaning))
    return s.unit.constant(f"setting({name.meaning!r})", s.place)


@phrase("amount", "{round|turn} number", "number of this {round|turn}")
def _counted_so_far(_s: Scope, word: Word) -> str:
    return f"g.{word.stem}"


@phrase("amount", "that many|much|number", "{number}", "same number [of]", "as many", cost=0.4)
def _that_many(s: Scope, word: Word | None = None) -> str:
    value: Value | None = s.find("value", ("number",))
    if not (code := value.code if value else not word and s.find("count")):
        raise s.mistake("No number has been named for these words to mean.", word)
    return str(code)


# Counters, notes and lists


@phrase("slot", "<variable_name>")
@phrase("slot", "<own_variable_name>", cost=0.2)
@phrase("list", "<list_name>")
@phrase("list", "<own_list_name>", cost=0.2)
def _kept(s: Scope, name: Name) -> str:
    return _owned(s, None, name)


@phrase("slot", "<whose> <own_variable_name>")
@phrase("list", "<whose> <own_list_name>")
def _owned(s: Scope, seat: str | None, name: Name) -> str:
    return f"{'T' if name.meaning.sort == 'list' else 'V'}[{variable_key(s, name.meaning, seat)}]"


@phrase("amount", "[number of] <slot>")
def _counter(_s: Scope, slot: str) -> str:
    return f"as_number({slot})"


@phrase("amount", "[<whose>] score", "<whose> point")
@phrase("tally", "point", cost=0.2)
def _score(s: Scope, seat: str | None = None) -> str:
    return f"score_of(g, {seat or s.actor})"


@phrase("amount", "[<whose>] <formula_name>")
def _formula(s: Scope, seat: str | None, name: Name) -> str:
    definition: Definition = name.meaning
    return f"{compiled(s, definition).function}(g, {seat or s.actor})"


@phrase("amount", f"{{{HIGH}|{LOW}|total}} <tally> of any|all player", lazy=True)
def _among_players(s: Scope, word: Word, tally: Node) -> str:
    seat, inner = as_any_player(s)
    return f"{_gather(word)}([{inner.read(tally)} for {seat} in clockwise(g, 1)] or [0])"


def _gather(word: Word) -> str:
    return "sum" if word.stem == "total" else best(word)


@phrase("amount", "number of [{different}] <list>")
@phrase("tally", "[{different}] <list>")
def _list_length(_s: Scope, different: Word | None, items: str) -> str:
    return f"len(set({items}))" if different else f"len({items})"


@phrase("amount", "number of [{other}] player [where <condition>]", lazy=True, greedy=True)
def _players(s: Scope, other: Word | None, condition: Node | None) -> str:
    return f"len({seats(s, bool(other), condition)})"


# Counting cards


@phrase("counted", "<selection>")
def _selected(s: Scope, selection: Selection) -> Cards:
    return selection.cards(s)


same("counted", "<cards>", "card in|of <cards>", cost=0.4)


@phrase("amount", "number of <counted>")
@phrase("tally", "<counted>", cost=0.2)
def _count(_s: Scope, cards: Cards) -> str:
    return count_of(cards)


@phrase("amount", "number of different <trait> in|among|of <counted>")
@phrase("tally", "different <trait> in|among|of <counted>")
def _different(s: Scope, trait: Trait, cards: Cards) -> str:
    kind, at = s.variable(), s.variable()
    return f"len({{{trait.value(s, CardRef(kind, at)).code} for {kind}, {at} in {cards.pairs}}} - {{''}})"


@phrase("amount", f"{{total|{HIGH}|{LOW}}} <trait> in|among|of <counted>")
def _total(s: Scope, word: Word, trait: Trait, cards: Cards) -> str:
    kind, at = s.variable(), s.variable()
    if (
        cards.whole
        and cards.whole.is_single
        and word.stem == "total"
        and (each := trait.number(s, CardRef(kind, at))).endswith(f"[{kind}]")
    ):
        return f"sum(map({each.removesuffix(f'[{kind}]')}.__getitem__, P[{cards.whole.code}]))"
    return f"{_gather(word)}([{trait.number(s, CardRef(kind, at))} for {kind}, {at} in {cards.pairs}] or [0])"


@phrase("tally", "<trait> in|among|of <counted>", cost=0.2)
def _summed(s: Scope, trait: Trait, cards: Cards) -> str:
    return _total(s, Word("total", "total"), trait, cards)


# Cells and other values


@phrase("cell", "<card_owning> <trait>")
def _cell(s: Scope, card: CardRef, trait: Trait) -> Value:
    return trait.value(s, card)


@phrase("cell", "<trait> of <card>")
def _cell_of(s: Scope, trait: Trait, card: CardRef) -> Value:
    return trait.value(s, card)


@phrase("cell", "<trait> of [that] {set|run|group}")
def _cell_of_group(s: Scope, trait: Trait, word: Word) -> Value:
    card: CardRef | None = s.find("lead")
    if card is None:
        raise s.mistake(f"No {word.text} has been named here.", word)
    return trait.value(s, card)


@phrase("cell", "<local_name>", "<the_column_name>", "that <column_name>", cost=0.2)
def _local(s: Scope, name: Name) -> Value:
    value: Value | None = s.find("value", name.stems)
    if value is None:
        raise s.mistake(
            f"Nothing is called '{name.text}' here. For a card's, write 'its {name.text}'.", name.words[0]
        )
    return value


@phrase("amount", "<cell>")
def _cell_as_number(_s: Scope, value: Value) -> str:
    return value.number() if value.number else f"as_number({value.code})"


@phrase("amount", "number in <cell>")
def _number_in(_s: Scope, value: Value) -> str:
    return f"number_in({value.code})"


@phrase("number", "<cell> or else <number>")
def _or_else(_s: Scope, value: Value, otherwise: str) -> str:
    return f"({value.code} if type({value.code}) is int else {otherwise})"


same("value", "<cell>", cost=-0.2)


@phrase("value", "<slot>", cost=-0.2)
@phrase("value", "<number>")
@phrase("value", "<player>", cost=0.2)
def _as_value(_s: Scope, code: str) -> Value:
    return Value(code)


@phrase("value", "<card>")
def _kind(_s: Scope, card: CardRef) -> Value:
    return Value(f"str({card.kind})")


@phrase("value", "blank|nothing")
def _blank(_s: Scope) -> Value:
    return Value("''")


@phrase("value", "{QUOTED}")
def _quoted(s: Scope, word: Word) -> Value:
    text = word.text[1:-1]
    known = s.unit.vocabulary.get("text", stems(text))
    return Value(
        repr(next(each for each in (numeral(text), known, text) if each is not None)), literal=(word,)
    )


@phrase("value", "[a] <noun_name>", cost=0.35)
def _word(s: Scope, name: Name) -> Value:
    text = s.unit.vocabulary.get("text", name.stems)
    if text is None:
        raise s.mistake(f"No cell of the card list says '{name.text}'.", name.words[0])
    return Value(repr(text), literal=name.words)


def check_comparable(s: Scope, one: Value, other: Value) -> None:
    """A column is never a word that no card has in it, so comparing the two must be a slip."""
    for cell, word in ((one, other), (other, one)):
        cells = s.unit.cells.get(cell.column, ())
        if word.literal and any(cells) and word.code not in map(repr, cells):
            written = as_written(word.literal).strip('"“”')
            hint = suggest(written, [str(each) for each in cells if each != ""])
            raise s.mistake(f"No card has '{written}' in the column '{cell.column}'. {hint}", word.literal[0])
