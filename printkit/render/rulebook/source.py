"""The rulebook's text: its template filled from the manifest, the settings and the worked examples."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial

from markupsafe import Markup

from printkit.core.encoding import read_text
from printkit.core.findings import Finding, suggest
from printkit.core.model import FileName, Game, Manifest, WorkedExample
from printkit.render.cards.card_pictures import CardPictures, Shown
from printkit.render.context import RenderContext, find_file
from printkit.render.problems import Defect, as_findings
from printkit.render.rulebook.blocks import Blocks, BlockSyntax, with_contents
from printkit.render.rulebook.generated import CHANGES, Generated
from printkit.render.rulebook.lines import with_lines
from printkit.render.rulebook.shielding import Shielding
from printkit.render.rulebook.slips import (
    html_slips,
    local_paths,
    markdown_slips,
    pandoc_tables,
    private_notes,
    reminders,
    shared_links,
)
from printkit.render.templating import markdown
from printkit.render.templating.author_notes import without_private_parts
from printkit.render.templating.card_view import CardView, column_in
from printkit.render.templating.cell import Cell, in_column
from printkit.render.templating.icons import Icons
from printkit.render.templating.templates import TemplateFailed, Templates
from printkit.render.templating.translated_files import printed_name
from printkit.render.templating.unseen_text import without_white_words
from printkit.render.templating.variant_changes import changes, original_of
from printkit.rules.prose.book import RULES


@dataclass(frozen=True)
class RulebookText:
    """`pictures` is keyed by the `src` that `html` gives each."""

    html: str
    pictures: Mapping[str, Shown]
    findings: list[Finding]


def fill_rulebook(
    file: FileName,
    game: Game,
    manifest: Manifest,
    examples: Mapping[str, WorkedExample],
    context: RenderContext,
    left_out: Collection[str] = (),
    generated: Generated | None = None,
) -> RulebookText:
    """`left_out` names the examples that the game has, and that do not hold in it."""
    # This refuses a PDF, which would pass for a picture.
    read_text(find_file(file))
    pictures, name = CardPictures(game, manifest), printed_name(file, game)
    generated = generated or Generated(game, manifest)
    variables = {
        "picture": pictures.picture,
        "count": partial(_count, game, manifest),
        "editions": {name: _edition(game, edition) for name, edition in game.editions.items()},
        "examples": dict(examples),
        "changes": changes(game),
        "original": original_of(game).name if game.base else "",
    }
    with Templates(game, manifest, context, markdown.as_text) as templates:
        sandbox, rich = templates.sandbox, templates.sandbox.filters["rich"]
        shielding = sandbox.extensions[Shielding.identifier] = Shielding(sandbox)
        sandbox.add_extension(BlockSyntax)
        sandbox.add_extension(markdown.LoneTags)
        sandbox.filters["rich"] = lambda text: markdown.inert(rich(text))
        paragraphs = sandbox.filters["markdown"]
        sandbox.filters["markdown"] = lambda text: paragraphs(text).replace("{", Markup("&#123;"))
        # Globals, so that imported macros see them too.
        blocks = sandbox.globals["_blocks"] = Blocks(generated, pictures, examples, left_out, sandbox)
        sandbox.globals |= variables
        icons = Icons(
            game, templates.is_file, lambda typed: templates.problems.append(Defect("icon-as-text", typed))
        )
        try:
            text = templates.fill(file, {})
            written = markdown.with_icons(
                shielding.with_anchors(_with_changes(text, blocks, game)), icons.html
            )
            styles = [read_text(find_file(style)) for style in game.look.rulebook_styles]
            written = without_white_words(written, styles)
            is_plain_text = file.name.lower().endswith(".txt")
            html = with_contents(markdown.to_html(written, sandbox.sources.values(), is_plain_text))
            if block := blocks.unclosed:
                message = f"'::: {block.name}' is never closed. End it with a line that holds only :::"
                raise TemplateFailed(Defect("template-error", message, where=block.place))
            templates.problems += html_slips(text, html, templates.trace(file, {}, text))
        except TemplateFailed as failure:
            templates.problems.append(failure.problem)
            text, html = (
                "",
                str(Markup("<h1>{}</h1><p>The rulebook's template failed.</p>").format(game.name)),
            )
    sources = {path: without_private_parts(source) for path, source in sandbox.sources.items()}
    findings = as_findings(with_lines(templates.problems, sources), name)
    if not game.accepts("private-notes"):
        findings += private_notes(sandbox.sources)
    if not html.strip() and not blocks.referred:
        message = "The rulebook is empty. Write it, or take the line `rulebook` out of the game file."
        findings.append(Finding("warning", "empty-rulebook", message, name))
    findings += markdown_slips(html, sources, name)
    findings += pandoc_tables(text, sources, name)
    if not game.accepts("local-path"):
        findings += local_paths(html, sources, name)
    if not game.accepts("shared-link"):
        findings += shared_links(html, sources, name)
    if not game.accepts("unfinished-text"):
        findings += reminders(html, sources, name)
    used = {src: shown for src, shown in pictures.shown.items() if src in html}
    return RulebookText(shielding.with_pictures(html), used, findings)


def _with_changes(text: str, blocks: Blocks, game: Game) -> str:
    """House rules go before the first chapter, unless the book places them, or follows the rules anyway."""
    is_shown = CHANGES in blocks.referred or blocks.referred.issuperset(RULES)
    if is_shown or not (game.base and game.has_plain_rules) or game.accepts("house-rules"):
        return text
    if not (box := blocks.chapter(CHANGES).strip()):
        return text
    first = re.search(r"^(?:## |<h2\b|<div class=\"contents)", text, re.MULTILINE)
    at = first.start() if first else len(text)
    return f"{text[:at]}\n\n{box}\n\n{text[at:]}"


def _edition(game: Game, manifest: Manifest) -> dict[str, object]:
    cards = tuple(CardView(card) for card in manifest.cards if card.quantity)
    return {"name": manifest.edition, "cards": cards, "count": partial(_count, game, manifest)}


def _count(game: Game, manifest: Manifest, /, **where: object) -> int:
    """Cards with these cells, as in [[expect]]; with none named, the shuffled deck."""
    columns = {
        "id",
        "kind",
        "pile",
        *(header.casefold() for card in manifest.cards[:1] for header in card.fields),
    }
    for column in where:
        if column.casefold() not in columns:
            raise ValueError(f"the card list has no column '{column}'. {suggest(column, sorted(columns))}")
        # None at all is a fair count, but not of a word that is nearly some card's.
        cells = {
            card.value(column).casefold(): card.value(column)
            for e in game.editions.values()
            for card in e.cards
        }
        value = str(where[column])
        if (
            isinstance(where[column], str)
            and value.casefold() not in cells
            and not game.base
            and (close := get_close_matches(value.casefold(), cells, 1, 0.85))
        ):
            raise ValueError(f"no card has '{value}' in column '{column}'. Did you mean '{cells[close[0]]}'?")
    wanted = {
        column: _spellings(game, manifest, column, value)
        for column, value in (where or {"pile": "deck"}).items()
    }
    return sum(card.quantity for card in manifest.cards if card.matches(wanted))


def _spellings(game: Game, manifest: Manifest, column: str, value: object) -> tuple[str, ...]:
    """Return the value as text, and the cells that equal it in a template, as +2 equals 2."""
    cells, own = {card.value(column) for card in manifest.cards}, column_in(game, manifest, column)
    return (str(value), *(cell for cell in cells if in_column(Cell(cell), lambda: own) == value))
