"""Make every check that bears on the parts asked for, and keep what was rendered on the way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from printkit.checks.composition import check_composition
from printkit.core.findings import Finding, InputError, listing, unusable
from printkit.core.model import Face, Game, Manifest, Piece, WorkedExample
from printkit.kit.encodings import guessed_encodings
from printkit.kit.groups import boards, sheet_groups, with_papers
from printkit.kit.ink import check_ink_saver
from printkit.kit.resources import Resources
from printkit.kit.rules_check import checked_rules
from printkit.kit.stale_cells import outdated_cells
from printkit.kit.translation import check_translation
from printkit.press.board.plan import plan_tiles
from printkit.press.options import Options
from printkit.press.sheets.plan import plan_sheets
from printkit.render.cards.doubtful_cells import doubtful_cells
from printkit.render.cards.faces import Deck, render_box, render_deck
from printkit.render.recipe import open_context
from printkit.render.templating.author_notes import without_private_parts
from printkit.render.templating.cell_classes import missed_styles
from printkit.render.templating.comparisons import misspelt_comparisons

if TYPE_CHECKING:
    from printkit.press.box.plan import BoxPlan
    from printkit.render.guide.compose import Guide
    from printkit.render.rulebook.generated import Generated
    from printkit.render.rulebook.pages import Rulebook


@dataclass
class Prepared:
    """One edition, ready to write. A part that was not asked for, or that the game lacks, is None."""

    manifest: Manifest
    pieces: list[Piece] | None = None
    rulebook: Path | None = None
    box: "tuple[BoxPlan, Mapping[str, Face]] | None" = None
    guide: "Guide | None" = None
    aids: list[Piece] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    awaited: "Callable[[], Rulebook] | None" = None

    def finished(self) -> "Prepared":
        if self.awaited:
            rulebook, self.awaited = self.awaited(), None
            self.rulebook = rulebook.pdf
            self.findings += rulebook.findings
        return self


class Preparer:
    """Without `on_sheets`, as for an export, the cards need not fit any paper."""

    def __init__(self, game: Game, options: Options, resources: Resources, *, on_sheets: bool = True) -> None:
        self._on_sheets = on_sheets
        self.game, self.options, self.resources = game, with_papers(options, game), resources
        self.context = open_context(
            game.folders, resources.cache, options.max_dpi, options.ink_saver, game.language.code
        )
        self._deck, self.generated = cache(self._render_deck), cache(self._generate)

    def prepare_all(self, edition: str | None, out: Path) -> tuple[list[Prepared], list[Finding]]:
        """Every edition, unless one is named. `out` has earlier kits, and gets records of faulty games."""
        game = self.game
        manifests = list(game.editions.values()) if edition is None else [game.manifest(edition)]
        findings = [
            *self.resources.findings,
            *game.findings,
            *guessed_encodings(game),
            *misspelt_comparisons(game),
            *missed_styles(game),
            *check_translation(game),
            *outdated_cells(game, manifests, out),
        ]
        failure = None
        try:
            begun = [self._begin(manifest) for manifest in manifests]
        except InputError as error:
            begun, failure = [], error
        # A rulebook keeps only one core busy, so the games are played meanwhile.
        if set(self.options.parts) != {"box"}:
            findings += checked_rules(game, manifests, out, self.options.deep, self.resources)
        if "rulebook" in self.options.parts:
            from printkit.checks.rulebook_numbers import check_rulebook_numbers

            findings += check_rulebook_numbers(game, without_private_parts)
        try:
            if failure:
                raise failure
            editions = [kit.finished() for kit in begun]
        except InputError as error:
            raise InputError(*findings, *error.findings) from None
        return editions, list(dict.fromkeys([*findings, *_said_once(kit.findings for kit in editions)]))

    def prepare(self, manifest: Manifest) -> Prepared:
        """Every check of one edition but the playing of games."""
        return self._begin(manifest).finished()

    def _begin(self, manifest: Manifest) -> Prepared:
        kit = Prepared(manifest, findings=check_composition(self.game, manifest))
        parts = self.options.parts
        if "cards" in parts or "guide" in parts:
            deck = self._deck(manifest.edition)
            kit.pieces = deck.pieces
            kit.findings += [*deck.findings, *doubtful_cells(self.game, deck.pieces)]
        if "cards" in parts and self._on_sheets:
            self._check_sheets(kit)
        if "rulebook" in parts or "guide" in parts:
            self._add_texts(kit)
        if "box" in parts:
            self._add_box(kit)
        return kit

    def _render_deck(self, edition: str) -> Deck:
        return render_deck(self.game, self.game.editions[edition], self.context, self.resources.workers)

    def _check_sheets(self, kit: Prepared) -> None:
        if any(self.options.back_offset) and self.options.layout != "duplex":
            message = (
                f"The {self.options.layout} layout has no back pages to move, so the offset is not used."
            )
            kit.findings.append(Finding("note", "offset-unused", message, "--back-offset"))
        game, options, pieces = self.game, self.options, kit.pieces or ()
        for paper in options.papers:
            try:
                for groups in sheet_groups(game, pieces, paper, options).values():
                    plan_sheets(groups, paper, options)
                large = boards(game, pieces, paper, options)
                plan_tiles(large, paper, options)
            except InputError as error:
                kit.findings += error.findings
                continue
            if large:
                named = listing([f"'{piece.card.name}' ({piece.front.size})" for piece in large], most=3)
                message = f"Too large for {paper}, and so printed in tiles: {named}."
                if options.layout != "fronts" and any(piece not in pieces for piece in large):
                    message += " A board has no back unless a [[design]] gives it one."
                kit.findings.append(Finding("note", "tiled", message, large[0].card.where))
        if options.ink_saver:
            kit.findings += check_ink_saver(game, kit.manifest, self.context, self.resources.workers)

    def _add_texts(self, kit: Prepared) -> None:
        from printkit.render.rulebook.pages import begin_rulebook
        from printkit.render.rulebook.source import fill_rulebook

        game, parts, html = self._published_game, self.options.parts, ""
        manifest = game.editions[kit.manifest.edition]
        faces: dict[str, Face] = {}
        if game.look.rulebook:
            examples, left_out, findings = self._examples
            generated = self.generated(manifest.edition)
            examples = {**examples, **generated.deal}
            filled = fill_rulebook(
                game.look.rulebook, game, manifest, examples, self.context, left_out, generated
            )
            html, kit.findings = filled.html, [*kit.findings, *findings, *filled.findings]
            faces = {src: self._face(*shown, kit) for src, shown in filled.pictures.items()}
            self._follow_the_rules(kit, generated, html)
        elif tuple(self.options.only) == ("rulebook",):
            message = (
                "This game has no rulebook. Give it plain rules of your own, and one is written from those. "
                'Or write one in Markdown, and name it: rulebook = "rulebook.md".'
            )
            raise unusable("no-rulebook", message, "--only")
        if game.look.rulebook and "rulebook" in parts:
            kit.awaited = begin_rulebook(
                game, html, faces, self.context, self.resources.workers, self.options.draft
            )
        if "guide" in parts:
            from printkit.render.guide.compose import compose_guide

            kit.guide = compose_guide(game, manifest, kit.pieces or (), html, faces, self.context)
            kit.findings += kit.guide.findings

    def _follow_the_rules(self, kit: Prepared, generated: "Generated", html: str) -> None:
        """Add the player aid, and hold the book's own words to the rules."""
        if not self.game.has_plain_rules:
            return
        from printkit.kit import generated as from_rules

        referred = from_rules.chapters_referred_to(self.game)
        if "summary" in referred and "rulebook" in self.options.parts and self._on_sheets:
            from printkit.render.player_aid import draw_player_aid

            kit.aids, findings = draw_player_aid(generated, self.context, self.resources.workers)
            kit.findings += findings
        kit.findings += from_rules.findings_of(generated, html, bool(referred))

    def _blurb(self, edition: str) -> tuple[str, str]:
        """A box says what the rules say only if the rulebook does."""
        if not (self.game.has_plain_rules and self.game.look.rulebook):
            return "", ""
        from printkit.kit.generated import chapters_referred_to

        return self.generated(edition).blurb() if "aim" in chapters_referred_to(self.game) else ("", "")

    def _generate(self, edition: str) -> "Generated":
        from printkit.kit.generated import generated_for

        return generated_for(self._published_game, edition)

    def _face(self, edition: str, card_id: str, side: str, kit: Prepared) -> Face:
        """A card's faults bear on a rulebook that shows it."""
        deck = self._deck(edition)
        kit.findings += (f for f in deck.findings if f.severity == "error" and card_id in f.cards)
        piece = next(piece for piece in deck.pieces if piece.card.id == card_id)
        if side == "back" and not piece.back:
            message = (
                f"The rulebook shows the back of {piece.card.name}, which has none, so it shows the front."
            )
            kit.findings.append(Finding("warning", "no-back", message, piece.card.where))
        return piece.back if side == "back" and piece.back else piece.front

    @cached_property
    def _published_game(self) -> Game:
        from printkit.render.published import with_published_names

        return with_published_names(self.game, lambda edition: self._deck(edition).pieces)

    @cached_property
    def _examples(self) -> tuple[dict[str, WorkedExample], list[str], list[Finding]]:
        if not self.game.rules:
            return {}, [], []
        from printkit.checks.examples.play import rulebook_examples

        return rulebook_examples(self.game)

    def _add_box(self, kit: Prepared) -> None:
        from printkit.kit.packaging import choose_box

        plan, findings = choose_box(self.game, kit.manifest, self.options)
        kit.findings += findings
        if plan:
            faces, findings = render_box(
                self.game,
                kit.manifest,
                plan.panels,
                plan.cards,
                lambda shown: self._face(*shown, kit),
                self.context,
                self.resources.workers,
                self._blurb(kit.manifest.edition),
            )
            kit.box = plan, faces
            kit.findings += findings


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
