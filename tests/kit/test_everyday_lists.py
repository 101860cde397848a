"""Lists as designers really keep them print right, or say what is doubtful."""

import zipfile

import openpyxl
import pytest
from PIL import Image

from printkit import api
from printkit.core.findings import CheckFailed
from printkit.kit.scaffold import start_project
from tests.kit.reading import fronts, page_texts, text_of

GAME = 'cards = "cards.csv"\nfront = "c.html"\n'


@pytest.fixture
def printed(tmp_path):
    """Build the cards. Return each page's text, and the warnings by code."""

    def build_cards(game, **options):
        report = api.build(game, out=tmp_path / "output", only=["cards"], paper=["a4"], jobs=1, **options)
        return page_texts(report.kits[0].folder / "cards-a4.pdf"), warnings(report)

    return build_cards


def warnings(report):
    return {finding.code: finding for finding in report.findings if finding.severity != "note"}


@pytest.fixture
def tabs(tmp_path, write):
    def game_of(heroes, items, front):
        book = openpyxl.Workbook()
        for name, rows in (("Heroes", heroes), ("Items", items)):
            sheet = book.create_sheet(name)
            for row in rows.splitlines():
                sheet.append(row.split(","))
        book.save(tmp_path / "tabs.xlsx")
        write("c.html", f'<p style="margin: 8mm">{front}</p>')
        return write("game.toml", 'cards = "tabs.xlsx"\nsheet = ["Heroes", "Items"]\nfront = "c.html"')

    return game_of


def test_sheets_share_their_names_and_headers_that_are_spelt_alike(tabs, printed):
    game = tabs(
        "Name,Qty,Flavor text,Name (de)\nKnight,1,Bold.,Ritter",
        "Card Name,Copies,flavour_text,Card Name (de)\nSword,1,Keen.,Schwert",
        "{{ card.name }} {{ card.flavor_text }}",
    )
    (page,), said = printed(game)
    assert "Knight Bold." in page and "Sword Keen." in page and not said
    assert "Schwert" in printed(game, language="de")[0][0]


def test_a_title_beside_a_name_stays_a_column_of_its_own(tabs, printed):
    game = tabs("Name,Title\nKnight,Sir", "Title,Cost\nSword,1", "{{ card.title }}!")
    (page,), _ = printed(game)
    assert "Sir!" in page and "Sword!" in page


@pytest.mark.parametrize(
    ("items", "front", "is_lost"),
    [
        ("Hero,Description\nSword,Hit.", "{{ card.hero }} {{ card.text }}", True),
        ("Item,Text\nSword,Hit.", "{{ card.hero }} {{ card.text }}", True),
        ("Hero,Description\nSword,Hit.", "{{ card.hero }} {{ card.text or card.description }}", False),
        ("Hero,Art\nSword,A sketch", "{{ card.hero }} {{ card.text }}", False),
    ],
)
def test_text_under_another_sheets_header_is_named(tabs, printed, items, front, is_lost):
    _, said = printed(tabs("Hero,Text\nKnight,Block.", items, front))
    assert [(code, f.where[-7:]) for code, f in said.items()] == [("other-header", "[Items]")] * is_lost


def test_a_stale_translation_is_named_by_every_command_until_it_is_mended(write, printed, tmp_path):
    def change(name, english, german, keys=""):
        write("cards.csv", f"Name,Text,Name (de),Text (de)\n{name},{english},Späher,{german}\n")
        return api.load(write("game.toml", f'cards = "cards.csv"\n{keys}'), language="de")

    def is_stale(command, game, **options):
        return "stale-translation" in warnings(command(game, out=tmp_path / "output", jobs=1, **options))

    assert not is_stale(api.export, change("Scout", "Draw a card.", "Ziehe."), to="pdf")
    assert not is_stale(api.check, change("Scout", "Draw a Card", "Ziehe."), only=["cards"])
    assert is_stale(api.check, change("Spy", "Draw a card.", "Ziehe."), only=["cards"])
    game = change("Scout", "Discard a card.", "Ziehe.")
    assert not printed(tmp_path / "game.toml")[1]
    for _ in range(2):
        assert is_stale(api.export, game, to="pdf")
        assert "stale-translation" in printed(game)[1]
    assert "Discard" not in next((tmp_path / "output").glob("*/.printkit-files")).read_text("utf-8")
    assert "stale-translation" not in printed(change("Scout", "Discard a card.", "Wirf ab."))[1]
    printed(change("Scout", "Discard one card.", "Wirf ab.", 'accept = ["stale-translation scout"]'))
    assert not is_stale(api.check, change("Scout", "Discard one card.", "Wirf ab."), only=["cards"])


def test_a_remark_below_the_list_is_not_published(write, tmp_path):
    game = write("a.csv", "Name,Text\nSpy,Peek.\nThief,Steal.\n,\nRemember to ask Dave about the contract,\n")
    report = api.export(game, to="zip", out=tmp_path / "out", jobs=1)
    assert warnings(report)["remark-rows"].where.endswith("a.csv:5")
    with zipfile.ZipFile(next(report.kits[0].folder.glob("*.zip"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    text = " ".join(text_of(data) if name.endswith(".pdf") else str(data) for name, data in files.items())
    assert "Thief" in text and "ask Dave" not in text


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        ("Joker", []),
        ("The Old Man of the Sea,Wait.", []),
        ("\nAsk Dave", ["warning doubtful-row"]),
        ("Remember to ask Dave about it\nOwl,Hoot.", ["warning doubtful-row"]),
        (",,ask Dave", ["warning doubtful-row"]),
        ("\nTODO: art", ["warning remark-rows"]),
        ("\nIdeas for expansion\nAssassin,Kill.", ["error section-rows"]),
        ("Owl,Peek at a card, then discard it.", ["warning split-cell"]),
        ("Owl,Choose Red, Blue or Green.", ["warning split-cell"]),
        ("Owl,Peek at a card, then discard it.,too weak", ["error split-cell"]),
        ("Owl,Gain 1,000 gold.,too weak", ["error ragged-row"]),
        ('Owl,"Peek at a card, then discard it"," too weak"', []),
        ("Owl, Peek at a card, too weak", []),
        ("Owl,Hoot., too weak", []),
        ("Snowy Owl, Hoot.,", []),
    ],
)
def test_remarks_and_split_cells(write, rows, found):
    game = api.load(write("a.csv", f"Name,Text,Notes\nSpy,Peek.,\nThief,Steal.,\n{rows}\n"))
    assert [f"{f.severity} {f.code}" for f in game.findings if f.severity != "note"] == found


def test_a_note_is_not_pushed_onto_the_card(write, printed):
    with pytest.raises(CheckFailed, match=r"a.csv:2.*at a card, then discard"):
        printed(write("a.csv", "Name,Text,Notes\nSpy,Peek at a card, then discard it.,too weak\n"))


def test_a_printed_reminder_is_named(write, printed):
    rows = "Name,Text,Notes\nGuard,Block. [TODO: nerf],\nSpy,TODO o nada,TODO: art\n"
    assert printed(write("a.csv", rows))[1]["unfinished-text"].cards == ("guard",)


@pytest.mark.parametrize(
    ("no", "yes"),
    [("no", "yes"), ("FALSE", "TRUE"), ("N", "Y"), ("0", "1"), ("✗", "✓"), ("-", "x"), ("No", "Axe")],
)
def test_a_cell_that_says_no_fails_every_kind_of_test(write, printed, no, yes):
    write("cards.csv", f"Name,Rare,Rare (de)\nFox,{no},keins\nOwl,{yes},doch\n")
    write(
        "c.html",
        '{% macro mark(on) %}{% if on %}D{% endif %}{% endmacro %}<p style="margin: 8mm">{{ card.name }}:'
        '{% if card.rare %}A{% endif %}{{ "B" if card["Rare"] }}{{ "C" if not card.rare else "c" }}'
        '{{ mark(card.rare | default("")) }}{{ cards | selectattr("rare") | list | length }}</p>',
    )
    for language in ("en", "de"):
        (page,), _ = printed(write("game.toml", GAME), language=language)
        assert "Fox:C1" in page and "Owl:ABcD1" in page


def test_an_answer_of_no_still_prints_and_so_do_north_and_nought(write, printed):
    write("cards.csv", "Name,Answer,Way,Cost\nFox,No,N,0\nOwl,,S,2\n")
    write(
        "c.html",
        '<p style="margin: 8mm">{% if card.answer %}a{{ card.answer | upper }}{% endif %}'
        ' {{ card.answer or "?" }}'
        " {% if not card.answer %}?{% else %}{{ card.answer }}{% endif %} {{ card.answer if card.answer }}"
        " {% if card.way and card.cost %}both{% endif %}</p>",
    )
    assert "aNO No No No both" in printed(write("game.toml", GAME))[0][0]


@pytest.mark.parametrize("is_project", [False, True])
def test_a_back_column_is_printed_on_the_back(write, printed, tmp_path, is_project):
    game = write("a.csv", f"Front,Back,Count\nDog,Perro,1\n7 × 8,56,1\nCat,{'Gato o minino. ' * 20},1\n")
    if is_project:
        game = start_project(tmp_path / "mine", str(game)).game
    (front, back), said = printed(game)
    assert "Dog" in front and "7 × 8" in front and not any(word in front for word in ("Perro", "56", "Gato"))
    assert "Perro" in back and "56" in back and back.count("Gato") == 20 and not said


def test_a_back_may_be_a_picture_but_not_a_figure(write, printed, tmp_path):
    Image.new("RGB", (750, 1050), "red").save(tmp_path / "red.png")
    (front, _), said = printed(write("a.csv", "Name,Back\nDog,red.png\n"))
    assert "red" not in front and not said
    assert "Back 3" in printed(write("b.csv", "Name,Back\nKeeper,3\n"))[0][0]


def test_plain_cards_are_headed_from_one_column(write, printed):
    (page, _), _ = printed(write("a.csv", "Prompt,Pick,By\nWhy? ____,1,Bob\n____ + ____,3,Al\n"))
    assert "By Bob" in page and "By Al" in page and "Prompt" not in page
    (page, _), _ = printed(write("b.csv", "Topic,Question,Answer\nSums,Two twos?,Four\n,Who won?,Neil\n"))
    assert "Question Two twos?" in page and "Question Who won?" in page


@pytest.mark.parametrize(
    ("rows", "is_doubtful"),
    [
        ("Purse,5,Gain.\nChest,20,Gain.", True),
        ("Purse,2,Gain this much.", True),
        ("Elf,4,Hit.\nOrc,10,Hit.", False),
    ],
)
def test_an_amount_of_gold_is_asked_about(write, rows, is_doubtful):
    game = api.load(write("a.csv", f"Name,Amount,Text\n{rows}\n"))
    assert ("quantity-column" in warnings(game)) == is_doubtful


def test_box_art_among_the_pictures_is_no_card(printed, tmp_path):
    (tmp_path / "pics").mkdir()
    for name, height in (("Ace", 1050), ("Cover", 1050), ("box cover", 750)):
        Image.new("RGB", (750, height), "red").save(tmp_path / "pics" / f"{name}.png")
    assert "'box cover.png'" in printed(tmp_path / "pics")[1]["files-left-out"].message
    assert set(fronts(tmp_path / "output/pics-core")) == {"ace", "cover"}
