"""A game file's keys, and each fault in them with its line and a remedy."""

import pytest

from printkit.core.findings import InputError
from printkit.core.paths import GAMES, built_in_games
from printkit.core.sizes import Size
from printkit.load import load_game

VARIANT = 'extends = "cloudfin"\nname = "Größe Reef"\n\n[settings]\nhand_limit = 6\n'


@pytest.mark.parametrize("name", built_in_games())
def test_a_built_in_game_loads_without_a_word(name):
    game = load_game(name)
    assert (game.slug, game.reference, game.findings) == (name, name, ())


def test_only_cards_is_required_and_a_folder_will_do(write):
    write("heist/cards.csv", "name\nA\n")
    write("heist/game.toml", 'cards = "cards.csv"')
    game = load_game("heist")
    assert (game.name, list(game.editions), game.look.size) == ("heist", ["core"], Size(63.5, 88.9))


def test_the_look_is_read(own_game, write):
    for name in ("f.html", "b.html", "s.css", "t.html", "my.ttf", "coin.svg"):
        write(name, "")
    game = own_game(
        'size = "2.5x3.5in"\nfront = "f.html"\nback = "b.html"\nstyle = "s.css"\nplayers = [2, 4]\n'
        '[icons]\ncoin = "coin.svg"\n[[font]]\nfamily = "Mine"\nfile = "my.ttf"\nweight = 700\n'
        '[[design]]\nwhere = { type = ["Spell", "Unit"] }\nfront = "t.html"\nback = ""\nsize = "mini"\n'
    )
    look = game.game.look
    assert not game.problems
    assert [(d.front.name, d.back.name) for d in look.designs] == [("f.html", "b.html"), ("t.html", "")]
    assert (look.styles[0].name, look.icons["coin"].name, look.fonts[0].weight) == ("s.css", "coin.svg", 700)
    assert game.game.players == range(2, 5)


@pytest.mark.parametrize(
    "content",
    [
        VARIANT.encode("utf-8-sig"),
        VARIANT.encode("utf-16"),
        VARIANT.replace("\n", "\r\n").encode("cp1252"),
        VARIANT.replace("\n", "\r"),
        VARIANT.replace('"Größe Reef"', "“Größe Reef”"),
        VARIANT.replace(" = ", "\xa0=\xa0"),
        VARIANT.replace("6", "6.0"),
        f"```toml\n{VARIANT}```\n",
    ],
)
def test_a_game_file_saved_another_way_is_the_same_game(load, content):
    again = load(content, "mine.toml.txt")
    assert (again.game.name, again.game.manifest().settings["hand_limit"]) == ("Größe Reef", 6)
    assert not again.problems


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", built_in_games())
def test_a_built_in_game_copied_and_saved_on_windows_is_the_same(load, write, name, encoding):
    for path in (GAMES / name).glob("*.*"):
        write(path.name, path.read_bytes())
    copy = load(
        (GAMES / name / "game.toml").read_text("utf-8").replace("\n", "\r\n").encode(encoding), "game.toml"
    )
    for edition, manifest in load_game(name).editions.items():
        assert copy.game.manifest(edition).to_json() == manifest.to_json()


@pytest.mark.parametrize("path", ["lists\\new.csv", "lists\\\\new.csv"])
@pytest.mark.parametrize("quote", "\"'")
def test_a_windows_path_finds_its_file(load, write, path, quote):
    write("lists/new.csv", "name\nA\n")
    assert load(f"cards = {quote}{path}{quote}", "game.toml").copies == {"A": 1}


@pytest.mark.parametrize(
    ("text", "code", "line", "remedy"),
    [
        ('nmae = "X"', "unknown-key", 2, "Did you mean 'name'?"),
        ("[setings]", "unknown-key", 2, "Did you mean 'settings'?"),
        ("hand_limit = 6", "unknown-key", 2, "below a line [settings]"),
        ("reef = 6", "unknown-key", 2, "below a line [quantities]"),
        ("name = 3", "wrong-type", 2, "text in quotes"),
        ('size = "pocker"', "bad-size", 2, "Did you mean 'poker'?"),
        ("players = [5, 2]", "out-of-range", 2, "the least and then the most"),
        ('players = "2-4"', "wrong-type", 2, "like [2, 6]"),
        ('front = "nope.html"', "missing-file", 2, "Give its path"),
        ('editions = ["a/b"]', "bad-edition", 2, "Write 'a-b'"),
        ('name = "Cloudfin"', "same-name", 2, "a name of its own"),
        ('rules = "rules.py"', "inherited-file", 2, "check its name"),
        ("[settings]\n\nhand_limt = 6", "unknown-setting", 4, "Did you mean 'hand_limit'?"),
        ('[settings]\nname = "X"', "unknown-setting", 3, "above the first [heading]"),
        ('[settings]\nhand_limit = "six"', "wrong-type", 3, "a whole number"),
        ("[settings]\nhand_limit = 6.5", "wrong-type", 3, "a whole number"),
        ("[settings]\nhand_limit = true", "wrong-type", 3, "a whole number"),
        ("[settings]\nset_size = 0", "out-of-range", 3, "Make it from 1 to"),
        ("settings.set_size = -1", "out-of-range", 2, "Make it from 1 to"),
        ("[ranges]\nhand_limit = [9, 1]", "wrong-type", 3, "like [1, 10]"),
        ("[quantities]\nreeef = 3", "unknown-kind", 3, "Did you mean 'reef'?"),
        ("[quantities]\nreef = -3", "out-of-range", 3, "0 or more"),
        ("[quantities]\nreef = 1.5", "wrong-type", 3, "a whole number"),
        ("[quantities.expandd]\nreef = 3", "unknown-edition", 2, "Did you mean 'expanded'?"),
        ('[supplies]\nbadge = "most_players * badges"', "bad-supply", 3, "Did you mean 'badges_to_end'?"),
        ("[[expect]]\ncount = 60\n[[expect]]\nlest = 1", "unknown-key", 5, "Did you mean 'least'?"),
        ("[[expect]]", "missing-key", 2, "Add count"),
        ("[[expect]]\nleast = 5\nmost = 2", "out-of-range", 3, "Swap them"),
        ('[[expect]]\ncount = 1\nwhere = { tpye = "x" }', "unknown-column", 4, "Did you mean 'type'?"),
        ('[[expect]]\ncount = 1\nwhere = "fish"', "wrong-type", 4, "like { type ="),
        ('[[expect]]\ncount = 1\nedition = "cor"', "unknown-edition", 4, "Did you mean 'core'?"),
        ('[[design]]\nsize = "mini"', "missing-key", 2, "which cards"),
        ('[[design]]\nwhere = { kind = "reeef" }', "unused-design", 3, "Did you mean 'reef'?"),
        ('[[font]]\nfamily = "Mine"', "missing-key", 2, "file = "),
    ],
)
def test_a_fault_has_its_line_and_a_remedy(load_variant, text, code, line, remedy):
    [problem] = load_variant(text).problems
    assert (problem.code, problem.where) == (code, f"mine.toml:{line}")
    assert remedy in problem.message


def test_every_fault_is_reported_in_one_run(load_variant, write):
    write("list.csv", "kind,quantity\nreef,two\n")
    mine = load_variant('cards = "list.csv"\nsiez = 1\n[settings]\nset_size = 0\nx = 1\n[quantities]\ny = 1')
    places = ["list.csv:2", "mine.toml:3", "mine.toml:5", "mine.toml:6", "mine.toml:8"]
    assert sorted(problem.where for problem in mine.problems) == places


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ('extends = "cloudfn"\nsiez = 1', {"missing-extends", "unknown-key"}),
        ('cards = "no.csv"\nsize = "x"\n[[expect]]\ncount = "x"', {"missing-file", "bad-size", "wrong-type"}),
        ('extend = "cloudfin"', {"unknown-key", "no-cards"}),
    ],
)
def test_other_faults_are_reported_even_when_no_deck_can_be_made(load, text, codes):
    with pytest.raises(InputError) as caught:
        load(text, "game.toml")
    assert {finding.code for finding in caught.value.findings} == codes


def test_every_syntax_error_has_its_line_and_a_remedy(load):
    text = "name = Big Reef\n[settings]\na = True\nb = 1\nb = 2\nOld Boot = 2\n// x\nc = 1,5\n[quantities\n"
    with pytest.raises(InputError) as caught:
        load(text, "game.toml")
    remedies = {1: "straight quotes", 3: "small letters", 5: "only once", 6: "in quotes", 7: "with #"}
    remedies |= {8: "without commas", 9: "like [settings]"}
    for finding, (line, remedy) in zip(caught.value.findings, remedies.items(), strict=True):
        assert (finding.code, finding.where) == ("toml-syntax", f"game.toml:{line}")
        assert remedy in finding.message


@pytest.mark.parametrize(
    ("text", "code", "remedy"),
    [
        ('extends = "cloudfn"', "missing-extends", "Did you mean 'cloudfin'?"),
        ("extends = 3", "missing-extends", "in quotes"),
        ('extends = "cards.csv"', "missing-extends", "goes in 'cards'"),
        ('extends = "a.toml"', "circular-extends", "a.toml extends a.toml"),
        ('cards = "card.csv"', "missing-file", "Did you mean 'cards.csv'?"),
        ("format = 2", "newer-format", "Upgrade"),
    ],
)
def test_a_file_that_gives_no_deck_is_refused_at_its_line(refusal, write, text, code, remedy):
    write("cards.csv", "name\nA\n")
    finding = refusal(text, "a.toml")
    assert (finding.code, finding.where) == (code, "a.toml:1")
    assert remedy in finding.message


def test_a_circle_of_files_is_spelt_out(refusal, write):
    write("b.toml", 'extends = "a.toml"')
    assert "a.toml extends b.toml extends a.toml" in refusal('extends = "b.toml"', "a.toml").message


@pytest.mark.parametrize(("game", "remedy"), [("fishing", "Did you mean 'fishin'?"), (".", "cards.csv")])
def test_a_game_that_is_not_there_gets_a_hint(write, game, remedy):
    write("cards.csv", "name\nA\n")
    with pytest.raises(InputError) as caught:
        load_game(game)
    assert remedy in str(caught.value)


def test_each_repaired_line_gets_a_note_that_shows_how_it_was_read(load, write):
    write("my/cards.csv", "name\nA\n")
    game = load('name = “Heist”\nsize\xa0= "mini"\ncards = "my\\cards.csv"\n', "game.toml").game
    assert [(f.where, f.message) for f in game.findings if f.code == "toml-repaired"] == [
        ("game.toml:1", 'This line has curly quotes, so it was read as: name = "Heist"'),
        ("game.toml:2", 'This line has special spaces, so it was read as: size = "mini"'),
        ("game.toml:3", 'This line has single backslashes, so it was read as: cards = "my\\\\cards.csv"'),
    ]


def test_a_backslash_that_toml_takes_for_an_escape_gets_a_note(load, write):
    write("my/new.csv", "name\nA\n")
    assert (
        load('cards = "my\\new.csv"', "game.toml").finding("toml-repaired").message.endswith(": my/new.csv")
    )


@pytest.mark.parametrize("heading", ["settings", "icons"])
@pytest.mark.parametrize(
    "line",
    ['rules = "rules.txt"', 'front = "card.html"', 'size = "tarot"', 'size = "63x88mm"', 'author = "Reef"'],
)
def test_a_key_below_a_heading_is_told_where_it_belongs(own_game, write, heading, line):
    write("rules.txt", "")
    write("card.html", "")
    found = own_game(f"[{heading}]\n{line}").finding("misplaced-key")
    assert (found.severity, found.where, "above the first [heading]" in found.message) == (
        "error",
        "game.toml:3",
        True,
    )


@pytest.mark.parametrize("line", ["size = 5", 'rules = "advanced"', "cards = 7", 'style = "fast"'])
def test_a_setting_may_have_a_key_s_name(own_game, line):
    assert not own_game(f"[settings]\n{line}").problems


def test_a_type_in_another_letter_case_is_named_if_a_template_might_test_it(load, write):
    write("cards.csv", "name,type\nA,Unit\nB,unit\nC,Unit\n")
    write("card.html", "")
    assert (
        load('cards = "cards.csv"\nfront = "card.html"', "game.toml").finding("mixed-case").where
        == "cards.csv:3"
    )
