"""A rulebook as Google Docs, Obsidian, Typora or Pandoc saves it prints as its author saw it, or is named."""

import base64
import io
import random
import re
import zipfile
from html import unescape

import pdfplumber
import pytest
from markupsafe import Markup
from PIL import Image

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.translator_files import write_translation_files
from printkit.render.recipe import open_context
from printkit.render.rulebook.source import fill_rulebook
from printkit.render.templating.cell_markdown import cell_markdown
from printkit.runtime.cache import Cache
from tests.render.decks import picture, write_game


@pytest.fixture
def game_with(tmp_path):
    def game(rules, name="rules.md"):
        files = {name: rules, "map.png": picture(size=(800, 400)), "my map.png": picture(size=(800, 400))}
        return write_game(tmp_path, toml=f'name = "G"\nrulebook = "{name}"', files=files)

    return game


@pytest.fixture
def filled(game_with, tmp_path):
    def fill(rules, name="rules.md"):
        game = api.load(game_with(rules, name))
        context = open_context(game.folders, Cache(tmp_path / "cache"))
        return fill_rulebook(game.look.rulebook, game, game.manifest(), {}, context)

    return fill


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("## Set-up {#set-up}\n\nDeal.\n\nPlay. {# hush #}\n\nDraw.", "Set-up Deal. Play. Draw."),
        ("## **Why?** {#why?-(2–4)}\n\nGo {#go .unnumbered}\n---\n\n`{#x}`", "Why? Go {#x}"),
        ("A.{#hand size=7#} {# ## Old {#old}\n\nhush #}B.", "A. B."),
        ("See [FAQ][f].\n[f]: https://example.org\n[draft]: <https://hush.org/a> 'x'", "See FAQ."),
        ("[1]: Twice\n[2]: 1.5\n[d]: hush.org/a", "[1]: Twice [2]: 1.5"),
        ("Draw.[^a] Win.[^b]\n\n[^a]: Twice\n[^b]: Once", "Draw.1 Win.2 1 Twice 2 Once"),
        ("- [ ] Deal\n- [x] Draw", "☐ Deal ☒ Draw"),
        (r"1\. Go\! \+1 \- 2 \= \[x\] \<name\> \[\[Rope\]\]", "1. Go! +1 - 2 = [x] <name> [[Rope]]"),
        ("+ 2 points\n- 1 point", "+ 2 points - 1 point"),
        ("+ 2 points\n\n- 1 point", "+ 2 points - 1 point"),
        ("- - 1 point\n- + 2 points", "- 1 point + 2 points"),
        ("- 52 cards\n  + 2 jokers\n- 4 dice", "52 cards 2 jokers 4 dice"),
        ("```\n+ 2 ==a==\n- 1\n```", "+ 2 ==a== - 1"),
        ("[Set-up\t3](#set-up)\n\n[Play [4](#play)](#play){#toc-play}", "Set-up Play"),
        ("[]{#_Toc1 .anchor}[Go]{.underline} H~2~O 2^nd^ 2--4 a --- b", "Go H2O 2nd 2–4 a — b"),
        ('A[hush]{.comment-start id="0" author="Ann"}B[]{.comment-end id="0"}', "AB"),
        ("2~4人、20~30分, 2^3, a == b == c, $5 or $10", "2~4人、20~30分, 2^3, a == b == c, $5 or $10"),
        ("> [!tip]- Rope\n> ==Keep== it. ^a1b2c3\n\n> [!NOTE]\n> Go.", "Rope Keep it. Note Go."),
        ("[TOC]\n\n## Play\n\n[[#Play]] [[Scoring|the score]]", "Play Play Play the score"),
        ("| a | b |\n| --- | --- |\n| 1 | -- |", "a b 1 --"),
    ],
)
def test_it_reads_as_its_author_saw_it(filled, typed, read):
    book = filled(typed)
    assert (" ".join(unescape(re.sub(r"<[^>]*>", "", book.html)).split()), book.findings) == (read, [])


@pytest.mark.parametrize(
    ("typed", "severity", "remedy"),
    [
        ("{# ask Bob", "error", "End it with #}"),
        ("{# ask Bob\n\nDeal.\n\n{# and Al #}", "error", "End it with #}"),
        ("![[Scoring]]", "error", "include"),
        ("![][image1]", "error", "Name its file"),
        ("+---+---+\n| a | b |\n+---+---+", "error", "--to gfm"),
        ("  ----- -----\n  a     b", "error", "--to gfm"),
        ("```mermaid\ngraph TD\n```", "error", "picture"),
        ("Draw.[^1]", "warning", "footnote"),
        ("Draw.^[Twice]", "warning", "footnote"),
        ("See [[Scoring]].", "warning", "brackets"),
        (r"Score $2 \times n$.", "warning", "plain text"),
        ("See /Users/ann/rules.docx", "warning", "your computer"),
    ],
)
def test_what_cannot_be_printed_so_is_named_at_its_line(filled, typed, severity, remedy):
    (finding,) = filled(f"# Rules\n\n{typed}\n").findings
    assert (finding.severity, finding.where[-4:]) == (severity, "md:3") and remedy in finding.message


def test_pictures_print_at_their_size_and_links_lead_to_their_headings(game_with, tmp_path):
    # Longer than all that a template may write.
    noise = io.BytesIO()
    Image.frombytes("RGB", (1100, 470), random.Random(0).randbytes(1100 * 470 * 3)).save(noise, "PNG")
    rules = (
        "## Set-up {#cards}\n\n[Go](#cards)\n\n![[map.png|96]]\n![](my map.png)\n\n![Map][m]\n\n"
        '![](map.png){width="2in"\nheight="1in"}\n\n'
        '<img src="map.png" style="zoom:12%;" />\n\n![][image1]\n\n'
        f"[m]: ./map.png\n[image1]: <data:image/png;base64,{base64.b64encode(noise.getvalue()).decode()}>"
    )
    (kit,) = api.build(game_with(rules), out=tmp_path, only=("rulebook", "guide"), paper=["a4"], jobs=1).kits
    with pdfplumber.open(kit.folder / "rulebook.pdf") as pdf:
        widths = [round(image["width"]) for page in pdf.pages for image in page.images]
        assert widths == [72, 346, 346, 144, 72, 346] and len(pdf.pages[0].annots) == 1
        assert re.findall(r"[^\d\s]+", " ".join(page.extract_text() for page in pdf.pages)) == [
            "Set-up",
            "Go",
        ]
    guide = (kit.folder / "guide.html").read_text("utf-8")
    assert '<h2 id="heading-1">' in guide and '<a href="#heading-1">Go' in guide


def test_a_translator_gets_the_rules_past_an_anchor_and_no_unused_address(game_with, tmp_path):
    kept = "## Set-up {#set-up}\n\nDeal. See [FAQ][f].\n\n[f]: https://example.org\n"
    write_translation_files(api.load(game_with(f"{kept}[d]: https://hush.org\n{{# hush #}}"), language="fr"))
    copy = (tmp_path / "rules.fr.md").read_text("utf-8")
    assert copy.startswith(kept) and "hush" not in copy


def _zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "Deal 3 cards. " * 500)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("rules.rtf", rb"{\rtf1\ansi{\info{\author Ann}} Deal.\par}", "RTF"),
        ("rules.md", rb"{\rtf1\ansi Deal.\par}", "RTF"),
        ("rules.pdf", b"%PDF-1.4\n", "a PDF"),
        ("rules.docx", _zipped(), "word processor"),
        ("rules.fodt", b'<?xml version="1.0"?>\n<office:document>', "word processor"),
        ("rules.gdoc", b'{"doc_id": "1", "email": "ann@example.org"}', "Google Docs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_is_refused(filled, name, content, what):
    with pytest.raises(InputError) as refusal:
        filled(content, name)
    (finding,) = refusal.value.findings
    assert what in finding.message and finding.where.endswith(name)


def test_a_cell_keeps_both_its_signs():
    assert Markup(cell_markdown("+ 2 gold\n- 1 life", Markup)).striptags().replace(" ", "") == "+2gold-1life"
