"""A secret is planted in every place that is not printed, and every file for other people is searched."""

import base64
import json
import re
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl
import pikepdf
import pypdfium2
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from printkit import api
from printkit.kit.scaffold import start_project
from tests.render.decks import font, picture, svg

SECRET = re.compile(rb"hush[a-z]*", re.IGNORECASE)
EXPORTS = [{"to": to} for to in ("zip", "png", "pdf", "pcio")]
EXPORTS += [{"to": "pdf", "shop": "dtc"}, {"to": "tts", "url": "https://example.org/heist"}]
CARD = """<!-- hushcomment {{ card.fee }} --> {# hushjinja #}
<style>/* hushstyle */ p { margin: 1mm 8mm } img { width: 8mm }</style>
<p style="margin-top: 8mm" title="{{ card.tip }}">{{ card.%s }}</p>
<p>{{ card.text }}{%% if card.weak %%} *{%% endif %%}</p>
<p style="display: none">{{ card.draft }}</p><p style="visibility: hidden">{{ card.draft }}</p>
<p style="opacity: 0">{{ card.draft }}</p><p style="color: transparent">{{ card.draft }}</p>
<p><img src="a.jpg" alt="hushalt"><img src="a.png"><img src="a.svg"><img src="a.pdf"></p>"""
RULEBOOK = """---
status: hushfront
---
# Heist <!-- hushbook --> {# hushjinja #}

:: components

[//]: # (hushmarkdown)

<!--
## hushchapter
:: cards hushzero
-->

Win. [//]: # (hushinline)

<p hidden>hushhidden</p>
<p style="opacity: 0">hushfaded</p><p style="color: transparent">hushclear</p>
<p class="draft">hushclass</p>
<style>div > .old { display: none }</style><div><p class="old">hushrule</p></div>

Take ![a card](a.jpg) and {coin}.
"""


def card_list(first_header):
    book = openpyxl.Workbook()
    book.properties.creator = "hushauthor"
    sheet = book.active
    sheet.append(
        [
            "idea",
            first_header,
            "qty",
            "edition",
            "text",
            "notes",
            "fee",
            "tip",
            "draft",
            "weak",
            "type",
            "paid",
            "ID",
        ]
    )
    for name, quantity, edition in (
        ("Lookout", 2, ""),
        ("Getaway", 1, ""),
        ("Driver", 1, ""),
        ("Fence", 1, ""),
    ):
        cells = [
            "hushnotes",
            "hushfee",
            "hushtip",
            "hushdraft",
            "hushweak",
            f"hushtype{'ab'[len(name) % 2]}",
            "hushpaid",
            f"hushid{name}",
        ]
        sheet.append([f"hushidea {name}", name, quantity, edition, "Draw two.", *cells])
    sheet.append(["hushidea", "hushzero", 0])
    sheet.append(["hushidea", "Hushlater", 1, "more", "hushlatertext"])
    sheet.append(["hushidea", "hushstruck", 1])
    for cell in sheet[sheet.max_row]:
        cell.font = Font(strike=True)
    sheet["E2"] = CellRichText("Draw ", TextBlock(InlineFont(strike=True), "hushold "), "one.")
    sheet["B2"].comment = Comment("hushremark", "hushauthor")
    sheet["P2"] = "hushbeside"
    sheet.column_dimensions["L"].hidden = sheet.column_dimensions["M"].hidden = True
    sheet["E3"] = CellRichText("Draw two.", TextBlock(InlineFont(color="FFFFFFFF"), " hushwhite"))
    book.create_sheet("hushsheet").append(["hushcell"])
    book.save(saved := BytesIO())
    return saved.getvalue()


def pictures():
    exif, text, pdf = Image.Exif(), PngInfo(), pikepdf.new()
    exif[0x013B] = "hushartist"
    text.add_text("Comment", "hushpng")
    page = pdf.add_blank_page(page_size=(50, 50))
    page.Contents = pdf.make_stream(b"% hushcontent\n1 0 0 rg 0 0 50 50 re f")
    page.PieceInfo = pikepdf.Dictionary(Illustrator=pikepdf.Dictionary(Private="hushlayers"))
    page.Annots = [pikepdf.Dictionary(Subtype=pikepdf.Name.Text, Contents="hushnote", Rect=[0, 0, 9, 9])]
    pdf.docinfo.Author = "hushpdf"
    pdf.save(saved := BytesIO())
    drawing = svg('<!-- hushsvg --><title>hushsvg</title><rect width="10" height="10" fill="red"/>')
    return {
        "a.jpg": picture(form="JPEG", exif=exif, comment="hushjpeg", xmp=b"<x>hushxmp</x>"),
        "a.png": picture(pnginfo=text),
        "a.svg": drawing,
        "icons/coin.svg": drawing,
        "a.pdf": saved.getvalue(),
    }


@pytest.fixture
def game(write):
    def write_game(first_header="name", keys=""):
        files = {
            "game.toml": '# hushtoml\nname = "Heist"\ncards = "cards.xlsx"\neditions = ["core", "more"]\n'
            'source = "https://example.org/hushsource"\nfront = "card.html"\nback = "a.jpg"\n'
            'rulebook = "rules.md"\n'
            'guide_style = "guide.css"\nrulebook_style = "book.css"\n'
            f'{keys}\n[settings]\nbudget = "hushsetting"\n',
            "cards.xlsx": card_list(first_header),
            "card.html": CARD % first_header,
            "about.html": "<!-- {{ card.fee }} -->{{ card.text }} Named: {{ card.paid[4:] }}.",
            "rules.md": RULEBOOK,
            "guide.css": "/* hushcss */ html { --accent: teal }",
            "book.css": "body .draft { display: none }",
            "LICENSE.txt": "Our terms",
            "Title.ttf": font("A"),
            "Title-OFL.txt": "The font's terms",
            **dict.fromkeys(
                ("licence negotiation.md", "credits - draft.txt", "artist licence.txt"), "hushfile"
            ),
            **pictures(),
        }
        paths = [write(f"hushfolder/{name}", content) for name, content in files.items()]
        return paths[0]

    return write_game


def readings(name, data):
    """The file's bytes, and all that is packed in them."""
    yield from (name.encode(), data, data.replace(b"\0", b""))
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(BytesIO(data))
        for member in archive.namelist():
            yield from readings(member, archive.read(member))
    elif data.startswith(b"%PDF"):
        yield from (page.get_textpage().get_text_range().encode() for page in pypdfium2.PdfDocument(data))
        with pikepdf.open(BytesIO(data)) as pdf:
            pdf.save(plain := BytesIO(), qdf=True, stream_decode_level=pikepdf.StreamDecodeLevel.generalized)
        yield from (plain.getvalue(), plain.getvalue().replace(b"\0", b""))
    elif name.endswith(".html"):
        yield from map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data))


def secrets_in(folder):
    """By file. What stands only by chance in packed bytes is never one of the planted words."""
    planted = {word.lower() for word in SECRET.findall(Path(__file__).read_bytes()) if len(word) > 6}
    found = {}
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        parts = readings(path.relative_to(folder).as_posix(), path.read_bytes())
        words = {word.lower() for part in parts for word in SECRET.findall(part)}
        if leaked := {word.decode() for word in words if word.startswith(tuple(planted))}:
            found[path.name] = leaked
    return found


@pytest.mark.parametrize("first_header", ["name", pytest.param("who", marks=pytest.mark.slow)])
@pytest.mark.parametrize("keys", ["", 'description = "about.html"'])
def test_a_kit_holds_no_secret_but_in_its_manifest(game, tmp_path, first_header, keys):
    (kit,) = api.build(
        game(first_header, keys), edition="core", out=tmp_path / "out", paper=["a4"], jobs=1
    ).kits
    found = secrets_in(kit.folder)
    assert {"hushfee", "hushpaid"} <= found.pop("manifest.json"), "the search finds what is there"
    found.pop("placements-a4.json", None)
    assert found == {}
    guide = (kit.folder / "guide.html").read_text("utf-8")
    assert "Lookout" in guide and "Draw one." in guide and ("Named: paid." in guide) == bool(keys)


@pytest.mark.parametrize("first_header", ["name", pytest.param("who", marks=pytest.mark.slow)])
@pytest.mark.parametrize("options", EXPORTS, ids=lambda options: "-".join(options.values()))
def test_an_export_holds_no_secret(game, tmp_path, options, first_header):
    (kit,) = api.export(game(first_header), out=tmp_path / "hushoutput", jobs=1, **options).kits
    assert secrets_in(kit.folder) == {}


@pytest.mark.parametrize(
    ("template", "rows", "shown"),
    [
        (
            '<b class="{{ card.a }}">{{ card.b }}</b>',
            "spy,Find the spy.\nB,cop,Rest.",
            ["Find the spy.", "Rest."],
        ),
        ("{{ card.b }}<i hidden>{{ card.a }}</i>", "3,3\nB,250,1", ["3", "1"]),
        ('{{ card.a | replace("NAME", card.name) }}', "When NAME wins rest.,", ["When A wins rest."]),
        ('{{ card.a.split("//")[0] }}', "Stop a thief. // too weak,", ["Stop a thief."]),
        ('{{ card.a | replace("NAME", card.name) }}', "NAME deals 3.,", ["A deals 3."]),
        ("{{ card.a | safe }}", "<b>Slow</b> attack,", ["Slow attack"]),
        ('<b class="{{ card.a }}">{{ card.b }}</b>', "a,7", ["a", "7"]),
        ("{% if card.a > 0 %}{{ card.a }}{% endif %}", "2,\nB,0,", ["2"]),
    ],
)
def test_the_guide_shows_what_is_printed_of_each_cell(write, tmp_path, template, rows, shown):
    write("cards.csv", f"name,a,b\nA,{rows}\n")
    write("card.html", f'<div style="margin: 8mm">{template}</div>')
    game = write("game.toml", 'cards = "cards.csv"\nfront = "card.html"')
    (kit,) = api.build(game, out=tmp_path / "out", only=["guide"], jobs=1).kits
    assert re.findall("<dd[^>]*>(.*?)</dd>", (kit.folder / "guide.html").read_text("utf-8")) == shown


def test_a_download_s_summary_lists_every_file(game, cli, tmp_path):
    summary = cli("export", game(), "--to", "zip", "--jobs", 1).stdout
    (path,) = tmp_path.glob("output/*/*.zip")
    names = [name.partition("/")[2] for name in zipfile.ZipFile(path).namelist()]
    assert [name for name in names if name not in summary] == []
    assert {"licences/LICENSE.txt", "licences/Title-OFL.txt"} <= set(names)


@pytest.mark.parametrize("is_project", [False, True])
def test_notes_and_hidden_columns_are_left_off_the_plain_card_and_a_new_template(write, tmp_path, is_project):
    book = openpyxl.Workbook()
    for row in (["Designer notes", "who", "text", "fee"], ["hushnotes", "Lookout", "Draw two.", "hushfee"]):
        book.active.append(row)
    book.active.column_dimensions["D"].hidden = True
    book.save(source := tmp_path / "cards.xlsx")
    findings = api.load(source).findings
    if is_project:
        project = start_project(tmp_path / "mine", str(source))
        source, findings = project.game, project.findings
    assert ["'Designer notes' and 'fee'" in finding.message for finding in findings] == [True]
    (kit,) = api.build(source, out=tmp_path / "out", paper=["a4"], jobs=1).kits
    assert set(secrets_in(kit.folder)) <= {"manifest.json", "placements-a4.json"}
    assert (
        "Draw two." in pypdfium2.PdfDocument(kit.folder / "cards-a4.pdf")[0].get_textpage().get_text_range()
    )
    assert (
        json.loads((kit.folder / "manifest.json").read_text("utf-8"))["cards"][0]["fields"]["fee"]
        == "hushfee"
    )


def test_no_link_leads_to_the_author_s_files(small_game, build, kit, write, cli, tmp_path):
    local = ["file:///C:/hushlink.docx", "C:/hushlink.docx", r"C:\hushlink.docx", "hushlink (1).md"]
    local += ["../hushlink.md#top", "/home/hushlink", "//hushlink/a", r"\\hushlink\a", "smb://hushlink/a"]
    public = ["https://example.org/a", "HTTP://example.org/b", "mailto:a@example.org"]
    links = " ".join(f'[draft](<{to}>) <a href="{to}">plan</a>' for to in [*local, *public, "#end"])
    write("small/a.png", picture())
    drawing = f'<a href="{local[0]}"><rect width="9" height="9"/></a>'
    write("small/a.svg", svg(drawing))
    links += f' ![](a.svg) <svg width="9" height="9">{drawing}</svg>'
    write("small/rulebook.md", f'# Small\n\n{links} ![](a.png "hushtitle")\n\n<p id="end">End</p>')
    write("small/card.html", f'<p style="margin: 8mm"><a href="{local[0]}">{{{{ card.name }}}}</a> wins</p>')
    build()
    assert secrets_in(kit) == {}
    with pikepdf.open(kit / "rulebook.pdf") as pdf:
        notes = [note for page in pdf.pages for note in page.get("/Annots", [])]
        assert {str(note.A.URI) for note in notes if "/A" in note} == set(public)
        assert any("/Dest" in note for note in notes)
    cli("translate", "small", "--language", "fr")
    book, card = (
        small_game.with_name(name).read_text("utf-8") for name in ("rulebook.fr.md", "card.fr.html")
    )
    assert "hushlink" not in book + card and book.count("draft") == len(local) + 4
    assert all(book.count(to) == 2 for to in [*public, "#end"]) and "![](a.png" in book


def test_a_reference_link_to_a_local_file_keeps_only_its_words(small_game, build, kit, write):
    notes = "[1]: file:///Users/hushlink/x.pdf\n[b]: C:\\hushlink\\x.docx\n[2]: a footnote\n"
    write("small/rulebook.md", f"# Small\n\nSee [the draft][1] now.\n\n{notes}")
    build()
    assert secrets_in(kit) == {}
    guide = (kit / "guide.html").read_text("utf-8")
    assert "See the draft now." in guide and "[2]: a footnote" in guide


def test_a_translator_gets_printed_cells_of_single_letters(write, cli, tmp_path):
    write("court/cards.csv", "name,rank,text,cost,dice\nKing,K,+1 V.P.,X,2d6\n")
    write("court/game.toml", 'cards = "cards.csv"\n')
    cli("translate", "court", "--language", "fr")
    header = (tmp_path / "court" / "cards.fr.csv").read_text("utf-8-sig").splitlines()[0]
    assert [f"{column} (fr)" in header for column in ("rank", "text", "cost", "dice")] == [
        True,
        True,
        False,
        False,
    ]
