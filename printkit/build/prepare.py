"""Make every check that bears on the parts asked for, and keep what was rendered on the way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from printkit.build.groups import is_token, sheet_groups
from printkit.build.options import Options
from printkit.build.resources import Workshop
from printkit.build.rules_check import checked_rules
from printkit.checks.composition import check_composition
from printkit.core.findings import Finding, InputError, unusable
from printkit.core.model import Face, Game, Manifest, Piece, WorkedExample
from printkit.core.sizes import Size
from printkit.press.box.plan import BoxPlan, check_box_fits, plan_box
from printkit.press.sheets.plan import plan_sheets
from printkit.render.cards.faces import Deck, render_box, render_deck
from printkit.render.cards.sides import design_for
from printkit.render.context import open_context
from printkit.render.rulebook.pages import render_rulebook
from printkit.render.rulebook.source import fill_rulebook

if TYPE_CHECKING:
    from printkit.render.guide import Guide


@dataclass
class Proof:
    """One edition, ready for the press. A part that was not asked for, or that the game lacks, is None."""

    manifest: Manifest
    pieces: list[Piece] | None = None
    rulebook: Path | None = None
    box: tuple[BoxPlan, Mapping[str, Face]] | None = None
    guide: "Guide | None" = None
    findings: list[Finding] = field(default_factory=list)


class Proofreader:
    """Without `on_sheets`, as for an export, the cards need not fit any paper."""

    def __init__(self, game: Game, options: Options, workshop: Workshop, *, on_sheets: bool = True) -> None:
        self._on_sheets = on_sheets
        self.game, self.options, self.workshop = game, options, workshop
        self.context = open_context(game.folders, workshop.cache, options.max_dpi, options.ink_saver)
        self._deck = cache(self._render_deck)

    def read(self, edition: str | None, evidence: Path) -> tuple[list[Proof], list[Finding]]:
        """Every edition, unless one is named. Records of faulty games are written in `evidence`."""
        game = self.game
        manifests = list(game.editions.values()) if edition is None else [game.manifest(edition)]
        findings = [*self.workshop.findings, *game.findings]
        if set(self.options.parts) != {"box"}:
            findings += checked_rules(game, manifests, evidence, self.options.deep, self.workshop)
        try:
            proofs = [self.proof(manifest) for manifest in manifests]
        except InputError as error:
            raise InputError(*findings, *error.findings) from None
        return proofs, list(dict.fromkeys([*findings, *_said_once(proof.findings for proof in proofs)]))

    def proof(self, manifest: Manifest) -> Proof:
        """Every check of one edition but the playing of games."""
        proof, parts = Proof(manifest, findings=check_composition(self.game, manifest)), self.options.parts
        if "cards" in parts or "guide" in parts:
            deck = self._deck(manifest.edition)
            proof.pieces = deck.pieces
            proof.findings += deck.findings
        if "cards" in parts and self._on_sheets:
            self._check_sheets(proof)
        if "rulebook" in parts or "guide" in parts:
            self._add_texts(proof)
        if "box" in parts:
            self._add_box(proof)
        return proof

    def _render_deck(self, edition: str) -> Deck:
        return render_deck(self.game, self.game.editions[edition], self.context, self.workshop.workers)

    def _check_sheets(self, proof: Proof) -> None:
        if any(self.options.back_offset) and self.options.layout != "duplex":
            message = (
                f"The {self.options.layout} layout has no back pages to move, so the offset is not used."
            )
            proof.findings.append(Finding("note", "offset-unused", message, "--back-offset"))
        for groups in sheet_groups(self.game, proof.pieces or ()).values():
            for paper in self.options.papers:
                try:
                    plan_sheets(groups, paper, self.options.sheets)
                except InputError as error:
                    proof.findings += error.findings

    def _add_texts(self, proof: Proof) -> None:
        game, parts, html = self.game, self.options.parts, ""
        faces: dict[str, Face] = {}
        if game.look.rulebook:
            examples, findings = self._examples
            filled = fill_rulebook(game.look.rulebook, game, proof.manifest, examples, self.context)
            html, proof.findings = filled.html, [*proof.findings, *findings, *filled.findings]
            faces = {src: self._face(*shown, proof) for src, shown in filled.pictures.items()}
        elif tuple(self.options.only) == ("rulebook",):
            message = (
                'This game has no rulebook. Write one in Markdown, and name it: rulebook = "rulebook.md".'
            )
            raise unusable("no-rulebook", message, "--only")
        if game.look.rulebook and "rulebook" in parts:
            rulebook = render_rulebook(
                game, html, faces, self.context, self.workshop.workers, self.options.draft
            )
            proof.rulebook = rulebook.pdf
            proof.findings += rulebook.findings
        if "guide" in parts:
            from printkit.render.guide import compose_guide

            proof.guide = compose_guide(game, proof.manifest, proof.pieces or (), html, faces, self.context)
            proof.findings += proof.guide.findings

    def _face(self, edition: str, card_id: str, side: str, proof: Proof) -> Face:
        """A card's faults bear on a rulebook that shows it."""
        deck = self._deck(edition)
        proof.findings += (f for f in deck.findings if f.severity == "error" and card_id in f.cards)
        piece = next(piece for piece in deck.pieces if piece.card.id == card_id)
        if side == "back" and not piece.back:
            message = (
                f"The rulebook shows the back of {piece.card.name}, which has none, so it shows the front."
            )
            proof.findings.append(Finding("warning", "no-back", message, piece.card.where))
        return piece.back if side == "back" and piece.back else piece.front

    @cached_property
    def _examples(self) -> tuple[dict[str, WorkedExample], list[Finding]]:
        if not self.game.examples:
            return {}, []
        from printkit.checks.examples.play import work_examples

        return work_examples(self.game)

    def _add_box(self, proof: Proof) -> None:
        game, options = self.game, self.options
        sized = ((card, design_for(card, game.look).size) for card in proof.manifest.cards if card.quantity)
        boxed = [(card, size) for card, size in sized if not is_token(game, card, size)]
        if not boxed:
            return
        largest = Size(max(min(size) for _, size in boxed), max(max(size) for _, size in boxed))
        plan = plan_box(
            largest, sum(card.quantity for card, _ in boxed), options.card_thickness, options.sleeved
        )
        too_big = [finding for paper in options.papers if (finding := check_box_fits(plan, paper))]
        # A deck too thick for a box is no fault, unless the box is what was asked for.
        proof.findings += (replace(f, severity="error" if "box" in options.only else "note") for f in too_big)
        if len(too_big) < len(options.papers):
            faces, findings = render_box(
                game, proof.manifest, plan.panels, plan.cards, self.context, self.workshop.workers
            )
            proof.box = plan, faces
            proof.findings += findings


def _said_once(editions: Iterable[Sequence[Finding]]) -> list[Finding]:
    """Later editions hold the earlier ones' cards, so one fault on them is told once, at its fullest."""
    said: list[Finding] = []
    for findings in reversed(list(editions)):
        later = [(f.code, f.where, set(f.cards)) for f in said if f.cards]
        said[:0] = [
            f
            for f in findings
            if not any(
                (f.code, f.where) == (code, where) and set() < set(f.cards) <= cards
                for code, where, cards in later
            )
        ]
    return said
