"""Whatever a file holds, the answer is a deck or a message: never another exception."""

import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from printkit.checks.composition import check_composition
from printkit.core.findings import InputError, errors_in
from printkit.core.paths import GAMES, built_in_games
from printkit.load.files.section import PLAIN_KEYS, TABLE_KEYS

thorough = settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
SUFFIXES = st.sampled_from([".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".toml", ""])
OPENINGS = [
    b"",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"name,qty\n",
]
CELLS = [
    "name",
    "Qty",
    "id",
    "kind",
    "pile",
    "Total",
    "reef",
    "2",
    "0",
    "-1",
    "²",
    "é",
    '"',
    " ",
    "#",
    "---",
    "",
]
SPLICES = st.lists(
    st.tuples(
        st.integers(0, 2**20),
        st.integers(0, 6),
        st.binary(max_size=4) | st.sampled_from([b"0", b"-1", b"9" * 12, b'"', b"\n", b",", b"[", b"="]),
    ),
    min_size=1,
    max_size=3,
)
WORDS = [*PLAIN_KEYS, *TABLE_KEYS, "where", "count", "equal", "file", "reef", "badge", "core", "set_size"]
VALUES = st.recursive(
    st.sampled_from([*WORDS, "", ".", "\0", "cards.csv", "x" * 300, True, 0, -1, 3, 1.5, 10**30]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=5,
)


def spliced(content, splices):
    for position, length, insert in splices:
        start = position % (len(content) + 1)
        content = content[:start] + insert + content[start + length :]
    return content


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


@pytest.fixture
def assert_answered(load):
    def check(content, name):
        try:
            game = load(content, name).game
        except InputError as error:
            findings = error.findings
            assert errors_in(findings)
        else:
            manifest = game.manifest()
            findings = [*game.findings, *check_composition(game, manifest)]
            assert len({card.id for card in manifest.cards}) == len(manifest.cards) > 0
            assert json.dumps(manifest.to_json(), ensure_ascii=False).encode()
        assert all(finding.where and finding.message.endswith((".", "?")) for finding in findings)

    return check


@thorough
@given(opening=st.sampled_from(OPENINGS), rest=st.binary(max_size=200), suffix=SUFFIXES)
def test_any_bytes(assert_answered, opening, rest, suffix):
    assert_answered(opening + rest, f"file{suffix}")


@thorough
@given(rows=st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=6), over_base=st.booleans())
def test_any_grid(assert_answered, write, rows, over_base):
    text = "\n".join(map(",".join, rows))
    if over_base:
        write("list.csv", text)
        assert_answered('extends = "cloudfin"\ncards = "list.csv"', "mine.toml")
    else:
        assert_answered(text, "list.csv")


@thorough
@given(choice=st.data(), splices=SPLICES, suffix=SUFFIXES)
def test_any_damage_to_a_real_file(assert_answered, write, data, choice, splices, suffix):
    own = [GAMES / game / name for game in built_in_games() for name in ("cards.csv", "game.toml")]
    path = choice.draw(st.sampled_from([*sorted(data.glob("heist.*")), *own]))
    write("cards.csv", own[0].read_bytes())
    assert_answered(
        spliced(path.read_bytes(), splices), f"file{'.toml' if path.suffix == '.toml' else suffix}"
    )


@thorough
@given(choice=st.data(), suffix=st.sampled_from(["xlsx", "ods"]), splices=SPLICES)
def test_any_damage_inside_a_workbook(assert_answered, data, repack, choice, suffix, splices):
    path = data / f"heist.{suffix}"
    with zipfile.ZipFile(path) as archive:
        parts = [name for name in archive.namelist() if name.startswith(("xl/", "content"))]
    part = choice.draw(st.sampled_from(parts))
    assert_answered(repack(path.read_bytes(), part, lambda xml: spliced(xml, splices)), path.name)


@thorough
@given(
    start=st.sampled_from([{"extends": "cloudfin"}, {"cards": "cards.csv"}]),
    keys=st.dictionaries(st.sampled_from(PLAIN_KEYS + TABLE_KEYS), VALUES, max_size=3),
)
def test_any_value_under_any_key(assert_answered, write, start, keys):
    write("cards.csv", "kind,count\nreef,2\n")
    assert_answered("\n".join(f"{key} = {as_toml(value)}" for key, value in (start | keys).items()), "a.toml")
