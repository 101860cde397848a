"""What a rulebook's author marks as private reaches nobody, and all else still prints."""

import pytest

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.translator_files import write_translation_files
from tests.kit.reading import text_of
from tests.render.rulebook.test_saved_markdown import filled, game_with  # noqa: F401
from tests.render.rulebook.test_typed_signs import words_of


@pytest.mark.parametrize(
    "typed",
    [
        "## Notes to self (do not print)\n\nhush\n\n### More\n\nhush\n\n## Play",
        "## **Private notes** {#private-notes}\nhush\n```\n# hush\n```\n# Play",
        "## Budget - DON'T PRINT\n\n| a |\n|---|\n| hush | TODO: x |\n\nPlay\n---",
        "Private notes\n---\nhush\n\n## Play",
        "<h2>Ideas (private)</h2>\n\nhush\n\n## Play",
        "**Notes to self:**\nhush\n\n**Play**",
        "PRIVATE NOTES\nhush\n\nhush too\n\nPLAY",
        "::: note\n### Internal notes\nhush\n:::\nPlay",
        "## Do not print\n{% if true %}hush{% endif %}\n{% if true %}\n## Play\n{% endif %}",
        "## Notes for the publisher\n\nhush\n\n## Play",
        "## Designer notes (not for players)\n\nhush\n\n## Play",
        "## Changelog - internal\n\nhush\n\n## Play",
        "// ask hush\nPlay",
        "Ideas (private)\nhush.\n\nPLAY",
        "Budget - do not print\n\nhush.\n\nPLAY",
        "Play (Private note: ask hush)",
        "Play \\[Private note: ask hush (soon)\\]",
        "> Private note: pay hush\n> and hush.\n\nPlay",
        "- Private note: pay hush\n  and hush.\n- Play",
        "PRIVATE NOTE - pay hush\n\nPlay",
        "Play Private note: hush",
        "Play Private notes: hush",
        "Play (Private notes: hush)",
        "## Private notes: money\n\nhush\n\n## Play",
        "- Play - PRIVATE NOTE: hush",
        "Play Private\nnote: hush",
        "Play (private note: hush\nand hush)",
        "| Play | Notes (private) |\n|---|---|\n| | hush |",
        "Note privée : payer hush\n\nPlay",
        "## Idées (privé)\n\nhush\n\n## Play",
        "## Ideen (privat)\n\nhush\n\n## Play",
        "**Private note:** pay hush\nand hush.\n\nPlay",
    ],
)
def test_a_private_part_is_left_out_and_named(filled, typed):  # noqa: F811
    book = filled(f"Deal.\n\n{typed}\n")
    assert " ".join(words_of(book.html)).lower() == "deal. play"
    (finding,) = book.findings
    assert finding.code == "private-notes" and finding.where[-4:] in ("md:3", "md:4")


@pytest.mark.parametrize(
    "typed",
    [
        "## Private goals",
        "## Do not print double-sided",
        "## Designer's notes",
        "## Publisher's notes",
        "Draw.[a]\n\n[a] A footnote",
        "[Action: draw a card] [Hint: who has it?]",
        "Page 3: do not print",
        "Write a private note: nobody may see it.",
        "| Hand (private) | Size |\n|---|---|\n| a | 2 |",
        "```\n## Private notes\n// a b\n```",
        "<!--\n## Private notes\n-->",
        "\\// means pierce",
    ],
)
def test_what_only_looks_private_prints(filled, typed):  # noqa: F811
    book = filled(f"{typed}\n\nPlay.")
    assert "Play." in book.html and not book.findings


def test_a_comment_may_start_within_a_line_and_hold_a_blank_one(filled):  # noqa: F811
    book = filled("Deal. <!-- hush\n\nhush -->\n\nPlay ![](<art/a map.png>)")
    assert words_of(book.html) == ["Deal.", "Play"] and not book.findings


@pytest.mark.parametrize(
    "title",
    ["Private", "Brainstorm", "Old rules (removed)", "Ideas for the expansion", "Publisher pitch notes"],
)
def test_a_doubtful_heading_is_asked_about(filled, title):  # noqa: F811
    book = filled(f"## {title}\n\nRank 1.")
    assert "Rank 1." in book.html and [f.code for f in book.findings] == ["unfinished-text"]


def test_google_docs_comments_are_left_out(filled):  # noqa: F811
    book = filled("Draw[a][b] 2.[c]\n\n[a]hush\nhush\n[b]hush\n\nhush\n[c]hush\n", "rules.txt")
    assert words_of(book.html) == words_of("<p>Draw 2.</p>")
    assert [f.code for f in book.findings] == ["private-notes"]


@pytest.mark.parametrize(
    "typed",
    [
        "[Ann: is this too many? ask Bob]",
        "[@bob see]",
        "## Notes for the printer",
        "## Manufacturing costs",
        "NOTE TO SELF weak",
    ],
)
def test_a_remark_to_someone_else_is_asked_about(filled, typed):  # noqa: F811
    assert [f.code for f in filled(f"Draw.\n\n{typed}\n").findings] == ["unfinished-text"]


def test_white_words_stay_only_where_they_may_be_seen(filled):  # noqa: F811
    white = 'Win. <span style="color:white">hush</span>'
    assert "hush" not in filled(white).html
    assert "hush" in filled(f'<div style="background: black">{white}</div>').html


def test_a_translator_gets_no_unseen_words(write, small_game):
    dead = "{% if false %}hush{% if count() %}hush{% else %}hush{% endif %}hush{% else %}Deal.{% endif %}"
    write("small/rulebook.md", f'Win. <font color="#FFF">hush</font> {dead}\n')
    write_translation_files(api.load(small_game, language="fr"))
    text = (small_game.parent / "rulebook.fr.md").read_text("utf-8")
    assert "hush" not in text and "{% if false %}{% else %}Deal.{% endif %}" in text


@pytest.mark.slow
def test_text_in_the_colour_of_its_ground_is_reported(write, build):
    write("small/rulebook.md", '# R\n\n<p style="background: #333; color: #333">hush</p>\n')
    assert "invisible-text" in [f.code for f in build(only=["rulebook"]).findings]


def test_a_picture_defined_below_the_notes_is_kept(filled):  # noqa: F811
    html = filled("![][map]\n\n## Private notes\n\nhush\n\n[map]: map.png\n").html
    assert 'src="map.png"' in html and "hush" not in html


@pytest.mark.slow
def test_no_file_for_others_has_them(write, small_game, build, kit):
    write("small/pay.md", "Pay hush.")
    write("small/rulebook.md", '# Rules\n\nDeal.\n\n## Private notes\n\nhush\n{% include "pay.md" %}\n')
    build(only=["rulebook", "guide"])
    write_translation_files(api.load(small_game, language="fr"))
    texts = [path.read_text("utf-8") for path in (kit / "guide.html", *small_game.parent.glob("*.fr.md"))]
    texts.append(text_of(kit / "rulebook.pdf"))
    assert len(texts) == 3 and all("Deal." in text and "hush" not in text for text in texts)


def test_a_link_to_a_shared_file_is_asked_about(filled):  # noqa: F811
    book = filled("Draw.\n\nSee [the list](https://docs.google.com/spreadsheets/d/1/edit?usp=sharing).\n")
    assert [(f.code, f.where[-4:]) for f in book.findings] == [("shared-link", "md:3")]


def test_excels_lock_file_is_named_for_what_it_is_and_never_offered(write, tmp_path):
    with pytest.raises(InputError, match=r"Name 'cards\.xlsx' itself"):
        api.load(write("~$cards.xlsx", "owner"))
    with pytest.raises(InputError) as caught:
        api.load(tmp_path / "cards.xlsx")
    assert "~$" not in str(caught.value)


def test_a_note_after_a_sentence_ends_with_its_paragraph(filled):  # noqa: F811
    assert words_of(filled("Deal. Private note: pay hush\nand hush.\n\nPlay.").html) == ["Deal.", "Play."]


def test_a_note_in_a_table_ends_with_its_cell(filled):  # noqa: F811
    book = filled("| A | B |\n|---|---|\n| Climb. Private note: hush | C |\n| D | E |\n")
    assert words_of(book.html) == ["A", "B", "Climb.", "C", "D", "E"]
