"""Step 3, resolve: work out each edition's quantities, find the files of the look, and make the Game."""

from printkit.core.credits import NO_CREDITS
from printkit.core.findings import InputError
from printkit.core.model import Game, Look, Manifest, slug
from printkit.core.sizes import CARD_SIZES
from printkit.load.appearance import read_look
from printkit.load.credits import read_credits
from printkit.load.editions import all_rows, mark_first_editions
from printkit.load.expectations import read_expectations, untouched_expectations
from printkit.load.merge import Merged
from printkit.load.quantities import read_quantities, set_totals
from printkit.load.supplies import read_supplies, supply_totals
from printkit.load.translation import read_base_language


def resolve(merged: Merged, trust: bool) -> Game:
    """Raises InputError if there are no cards."""
    file, base, top, settings = merged.file, merged.base, merged.file.top, merged.settings
    rows = all_rows(merged.editions)
    examples = file.own_path("examples", base.examples if base else None)
    look = read_look(file, base.look if base else Look(CARD_SIZES["poker"]), rows)
    expectations = read_expectations(top, merged.editions, rows)
    credits = read_credits(file, base.credits if base else NO_CREDITS)
    language = read_base_language(top, base.base_language if base else "en")
    accepted = [" ".join(entry.casefold().split()) for entry in top.texts("accept")]
    inherited_findings = base.file_findings if base else ()
    if not rows:
        raise InputError(*dict.fromkeys([*inherited_findings, *top.findings]))
    totals, places = read_quantities(top, merged.editions, settings.values)
    pinned, supplies = merged.pinned.union(totals), read_supplies(merged)
    totals |= supply_totals(merged, supplies, pinned)
    editions = mark_first_editions(set_totals(merged.editions, totals, merged.quantity_column))
    return Game(
        name=merged.name,
        slug=file.path.parent.name if file.built_in else slug(merged.name, "game"),
        file=file.path,
        reference=file.path.parent.name if file.built_in else str(file.path),
        editions={
            name: Manifest(merged.name, name, settings.values, tuple(cards))
            for name, cards in editions.items()
        },
        look=look,
        folders=file.folders,
        players=merged.players,
        rule_files=merged.rule_files,
        examples=examples,
        trusted=trust,
        expectations=untouched_expectations(merged.expectations, merged.editions, editions) + expectations,
        base=base,
        quantity_column=merged.quantity_column,
        ranges=settings.ranges,
        supplies=supplies,
        accepted=(*(base.accepted if base else ()), *accepted),
        pinned=pinned,
        places={**merged.places, **places},
        file_findings=(*inherited_findings, *top.findings),
        credits=credits,
        base_language=language,
    )
