import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from printkit import api
from tests.kit.reading import contents, fronts, page_texts, placements, text_of

TOO_LONG = '<div style="height: 5mm; margin: 8mm">' + "word " * 60 + "</div>"


def codes(report):
    return {finding.code for finding in report.findings}


def test_two_cold_builds_give_identical_bytes_wherever_and_however_run(cli, small_game, tmp_path):
    shutil.copytree(small_game.parent, tmp_path / "elsewhere" / "small")
    for name, game, jobs in (("one", "small", 1), ("two", "elsewhere/small", 2)):
        env = {"PRINTKIT_CACHE": str(tmp_path / f"cache-{name}"), "PYTHONHASHSEED": str(jobs)}
        assert cli("build", game, "--out", name, "--jobs", jobs, env=env).returncode == 0
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert len(contents(tmp_path / "one")) == 11


def test_a_failed_check_leaves_the_previous_kit_whole(build, kit, edit):
    build()
    before = contents(kit.parent)
    edit("card.html", "<p", TOO_LONG + "<p")
    with pytest.raises(api.CheckFailed, match="overflows"):
        build()
    assert contents(kit.parent) == before


def test_a_draft_is_built_in_spite_of_errors_and_says_so(build, kit, edit):
    edit("card.html", "<p", '<img src="nope.png"><p')
    report = build(draft=True)
    assert not report.ok
    for name in ("cards-a4.pdf", "rulebook.pdf", "box-a4.pdf"):
        assert all("DRAFT" in page for page in page_texts(kit / name)), name
    assert "<mark>&nbsp;DRAFT" in (kit / "guide.html").read_text("utf-8")


def test_a_draft_keeps_the_last_good_kit_once(build, kit, edit):
    build(only="cards")
    good = contents(kit)
    edit("card.html", "<p", '<img src="nope.png"><p')
    assert "kit-kept" in codes(build(draft=True, only="cards"))
    build(draft=True, only="cards")
    assert [contents(path) for path in kit.parent.glob("*.kept-*")] == [good]


def test_ink_saver_saves_ink_or_says_why_not(build, edit):
    assert "no-ink-saver" in codes(build(ink_saver=True, only="cards"))
    edit("card.html", "{{ card.colour }}", "{{ 'grey' if ink_saver and row == 3 else card.colour }}")
    assert "no-ink-saver" not in codes(build(ink_saver=True, only="cards"))
    edit("game.toml", 'front = "card.html"', "")
    assert "no-ink-saver" not in codes(build(ink_saver=True, only="cards"))


def test_only_makes_the_checks_that_bear_on_its_parts(build, kit, edit):
    edit("card.html", "<p", TOO_LONG + "<p")
    assert build(only=["rulebook"]).ok
    assert set(contents(kit)) == {"manifest.json", "rulebook.pdf", "booklet-a4.pdf"}
    edit("card.html", TOO_LONG, "")
    edit("rulebook.md", "count()", "nonsense")
    assert build(only=["cards"]).ok
    with pytest.raises(api.CheckFailed, match=r"rulebook.md:3"):
        build()


def test_a_fault_on_a_card_bears_on_a_rulebook_that_shows_it(build, edit):
    edit("card.html", "<p", TOO_LONG + "<p")
    edit("rulebook.md", "# Small", '# Small\n\n![]({{ picture("Bee") }})')
    with pytest.raises(api.CheckFailed, match="overflows"):
        build(only=["rulebook"])


def test_with_only_the_other_files_stay_and_their_age_is_told(build, kit, edit):
    build()
    rulebook = (kit / "rulebook.pdf").read_bytes()
    assert "older-files" not in codes(build(only=["cards"]))
    edit("cards.csv", "Ant,2", "Ant,4")
    assert "older-files" in codes(build(only=["cards"]))
    assert (kit / "rulebook.pdf").read_bytes() == rulebook


def test_a_whole_build_removes_our_stale_files_and_nobody_elses(build, kit):
    build(paper=["a4", "letter"])
    (kit / "notes.txt").write_text("mine")
    (kit / "box-letter.pdf").write_text("my own box")
    (kit / "rulebook.pdf").write_text("my annotated copy")
    assert "file-kept" in codes(build())
    after = contents(kit)
    assert "cards-letter.pdf" not in after
    assert (after["notes.txt"], after["box-letter.pdf"]) == (b"mine", b"my own box")
    assert after["rulebook.kept-1.pdf"] == b"my annotated copy"
    assert after["rulebook.pdf"].startswith(b"%PDF")


def test_a_manifest_cannot_name_a_file_outside_its_kit_for_removal(build, kit):
    build()
    outside = shutil.copy(kit / "rulebook.pdf", kit.parent / "precious.pdf")
    manifest = json.loads((kit / "manifest.json").read_text())
    manifest["files"]["../precious.pdf"] = manifest["files"]["rulebook.pdf"]
    (kit / "manifest.json").write_text(json.dumps(manifest))
    build()
    assert outside.exists()


def test_changed_since_prints_what_changed_and_lists_what_to_take_out(build, kit, edit, small_game):
    build()
    rows = "name,qty,colour\nCat,4,#0000cc\nDog,1,#000000\nAnt,2,#660000\n"
    (small_game.parent / "cards.csv").write_text(rows)
    upgrade = kit.parent.with_name("upgrade")
    api.build(small_game, out=upgrade, paper="a4", only="cards", jobs=1, changed_since=kit)
    assert fronts(upgrade / kit.name) == {"cat": 1, "dog": 1, "ant": 2}
    (written,) = build(changed_since=kit / "manifest.json").kits
    assert re.findall("Ant|Bee|Cat|Dog", text_of(kit / "reprint-a4.pdf")) == ["Cat", "Dog", "Ant", "Ant"]
    assert fronts(kit) == {"cat": 4, "dog": 1, "ant": 2}
    take_out = "\n".join(written.remarks)
    assert "Bee" in take_out and "Ant" in take_out and "Cat" not in take_out
    (again,) = build(changed_since=kit / "manifest.json", only="cards").kits
    assert "nothing to print" in again.remarks[0]
    assert len(placements(kit)) == 14 and not (kit / "reprint-a4.pdf").exists()


def test_a_copy_of_the_manifest_does_not_cost_the_full_sheets_either(build, kit, edit, write):
    build(only="cards", paper=["a4", "letter"])
    copy = write("printed.json", (kit / "manifest.json").read_bytes())
    edit("cards.csv", "#006600", "#004400")
    build(changed_since=copy, only="cards")
    assert fronts(kit).total() == fronts(kit, "letter").total() == 6


def test_building_only_the_rulebook_does_not_count_a_changed_card_as_printed(build, kit, edit):
    build()
    edit("cards.csv", "#006600", "#004400")
    build(only=["guide", "rulebook"])
    build(changed_since=kit / "manifest.json")
    assert re.findall("Ant|Bee|Cat", text_of(kit / "reprint-a4.pdf")) == ["Bee"]


def test_cards_are_reprinted_by_name_beside_the_kit(build, kit):
    build()
    cards = (kit / "cards-a4.pdf").read_bytes()
    build(card=["cat:2", "Bee"])
    text = text_of(kit / "reprint-a4.pdf")
    assert (text.count("Cat"), text.count("Bee"), text.count("Ant")) == (2, 1, 0)
    assert (kit / "cards-a4.pdf").read_bytes() == cards


def test_the_last_check_keeps_a_wrong_sheet_out_of_the_kit(build, kit, monkeypatch):
    from printkit.kit import write as writing

    build()
    before, honest = contents(kit.parent), writing.plan_sheets
    monkeypatch.setattr(writing, "plan_sheets", lambda groups, *rest: honest([groups[0][1:]], *rest))
    with pytest.raises(api.CheckFailed, match="Ant"):
        build()
    assert contents(kit.parent) == before


def test_a_deck_too_thick_for_a_box_still_builds_unless_the_box_was_asked_for(build, kit, edit):
    edit("cards.csv", "Ant,2", "Ant,700")
    assert "box-too-big" in codes(build())
    assert not (kit / "box-a4.pdf").exists()
    with pytest.raises(api.CheckFailed, match="does not fit"):
        build(only=["box"])


def test_a_callers_executor_does_the_parallel_work(build, kit, tmp_path, monkeypatch):
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *task):
            self.submitted += 1
            return super().submit(*task)

    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cold"))
    steps = []
    with Counting(2) as executor:
        build(executor=executor, progress=lambda *step: steps.append(step))
    assert executor.submitted and fronts(kit) == {"ant": 2, "bee": 1, "cat": 3}
    assert ("Drawing faces", 4, 4) in steps


def test_an_export_replaces_the_last_one(small_game, tmp_path, edit):
    def images():
        (kit,) = api.export(small_game, to="png", shop="tgc", out=tmp_path, jobs=1).kits
        return sorted(os.listdir(kit.folder / "fronts"))

    assert len(images()) == 3
    edit("cards.csv", "Bee,1", "Bee,0")
    assert len(images()) == 2


def test_a_draft_with_errors_says_so_in_its_summary(build, edit):
    edit("game.toml", "rulebook =", "expect = [{ count = 7 }]\nrulebook =")
    (kit,) = build(draft=True, only=["cards"]).kits
    assert kit.remarks == ("This is a draft, built in spite of 1 error.",)


def test_jobs_below_one_are_refused(build):
    with pytest.raises(api.InputError, match="1 or more"):
        build(jobs=-1)


def test_a_card_too_big_for_home_paper_can_still_be_exported(small_game, tmp_path, edit):
    edit("game.toml", "rulebook =", 'size = "300x400mm"\nrulebook =')
    assert "tiled" in codes(api.check(small_game, only=["cards"], jobs=1))
    assert api.export(small_game, to="pdf", out=tmp_path, jobs=1).ok


def test_a_template_whose_encoding_is_guessed_is_named(small_game, write):
    write("small/card.html", '<p style="margin: 8mm">Kůň a Věž</p>'.encode("cp1250"))
    (finding,) = [f for f in api.check(small_game, only=["cards"], jobs=1).findings if f.code == "encoding"]
    assert finding.where.endswith("card.html") and "'Kůň' and 'Věž'" in finding.message


@pytest.mark.parametrize(("word", "warnings"), [("ant", 1), ("Ants", 1), ("Ant", 0), ("Wasp", 0)])
def test_a_test_that_nearly_names_a_cell_is_named(small_game, write, word, warnings):
    write("small/card.html", f'<p style="margin: 8mm">A\n{{% if card.name == "{word}" %}}!{{% endif %}}</p>')
    findings = api.check(small_game, only=["cards"], jobs=1).findings
    assert [f.where[-11:] for f in findings if f.code == "never-equal"] == ["card.html:2"] * warnings
