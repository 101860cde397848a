"""Changing a user's file."""

import errno
import os
import sys
from pathlib import Path

import pytest

from printkit.core.findings import InputError
from printkit.core.user_files import UserFile, UserText


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_every_distinct_version_is_kept_once(write, tmp_path):
    path = write("cards.csv", "one")
    for data in (b"two", b"one", b"two", b"two", b"three"):
        UserFile.read(path).replace(data)
    assert contents(tmp_path) == {
        "cards.csv": b"three",
        "earlier-versions/cards-1.csv": b"one",
        "earlier-versions/cards-2.csv": b"two",
    }


@pytest.mark.parametrize("exists", [True, False])
def test_a_file_saved_meanwhile_is_not_overwritten(write, tmp_path, exists):
    file = UserFile.read(write("cards.csv", "one") if exists else tmp_path / "cards.csv")
    write("cards.csv", "theirs")
    with pytest.raises(InputError, match="Another program"):
        file.replace(b"ours")
    assert contents(tmp_path) == {"cards.csv": b"theirs"}


@pytest.mark.parametrize("room", [0, 1])
def test_a_full_disk_loses_nothing(write, tmp_path, monkeypatch, room):
    writes = iter(range(room, -1, -1))

    def fsync(_):
        if not next(writes):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="No space"):
        UserFile.read(write("cards.csv", "one")).replace(b"two")
    assert list(contents(tmp_path).values()) == [b"one"] * (room + 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_a_link_and_permissions_stay(write, tmp_path):
    target = write("real.csv", "one")
    target.chmod(0o640)
    (link := tmp_path / "cards.csv").symlink_to(target)
    UserFile.read(link).replace(b"two")
    assert (link.readlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (
        Path(target),
        b"two",
        0o640,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_is_extended_in_its_own_encoding_and_line_ends(encoding, end):
    text = UserText.of(f"Kůň{end}Věž{end}".encode(encoding), "a.csv")
    assert text.extended({0: "!", 1: "\nMeč"}).to_bytes() == f"Kůň!{end}Věž{end}Meč{end}".encode(encoding)


def test_a_letter_that_the_encoding_lacks_makes_it_utf_8():
    text = UserText.of("Kůň\nVěž".encode("cp1250"), "a.csv")
    assert text.extended({1: "\n★"}).to_bytes() == "Kůň\nVěž\n★".encode("utf-8-sig")
