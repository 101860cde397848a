"""Fill and check all that goes into a guide. The slow work is left to `write_guide`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from printkit.core.encoding import read_text
from printkit.core.findings import Finding, listing
from printkit.core.model import Card, Face, FileName, Font, Game, Manifest, Piece
from printkit.core.paths import FONTS
from printkit.render.also_needed import also_needed
from printkit.render.context import RenderContext, find_file
from printkit.render.files import Unreadable
from printkit.render.guide.catalogue import Catalogue, cells_for_players, list_cards
from printkit.render.guide.fonts import GuideFonts
from printkit.render.guide.other_editions import word_hashes
from printkit.render.guide.pictures import GuidePictures
from printkit.render.guide.practice import Practice, adapt_practice, fill_practice
from printkit.render.guide.rules import RulesSection, adapt_rules
from printkit.render.guide.sanitiser import Sanitiser
from printkit.render.guide.styles import StyleInliner
from printkit.render.problems import Defect, as_findings, card_findings
from printkit.render.published import published
from printkit.render.rulebook.lines import with_lines
from printkit.render.rulebook.texts import rulebook_sources
from printkit.render.templating.card_view import CardView
from printkit.render.templating.formatted_cell import as_cell, with_tags
from printkit.render.templating.templates import TemplateFailed, Templates

_OWN_FONTS = (
    Font("Nunito", FileName("Nunito_400Regular.ttf", (FONTS,))),
    Font("Nunito", FileName("Nunito_400Regular_Italic.ttf", (FONTS,)), italic=True),
    Font("Nunito", FileName("Nunito_700Bold.ttf", (FONTS,)), 700),
    Font("Baloo 2", FileName("Baloo2_800ExtraBold.ttf", (FONTS,)), 800),
)
_CELL = Markup('<div{}><dt>{}</dt> <dd dir="auto">{}</dd></div> ')
_LONG_CELL = 20


@dataclass(frozen=True)
class Guide:
    """`typefaces` gives each font's address in `fonts`."""

    game: Game
    manifest: Manifest
    catalogue: Catalogue
    rules: RulesSection
    practice: Practice
    styles: list[str]
    typefaces: dict[Font, str]
    pictures: GuidePictures
    fonts: GuideFonts
    findings: list[Finding]

    @property
    def also_needed(self) -> str:
        return also_needed(self.game, self.manifest)

    @property
    def elsewhere(self) -> dict[str, str]:
        return word_hashes(self.game, self.manifest)


def compose_guide(
    game: Game,
    manifest: Manifest,
    pieces: Sequence[Piece],
    rules: str,
    faces: Mapping[str, Face],
    context: RenderContext,
) -> Guide:
    """Find all that can go wrong. `rules` is the rulebook's HTML, with `faces` by src."""
    look, composer = game.look, _Composer(game, faces, context)
    # Of a card whose copies are numbered, the first stands for all.
    rows = list({piece.card.id: piece for piece in reversed(pieces)}.values())[::-1]
    public = published(rows)
    with Templates(game, manifest, context) as templates:
        # The designer's own template may name any cell.
        described = [piece.card for piece in (rows if look.description else public)]
        about = dict(zip((p.card.id for p in public), composer.describe(described, templates), strict=True))
        practice = composer.practice(look.practice, rows, templates) if look.practice else Practice()
    catalogue = list_cards(game, public, about, composer.pictures)
    text = adapt_rules(
        rules, game.title, [read_text(find_file(file)) for file in look.rulebook_styles], composer.sanitiser
    )
    composer.report(look.rulebook)
    styles = [composer.inliner.sheet(find_file(file)) for file in look.guide_styles]
    typefaces = composer.typefaces("\n".join([*styles, text.html, practice.html, *about.values()]))
    composer.report(None)
    return Guide(
        game, manifest, catalogue, text, practice, styles, typefaces, composer.pictures, composer.fonts,
        composer.findings,
    )  # fmt: skip


class _Composer:
    def __init__(self, game: Game, faces: Mapping[str, Face], context: RenderContext) -> None:
        self._game, self._files = game, context.files
        self.pictures, self.fonts = GuidePictures(context, faces), GuideFonts(context)
        self.inliner = StyleInliner(context.files, self.pictures, self.fonts)
        self.sanitiser = Sanitiser(self.pictures, self.inliner)
        self.findings: list[Finding] = []

    def describe(self, cards: Sequence[Card], templates: Templates) -> list[Markup]:
        file, about = self._game.look.description, []
        defects: list[tuple[Defect, Card | None]] = []
        for card in cards:
            about.append(self._filled(file, card, templates) if file else self._cells(card, templates))
            problems = [*_taken(templates.problems), *_taken(self.sanitiser.problems)]
            # A cell's braces are no fault unless a template asks for icons.
            defects += ((problem, card) for problem in problems if file or problem.code != "missing-icon")
        self.findings += card_findings(defects)
        self.report(file)
        return about

    def practice(self, file: FileName, rows: Sequence[Piece], templates: Templates) -> Practice:
        html = fill_practice(file, rows, templates, self.pictures)
        practice = adapt_practice(html, file, self._game.trusted, self._files, self.sanitiser)
        self.findings += practice.findings
        self.report(file, *_taken(templates.problems))
        return practice

    def typefaces(self, uses: str) -> dict[Font, str]:
        """printkit's own, and those of the game's that `uses` names."""
        named = (font for font in self._game.look.fonts if font.family.casefold() in uses.casefold())
        addresses = {}
        for font in (*_OWN_FONTS, *named):
            try:
                addresses[font] = self.fonts.add(find_file(font.file).as_posix())
            except Unreadable as error:
                self.report(
                    None, Defect(error.code, f"{font.file.name} cannot be loaded", where=font.file.place)
                )
        return addresses

    def report(self, file: FileName | None, *others: Defect) -> None:
        """Report all that was found since the last call as faults of this file."""
        where, removed = file.name if file else "", self.sanitiser.removed
        problems = [*others, *_taken(self.sanitiser.problems), *_taken(self.inliner.problems)]
        if problems and file and file == self._game.look.rulebook:
            # At the same line, the rulebook's own finding and this one are told once.
            problems = list(with_lines(problems, rulebook_sources(self._game)))
        self.findings += as_findings(problems, where)
        if removed:
            message = (
                f"The card guide runs and loads nothing, so it leaves out {listing(list(removed))}. "
                "Use text and pictures instead."
            )
            self.findings.append(Finding("warning", "left-out-of-guide", message, where))
            removed.clear()

    def _filled(self, file: FileName, card: Card, templates: Templates) -> Markup:
        try:
            return self.sanitiser.fragment(templates.fill(file, {"card": CardView(card)}).strip())
        except TemplateFailed as failure:
            templates.problems.append(failure.problem)
            return Markup()

    def _cells(self, card: Card, templates: Templates) -> Markup:
        rich = templates.sandbox.filters["rich"]
        cells = Markup().join(
            _CELL.format(
                Markup(' class="long"') if len(cell) > _LONG_CELL else "", header, rich(as_cell(cell))
            )
            for header, cell in cells_for_players(card, self._game)
        )
        html = Markup(f"<dl>{with_tags(cells)}</dl>") if cells else cells
        # All is escaped already; only icons need embedding.
        return self.sanitiser.fragment(html) if "<img" in html else html


def _taken(problems: list[Defect]) -> list[Defect]:
    taken = problems.copy()
    problems.clear()
    return taken
