"""Which box a kit gets: a tuck box for cards, or a box with a lid for what that cannot hold."""

from collections import Counter
from dataclasses import replace

from printkit.core.findings import Finding, Severity, listing
from printkit.core.model import Game, Manifest
from printkit.core.sizes import Size
from printkit.kit.groups import is_token
from printkit.press.board.plan import needs_tiles
from printkit.press.box.lidded import plan_lidded_box
from printkit.press.box.plan import BoxPlan, check_box_fits, plan_box
from printkit.press.options import Options
from printkit.render.cards.sides import design_for


def choose_box(game: Game, manifest: Manifest, options: Options) -> tuple[BoxPlan | None, list[Finding]]:
    """No plan if the kit has nothing to box, or if no box fits any of the papers."""
    cards: Counter[Size] = Counter()
    others: Counter[Size] = Counter()
    boards: Counter[Size] = Counter()
    board_names, has_shapes = [], False
    for card in (card for card in manifest.cards if card.quantity):
        design = design_for(card, game.look)
        size, shape = design.size, design.shape
        if size != game.look.size and any(
            needs_tiles(size, shape, paper, options) for paper in options.papers
        ):
            boards[size] += card.quantity
            board_names.append(f"'{card.name}'")
        else:
            is_odd = shape not in ("rectangle", game.look.shape)
            (others if is_odd or is_token(game, card, size, shape) else cards)[size] += card.quantity
            has_shapes |= is_odd
    style, ways = game.look.box_style, []
    if cards and style != "lid":
        largest = Size(max(map(min, cards)), max(map(max, cards)))
        ways.append(plan_box(largest, cards.total(), options.card_thickness, options.sleeved))
    prefers_lid = has_shapes or bool(boards)
    is_settled = ways and not prefers_lid and len(_too_big(ways[0], options)) < len(options.papers)
    if style != "tuck" and not is_settled and (cards or prefers_lid or style == "lid"):
        lidded = (
            plan_lidded_box(cards, others, folded, options, bool(game.look.rulebook))
            for folded in (boards, Counter[Size]())
        )
        ways[:0] = filter(None, lidded)
    if not ways:
        return None, []
    # A kit too large for a box is no fault, unless the box is what was asked for.
    severity: Severity = "error" if "box" in options.only else "note"
    plan = next((way for way in ways if len(_too_big(way, options)) < len(options.papers)), None)
    findings = [replace(finding, severity=severity) for finding in _too_big(plan or ways[-1], options)]
    if plan and boards and not plan.folds:
        message = f"The box has no room for {listing(board_names)}, even folded. Keep the two side by side."
        findings.append(Finding("note", "board-unboxed", message))
    return plan, findings


def _too_big(plan: BoxPlan, options: Options) -> list[Finding]:
    return [finding for paper in options.papers if (finding := check_box_fits(plan, paper))]
