import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.findings import InputError
from printkit.core.model import Face, Piece
from printkit.press.reprint import changed_since, chosen, printed_json
from tests.press.coded import POKER, card


def piece(name, copies=1, *, id=None, kind="card", front=None, back="back"):
    faces = [look and Face(look, POKER, Path("unread.pdf"), 0) for look in (front or name, back)]
    return Piece(card(name, id=id, kind=kind), *faces, copies)


def manifest(pieces):
    return json.dumps({"format": 1, "cards": [], "printed": printed_json(pieces)})


def summary(pieces):
    return [(piece.card.name, piece.copies) for piece in pieces]


@pytest.mark.parametrize(
    ("now", "to_print", "take_out"),
    [
        ([piece("Elf", 2, id="1"), piece("Orc", 3, id="2")], [], []),
        ([piece("Orc", 5), piece("Elf", 2), piece("Imp")], [("Orc", 2), ("Imp", 1)], []),
        ([piece("Orc", 1), piece("Elf", 2)], [], ["2 × Orc (keep the other 1)"]),
        ([piece("Orc", 2, front="new"), piece("Elf", 2)], [("Orc", 2)], ["3 × Orc (changed)"]),
        ([piece("Orc", 3), piece("Elf", 2, back="new")], [("Elf", 2)], ["2 × Elf (new back)"]),
        ([piece("Elf", 2, id="1")], [], ["3 × Orc (no longer in the game)"]),
        ([piece("Orc", 1, id="a"), piece("Elf", 2), piece("Orc", 2, id="b")], [], []),
    ],
    ids=["moved", "added", "fewer", "changed", "new back", "removed", "split"],
)
def test_only_the_difference_is_printed(write, now, to_print, take_out):
    reprint = changed_since(
        now, write("manifest.json", manifest([piece("Orc", 3, id="1"), piece("Elf", 2, id="2")]))
    )
    assert (summary(reprint.pieces), reprint.take_out) == (to_print, take_out)


def test_namesakes_and_numbered_copies_are_told_apart(write):
    orcs = [piece("Orc", id="orc"), piece("Orc", id="orc-2", front="other")]
    tickets = [piece("Ticket", front=f"ticket {number}") for number in range(4)]
    path = write("kit/manifest.json", manifest(orcs + tickets))
    assert changed_since(orcs[:1] + tickets[:2], path.parent).take_out == [
        "1 × Orc [orc-2] (no longer in the game)",
        "2 × Ticket, copies 3 and 4 (no longer in the game)",
    ]


decks = st.lists(
    st.tuples(st.sampled_from("ABC"), st.sampled_from("xyz"), st.integers(1, 4)), max_size=6
).map(
    lambda rows: [piece(name, copies, id=str(n), front=look) for n, (name, look, copies) in enumerate(rows)]
)


@given(before=decks, now=decks)
def test_the_old_deck_and_the_reprint_make_the_new_deck(tmp_path_factory, before, now):
    def looks(pieces):
        return Counter(piece.front.look for piece in pieces for _ in range(piece.copies))

    path = tmp_path_factory.getbasetemp() / "earlier.json"
    path.write_text(manifest(before))
    reprint = changed_since(now, path)
    assert looks(reprint.pieces) == looks(now) - looks(before)
    assert sum(int(line.split()[0]) for line in reprint.take_out) == (looks(before) - looks(now)).total()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_that_windows_saved_again_is_read(write, encoding):
    path = write("manifest.json", manifest([piece("Orc")]).encode(encoding))
    assert changed_since([piece("Orc")], path).pieces == []


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "not a kit's manifest"),
        (manifest([piece("Orc")])[:-9], "damaged at line 1"),
        ("[" * 100_000, "not a kit's manifest"),
        ('{"manifest_version": 3}', "not a kit's manifest"),
        (b"%PDF-1.7\n\x00\x01\x02", "not a kit's manifest"),
        ('{"format": 2, "cards": []}', "format"),
        ('{"format": 1, "cards": []}', "does not say what was printed"),
        ('{"format": 1, "cards": [], "printed": [3]}', "Entry 1"),
        (manifest([piece("Orc", -1)]), "Entry 1"),
    ],
    ids=range(9),
)
def test_a_broken_or_foreign_manifest_says_what_to_give(write, content, problem):
    with pytest.raises(InputError, match=f"old.json: .*{problem}.*--changed-since"):
        changed_since([piece("Orc")], write("old.json", content))


DECK = [
    piece("Angler’s Luck", 3, id="luck"),
    piece("Koi", 2, kind="fish"),
    piece("Pike", 4, kind="fish"),
    piece("Act:2"),
    *(piece("Ticket", front=f"ticket {number}") for number in range(2)),
]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([" angler's  LUCK"], [("Angler’s Luck", 3)]),
        (["Luck:5"], [("Angler’s Luck", 5)]),
        (["FISH", "koi"], [("Koi", 2), ("Pike", 4)]),
        (["pike: 1", "fish"], [("Koi", 2), ("Pike", 1)]),
        (["act:2"], [("Act:2", 1)]),
        (["act:2:3"], [("Act:2", 3)]),
        (["ticket:3"], [("Ticket", 2), ("Ticket", 1)]),
    ],
)
def test_cards_are_chosen_by_name_id_or_kind(names, expected):
    assert summary(chosen(DECK, names)) == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [("Pyke:2", "No card is called 'Pyke'. Did you mean 'Pike'"), ("koi:0", "1 to 999"), ("", "Choose from")],
)
def test_a_bad_choice_is_explained(name, message):
    with pytest.raises(InputError, match=message):
        chosen(DECK, [name])
