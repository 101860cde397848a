"""What a designer leaves lying about is kept back or asked about, and never published in silence."""

import re
import zipfile

import pytest
from PIL import Image

from printkit import api
from printkit.core.findings import CheckFailed
from printkit.kit.translator_files import write_translation_files
from tests.kit.reading import fronts, text_of


@pytest.fixture
def printed(tmp_path):
    """Build the cards. Return their text, and the messages by code."""

    def build_cards(game, **options):
        report = api.build(game, out=tmp_path / "output", only=["cards"], paper=["a4"], jobs=1, **options)
        return text_of(report.kits[0].folder / "cards-a4.pdf"), {f.code: f for f in report.findings}

    return build_cards


def problems(game):
    return [finding for finding in api.load(game).findings if finding.severity != "note"]


@pytest.mark.parametrize("header", ["Working title", "Author", "Notes"])
def test_a_translator_gets_neither_an_unprinted_first_column_nor_its_id(write, printed, tmp_path, header):
    write("cards.csv", f"{header},Question,Answer\nhush one,Which seal?,Seal\nhush two,Which wax?,Seal\n")
    write("q.html", '<p style="margin: 8mm">{{ card.question }} {{ card.answer }}</p>')
    game = write("game.toml", 'cards = "cards.csv"\nfront = "q.html"')
    write_translation_files(api.load(game, language="de"))
    assert not write_translation_files(api.load(game, language="de"))
    path = tmp_path / "cards.de.csv"
    given = path.read_text("utf-8")
    assert not re.search(f"hush|{header}", given + (tmp_path / "phrases.de.po").read_text("utf-8"))
    filled = given.replace("seal?,,Seal,", "seal?,Tier?,Seal,Robbe").replace(
        "wax?,,Seal,", "wax?,Wachs?,Seal,Siegel"
    )
    path.write_text(filled, "utf-8")
    text, said = printed(game, language="de")
    assert "Tier? Robbe" in text and "Wachs? Siegel" in text
    assert not any(header in finding.message for finding in said.values())


@pytest.mark.parametrize(
    ("english", "french", "is_stale"),
    [
        ("Steal 3 seeds.", "Volez 2 graines.", True),
        ("Pay 2; draw 3.", "Payez 2 ; piochez 2.", True),
        ("Gain {egg}.", "Gagnez {seed}.", True),
        ("Steal 2 seeds.", "Volez deux graines.", False),
        ("Win 1000.", "Gagnez 1 000.", False),
        ("crow1.png", "crow2.png", False),
    ],
)
def test_a_translation_with_other_figures_is_named(write, english, french, is_stale):
    game = api.load(write("a.csv", f"Name,Text,Text (fr)\nCrow,{english},{french}\n"), language="fr")
    assert [f.where[-7:] for f in game.findings if f.code == "stale-translation"] == ["a.csv:2"] * is_stale


def test_a_cell_that_changes_without_its_translation_is_named(write, printed):
    rows = "Name,Text,Text (fr)\nCrow,{} a seed.,Volez une graine.\n"
    assert "stale-translation" not in printed(write("a.csv", rows.format("Steal")), language="fr")[1]
    _, said = printed(write("a.csv", rows.format("Give")), language="fr")
    assert "'Text (fr)' has not" in said["stale-translation"].message


def test_a_reprint_that_was_never_printed_can_be_had_again(build, kit, edit):
    def reprint(since):
        report = build(only="cards", changed_since=since)
        names = set(re.findall("Ant|Bee|Cat", text_of(kit / "reprint-a4.pdf")))
        return names, [f.message for f in report.findings if f.severity == "warning"], report.kits[0].remarks

    build(only="cards")
    edit("cards.csv", "#006600", "#004400")
    names, warnings, remarks = reprint(kit / "manifest.json")
    assert (names, warnings) == ({"Bee"}, []) and "manifest.kept-1.json" in remarks[-1]
    edit("cards.csv", "#0000cc", "#000088")
    names, (warning,), _ = reprint(kit)
    assert names == {"Cat"} and "manifest.kept-1.json" in warning
    assert reprint(kit / "manifest.kept-1.json")[:2] == ({"Bee", "Cat"}, [])


def test_a_cut_card_is_named_and_its_status_is_not_printed(write, printed):
    text, said = printed(write("a.csv", "Name,Qty,Status\nAle,2,final\nLute,1,cut\nDart,0,cut\n"))
    assert "final" not in text and said["cut-card"].cards == ("lute",)
    assert not problems(write("game.toml", 'cards = "a.csv"\naccept = ["cut-card lute"]'))
    assert "Poisoned" in printed(write("b.csv", "Name,Status\nAle,Poisoned\nAxe,Stunned\n"))[0]


@pytest.mark.parametrize(
    ("header", "row", "codes"),
    [
        ("Status", "Lute,1,Rejected: too strong", ["cut-card"]),
        ("Notes", "Lute,1,cut in v3", ["cut-card"]),
        ("Cut?", "Lute,1,x", ["cut-card"]),
        ("Text", "Lute (old),1,Sing.", ["cut-card"]),
        ("Text", "WIP Lute,1,Sing.", ["cut-card"]),
        ("Text", "\nCut cards,,\nLute,1,Sing.", ["section-rows", "blank-quantity"]),
        ("Text", "-- REJECTED --,,\nLute,1,Sing.", ["section-rows", "blank-quantity"]),
        ("Text", "Cut,,\nLute,1,Sing.", ["blank-quantity"]),
        ("Notes", "Lute,1,unreleased", ["cut-card"]),
        ("Status", "Lute,1,Not yet released", ["cut-card"]),
        ("Status", "Lute,1,Unreleased", ["cut-card"]),
        ("Set", "Lute,1,Wave 2 (unreleased)", ["cut-card"]),
        ("Released", "Lute,1,no", ["cut-card"]),
        ("Text", "Lute (private),1,Sing.", ["cut-card"]),
        ("Text", "\nDragon set (unreleased),,\nLute,1,Sing.", ["section-rows", "blank-quantity", "cut-card"]),
        ("Text", "\nSongs,,\nLute,1,Sing.", ["doubtful-row", "blank-quantity"]),
        ("Rank", "Private,1,Private\nSoldier (Private),1,Private", []),
        ("Text", "Unreleased Album,1,Unreleased", []),
        ("Notes", "Lute,1,too strong beside the unreleased Dragon", []),
        ("Move", "Old Boot,1,Cut", []),
        ("Notes", "Swipe,1,cut the cost to 2", []),
    ],
)
def test_other_marks_of_a_cut_card(write, header, row, codes):
    assert [f.code for f in problems(write("a.csv", f"Name,Qty,{header}\nAle,2,\n{row}\n"))] == codes


def test_an_export_of_plain_cards_lists_its_columns_and_the_remedy_works(write, tmp_path):
    rows = "Name,Qty,Text,Balance{},Notes\nAle,1,Heal.,too strong,ask\n"
    for mark, columns in (("", "'Name', 'Text' and 'Balance'."), (" (private)", "'Name' and 'Text'.")):
        report = api.export(write("a.csv", rows.format(mark)), to="zip", out=tmp_path / "out", jobs=1)
        assert [columns in f.message for f in report.findings if f.code == "published-columns"] == [True]
        with zipfile.ZipFile(next(report.kits[0].folder.glob("*.zip"))) as archive:
            text = " ".join(
                text_of(archive.read(name)) for name in archive.namelist() if name.endswith(".pdf")
            )
        assert "Heal." in text and ("too strong" in text) == (not mark)


def test_a_remark_under_no_header_is_not_printed(write, printed):
    text, said = printed(write("a.csv", "Name,Text,\nAle,Heal.,ask Bob\nAxe,Hit.,\nLute,Sing.,\n"))
    assert "Bob" not in text and "'Column C'" in said["private-columns"].message


@pytest.mark.parametrize(
    ("header", "cells", "total"),
    [
        ("# in deck", "23", 5),
        ("Copies per deck", "414", 9),
        ("# in deck", "123", 3),
        ("No. in deck", "12457", 5),
    ],
)
def test_a_count_in_the_deck_is_a_quantity_and_a_place_in_it_is_not(write, printed, header, cells, total):
    rows = "".join(f"Ale {letter},{cell}\n" for letter, cell in zip("abcde", cells, strict=False))
    assert printed(write("a.csv", f"Name,{header}\n{rows}"))[0].count("Ale") == total


@pytest.fixture
def pictures(tmp_path):
    def draw(*names):
        (tmp_path / "pics").mkdir()
        for n, name in enumerate(names):
            Image.new("RGB", (750, 1050), (10 * n, 0, 0)).save(tmp_path / "pics" / f"{name}.png")
        return tmp_path / "pics"

    return draw


def test_work_files_are_named_and_one_that_says_not_to_print_is_left_out(pictures, printed, tmp_path):
    work = ["Owl_old", "Fox - Copy", "Fox (1)", "_template", "Elk WIP", "Hare v1", "Hare v2"]
    work += ["Yak (unreleased)", "Emu (private)"]
    cards = ["Owl", "Fox", "Old Owl", "Card (1)", "Card (2)", "Deep Cut", "Swipe", "Private"]
    _, said = printed(pictures(*work, *cards, "Wolf_do_not_print"))
    assert sorted(re.findall(r"'([^']+)\.png'", said["work-files"].message)) == sorted(work)
    assert fronts(tmp_path / "output/pics-core").total() == len(work + cards)
    assert "Wolf" in said["files-left-out"].message and "cut-card" not in said


@pytest.mark.parametrize("names", [("Score x2", "Score x3"), ("2x Score", "3x Score"), ("Score", "Score x3")])
def test_multipliers_are_asked_about_and_the_remedy_works(pictures, printed, tmp_path, names):
    folder = pictures(*names)
    (warning,) = problems(folder)
    assert f"'{names[1]} [1].png'" in warning.message
    for name in names:
        (folder / f"{name}.png").rename(folder / f"{name} [1].png")
    assert "same-card-name" not in printed(folder)[1]
    assert fronts(tmp_path / "output/pics-core") == {name.lower().replace(" ", "-"): 1 for name in names}


def test_several_backs_without_fronts_are_not_printed_as_cards(pictures, printed):
    with pytest.raises(CheckFailed, match="Whose back"):
        printed(pictures("Fox", "Owl", "back_red", "back_blue"))


def test_what_an_editor_hides_reaches_neither_readers_nor_a_translator(build, kit, write, small_game):
    write(
        "small/rulebook.md",
        "---\nStatus: hush\ndate-made: hush\n---\n# Small\n\nDeal %% hush %% two.{>> hush <<}\n\n"
        '%%\n## hush\n\n:: components\n%%\n\nWin {{ "%d%%" % 5 }} or {{ "%d%%" % 6 }}. Type `%%`.\n',
    )
    build(only=["rulebook", "guide"])
    write_translation_files(api.load(small_game, language="de"))
    book = text_of(kit / "rulebook.pdf")
    assert "Deal two." in book and "Win 5% or 6%." in book and "%%" in book
    others = [
        path.read_text("utf-8") for path in (kit / "guide.html", small_game.with_name("rulebook.de.md"))
    ]
    assert not any(re.search(r"\bhush\b", text) for text in (book, *others))


def test_an_unclosed_comment_is_refused_at_its_line(build, write):
    write("small/rulebook.md", "# Small\n\n%% one\ntwo %%\n\nDeal. %% ask Bob\n")
    with pytest.raises(CheckFailed, match=r"rulebook.md:6.*never closed"):
        build(only=["rulebook"])


@pytest.mark.parametrize(
    ("headers", "cells", "codes"),
    [
        ("Artist,Fee", "Bob Ray,$120", ["artist-fee"]),
        ("Illustrator,Fee", "Bob Ray,80", ["artist-fee"]),
        ("Commission,Artist", "80 by June,Bob Ray", ["artist-fee"]),
        ("Artist,Fee", "Bob Ray,2", []),
        ("Text,Fee", "Pay.,$120", []),
        ("Artist,Fee (private)", "Bob Ray,$120", []),
        ("Text,Source", "Zap,/Users/ann/art/bolt.psd", ["local-path"]),
        ("Text,Source", r"Zap,see D:\Ann Lee\bolt.psd", ["local-path"]),
        ("Text,Notes", "Zap,/Users/ann/art/bolt.psd", []),
        ("Text,Source", "A:/B: and/or/not,example.org/home/ann/x", []),
    ],
)
def test_a_fee_or_a_path_that_is_printed_is_named(write, printed, headers, cells, codes):
    _, said = printed(write("a.csv", f"Name,{headers}\nBolt,{cells}\n"))
    assert [code for code, finding in said.items() if finding.severity != "note"] == codes
    if codes:
        assert codes[0] not in printed(write("game.toml", f'cards = "a.csv"\naccept = {codes}'))[1]


def test_thoughts_on_balance_are_notes_but_other_thoughts_print(write, printed):
    text, _ = printed(write("a.csv", "Name,Thoughts,Balance thoughts\nBolt,Hungry,hush\n"))
    assert "Hungry" in text and "hush" not in text


def test_all_the_rows_under_a_heading_of_notes_are_left_out(write, printed):
    rows = "Name,Text\nBolt,Zap\nImp,Poke\n\nNotes:,\nhush pay Bob,\nhush Imp is weak,ask Al\n\nOrc,Hit\n"
    text, said = printed(write("a.csv", rows))
    assert "hush" not in text and "Orc" in text and "rows 5, 6 and 7" in said["remark-rows"].message
    assert "Quaver" in printed(write("b.csv", "Name,Qty\nClef,1\n\nNotes,\nQuaver,2\n"))[0]


def test_translate_warns_of_what_it_hands_over(write):
    def warnings(quantity):
        write("cards.csv", f"name,qty,text,status\nBolt,1,TODO: zap,final\nDragon,{quantity},Burn,cut\n")
        findings = []
        write_translation_files(api.load(write("game.toml", 'cards = "cards.csv"'), language="fr"), findings)
        return {f.code: f.where.rpartition("cards.")[2] for f in findings if f.severity == "warning"}

    assert warnings(1) == {"cut-card": "csv:3", "unfinished-text": "csv:2"}
    assert warnings(0) == {"cut-card": "fr.csv:3", "unfinished-text": "csv:2"}


def test_remarks_beside_most_cards_are_not_printed(write, printed):
    rows = "Ale,Heal.,hush,ask Bob about it\nAxe,Hit.,hush,\nLute,Sing.,hush,Bob hates this one\n"
    text, _ = printed(write("a.csv", f"Name,Text,Rationale,\n{rows}"))
    assert "Heal." in text and not re.search("Bob|hush", text)


def test_a_reminder_is_quoted_as_its_cell_has_it(write, printed):
    _, said = printed(write("a.csv", "Name,Text\nBow,Shoot. (too strong?? ask Bob)\n"))
    assert "('(too strong?? ask Bob)')" in said["unfinished-text"].message


@pytest.mark.parametrize(
    ("attribute", "selector", "missed"),
    [
        ('class="{{ card.type }}"', ".Weapon", "Bow"),
        ('class="a t-{{ card.type }}"', ".t-weapon", "Axe"),
        ('class="{{ card.type | slug }}"', ".Weapon", "Bow"),
        ('data-type="{{ card.type }}"', '[data-type="Weapon"]', "Bow"),
        ('class="{{ card.type | slug }}"', ".weapon", ""),
        ('class="{{ card.type }}"', ".weapon, .Weapon", ""),
    ],
)
def test_a_style_that_misses_a_card_by_its_spelling_is_named(write, printed, attribute, selector, missed):
    write("cards.csv", "name,type\nAxe,Weapon\nBow,weapon\n")
    write("card.html", f'<h1 {attribute} style="margin: 8mm">{{{{ card.name }}}}</h1>')
    write("card.css", f"{selector} {{ color: #a00 }}")
    _, said = printed(write("game.toml", 'cards = "cards.csv"\nfront = "card.html"\nstyle = "card.css"'))
    assert f"misses '{missed}'" in said["mixed-case"].message if missed else "mixed-case" not in said


@pytest.mark.parametrize(
    ("header", "rule", "is_asked"),
    [("suit", "", False), ("name", "score the total number in your hand", False), ("name", "", True)],
)
def test_a_rank_is_not_suggested_as_the_quantity(write, header, rule, is_asked):
    write("cards.csv", f"{header},number\nred,1\nred,2\nblue,1\nblue,2\n")
    write("rules.txt", f"on your turn\n  draw a card\n  {rule}\n")
    game = api.load(write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2'))
    assert any("Is it 'number'" in finding.message for finding in game.findings) == is_asked


@pytest.mark.parametrize(
    "remark", ["[DEV: broken with Ogre]", "(Note: too strong? ask Tom)", "// Tom, cost 5"]
)
def test_more_reminders_in_a_cell(write, printed, remark):
    assert "unfinished-text" in printed(write("a.csv", f'Name,Text\nBow,"Shoot. {remark}"\n'))[1]


def test_a_row_for_each_side_is_asked_about(write, printed):
    said = printed(write("a.csv", "Name,Text,Side\nQuest,Seek.,Front\nQuest,Found.,Back\n"))[1]
    assert said["back-column"].where.endswith("a.csv:3")


def test_a_to_do_call_out_in_a_rulebook_is_a_reminder(write):
    write("cards.csv", "name\nBolt\n")
    write("rules.md", "# Siege\n\nDraw.\n\n> [!todo] Ask Tom\n")
    report = api.check(write("game.toml", 'cards = "cards.csv"\nrulebook = "rules.md"\n'), only=["rulebook"])
    assert [f.where[-10:] for f in report.findings if f.code == "unfinished-text"] == ["rules.md:5"]


def test_a_renamed_cards_new_row_has_the_translation_of_its_old_one(write):
    game = write("game.toml", 'cards = "cards.csv"')
    write("cards.csv", "name,text\nStone Wall,Block 2.\n")
    listed = write("cards.fr.csv", "id,name,name (fr),text,text (fr)\nwall,Wall,Mur,Block 2.,Bloquez 2.\n")
    write_translation_files(api.load(game, language="fr"))
    assert listed.read_text("utf-8-sig").splitlines()[-1] == "stone-wall,Stone Wall,,Block 2.,Bloquez 2."
