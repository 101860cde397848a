"""What reaches the page from headings above columns, comment lines and numbered lists."""

import openpyxl
import pytest

from printkit import api
from tests.kit.reading import text_of

HEADERS, CARD = "Name,Qty,Text,Artist,Balance\n", "Axe,1,Chop wood.,Ann,too strong\n"


@pytest.fixture
def printed(tmp_path):
    def build(path, part="cards"):
        report = api.build(path, out=tmp_path / "out", only=[part], paper=["a4"], jobs=1)
        text = text_of(next((tmp_path / "out").rglob(f"{part}*.pdf")))
        return " ".join(text.split()), {finding.code: finding for finding in report.findings}

    return build


@pytest.mark.parametrize(
    ("text", "merges", "is_private"),
    [
        (f"Card,,,Do not print,\n{HEADERS}{CARD}", "A1:C1 D1:E1", True),
        (f"Card,,,Notes,\n{HEADERS}{CARD}", "", True),
        (f",,,Internal,\n,,,,\n{HEADERS}{CARD}", "D1:E1", True),
        (f"Name,Qty,Text,Notes,\n,,,Artist,Balance\n{CARD}", "D1:E1", True),
        (f"Name,Qty,Text,Notes,\n{CARD}", "D1:E1", True),
        (f"Name,Qty,Text,Notes,\n{CARD}", "", True),
        (f"Playtest notes,,,,\n{HEADERS}{CARD}", "A1:E1", False),
        (f"Playtest notes,,,,\n{HEADERS}{CARD}", "", False),
        (f"Heist,,Status:,internal,\n{HEADERS}{CARD}", "", False),
    ],
)
def test_a_heading_of_notes_covers_its_columns(printed, write, tmp_path, text, merges, is_private):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append([cell or None for cell in line.split(",")])
    for cells in merges.split():
        book.active.merge_cells(cells)
    book.save(tmp_path / "cards.xlsx")
    words, _ = printed(tmp_path / "cards.xlsx" if merges else write("cards.csv", text))
    assert "Chop wood." in words
    assert ("Ann" not in words, "too strong" not in words) == (is_private, is_private)


def test_a_line_left_out_as_a_comment_is_named(printed, write):
    words, said = printed(write("a.txt", "Tell a joke\n# of pets\n// Shout\n- # of hats\nSing a song\n"))
    assert "# of hats" in words and "pets" not in words
    assert "line 2 ('# of pets') and line 3 ('// Shout')" in said["comment-lines"].message


def test_a_numbered_line_is_no_comment(printed, write):
    assert "# of pets" in printed(write("a.txt", "1. Tell a joke\n2. # of pets\n3. Sing\n"))[0]


def test_a_rulebook_keeps_numbers_that_mean_something(printed, write):
    lists = {
        "1. Miss\n3. Hit\n6. Crit": "1. 3. 6.",
        "3. Ready\n2. Set\n1. Go": "3. 2. 1.",
        "1. Draw\n1. Play\n1. Pass": "1. 2. 3.",
        "1. Cut\n2. Deal\n{% if false %}\n3. Bid\n{% endif %}\n4. Lead": "1. 2. 3.",
    }
    write("cards.csv", "name\nAxe\n")
    write("r.md", "# Rules\n\n" + "\n\nThen:\n\n".join(lists))
    words, _ = printed(write("game.toml", 'cards = "cards.csv"\nrulebook = "r.md"\n'), "rulebook")
    assert [word for word in words.split() if word.endswith(".")] == " ".join(lists.values()).split()
