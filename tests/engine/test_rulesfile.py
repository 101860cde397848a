import io
import sys
import threading

import pytest

from printkit.core.findings import InputError
from printkit.engine.faults import Fault
from printkit.engine.stdout import prints_diverted
from printkit.load import load_game
from printkit.rules.library.game import PlainRules
from printkit.rules.loading import load_rules
from tests.engine.own_rules import SOUND_RULES, plant


def test_untrusted_rules_are_not_run(write, tmp_path):
    witness = tmp_path / "ran"
    file = plant(write, rules=f"open({str(witness)!r}, 'w').close()\n{SOUND_RULES}")
    with pytest.raises(InputError, match="--trust"):
        load_rules(load_game(file))
    assert not witness.exists()


def test_a_variant_needs_trust_only_if_its_rules_are_not_built_in(write):
    assert issubclass(load_rules(load_game(write("a.toml", 'extends = "fishin"'))), PlainRules)
    plant(write)
    with pytest.raises(InputError, match="--trust"):
        load_rules(load_game(write("b.toml", 'extends = "tiny"')))


def test_rules_may_import_a_neighbour_and_leave_no_cache_behind(write):
    write("tiny/prizes.py", "PRIZE = 7\n")
    file = plant(write, "from .prizes import PRIZE")
    assert load_rules(load_game(file, trust=True)).PRIZE == 7
    assert not (file.parent / "__pycache__").exists()


def test_edited_rules_are_read_again(write):
    prizes = [load_rules(load_game(plant(write, f"PRIZE = {prize}"), trust=True)).PRIZE for prize in (1, 2)]
    assert prizes == [1, 2]


def test_rules_may_extend_a_built_in_games(write):
    write("rules.py", "from printkit.games.fishin.rules import Fishin\n\nclass Ours(Fishin): ...\n")
    game = load_game(write("game.toml", 'extends = "fishin"\nrules = "rules.py"'), trust=True)
    assert load_rules(game).__name__ == "Ours"


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("", "It has none"),
        (f"{SOUND_RULES}\nclass A(Sound): ...\nclass B(Sound): ...", "It has A and B"),
        (SOUND_RULES.replace("def scores", "def score"), r"still needs scores\(\)"),
    ],
)
def test_a_file_without_one_whole_rules_class_is_told_so(write, rules, said):
    with pytest.raises(Fault, match=said):
        load_rules(load_game(plant(write, rules=rules), trust=True))


def test_only_this_threads_prints_are_diverted(capsys):
    heard, before = io.StringIO(), sys.stdout
    with prints_diverted(heard.write), prints_diverted():
        print("ours")
        other = threading.Thread(target=print, args=["theirs"])
        other.start()
        other.join()
    assert (heard.getvalue(), capsys.readouterr().out, sys.stdout) == ("ours\n", "theirs\n", before)
