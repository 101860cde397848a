"""Words for answering out of turn: to cancel, block or challenge what another player does."""

from functools import partial
from typing import Any, NamedTuple

from printkit.rules.resolve.blocks import Below, below
from printkit.rules.resolve.cancelling import Cancelled
from printkit.rules.resolve.phrases.card_moves import discard
from printkit.rules.resolve.phrases.players import PLAYER, in_order, sharing_ties
from printkit.rules.resolve.phrases.sentences import Body, acting, deed
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word, stem
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, rewrite
from printkit.rules.tree.statements import Block

_STOPPING = ("cancel", "block", "counter", "stop", "prevent", "veto")
_VERBS = "|".join((*_STOPPING, "challenge", "doubt", "object", "contest", "answer", "respond"))
_WHAT = "[it|this|that|you|them | [this|that|your] card|claim|action|attack|effect|move]"


class Answer(NamedTuple):
    verb: Word
    price: Body | None = None


@phrase("answer", f"{{{_VERBS}}} {_WHAT} [by <simple>]", lazy=True)
def _answer(_s: Scope, verb: Word, price: Parse | None) -> Answer:
    return Answer(verb, (lambda s: deed(s, lambda inner: inner.read(price))) if price else None)


phrase("answer", f"<simple> to {{{_VERBS}}} {_WHAT}", lazy=True)(
    lambda s, price, verb: _answer(s, verb, price)
)


@phrase("answer", f"{{{_VERBS}}} {_WHAT} ( with | by play ) <some>", lazy=True, by=Convention.SET_PHRASE)
def _with_a_card(_s: Scope, verb: Word, cards: Parse) -> Answer:
    return Answer(verb, lambda s: discard(s, s.read(cards)))


phrase("answer", f"play <some> to {{{_VERBS}}} {_WHAT}", lazy=True, by=Convention.SET_PHRASE)(
    lambda s, cards, verb: _with_a_card(s, verb, cards)
)
phrase(
    "and_so_on",
    "( where which | and that|this|it ) may|can [itself] be "
    "cancelled|canceled|blocked|countered|answered in ( turn | same way )",
    "and so on",
)(lambda _s: True)


@phrase("opener", "<player> may|can <answer> [<and_so_on>]", lazy=True, by=Convention.SET_PHRASE)
def _offer(s: Scope, player: Parse, answer_words: Parse, goes_on: Parse | None) -> Block:
    """Several players are asked in turn, until one answers."""
    outer, who, answer = s.apart(), s.variable(v.PlayerVariable, tag="answered"), s.read(answer_words)
    named, seat = outer.read(player), s.variable(v.PlayerVariable, tag="asked")
    if outer.pending[1:] or named == s.actor or (outer.pending and outer.pending[0].variable != named):
        raise Misreading
    nobody = v.Same(who, v.Nobody())
    if outer.pending:
        _, seat, players, _ = outer.pending[0]
        players = players if players.besides else players.but(besides=s.actor, start=None)
        asking = st.If(nobody, body=_asked(outer, seat, answer, st.Let(who, seat)))
        steps: Block = (st.For(seat, players, body=(asking,)),)
    else:
        s.mentions = outer.mentions
        steps = (st.ForPlayer(seat, named, body=_asked(outer, seat, answer, st.Let(who, seat))),)
        s.remember("did", (), (v.Not(nobody), named))
    if goes_on:
        steps += _answers_to_that(s, who, answer)
    s.remember("answer", (answer.verb.stem,), who)
    return st.Let(who, v.Nobody()), *steps, *([Cancelled(who)] if answer.verb.stem in _STOPPING else [])


def _asked(s: Scope, seat: v.PlayerVariable, answer: Answer, *noting: st.Statement) -> Block:
    inner = s.apart().but(actor=seat, within=None, each=None)
    inner.remember("player", PLAYER, seat)
    price, verb = answer.price(inner) if answer.price else (), answer.verb.stem
    options = (
        st.Option((verb,), None, "", (*price, *noting), (verb,), len(price)),
        st.Option(("allow",), None, "", (), ("allow",)),
    )
    return (st.Choice(seat, "or", options),)


def _answers_to_that(s: Scope, who: v.PlayerVariable, answer: Answer) -> Block:
    """Each answer undoes the one before, and is put to all the other players."""
    latest, answered, seat = (s.variable(v.PlayerVariable, tag=tag) for tag in ("latest", "before", "again"))
    undoing = st.If(v.Same(who, v.Nobody()), body=(st.Let(who, seat),), otherwise=(st.Let(who, v.Nobody()),))
    asking = st.If(v.Same(latest, v.Nobody()), body=_asked(s, seat, answer, st.Let(latest, seat), undoing))
    one_round = (
        st.Let(answered, latest),
        st.Let(latest, v.Nobody()),
        st.For(seat, v.Players(answered), body=(asking,)),
    )
    return (
        st.Let(latest, v.Nobody()),
        st.Let(latest, who),
        st.While(v.Not(v.Same(latest, v.Nobody())), body=one_round),
    )


def _who_answered(s: Scope, word: Word) -> v.PlayerVariable:
    """`word` is "does", or a form of the answer's verb."""
    answers = (each for each in reversed(s.mentions) if each.sort == "answer")
    for each in answers:
        if word.stem in ("do", "did") or word.stem.startswith(each.name[0].removesuffix("e")):
            return each.meaning  # type: ignore[no-any-return]
    raise Misreading


@phrase(
    "fact",
    f"( {{someone|somebody|nobody|they}} | {{a|any|no}} player "
    f"| {{no}} one ) [do|did {{not}}] {{WORD}} {_WHAT}",
)
@phrase("fact", "{it|this|you|claim|action|attack} is [{not}] {WORD}")
def _did_anyone(s: Scope, subject: Word, is_not: Word | None, verb: Word) -> v.Condition:
    is_auxiliary = verb.stem in ("do", "did")
    if (is_auxiliary and (subject.stem == "they" or s.words[1].stem == "is")) or verb.stem.endswith("er"):
        raise Misreading
    who = _who_answered(s, verb)
    is_someone = (subject.stem in ("nobody", "no")) == bool(is_not)
    if is_someone and subject.stem != "they":
        s.remember("player", PLAYER, who)
    return v.negated(v.Same(who, v.Nobody()), is_someone)


phrase("player", "{challenger|blocker|doubter|objector|canceller|caller|bidder}", by=Convention.SHORTHAND)(
    _who_answered
)


@phrase(
    "until", "until ( someone|somebody|one | a|any|one player ) {WORD}", lazy=True, by=Convention.OWN_WORD
)
def _until_someone(s: Scope, verb: Word) -> Word:
    options = (line for top in s.line.children for line in top.walk() if line.is_bullet)
    if all(line.stems[0] != verb.stem for line in options):
        raise Misreading
    return verb


same("until", "until <condition>", by=Convention.SET_PHRASE)


@phrase("opener", "[{for}] each|every <players> in turn [<start>] [<until>] [<statement>]", lazy=True)
def _in_turn(
    s: Scope, is_for: Word | None, among: Parse, start: Parse | None, until: Parse | None, rest: Parse | None
) -> Block:
    seat, who = s.variable(v.PlayerVariable, tag="each"), s.variable(v.PlayerVariable, tag="answered")
    players, first, end = s.read(among), s.read(start), s.read(until)
    is_yours = is_for and not (s.context.section == "table" and s.actor == v.Active())
    inner = s.but(each=seat) if is_yours else acting(s, seat)
    inner.remember("player", PLAYER, seat)
    steps: Block = inner.read(rest) if rest else below(inner)
    before = Block()
    if isinstance(end, Word):
        steps = rewrite(
            steps,
            lambda node: (
                node.but(then=partial(_noting, end.stem, st.Let(who, seat)))
                if isinstance(node, Below)
                else node
            ),
        )
        s.remember("answer", (end.stem,), who)
        before, end = (st.Let(who, v.Nobody()),), v.Not(v.Same(who, v.Nobody()))
    body = (st.If(v.negated(end), body=steps),) if end else steps
    return *before, st.For(
        seat, sharing_ties(in_order(s, players.but(start=first or players.start))), body=body
    )


def _noting(verb: str, note: st.Statement, tree: Any) -> Any:
    def noted(node: Node) -> Node:
        is_it = isinstance(node, st.Option) and stem(str(node.words[0])) == verb
        return (
            node.but(body=(*node.body, note.but(span=node.span)))
            if is_it and isinstance(node, st.Option)
            else node
        )

    return rewrite(tree, noted)
