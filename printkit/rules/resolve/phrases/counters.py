"""Statements that keep count, and remember things."""

from typing import Any

from printkit.rules.resolve.phrases.named import Name, lettered
from printkit.rules.resolve.phrases.players import PLAYER
from printkit.rules.resolve.phrases.things import how_many
from printkit.rules.resolve.scope import Quantified, Scope
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Ambiguity, Misreading, as_written
from printkit.rules.syntax.words import Word, numeral
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find
from printkit.rules.tree.statements import Block

GAIN, LOSE = "score|gain|earn|get|take|win|receive|collect|recover|restore|regain|heal", "lose|pay|spend"
_VERBS: dict[str, Any] = {"lose": "lose", "-": "lose", "remove": "lose", "subtract": "subtract"}
_VERBS |= dict.fromkeys(("pay", "spend", "discard"), "pay")
Store = v.Stored | v.Score

same("supply", "[in] <store>", "from <store>", "in|from <points>")
phrase("supply", "[victory] point", "vp")(lambda s: v.Score(s.actor))


def _as_that_many(s: Scope, amount: v.Value | None = None) -> v.NumberVariable:
    result = s.variable(v.NumberVariable, tag="result")
    s.remember_count(result, amount)
    return result


@phrase(
    "simple",
    f"{{{GAIN}|{LOSE}|discard}} <count> <supply> [as far as possible]",
    "( [gain|get|score] {+} | {-} ) <amount> <supply>",
)
@phrase(
    "simple", "{add|subtract|remove} <number> [point] to|from ( <store> | <points> ) [as far as possible]"
)
def change(s: Scope, verb: Word, amount: v.Value, store: Store) -> Block:
    if verb.stem in ("take", "collect") and any(word.stem == "from" for word in s.words):
        raise Misreading
    if verb.stem == "discard" and s.unit.vocabulary.get("noun", (s.words[-1].stem,)):
        raise Misreading
    s.remember("store", (), store)
    return (st.Change(_VERBS.get(verb.stem, "gain"), amount, store, _as_that_many(s, amount)),)


phrase("simple", f"{{{GAIN}|{LOSE}}} <supply> equal to <number>")(
    lambda s, verb, store, n: change(s, verb, n, store)
)


@phrase("bank", "{bank|supply|reserve|stock|pool}")
def _bank(s: Scope, word: Word) -> bool:
    """It has no end of counters, unless the game keeps count of it."""
    if word.stem in s.unit.kept:
        raise Misreading
    return True


@phrase("simple", f"{GAIN} <count> <supply> from <bank>")
@phrase("simple", f"{LOSE}|return|put|give|discard <count> <supply> [back] to|in|into <bank>")
def _with_the_bank(s: Scope, amount: v.Value, store: Store, _bank: bool) -> Block:
    verb = s.words[0].stem
    return change(
        s, Word("", "gain" if verb in GAIN.split("|") else "lose" if verb == "lose" else "pay"), amount, store
    )


@phrase("simple", "restore <count> <supply> to <player>")
def _restore(s: Scope, amount: v.Value, store: Store, player: v.Player) -> Block:
    return change(s, s.words[0], amount, _of(store, player))


@phrase("simple", "convert|exchange|trade|swap|turn <count> <supply> into|for|to <count> <supply>")
def _convert(s: Scope, price: v.Value, paid: Store, amount: v.Value, store: Store) -> Block:
    paying = st.Change("pay", price, paid)
    return (st.InReturn((paying,), body=change(s, Word("", "gain"), amount, store)),)


@phrase("simple", f"{{{GAIN}}} your|their choice of <count> <supply>")
def _first_of_two(s: Scope, verb: Word, amount: v.Value, store: Store) -> Block:
    if "or" not in s.line.stems[s.line.words.index(s.words[-1]) :]:
        raise Misreading
    return change(s, verb, amount, store)


@phrase("simple", f"{{{GAIN}|{LOSE}}} half [of] <amount> <supply> <rounding>", by=Convention.SHORTHAND)
def _half_as_many(s: Scope, verb: Word, amount: v.Value, store: Store, sign: Any) -> Block:
    return change(s, verb, v.Arithmetic(sign, amount, v.Whole(2)), store)


@phrase("simple", "halve ( <store> | <points> ) [<rounding>]")
def _halve(s: Scope, store: Store, sign: Any) -> Block:
    """The rounding is of what is left."""
    return change(
        s, Word("", "lose"), v.Arithmetic("/" if sign == "/up" else "/up", store, v.Whole(2)), store
    )


@phrase("share", "{all|half} [of] ( <store> | <points> ) [<rounding>]")
def _share(_s: Scope, word: Word, store: Store, sign: Any) -> tuple[v.Value, Store]:
    return (store if word.stem == "all" else v.Arithmetic(sign or "/", store, v.Whole(2))), store


@phrase("share", "<number> of ( <store> | <points> )")
def _so_many_of(_s: Scope, number: v.Value, store: Store) -> tuple[v.Value, Store]:
    return number, store


@phrase("simple", f"{{{LOSE}}} <share>", by=Convention.SET_PHRASE)
def _lose_a_share(s: Scope, verb: Word, share: tuple[v.Value, Store]) -> Block:
    return change(s, verb, *share)


@phrase("simple", "{score|lose} <number>", by=Convention.SHORTHAND)
def _score(s: Scope, verb: Word, number: v.Value) -> Block:
    """A bare number is of points, but "lose your coins" is not."""
    counters = find(v.Stored, number)
    if verb.stem == "lose" and number in counters:
        return change(s, verb, number, counters[0])
    if verb.stem == "lose" and counters:
        amount = as_written(s.words[1:])
        ways = (f"{verb.text} {what} equal to {amount}" for what in (counters[0].name, "points"))
        raise Ambiguity("Say what is lost.", s.line.source, verb, s.line, s.reworded(*ways))
    return change(s, verb, number, (verb.stem == "lose" and just_counted(s)) or v.Score(s.actor))


def just_counted(s: Scope) -> Store | None:
    """Return the actor's share of the counter that this row or cell last changed."""
    if not ((mention := s.latest("store")) and s.is_near(mention)):
        return None
    store: Store = mention.meaning
    return _of(store, s.actor) if store.owner else store


@phrase("simple", "{gain|pay|spend|get} {NUMERAL} [more]", by=Convention.SHORTHAND)
def so_many_more(s: Scope, verb: Word, number: Word) -> Block:
    """ "Gain 2 coins. If you hold a wolf, gain 4 instead"."""
    if not (store := just_counted(s)):
        raise Misreading
    return change(s, verb, v.Whole(numeral(number.stem) or 0), store)


@phrase("simple", "double ( <store> | <points> )")
def _double(s: Scope, store: Store) -> Block:
    return (st.Change("gain", store, store, _as_that_many(s)),)


def _of(store: Store, owner: v.Player) -> Store:
    if store.owner is None:
        raise Misreading
    return store.but(owner=owner)


@phrase(
    "simple",
    "{steal|take|collect} <count> <supply> [from <player> [as far as possible]]",
    by=Convention.SET_PHRASE,
)
def _steal(s: Scope, verb: Word, amount: v.Value, store: Store, victim: v.Player | None) -> Block:
    if verb.stem != "steal" and not victim:
        raise Misreading
    if not (victim := victim or next((p for p in [s.find("player")] if p != s.actor), None)):
        victim = s.variable(v.PlayerVariable)
        s.pending += (Quantified("any", victim, v.Players(s.actor), verb),)
        s.remember("player", PLAYER, victim)
    return (st.Transfer("steal", amount, _of(store, victim), _of(store, s.actor), _as_that_many(s, amount)),)


@phrase("simple", "{steal|take} up to <number> <supply> from <player>", by=Convention.SET_PHRASE)
def _steal_some(s: Scope, verb: Word, most: v.Value, store: Store, victim: v.Player) -> Block:
    number, held = s.variable(v.NumberVariable), v.Arithmetic("max", _of(store, victim), v.ZERO)
    pick = st.NumberPick(number, v.ZERO, v.Arithmetic("min", most, held))
    return st.Choose(s.actor, pick), *_steal(s, verb, number, store, victim)


@phrase("simple", "steal|take <share>", by=Convention.SET_PHRASE)
def _steal_a_share(s: Scope, share: tuple[v.Value, Store]) -> Block:
    amount, store = share
    if store.owner == s.actor:
        raise Misreading
    return (st.Transfer("steal", amount, store, _of(store, s.actor), _as_that_many(s)),)


@phrase("simple", "give|pay|pass <count> <supply> to <player> [as far as possible]")
def give(s: Scope, amount: v.Value, store: Store, player: v.Player) -> Block:
    if store.owner != s.actor:
        raise Misreading
    return (st.Transfer("give", amount, store, _of(store, player), _as_that_many(s, amount)),)


phrase("simple", "give|pay <player> <count> <supply>")(lambda s, player, n, store: give(s, n, store, player))
phrase("simple", "give|pay <player> <supply> equal to <number>")(
    lambda s, player, store, n: give(s, n, store, player)
)
phrase("simple", "give|pay <supply> equal to <number> to <player>")(
    lambda s, store, n, player: give(s, n, store, player)
)
phrase("simple", "give|pay <share> to <player>")(lambda s, share, player: give(s, share[0], share[1], player))
phrase("simple", "give|pay <player> <share>")(lambda s, player, share: give(s, share[0], share[1], player))


@phrase("simple", "swap|exchange|trade [your|their] <supply> with <player>")
def _swap_counters(s: Scope, store: Store, player: v.Player) -> Block:
    mine, theirs, held = _of(store, s.actor), _of(store, player), s.variable(v.NumberVariable)
    difference = st.Let(held, v.Arithmetic("-", theirs, mine))
    return difference, st.Change("gain", held, mine), st.Change("subtract", held, theirs)


@phrase("simple", f"{{{LOSE}}} ( any number|amount of | up to <number> ) <supply>", by=Convention.SET_PHRASE)
def _as_much_as_one_likes(s: Scope, verb: Word, most: v.Value | None, store: Store) -> Block:
    number = s.variable(v.NumberVariable)
    held = v.Arithmetic("max", store, v.ZERO)
    pick = st.NumberPick(number, v.ZERO, v.Arithmetic("min", most, held) if most else held)
    return st.Choose(s.actor, pick), *change(s, verb, number, store)


def refuse_for_each(s: Scope) -> None:
    """In "1 coin, plus 1 for each wolf", only what follows "plus" is repeated."""
    if s.line.stems[s.line.words.index(s.words[-1]) + 1 :][:1] in (("for",), ("per",), ("if",)):
        raise Misreading


@phrase("simple", f"{{{GAIN}|{LOSE}}} <count> <supply> {{plus|minus}} <amount>", by=Convention.SHORTHAND)
def _and_some_more(s: Scope, verb: Word, amount: v.Value, store: Store, sign: Word, more: v.Value) -> Block:
    refuse_for_each(s)
    total = (
        v.plus(amount, more)
        if sign.stem == "plus"
        else v.Arithmetic("max", v.plus(amount, more, "-"), v.ZERO)
    )
    return change(s, verb, total, store)


@phrase("simple", "count <counted>", by=Convention.SHORTHAND)
def _count(s: Scope, cards: v.Cards) -> Block:
    return (st.Let(_as_that_many(s), v.Count(cards)),)


@phrase("simple", "{increase|raise|reduce|decrease|lower} ( <store> | <points> ) by <number>")
def _by_so_much(s: Scope, verb: Word, store: Store, amount: v.Value) -> Block:
    return change(s, Word("", "gain" if verb.stem in ("increase", "raise", "up") else "lose"), amount, store)


phrase("simple", "<store> go {up|down} by <number>")(lambda s, store, way, n: _by_so_much(s, way, store, n))


@phrase("simple", "multiply ( <store> | <points> ) by <amount>")
def _multiply(s: Scope, store: Store, times: v.Value) -> Block:
    return (st.Change("gain", v.plus(store, v.plus(times, v.ONE, "-"), "*"), store, _as_that_many(s)),)


@phrase("simple", "reset <store>")
def _reset(s: Scope, store: v.Stored) -> Block:
    return (st.Set(store, s.unit.kept[store.name].start or v.ZERO),)


@phrase("simple", "<cell> become|is <variable_name>", by=Convention.SHORTHAND)
def _is_now_that(s: Scope, value: v.Value, name: Name) -> Block:
    """ "Its suit is trumps"."""
    if name.meaning.sort != "note" or s.words[0] is not s.line.words[0]:
        raise Misreading
    return _set(s, v.Stored(name.meaning.name), value)


@phrase("simple", "( pass <role_name> | <role_name> pass ) to {left|right}")
def _pass_a_role(_s: Scope, name: Name, side: Word) -> Block:
    role = name.meaning.name
    return (st.Appoint(role, v.Beside("left" if side.stem == "left" else "right", v.Role(role))),)


phrase("figures", "{NUMERAL} [/|or|and] ( {NUMERAL} | <figures> )")(
    lambda _s, word, more: (int(word.stem), *((int(more.stem),) if isinstance(more, Word) else more))
)


@phrase(
    "simple",
    f"{{{GAIN}|lose}} <figures> <supply> for <figures> [+ | or more] <things>",
    by=Convention.SET_PHRASE,
)
def _by_a_table(
    s: Scope, verb: Word, amounts: tuple[int, ...], store: Store, counts: tuple[int, ...], things: Any
) -> Block:
    """ "1, 3 or 6 points for 1, 2 or 3 wolves". More than the last count as the last."""
    if len(amounts) != len(counts) or sorted(set(counts)) != list(counts):
        raise Misreading
    number, steps = s.variable(v.NumberVariable), Block()
    for amount, count in zip(amounts, counts, strict=True):
        gain = st.Change(_VERBS.get(verb.stem, "gain"), v.Whole(amount), store)
        steps = (st.If(v.Compare(number, ">=", v.Whole(count)), body=(gain,), otherwise=steps),)
    return st.Let(number, how_many(s, things)), *steps


@phrase("simple", "set|reset <store> to <value>", "<store> ( becomes | is now ) <value>")
def _set(_s: Scope, store: v.Stored, value: v.Value) -> Block:
    return (st.Set(store, value),)


phrase("simple", "clear|forget <store>", "clear <list>")(lambda _s, store: (st.Clear(store),))
phrase("simple", "add <value> to <list>")(lambda _s, value, words: (st.Append(value, words),))
phrase("simple", "become <role_name>")(lambda s, name: (st.Appoint(name.meaning.name, s.actor),))


@phrase("simple", "<role_name> is now <player>", "set <role_name> to <player>")
def _appoint(_s: Scope, name: Name, player: v.Player) -> Block:
    return (st.Appoint(name.meaning.name, player),)


@phrase("simple", "[now] <flag_name>", "[now] <own_flag_name>")
def _flag(s: Scope, name: Name) -> Block:
    return _own_flag(s, s.actor, name)


@phrase("simple", "now <player> <own_flag_name>")
def _own_flag(_s: Scope, owner: v.Player, name: Name) -> Block:
    kept, is_affirmed = name.meaning
    return (st.SetFlag(v.Flag(kept.name, owner if kept.is_own else None), is_affirmed),)


@phrase("simple", "[now] no player <own_flag_name>", by=Convention.SET_PHRASE)
def _nobodys_flag(_s: Scope, name: Name) -> Block:
    kept, is_affirmed = name.meaning
    return (st.ResetFlags(kept.name, not is_affirmed),)


@phrase("simple", "let <local_name> be <card>")
def _let_card(s: Scope, name: Name, card: v.Card) -> Block:
    named = card if isinstance(card, v.CardVariable) else s.variable(v.CardVariable)
    s.remember("card", name.stems, named)
    return (st.Signal("nothing") if named is card else st.Let(named, card),)


@phrase("simple", "let <local_name> be <value>", by=Convention.SHORTHAND)
def _let(s: Scope, name: Name, value: v.Value) -> Block:
    named = s.variable(v.NumberVariable if isinstance(value, v.Number) else v.ValueVariable)
    s.remember("value", name.stems, named)
    if isinstance(value, v.Cell):
        s.remember("column", (), (named, value.trait))
    return (st.Let(named, value),)


@phrase(
    "simple", "let {player} {LETTER} be <player>", "let {card} {LETTER} be <cards>", by=Convention.OWN_WORD
)
@phrase("simple", "let {number|value} {LETTER} be <value>", by=Convention.OWN_WORD)
def _let_letter(_s: Scope, noun: Word, letter: Word, value: v.Value | v.Cards) -> Block:
    named = lettered(noun, letter)
    if isinstance(named, v.Card) and not isinstance(value, v.Card):
        raise Misreading
    return (st.Let(named, value),)
