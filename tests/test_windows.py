"""What differs on Windows, as far as another system can show it."""

import errno
import os
import re
from pathlib import Path

import pytest

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.resources import cannot_write
from printkit.render import recipe
from printkit.runtime import workers
from printkit.runtime.cache import Cache

CARDS = {"only": ["cards"], "paper": ["a4"]}


def refuse_to_replace(monkeypatch, name):
    """As Windows does, while another program has the file open."""
    replace = Path.replace

    def guarded(source, target):
        if source.name == name or (Path(target).name == name and Path(target).exists()):
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", guarded)


def test_spawned_workers_give_the_same_sheets_and_games(write, tmp_path, monkeypatch):
    game = write("cards.csv", "name\n" + "".join(f"Spawned {number}\n" for number in range(130)))
    results = []
    for jobs in (2, 1):
        monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / f"cache-{jobs}"))
        monkeypatch.setattr(workers, "start_method", lambda: "spawn")
        [kit] = api.build(game, out=tmp_path / f"out-{jobs}", jobs=jobs, **CARDS).kits
        games = api.simulate("fishin", players=2, games=60, jobs=jobs)
        results.append(((kit.folder / "cards-a4.pdf").read_bytes(), games.to_json()))
    assert results[0] == results[1]


def test_no_more_workers_start_than_windows_allows():
    assert workers.Workers(200).jobs == 61


def test_piped_output_keeps_its_letters_whatever_the_code_page(cli, write):
    write("cards.csv", "name\nΩμέγα 龍\n")
    assert "Ωμέγα 龍" in cli("manifest", "cards.csv", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_a_cache_entry_that_another_worker_has_open_is_left_alone(tmp_path, monkeypatch):
    cache = Cache(tmp_path)
    cache.put("0" * 32, b"face")
    refuse_to_replace(monkeypatch, f"{'0' * 32}.entry")
    cache.put("0" * 32, b"face")
    assert (cache.get("0" * 32), len(os.listdir(tmp_path))) == (b"face", 1)


def test_a_sheet_that_is_open_in_a_viewer_is_named_and_the_kit_stays_whole(write, tmp_path, monkeypatch):
    [kit] = api.build(write("cards.csv", "name\nOld\n"), out=tmp_path / "out", **CARDS).kits
    before = {path: path.read_bytes() for path in kit.folder.iterdir()}
    refuse_to_replace(monkeypatch, "cards-a4.pdf")
    with pytest.raises(InputError, match=r"cards-a4\.pdf: .*Close any program"):
        api.build(write("cards.csv", "name\nNew\n"), out=tmp_path / "out", **CARDS)
    assert {path: path.read_bytes() for path in kit.folder.iterdir()} == before


def test_no_file_is_named_after_a_device_or_is_long(write, tmp_path):
    write("cards.csv", f"name,deck\nCON,aux\nnul,aux\n{'long ' * 30},prn\n")
    game = write("game.toml", 'name = "con"\ncards = "cards.csv"')
    for target in ("png", "tts", "pcio"):
        api.export(game, to=target, out=tmp_path / "out", jobs=1)
    paths = [path.relative_to(tmp_path) for path in (tmp_path / "out").rglob("*")]
    assert paths and max(len(str(path)) for path in paths) < 140
    assert not [path for path in paths if re.fullmatch(r"(?i)con|aux|nul|prn", path.name.partition(".")[0])]


def test_a_path_that_is_too_long_says_so():
    error = FileNotFoundError(errno.ENOENT, "The system cannot find the path", "C:\\" + "folder\\" * 40)
    assert "path is too long" in str(cannot_write(error, None))


def test_the_cache_key_has_pangos_version_wherever_pango_lies(monkeypatch):
    usual = recipe.library_versions()
    monkeypatch.setattr(recipe, "pango_version", lambda: None)
    assert recipe.library_versions() == usual and int(usual[-1]) > 14_000
