"""How the clauses of a sentence go together: who does each, and how far "may", "or" and "if" reach."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from printkit.rules.resolve.blocks import below
from printkit.rules.resolve.costs import has_cost
from printkit.rules.resolve.phrases.named import Name, labelled
from printkit.rules.resolve.phrases.piles import spec_of
from printkit.rules.resolve.phrases.players import PLAYER
from printkit.rules.resolve.scope import Mention, Quantified, Scope
from printkit.rules.resolve.sequels import Instead, sort_of
from printkit.rules.resolve.together import by_each
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy, as_written
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Variable, bound_in, find, has, renumbered, rewrite, substitute, walk
from printkit.rules.tree.statements import Block

# Left out of a move's spelling: "trade a card for a card" is recorded as "trade kelp reef".
FILLERS = {*"for with to from on in and of at as into onto calling naming".split()}  # noqa: SIM905
_UNSPELT = {"a", "card", "your", "their", "pile", "where", *FILLERS}
_PRONOUNS = {"they", "their", "them", "that", "those", "it", "its"}
Apply = TypeVar("Apply", bound=Callable[..., Block])
Body = Callable[[Scope], Block]


class Suffix(NamedTuple):
    """Words after a deed, like "if …" or "twice". `apply` is given the suffix's parts, and the deed."""

    apply: Callable[..., Block]
    parts: tuple[Any, ...]
    words: tuple[Word, ...]

    @property
    def is_test(self) -> bool:
        return self.words[0].stem in ("if", "unless", "while", "until")


class Clause(NamedTuple):
    """`link` joins it to the one before: "and", "or" or "to". With a comma or a "then", it `is_loose`."""

    act: Parse
    words: tuple[Word, ...]
    subject: Parse | None = None
    modal: Word | None = None
    suffixes: tuple[Suffix, ...] = ()
    link: str = ""
    is_loose: bool = False
    # It starts with "if", "for each" or the like, and takes in the rest of the sentence.
    is_opener: bool = False
    is_instead: bool = False
    is_either: bool = False
    # "Have an opponent discard a card".
    is_caused: bool = False
    is_secret: bool = False

    def verb(self, s: Scope) -> Word:
        return self.modal or s.line.words[self.act.start]


Chain = tuple[Clause, ...]


@phrase("clause", "<lead> <simple> [<trail>]", lazy=True)
def _clause(s: Scope, lead: Parse | None, act: Parse, trail: Parse | None) -> Chain:
    parts = dict((*(s.read(lead) or ()), *(s.read(trail) or ())))
    return (Clause(act, s.words, **parts),)


phrase("clause", "<simple> [<trail>]", lazy=True)(lambda s, act, trail: _clause(s, None, act, trail))
_ADVERB = "{also|each|both|then|immediately|either|instead|secretly}"


@phrase("lead", f"[<player>] [{{may|must|can}}] [{_ADVERB}]", lazy=True)
def _lead(_s: Scope, subject: Parse | None, modal: Word | None, adverb: Word | None) -> tuple[Any, ...]:
    if adverb and adverb.stem in ("each", "both", "then") and not subject:
        raise Misreading
    flag = adverb and {"instead": "is_instead", "secretly": "is_secret"}.get(adverb.stem)
    said = ((flag, True),) if flag else ()
    return (
        ("subject", subject),
        ("modal", modal),
        ("is_either", bool(adverb and adverb.stem == "either")),
        *said,
    )


@phrase("lead", "has|make|force|let <player> [to]", by=Convention.SHORTHAND, lazy=True)
def _made_to(_s: Scope, subject: Parse) -> tuple[Any, ...]:
    return ("subject", subject), ("is_caused", True)


@phrase("simple", "has|make <player> <simple>", by=Convention.SHORTHAND, lazy=True)
def _may_have(s: Scope, subject: Parse, act: Parse) -> Block:
    """ "You may have an opponent discard a card"."""
    if subject.start < 2 or s.line.stems[subject.start - 2] != "may":
        raise Misreading
    return by_subject(s, subject, lambda inner: deed(inner, lambda scope: scope.read(act)))


@phrase("trail", "[each] [<suffixes>] [{instead} [of NUMERAL] | too | as well | immediately|now]")
def _trail(s: Scope, suffixes: tuple[Suffix, ...] | None, instead: Word | None) -> tuple[Any, ...]:
    s.meets(Convention.SHORTHAND, s.words[0].stem == "each")
    return ("suffixes", suffixes or ()), *([("is_instead", True)] if instead else [])


@phrase("suffixes", "<suffix> [<suffixes>]")
def _suffixes(_s: Scope, suffix: Suffix, rest: tuple[Suffix, ...] | None) -> tuple[Suffix, ...]:
    # In "unless you pay 2 coins for each wolf", it is the price that grows.
    if suffix.words[0].stem == "unless" and rest and not (rest[0].is_test or rest[0].words[0].after_comma):
        raise Misreading
    return (suffix, *(rest or ()))


def suffix(*texts: str, by: Convention = Convention.NONE) -> Callable[[Apply], Apply]:
    """Declare words that follow a deed. The function gets the scope, then the deed and its parts unread."""

    def declare(apply: Apply) -> Apply:
        phrase("suffix", *texts, by=by, lazy=True)(lambda s, *parts: Suffix(apply, parts, s.words))
        return apply

    return declare


same("chain", "<clause>")


@phrase("chain", "<opener>", lazy=True)
def _opener(s: Scope, opener: Parse) -> Chain:
    return (Clause(opener, s.words, is_opener=True),)


@phrase("chain", "<clause> ( [and|but] {then} | {and|or|to|plus|COMMA_BUT} ) <chain>")
def _linked(s: Scope, first: Chain, word: Word, rest: Chain) -> Chain:
    link = "and" if word.stem in ("then", "but", "plus") else word.stem
    if (link != "and" or word.stem == "but") and rest[0].is_opener:
        raise Misreading
    s.meets(Convention.SHORTHAND, word.stem in ("to", "plus"))
    return (
        *first,
        rest[0]._replace(
            link=link, is_loose=word.stem in ("then", "plus") or word.after_comma or rest[0].is_either
        ),
        *rest[1:],
    )


@phrase("chain", "<clause> <chain>", by=Convention.SHORTHAND, lazy=True)
def _after_a_comma(s: Scope, first: Parse, rest: Parse) -> Chain:
    word = next(each for each in s.words_of(rest) if each.text)
    if not (word.after_comma or word.stem in ("+", "-")):
        raise Misreading
    head, *tail = s.read(rest)
    # In "A, B or C", the comma stands for "or".
    following = next((each.link for each in tail), "and") if not head.is_opener else "and"
    if following == "or":
        tail[0] = tail[0]._replace(is_loose=True)
    return (*s.read(first), head._replace(link="or" if following == "or" else "and", is_loose=True), *tail)


@phrase("statement", "[then] <chain>")
def sentence(s: Scope, chain: Sequence[Clause]) -> Block:
    """A subject carries on until another is named, or until a verb's ending shows that it is yours."""
    if s.context.is_listing:
        return _listed(s.but(is_listing=False), chain)
    first, length = chain[0], 1
    while length < len(chain) and not first.is_opener and _carries_on(s, chain[:length], chain[length]):
        length += 1
    steps = s.read(first.act) if first.is_opener else _with_subject(s, chain[:length])
    return (*steps, *(sentence(s, chain[length:]) if chain[length:] else ()))


def _listed(s: Scope, chain: Sequence[Clause]) -> Block:
    """Whoever was told to choose does, whoever the options then have act."""
    ors = [at for at, each in enumerate(chain) if each.link == "or"]
    if not ors or not any(each.subject for each in chain):
        return sentence(s, chain)
    parts: list[Sequence[Clause]] = []
    for start, end in pairwise([0, *([at for at in ors if chain[at].is_loose] or ors), len(chain)]):
        first = chain[start]._replace(link="")
        if parts and not first.subject and first.verb(s).is_inflected:
            first = first._replace(subject=parts[-1][0].subject)
        parts.append([first, *chain[start + 1 : end]])
    return _attempted(s, _one_of(s, parts, sentence))


def _carries_on(s: Scope, before: Sequence[Clause], clause: Clause) -> bool:
    first, verb = before[0], clause.verb(s)
    is_covered = any(each.modal or each.link == "to" for each in before)
    if clause.link != "and" or (is_covered and not (verb.is_inflected and not clause.subject)):
        return True
    if clause.subject or clause.is_opener:
        return False
    if first.is_caused and clause.is_loose:
        return s.either(True, False)
    if verb.stem.isdigit() or verb.stem in ("a", "+", "-"):
        return True
    if first.subject and first.verb(s).is_inflected and not verb.is_inflected and not clause.modal:
        return not clause.is_loose and s.either(True, False)
    return bool(first.subject) or not verb.is_inflected or first.verb(s).is_inflected


def _with_subject(s: Scope, chain: Sequence[Clause]) -> Block:
    first = chain[0]
    rest = (first._replace(subject=None, link=""), *chain[1:])
    # "Each opponent discards a card if you hold a wolf" asks once, and before anyone is chosen.
    last = first.suffixes[-1] if first.subject and len(chain) == 1 and first.suffixes else None
    if last and last.is_test and _PRONOUNS.isdisjoint(word.stem for word in last.words):
        plain = first._replace(suffixes=first.suffixes[:-1])
        return last.apply(s, lambda inner: _with_subject(inner, [plain]), *last.parts)
    if first.subject:
        return by_subject(s, first.subject, lambda inner: _attempted(inner, _series(inner, rest)))
    # A verb like "draws" with no subject is about the last player that this row has named.
    mention = s.latest("player", "everyone") if first.verb(s).is_inflected else None
    if not (mention and s.is_near(mention)) or mention.meaning == s.actor:
        return _attempted(s, _series(s, rest))
    seat = mention.meaning or s.variable(v.PlayerVariable, first.words[0], "everyone")
    inner = s.but(actor=seat)
    inner.remember("player", PLAYER, seat)
    steps = _attempted(inner, _series(inner, rest))
    s.learn(inner, "" if mention.meaning else "inner")
    return steps if mention.meaning else (st.For(seat, v.Players(start=s.actor), body=steps),)


def is_said_to_each(s: Scope, players: v.Players) -> bool:
    """Return whether "you" is each player, as it must be if the lines below speak of nobody else."""
    said = {word for child in s.line.children for line in child.walk() for word in line.stems}
    is_of_all = s.words[-1].stem == "player" and not (
        players.besides or players.where or s.line.source.is_cell
    )
    return is_of_all and bool(said & {"you", "your"}) and said.isdisjoint({"they", "their", "them", "that"})


def acting(s: Scope, player: v.Player, **changes: Any) -> Scope:
    """Where it is nobody's turn, the first player to be named is also "you"."""
    is_first = s.context.section == "table" and s.context.you == v.Active()
    return s.but(actor=player, you=player if is_first else s.context.you, within=None, each=None, **changes)


def by_subject(s: Scope, subject: Parse, body: Body, label: Variable | None = None) -> Block:
    outer = s.apart()
    player: v.Player = outer.read(subject)
    seat: Any
    pending, outer.pending = tuple(_as_subject(s, each) for each in outer.pending), ()
    is_each = any(each.word == "each" for each in pending)
    if isinstance(player, Variable | v.Acting | v.Active | v.Team) and not label:
        seat, is_you = player, player == s.context.you
    else:
        seat, is_you = label or s.variable(v.PlayerVariable, s.line.words[subject.start], "subject"), False
        outer.mentions = outer.mentions[: len(s.mentions)]
    inner = (
        outer.but(actor=seat, each=None)
        if is_you
        else acting(outer, seat, is_named=not is_each, way=getattr(player, "way", ""))
    )
    if not is_you and not pending:
        inner.remember("player", PLAYER, seat)
    if not is_you:
        inner.remember("subject", (), pending[-1].players if is_each else seat)
    if pending and (where := pending[-1].players.where):
        note_held(inner, substitute(where.test, {where.variable: seat}))
    steps = body(inner)
    if seat != player:
        is_somebody = isinstance(player, v.Beside | v.Starter) and not find(Variable, player)
        steps = (st.Let(seat, player), *steps) if is_somebody else (st.ForPlayer(seat, player, body=steps),)
    inner.pending = s.pending
    s.learn(inner, "inner" if is_each else "")
    return quantified(s, pending, steps)


def note_held(s: Scope, test: v.Condition) -> None:
    """After "with 4 or more cards in hand", a sentence may speak of "one of them"."""
    if isinstance(test, v.Compare) and test.sign[0] == ">" and isinstance(test.left, v.Count):
        s.remember("held", (), renumbered(test.left.things, "held"), "inner")


def _as_subject(s: Scope, players: Quantified) -> Quantified:
    """ "Any player who …" is every such player, and "a player who …" may be."""
    if players.at.stem == "any" and players.at.text:
        return players._replace(word="each")
    is_unsure = players.at.stem == players.at.text.casefold()[:1] == "a" and players.players.where
    return players._replace(word=s.either("any", "each")) if is_unsure else players


def quantified(s: Scope, pending: Sequence[Quantified], steps: Block) -> Block:
    """ "Each player" in a deed repeats it, and "another player" is first chosen."""
    for word, seat, players, at in reversed(pending):
        wins = [
            step for step in steps if isinstance(step, st.Win | st.Lose) and step.who in (seat, v.Team(seat))
        ]
        if word == "no":
            raise s.mistake("Name the players who do this.", at)
        if word == "each" and wins and len(steps) == 1:
            steps = (wins[0].but(who=players),)
        elif word == "each":
            steps = by_each(s, seat, players, steps, at)
        else:
            tests = [substitute(players.where.test, {players.where.variable: seat})] if players.where else []
            test = v.all_of([*tests, None if at.stem == "target" else _has_the_card(s, seat, steps)])
            pick = st.PlayerPick(seat, players.but(where=v.Where(seat, test) if test else None))
            steps = (st.Choose(s.actor, pick), *steps)
    return steps


def _has_the_card(s: Scope, seat: v.Player, steps: Block) -> v.Condition | None:
    """To take a face-up card from "another player", one chooses among those who have one."""
    some = steps[0].cards if isinstance(steps[0], st.Handling) else None
    source = some.selection.source if isinstance(some, st.Some) else None
    if not (isinstance(some, st.Some) and isinstance(source, v.NamedPile) and source.owner == seat):
        return None
    is_seen = s.unit.piles[source.name].seen_by == "everyone" and some.chooser != seat
    return v.Compare(v.Count(renumbered(some.selection, "held")), ">=", v.ONE) if is_seen else None


def _attempted(s: Scope, steps: Block) -> Block:
    """Let the next sentence ask "if you do"."""
    nodes = list(walk(steps))
    is_asked = any(
        isinstance(each, st.May | st.Some | st.Transfer | st.Choose | st.UseDice) for each in nodes
    ) or has_cost(steps)
    if not is_asked and (
        s.latest("did") or not any(isinstance(e, st.Deal | st.DrawByRule | st.Handling) for e in nodes)
    ):
        return steps
    done = s.variable(v.Done, tag=f"step {len(s.mentions)}")
    s.remember("did", (), (done, s.actor))
    return (st.Attempt(done, body=steps),)


# Within one subject's clauses


def _series(s: Scope, chain: Sequence[Clause]) -> Block:
    """ "May" and "to" take in all that follows. Then commas part the clauses, and last "and" and "or"."""
    if any(each.is_secret and not each.subject for each in chain):
        return (st.Secretly(s.actor, body=_series(s, [each._replace(is_secret=False) for each in chain])),)
    at = next((at for at, each in enumerate(chain) if each.modal or (at and each.link == "to")), None)
    if at is None:
        return _alternatives(s, chain)
    clause = chain[at]
    if clause.link == "to" and at:
        start = max(n for n, each in enumerate(chain[:at]) if not n or each.is_loose or each.subject)
        before = _alternatives(s, chain[:start]) if start else ()
        price = _series(s, [chain[start]._replace(link=""), *chain[start + 1 : at]])
        return (*before, *_in_return(s, price, clause, [clause._replace(link=""), *chain[at + 1 :]]))
    if at and clause.link == "or":
        raise s.mistake(
            f"Put '{clause.words[0].text}' before all of the things to choose from.", clause.modal
        )
    before = _alternatives(s, chain[:at]) if at else ()
    if clause.subject:
        return (*before, *sentence(s, chain[at:]))
    ends = (n for n, each in enumerate(chain) if n > at and not each.subject and each.verb(s).is_inflected)
    end = next((n for n in ends if chain[n].link == "and"), len(chain))
    covered = [clause._replace(modal=None, link=""), *chain[at + 1 : end]]
    is_may = clause.modal is not None and clause.modal.stem != "must"
    steps = _may(s, covered) if is_may else _series(s, covered)
    return (
        *before,
        *steps,
        *(_series(s, [chain[end]._replace(link=""), *chain[end + 1 :]]) if chain[end:] else ()),
    )


def _may(s: Scope, chain: Sequence[Clause]) -> Block:
    last = chain[-1]
    if last.suffixes and (test := last.suffixes[-1]).is_test and (len(chain) == 1 or last.link == "to"):
        plain = [
            *chain[:-1],
            last._replace(suffixes=last.suffixes[:-1], words=last.words[: -len(test.words)]),
        ]
        return test.apply(s, lambda inner: _may(inner, plain), *test.parts)
    inner, words = s.but(), s.line.words
    steps = _series(inner, chain)
    s.learn(inner, "maybe")
    label = as_written(words[chain[0].act.start : words.index(last.words[-1]) + 1])
    return (st.May(s.actor, None, label, body=steps),)


def _in_return(s: Scope, price: Block, clause: Clause, reward: Sequence[Clause]) -> Block:
    # "Choose a player to discard a card" has that player do it.
    if isinstance(price[-1], st.Choose) and isinstance(price[-1].pick, st.PlayerPick):
        inner = s.but(actor=price[-1].pick.variable, is_named=True)
        steps = _series(inner, reward)
        s.learn(inner, "")
        return (*price, *steps)
    if not (has_cost(price) or has((st.Handling, st.Signal), price)) or clause.subject:
        raise s.mistake(
            "Only cards and counters can be given up 'to' do something. Use an 'if' for the rest."
        )
    inner = s.but()
    steps = _series(inner, reward)
    s.learn(inner, "maybe")
    return (st.InReturn(price, body=steps),)


def _alternatives(s: Scope, chain: Sequence[Clause]) -> Block:
    if len(chain) == 1:
        return _deed(s, chain[0])
    last = chain[-1]
    if (reaching := _reaching_back(s, chain)) is not None:
        plain = [*chain[:-1], last._replace(suffixes=last.suffixes[:-1])]
        return reaching.apply(s, lambda inner: _alternatives(inner, plain), *reaching.parts)
    cuts = [at for at, each in enumerate(chain) if at and each.is_loose] or list(range(1, len(chain)))
    link = s.either(*dict.fromkeys(chain[at].link for at in cuts))
    cuts = [0, *(at for at in cuts if chain[at].link == link), len(chain)]
    parts = [chain[start:end] for start, end in pairwise(cuts)]
    if link == "and":
        return tuple(step for part in parts for step in _alternatives(s, part))
    return _one_of(s, parts, _alternatives)


def _one_of(
    s: Scope, parts: Sequence[Sequence[Clause]], read: Callable[[Scope, Sequence[Clause]], Block]
) -> Block:
    options: list[st.Option] = []
    counted: tuple[Mention, ...] = ()
    for part in parts:
        inner = s.but()
        inner.mentions += counted
        words = s.line.words[
            s.line.words.index(part[0].words[0]) : s.line.words.index(part[-1].words[-1]) + 1
        ]
        option = option_named(
            words if part[0].subject else words[words.index(part[0].verb(s)) :], read(inner, part)
        )
        counted = tuple(each for each in inner.mentions[len(s.mentions) :] if each.sort == "store")
        is_taken = any(each.words == option.words for each in options)
        option = option.but(words=(*option.words, str(len(options) + 1))) if is_taken else option
        first, *others = option.body
        if part[-1].suffixes and isinstance(first, st.If) and not (others or first.otherwise):
            option = option.but(test=first.test, body=first.body, own=len(first.body))
        options.append(option)
    return _exception(s, options, parts[-1][0]) or (st.Choice(s.actor, "or", tuple(options)),)


def _exception(s: Scope, options: Sequence[st.Option], last: Clause) -> Block:
    """ "Gain 1 coin, or 3 if …" offers no choice. With two different deeds, readers differ."""
    usual, special = options[0], options[-1]
    if len(options) > 2 or usual.test or not special.test:
        return ()
    steps = rewrite(special.body, lambda node: list(node.body) if isinstance(node, Instead) else node)
    is_alike = [*map(sort_of, usual.body)] == [*map(sort_of, steps)]
    if is_alike or last.is_instead or (last.is_loose and s.either(True, False)):
        return (st.If(special.test, body=steps, otherwise=usual.body),)
    return ()


def _reaching_back(s: Scope, chain: Sequence[Clause]) -> Suffix | None:
    """In "A and B if C", readers differ on whether the "if" covers A. After a comma, it does not."""
    last = chain[-1]
    if not last.suffixes or any(
        each.is_loose or each.suffixes for each in (*chain[1:-1], last._replace(suffixes=()))
    ):
        return None
    stems = {word.stem for word in last.words}
    if chain[0].suffixes or last.subject or stems & {"it", "its", "them", "that", "those"}:
        return None
    return s.either(None, last.suffixes[-1])


def option_named(words: tuple[Word, ...], steps: Block) -> st.Option:
    """Return an option that is spelt by a statement's words, less the small ones."""
    first, *rest = words
    spelt = [first, *(word for word in rest if word.stem.isalnum() and word.stem not in _UNSPELT)]
    return st.Option(
        tuple(word.text.casefold() for word in spelt), None, "", steps, (as_written(words),), len(steps)
    )


def _deed(s: Scope, clause: Clause) -> Block:
    if clause.is_opener:
        return s.read(clause.act)  # type: ignore[no-any-return]
    if clause.subject:
        return _with_subject(s.but(actor=s.context.you, is_named=False), [clause])
    if clause.is_instead:
        return (Instead(body=_deed(s, clause._replace(is_instead=False))),)
    if clause.suffixes:
        *others, last = clause.suffixes
        return last.apply(s, lambda inner: _deed(inner, clause._replace(suffixes=tuple(others))), *last.parts)
    return deed(s, lambda inner: inner.read(clause.act), side=0)


def deed(s: Scope, body: Body, side: int | None = None) -> Block:
    inner = s.apart().but(side=side)
    steps = body(inner)
    if sides := next(
        (each.meaning for each in inner.mentions[len(s.mentions) :] if each.sort == "sides"), None
    ):
        return _either_pile(s, body, sides)
    pending, inner.pending = inner.pending, s.pending
    s.learn(inner, "inner" if any(each.word == "each" for each in pending) else "")
    return quantified(s, pending, steps)


def _either_pile(s: Scope, body: Body, sides: tuple[tuple[Word, ...], ...]) -> Block:
    """The cards that either side deals with go by the same name afterwards."""
    options = []
    for side, words in enumerate(sides):
        inner = s.apart().but(side=side)
        steps = body(inner)
        option = option_named(
            (replace(words[0], text="from", after_the=False), *words), quantified(s, inner.pending, steps)
        )
        first = next(iter(find(st.Some, steps)), None)
        if first and first.count != v.ONE:
            message = "Some would take these from one pile, and others from several. Take them one at a time."
            raise s.mistake(message, sides[0][0], Remedy("discard a card, 2 times"))
        is_there = v.is_found(first.selection) if first and not inner.pending else None
        # The deck may be refilled when a card is needed.
        if isinstance(steps[0], st.Deal) and not getattr(spec_of(s, steps[0].source), "holds", ""):
            is_there = v.is_found(v.Selection(steps[0].source))
        options.append(option.but(test=is_there))
    inner.mentions, inner.pending = tuple(each for each in inner.mentions if each.sort != "sides"), s.pending
    s.learn(inner, "")
    return (st.Choice(s.actor, "or", tuple(options)),)


@phrase("simple", "<simple> called <local_name>")
def _named_so(s: Scope, steps: Block, name: Name) -> Block:
    if not isinstance(card := getattr(steps[-1], "result", None), v.CardVariable):
        raise Misreading
    s.remember("card", name.stems, card)
    return steps


@phrase("simple", "<simple> <label>")
def _called(s: Scope, steps: Block, label: Variable) -> Block:
    """Name what a statement dealt with, or what it had a player choose."""
    last = steps[-1]
    own = last.pick.variable if isinstance(last, st.Choose) else getattr(last, "result", None)
    if isinstance(label, v.CardsVariable) and isinstance(own, v.CardVariable):
        return (*steps[:-1], last.but(result=label))
    if own is None and "result" in last.binders and isinstance(label, v.CardVariable):
        return (*steps[:-1], last.but(result=label))
    return labelled(s, steps, own if own in bound_in(steps) else None, label)


@phrase("opener", "<player>", lazy=True)
def _someone_does(s: Scope, player: Parse) -> Block:
    """A player alone on a line does the lines below it."""
    is_each = s.line.stems == ("each", "player") and is_said_to_each(s, v.Players())
    steps = by_subject(
        s.but(),
        player,
        lambda inner: below(inner.but(is_named=False, you=inner.actor if is_each else inner.context.you)),
    )
    # Those lines are passed over if nobody can be chosen.
    if isinstance(steps[0], st.Choose):
        return (steps[0], st.If(v.Not(v.Same(steps[0].pick.variable, v.Nobody())), body=steps[1:]))  # type: ignore[arg-type]
    return steps
