"""Step 3, resolve: work out each edition's quantities, and read the keys that depend on the cards."""

from dataclasses import replace

from printkit.core.findings import InputError
from printkit.core.language import ENGLISH
from printkit.core.model import GENERATED_RULEBOOK, Game
from printkit.load.files.game_file import GameFile
from printkit.load.first_rules import is_untouched
from printkit.load.keys.appearance import read_look
from printkit.load.keys.credits import read_credits
from printkit.load.keys.expectations import read_expectations, untouched_expectations
from printkit.load.keys.quantities import read_quantities, set_totals
from printkit.load.keys.supplies import read_supplies, supply_totals
from printkit.load.merge import Merged
from printkit.load.rows.editions import all_rows, editions_of, manifests_of, mark_first_editions
from printkit.load.translation import read_base_language


def resolve(file: GameFile, merged: Merged, trust: bool) -> Game:
    """Raises InputError if there are no cards."""
    game, top = merged.game, file.top
    as_listed, settings = editions_of(game), game.manifest().settings
    rows = all_rows(as_listed)
    examples = file.own_path("examples", game.examples)
    look = read_look(file, game.look, rows)
    if not look.is_rulebook_named:
        is_ruled = game.has_plain_rules and not is_untouched(game.rule_files[-1])
        look = replace(look, rulebook=GENERATED_RULEBOOK if is_ruled else None)
    expectations = read_expectations(top, as_listed, rows)
    credits = read_credits(file, game.credits)
    language = read_base_language(top, game.base_language)
    accepted = [" ".join(entry.casefold().split()) for entry in top.texts("accept")]
    if not rows:
        raise InputError(*dict.fromkeys([*game.file_findings, *top.findings]))

    totals, places = read_quantities(top, as_listed, settings)
    game = replace(game, pinned=game.pinned.union(totals), supplies=read_supplies(top, game))
    totals |= supply_totals(game, merged.listed, top.findings)
    editions = mark_first_editions(set_totals(as_listed, totals, game.quantity_column))
    return replace(
        game,
        editions=manifests_of(editions, game.name, settings),
        look=look,
        examples=examples,
        trusted=trust,
        expectations=untouched_expectations(game.expectations, as_listed, editions) + expectations,
        accepted=(*game.accepted, *accepted),
        places={**game.places, **places},
        file_findings=(*game.file_findings, *top.findings),
        credits=credits,
        base_language=language,
        language=ENGLISH,
        asked_language="",
    )
