"""A game with plain rules gets a rulebook, which a designer can take over, vary and translate."""

import re

import pytest

from printkit import api
from printkit.core.findings import CheckFailed, InputError
from printkit.kit.scaffold import start_project
from printkit.kit.translator_files import write_translation_files
from tests.kit.reading import page_texts, text_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("brief_play")]
RULES = """there is a cart, face down, holding the deck    # hush
there is a stall
each player has a basket
each player has a counter called coins, starting at 2
set up
  shuffle the cart
  deal stall_size cards to the stall
on your turn
  choose one
    - work: gain 3 coins
    - buy a card from the stall to your basket, paying its cost
  refill the stall
at the end of each turn
  if the cart is empty, end the game
your score is the total points in your basket
"""
CARDS = "name,quantity,cost,points,notes\nApple,12,2,1,hush\n*Pear* {{ 1 + 1 }} <b>,8,3,2,\n"
GAME = 'cards = "cards.csv"\r\nrules = "rules.txt"\r\nplayers = [2, 3]\r\n[settings]\r\nstall_size = 4\r\n'


@pytest.fixture
def orchard(write):
    write("orchard/rules.txt", RULES)
    write("orchard/cards.csv", CARDS)
    return write("orchard/game.toml", GAME)


@pytest.fixture
def book(tmp_path):
    def build(game, only=("rulebook",), **options):
        result = api.build(game, out=tmp_path / "out", only=only, paper=["a4"], jobs=1, **options)
        (path,) = sorted((tmp_path / "out").glob("*/rulebook.pdf"), key=lambda e: e.stat().st_mtime_ns)[-1:]
        return " ".join(text_of(path).split()), path.parent, result.findings

    return build


def test_the_book_the_guide_the_box_and_the_aid(orchard, book):
    text, kit, findings = book(orchard, ("rulebook", "box", "guide"))
    assert [each for each in findings if each.severity != "note"] == []
    for words in ("Deal 4 cards from the cart to the stall.", "*Pear* {{ 1 + 1 }} <b> × 8", "At a glance"):
        assert words in text
    assert re.search(r"Example: Player \d buys", text) and re.search(
        r"Player \d works and gains 3 coins", text
    )
    guide = (kit / "guide.html").read_text("utf-8")
    assert "Gain 3 coins" in guide and "hush" not in guide + text
    assert "End the game with the most points" in " ".join(text_of(kit / "box-a4.pdf").split())
    front, back = page_texts(kit / "aid-a4.pdf")
    assert front.count("Your turn") == back.count("The end") == 3


def test_a_game_may_do_without(orchard, write):
    assert api.load(write("orchard/game.toml", f'rulebook = ""\n{GAME}')).look.rulebook is None


def test_a_chapter_that_is_taken_over_keeps_its_settings_and_is_checked(orchard, book, write):
    before = book(orchard)[0]
    path = api.rulebook(orchard, own=["set-up"])
    api.rulebook(orchard, own=["turn"])
    assert b'rules = "rules.txt"\r\nrulebook = "rulebook.md"\r\n' in orchard.read_bytes()
    assert ":: rules end" in path.read_text("utf-8") and book(orchard)[0] == before
    orchard.write_bytes(orchard.read_bytes().replace(b"= 4", b"= 5"))
    assert "Deal 5 cards from the cart" in book(orchard)[0]
    write("orchard/rules.txt", RULES.replace("gain 3", "gain 4"))
    with pytest.raises(CheckFailed, match="gain 3 coins', but the rules say 4"):
        book(orchard)
    orchard.write_bytes(b'accept = ["rulebook-contradicts gain 3 coins"]\n' + orchard.read_bytes())
    text, _, findings = book(orchard)
    (stale,) = [each for each in findings if each.code == "stale-chapter"]
    assert "Gain 3 coins" in text and "Work. Gain 4 coins." in stale.message
    write("orchard/house.txt", "ties go to the player with the most coins\n")
    variant = write("orchard/variant.toml", 'extends = "game.toml"\nname = "Tied"\nrules = "house.txt"\n')
    assert "stale-chapter" in [each.code for each in book(variant)[2]]


def test_a_setting_that_was_written_out_in_words_is_watched(orchard, book):
    path = api.rulebook(orchard, own=["set-up"])
    path.write_text(re.sub(r"\{\{[^{}]*stall_size[^{}]*\}\}", "a few", path.read_text("utf-8")), "utf-8")
    assert "stale-chapter" not in [each.code for each in book(orchard)[2]]
    orchard.write_bytes(orchard.read_bytes().replace(b"= 4", b"= 5"))
    (stale,) = [each for each in book(orchard)[2] if each.code == "stale-chapter"]
    assert "stall_size was 4, and it is now 5" in stale.message


def test_no_file_is_overwritten(orchard, write):
    mine = write("orchard/rulebook.md", "Mine.")
    with pytest.raises(InputError, match="such a file already"):
        api.rulebook(orchard)
    assert mine.read_text() == "Mine."


def test_a_house_rule_shows_in_place(orchard, book, write):
    write("mine/house.txt", "at the start of each turn\n  gain 1 coin\n")
    text = book(write("mine/game.toml", 'extends = "../orchard"\nname = "Mine"\nrules = "house.txt"\n'))[0]
    assert "Gain 1 coin." in text and "Changes in this variant" not in text


def test_a_house_rule_shows_in_a_written_book(book, write):
    write("house.txt", "instead, to cast\n  draw 3 cards\n")
    text = book(
        write("mine.toml", 'extends = "cloudfin"\nname = "Mine"\nrules = "house.txt"\n'), edition="core"
    )[0]
    assert re.search(r"Changes in this variant.*Instead of this.*Draw 2 cards.*like this.*Draw 3 cards", text)


def test_a_rule_that_a_variant_switches_on_shows_in_a_written_book(book, write):
    write("base/cards.csv", "name,quantity\nCoin,30\n")
    write("base/book.md", "# Tax\n\n## Your turn\n\nDraw a card.\n")
    write(
        "base/rules.txt",
        "there is a draw pile, face down, holding the deck\neach player has a hand\non your turn\n"
        "  choose one\n    - draw a card\n    - work: score 2 points\n  if taxes, lose 1 point\n"
        "  if the draw pile is empty, end the game\n",
    )
    keys = 'cards = "cards.csv"\nrules = "rules.txt"\nrulebook = "book.md"\nplayers = 2\n'
    write("base/game.toml", f"{keys}[settings]\ntaxes = false\n")
    text = book(write("taxed.toml", 'extends = "base"\nname = "Taxed"\n[settings]\ntaxes = true\n'))[0]
    assert re.search(r"Changes in this variant.*Lose 1 point", text)


def test_it_is_translated_and_a_changed_rule_is_not_printed_stale(orchard, book, write):
    write_translation_files(api.load(orchard, language="de"))
    catalogue = orchard.parent / "phrases.de.po"
    entry = re.compile(r'msgid ((?:".*"\n)+)msgstr ""\n\n')

    def shouted(found):
        words = re.sub(r"\{\w+\}|\\.|\w", lambda e: e[0].upper() if len(e[0]) == 1 else e[0], found[1])
        return f"msgid {found[1]}msgstr {words}\n"

    catalogue.write_text(entry.sub(shouted, catalogue.read_text("utf-8") + "\n"), "utf-8")
    text, _, findings = book(orchard, language="de")
    assert "COINS (" in text and "GAIN 3 COINS" in text and "BUYS Apple" in text.replace("*Pear*", "Apple")
    assert not [each for each in findings if "of the rulebook" in each.message]
    write("orchard/rules.txt", RULES.replace("gain 3 coins", "gain 4 coins").replace("at 2", "at 0"))
    text, _, findings = book(orchard, language="de")
    assert "GAIN 4 COINS" in text and "starts with no coins" in text
    assert [each for each in findings if "of the rulebook" in each.message]


def test_a_card_list_starts_with_rules_and_gets_a_book_once_they_are_changed(write, tmp_path):
    start_project(tmp_path / "g", str(write("cards.csv", CARDS)))
    result = api.check(tmp_path / "g", only=["cards"], jobs=1)
    assert [each.code for each in result.findings if "rules.txt" in each.where] == []
    assert api.load(tmp_path / "g").look.rulebook is None
    rules = tmp_path / "g" / "rules.txt"
    rules.write_text(rules.read_text().replace("draw a card", "draw 2 cards"))
    assert api.load(tmp_path / "g").look.rulebook


def test_rules_that_a_lists_cards_cannot_play_are_switched_off(write, tmp_path):
    start_project(tmp_path / "g", str(write("cards.csv", "name,quantity,effect\nImp,20,Sing a song.\n")))
    assert (tmp_path / "g" / "rules.txt").is_file() and api.load(tmp_path / "g").rules is None
