"""printkit translate adds to a translator's files, and changes nothing else in them."""

import pytest

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.translation import check_translation
from printkit.kit.translator_files import write_translation_files


@pytest.fixture
def translate(write, tmp_path):
    write("cards.csv", "name\nHorse\nRook\n")
    game = write("game.toml", 'cards = "cards.csv"\n')

    def run():
        write_translation_files(api.load(game, language="cs"))
        return api.load(game, language="cs")

    return run


@pytest.mark.parametrize(
    ("before", "added", "encoding"),
    [
        ("id,name,name (cs)\r\nhorse,Horse,Kůň\r\n", "rook,Rook,\r\n", "cp1250"),
        ('Překlad\n\nid;name;name (cs);poznámka\nhorse;Horse;Kůň;"a\nb"\n', "rook;Rook;;\n", "utf-8-sig"),
        ('sep=;\nname (cs);name;ID\n"Kůň" ;Horse;horse', "\n;Rook;rook", "utf-8"),
        ("id\tname\tname (cs)\r\nhorse\tHorse\tKůň\r\n", "rook\tRook\t\r\n", "utf-16"),
    ],
)
def test_a_new_card_is_one_more_line(translate, write, tmp_path, before, added, encoding):
    path = write("cards.cs.csv", before.encode(encoding))
    assert translate().manifest().cards[0].title == "Kůň"
    assert path.read_bytes() == (before + added).encode(encoding)
    assert (tmp_path / "earlier-versions/cards.cs-1.csv").read_bytes() == before.encode(encoding)


def test_a_new_column_goes_at_the_end_of_each_row(translate, write):
    write("cards.csv", 'name,text\nHorse,"Jump, ★"\n')
    path = write(
        "cards.cs.csv", 'Title\r\nid;name;name (cs);x\r\nhorse;Horse;"Kůň\r\n!"\r\n'.encode("cp1250")
    )
    translate()
    assert path.read_bytes().decode("utf-8-sig").split("\r\n") == [
        "Title",
        "id;name;name (cs);x;text;text (cs)",
        'horse;Horse;"Kůň',
        '!";;;',
        "horse;;;;Jump, ★;",
        "",
    ]


def test_a_workbook_under_the_name_is_left_alone(translate, write):
    path = write("cards.cs.csv", text := '[{"id": "horse", "name": "Horse", "name (cs)": "Kůň"}]')
    with pytest.raises(InputError, match="Save it as CSV"):
        translate()
    assert path.read_text("utf-8") == text


def test_a_catalogue_keeps_its_comments_layout_and_encoding(translate, write):
    before = (
        '# Můj překlad\r\nmsgid ""\r\nmsgstr ""\r\n"Content-Type: text/plain; charset=UTF-8\\n"\r\n'
        '"X-Generator: Poedit\\n"\r\n\r\nmsgid "Cut"\r\nmsgstr ""\r\n"Řez"\r\n\r\n'
        '#~ msgid "Old"\r\n#~ msgstr "Starý"\r\n'
    ).encode()
    path = write("phrases.cs.po", before)
    game = translate()
    after = path.read_bytes()
    assert after.startswith(before) and after.count(b'msgid "Cut"') == 1 and b"msgstr[2]" in after
    assert (game.language.say("Cut"), [f for f in game.findings if f.severity == "error"]) == ("Řez", [])
    translate()
    assert path.read_bytes() == after


def test_a_translator_is_given_only_what_is_printed(translate, write, tmp_path):
    write("cards.csv", "name,Flavor Text,artist deal,notes\nHorse,Neigh.,paid twice,too strong\n")
    write("card.html", "<!-- no notes --> {{ card.flavor_text }}")
    write("game.toml", 'cards = "cards.csv"\nfront = "card.html"\n')
    translate()
    lines = (tmp_path / "cards.cs.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["id,name,name (cs),Flavor Text,Flavor Text (cs)", "horse,Horse,,Neigh.,"]
    assert "artist deal" not in (tmp_path / "phrases.cs.po").read_text("utf-8")


def test_a_translation_outlives_its_card_s_id(translate, write):
    write("cards.csv", "id,name\n001,Horse\n")
    path = write("cards.cs.csv", before := "id,name,name (cs)\n1,Horse,Kůň\n")
    assert (translate().manifest().cards[0].title, path.read_text("utf-8")) == ("Kůň", before)


def test_a_translation_outlives_its_column_s_header(translate, write):
    write("cards.csv", "name,rules\nHorse,Jump.\n")
    write("cards.cs.csv", "id,text,text (cs)\nhorse,Jump.,Skoč.\n")
    assert translate().manifest().cards[0].printed == {"rules": "Skoč."}


@pytest.mark.parametrize(
    ("czech", "errors"), [("Lízni si 3 karty.", 1), ("Lízni si 2 karty.", 0), ("Lízni si dvě.", 0)]
)
def test_a_translated_effect_keeps_its_numbers(write, czech, errors):
    game = api.load(write("a.csv", f"name,effect,effect (cs)\nA,Draw 2 cards.,{czech}\n"), language="cs")
    assert [finding.code for finding in game.findings] == ["bad-translation"] * errors


@pytest.mark.parametrize(
    ("now", "sign"),
    [
        ("# Rules\nDeal 3.", None),
        ("# Rules\nDeal 5.", "number 3"),
        ("# Rules\nDeal 3.\n## Winning", "1 heading"),
    ],
)
def test_a_rulebook_s_translation_has_no_comments_and_is_known_when_stale(
    translate, write, tmp_path, now, sign
):
    write("game.toml", 'cards = "cards.csv"\nrulebook = "book.md"\n')
    write("book.md", "# Rules\nDeal 3.<!-- ask for 40 -->{# a fee #}")
    translate()
    assert (tmp_path / "book.cs.md").read_text("utf-8").startswith("# Rules\nDeal 3.\n{# translated from")
    write("book.cs.md", "# Pravidla\nRozdej 3.")
    write("book.md", now)
    said = [finding.message for finding in check_translation(translate()) if finding.where.endswith(".md")]
    assert [sign in message for message in said] == ([True] if sign else [])


def test_any_change_to_a_translated_template_is_named_until_its_stamp_is_renewed(translate, write, tmp_path):
    def said():
        return [
            finding.message for finding in check_translation(translate()) if finding.where.endswith(".html")
        ]

    write("game.toml", 'cards = "cards.csv"\nfront = "card.html"\n')
    write("card.html", "Highest wins.")
    translate()
    czech = write(
        "card.cs.html", (tmp_path / "card.cs.html").read_text("utf-8").replace("Highest wins", "Nejvíc")
    )
    assert said() == []
    write("card.html", "Lowest wins.")
    (message,) = said()
    czech.write_text(f"Nejmíň.\n{message[message.index('{#') : -1]}", "utf-8")
    assert said() == []


@pytest.mark.parametrize(
    "use",
    [
        "{% if settings.playtest %}{{ card.deal }}{% endif %}",
        "{% if card.deal %}*{% endif %}",
        '<p style="display: none">{{ card.deal }}</p>',
        '<p title="{{ card.deal }}"></p>',
        "{{ card.deal[:6] }}",
    ],
)
def test_a_cell_that_is_read_but_not_printed_stays_out(write, cli, tmp_path, use):
    write("cards.csv", "name,deal\nOwl,Sam is unpaid\n")
    write("card.html", f'<div style="margin: 8mm">{{{{ card.name }}}} {use}</div>')
    write("book.md", "# Owls\n{% for card in cards %}<p hidden>{{ card.deal }}</p>{% endfor %}")
    write(
        "game.toml",
        'cards = "cards.csv"\nfront = "card.html"\nrulebook = "book.md"\n[settings]\nplaytest = false',
    )
    write("phrases.de.po", 'msgid "deal"\nmsgstr ""\n')
    assert "'deal'" in cli("translate", ".", "--language", "fr").stderr
    assert (tmp_path / "cards.fr.csv").read_text("utf-8-sig").splitlines() == [
        "id,name,name (fr)",
        "owl,Owl,",
    ]
    assert 'msgid "deal"' not in (tmp_path / "phrases.fr.po").read_text("utf-8")


@pytest.mark.parametrize(
    ("key", "name", "text"),
    [
        ("rulebook", "book.md", "{% for card in cards %}{{ card.lore }}{% endfor %}"),
        ("description", "about.html", "{{ card.lore }}"),
    ],
)
def test_a_cell_that_only_the_rulebook_or_guide_prints_is_given(translate, write, tmp_path, key, name, text):
    write("cards.csv", "name,lore\nOwl,It's wise & old.\n")
    write("card.html", "{{ card.name }}")
    write(name, text)
    write("game.toml", f'cards = "cards.csv"\nfront = "card.html"\n{key} = "{name}"')
    translate()
    assert "owl,Owl,,It's wise & old.," in (tmp_path / "cards.cs.csv").read_text("utf-8")


def test_a_translation_of_an_unprinted_cell_is_kept(translate, write):
    write("cards.csv", "name,deal\nOwl,Unpaid\n")
    write("card.html", "{{ card.name }}{% if false %}{{ card.deal }}{% endif %}")
    write("game.toml", 'cards = "cards.csv"\nfront = "card.html"\n')
    path = write("cards.cs.csv", before := "id,name,name (cs),deal,deal (cs)\nowl,Owl,Sova,Unpaid,Dluh\n")
    assert translate().manifest().cards[0].printed == {"name": "Sova", "deal": "Dluh"}
    assert path.read_text("utf-8") == before


@pytest.mark.parametrize(("czech", "errors"), [("-2 body.", 1), ("+2 body.", 0), ("Získej 2 body.", 0)])
def test_a_translated_effect_keeps_its_signs(write, czech, errors):
    game = api.load(write("a.csv", f"name,effect,effect (cs)\nA,+2 points.,{czech}\n"), language="cs")
    assert [finding.code for finding in game.findings] == ["bad-translation"] * errors
