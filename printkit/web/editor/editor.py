"""One run of the editor: the game that is open, the files that were dropped, and the work in hand."""

import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.routing import Router

from printkit.core.findings import errors_in, unusable
from printkit.core.model import slug
from printkit.core.paths import GAMES as BUILT_IN
from printkit.core.paths import PICTURE_SUFFIXES, built_in_games, file_stem, is_built_in, shown, write_whole
from printkit.kit.looks.fitting import LOOKS, places_of
from printkit.kit.looks.places import printable_columns
from printkit.kit.resources import disk_errors_explained
from printkit.kit.scaffold import GAMES, STARTERS, start_project
from printkit.load import load_game
from printkit.load.files.extends import is_game_file
from printkit.load.sources import LIST_SUFFIXES
from printkit.render.layouts.fonts import families
from printkit.web.editor import changes, quick, uploads
from printkit.web.editor.folder import GameFolder, version_of
from printkit.web.editor.jobs import OUTPUT, Job
from printkit.web.editor.project import Json, Project
from printkit.web.preview.session import PreviewSession, open_session
from printkit.web.table.dealer import Dealer
from printkit.web.table.routes import routes as table_routes
from printkit.web.table.screen import Screen

_MOST_RECENT = 12
# A run of these changes is undone as one.
_GRADUAL = ("Typing", "Move a layer")
# After a save, the whole deck is drawn again once there has been no other for so long.
_PAUSE_SECONDS, _OPENING_SECONDS = 0.8, 2


@dataclass
class _Drawing:
    asked: Json
    stamp: str
    work: Future[Json]
    is_shown: bool = False


class Editor:
    """New games go in folders under `home`. Its methods raise InputError."""

    def __init__(self, home: Path, scratch: Path) -> None:
        self.home, self._scratch, self._numbers = home.resolve(), scratch, count()
        self.session: PreviewSession | None = None
        self.table = Router()
        self.jobs: dict[str, Job] = {}
        self._stamps: dict[str, str] = {}
        self._drawing: _Drawing | None = None
        self._file: Path | None = None
        self._folder: GameFolder | None = None
        # The list that a new game is to be made of.
        self._listed: Path | None = None
        self._drawer, self._reader = quick.Helper(), quick.Helper()
        self._open, self._at_the_table = ExitStack(), ExitStack()
        self._one_at_a_time, self._about_drawing = threading.RLock(), threading.Lock()

    def begin_with(self, game: str) -> None:
        """A built-in game gets a variant, and a bare list waits for its look."""
        path = Path(game) / "game.toml" if (Path(game) / "game.toml").is_file() else Path(game)
        if game not in built_in_games() and path.is_file() and is_game_file(path) and not is_built_in(path):
            self._switch_to(path)
            return
        loaded = load_game(game)
        if is_game_file(loaded.file):
            earlier = self.home / f"my-{loaded.slug}" / "game.toml"
            self._switch_to(earlier) if earlier.is_file() else self.create(f"My {loaded.name}", source=game)
        elif loaded.file.is_dir():
            self._listed = uploads.arrange(loaded.file, self._new_scratch())
        else:
            self._listed = loaded.file

    def close(self) -> None:
        self._close_game()
        self._drawer.close()
        self._reader.close()

    def _close_game(self) -> None:
        for job in self.jobs.values():
            job.stop(patience=0)
        self.session, self.table, self.jobs = None, Router(), {}
        self._at_the_table.close()
        self._open.close()

    def _new_scratch(self) -> Path:
        return self._scratch / str(next(self._numbers))

    def _switch_to(self, file: Path) -> None:
        with self._one_at_a_time, ExitStack() as stack:
            file = file.resolve()
            session = stack.enter_context(open_session(partial(load_game, file), file, None))
            self._close_game()
            # The page and its first card come before the whole deck.
            session.give_way(_OPENING_SECONDS)
            stack.enter_context(session.following())
            self._open, self.session = stack.pop_all(), session
            self._file, self._folder, self._listed = file, GameFolder(file.parent), None

    def project(self, game: str | None = None) -> Project:
        """`game` is the folder that the page believes to be open."""
        if not (self._file and self._folder) or game not in (None, str(self._folder.root)):
            raise unusable(
                "file-changed", "Another game has been opened in another tab, so nothing was saved."
            )
        return Project(self._file, self._folder)

    def overview(self, tab: str) -> Json:
        with self._one_at_a_time:
            project = self._folder and self.project().to_json() | self._folder.history(tab)
            return {"project": project, "looks": LOOKS, "fonts": families()}

    def start_page(self) -> Json:
        files = sorted(self._recent().items(), key=lambda each: -each[1].stat().st_mtime)[:_MOST_RECENT]
        recent = [{"name": name, "isOpen": path == self._file} for name, path in files]
        return {
            "home": str(self.home),
            "recent": recent,
            "starters": [*GAMES, *built_in_games()],
            "list": self._about_list(),
        }

    def _recent(self) -> dict[str, Path]:
        """The games in the home folder, and the one that is open."""
        found = [*self.home.glob("game.toml"), *self.home.glob("*/game.toml"), *filter(None, [self._file])]
        return {
            shown(path.parent): path.resolve() for path in found if path.is_file() and not is_built_in(path)
        }

    def open(self, name: str) -> None:
        self._switch_to(self._recent()[name])

    def receive(self, name: str, data: bytes) -> None:
        """Keep a file that was dropped on the start page."""
        name, dropped = uploads.safe_name(name), self._scratch / "dropped"
        if name.casefold().endswith(PICTURE_SUFFIXES):
            uploads.require_picture(name, data)
        elif not name.casefold().endswith(LIST_SUFFIXES):
            raise unusable("unreadable-file", "This is neither a spreadsheet nor a picture.", name)
        if sum(1 for _ in dropped.rglob("*")) >= uploads.MOST_FILES:
            raise unusable("over-limit", f"At most {uploads.MOST_FILES:,} files can be added at once.", name)
        with disk_errors_explained():
            write_whole(dropped / name, data)

    def arrange(self) -> Json:
        with self._one_at_a_time, disk_errors_explained():
            self._listed = uploads.arrange(self._scratch / "dropped", self._new_scratch())
        return self.start_page()

    def forget_dropped(self) -> Json:
        self._listed = None
        shutil.rmtree(self._scratch / "dropped", ignore_errors=True)
        return self.start_page()

    def _about_list(self) -> Json | None:
        if not self._listed:
            return None
        game = load_game(self._listed)
        findings = [each.to_json() | {"where": each.where.rpartition("/")[2]} for each in game.findings]
        return {
            "name": self._listed.name,
            "cards": [{"id": card.id, "name": card.label} for card in game.manifest().cards if card.quantity],
            "copies": game.manifest().total(),
            "printable": list(printable_columns(game)),
            "places": places_of(game),
            "findings": [each for each in findings if each["severity"] != "note"],
            "isSound": not errors_in(game.findings),
        }

    def create(
        self,
        name: str,
        source: str | None = None,
        starter: str = "",
        look: str | None = None,
        places: Json | None = None,
    ) -> None:
        """Make a game of a starter, of a built-in game, or else of the dropped list in a look."""
        with self._one_at_a_time:
            stem = file_stem(slug(name, "my-game"))
            folders = (self.home / (f"{stem}-{number}" if number > 1 else stem) for number in count(1))
            folder = next(each for each in folders if not each.exists())
            if starter and starter not in built_in_games():
                start_project(folder, game=starter)
            else:
                source = source or starter or str(self._listed or "")
                start_project(folder, source, look, places=places, name=" ".join(name.split()))
            self._switch_to(folder / "game.toml")
            self.forget_dropped()

    def change(self, tab: str, game: str, what: str, label: str, given: Json) -> Json:
        with self._one_at_a_time:
            project = self.project(game)
            self._give_way()
            if what in ("undo", "redo"):
                project.folder.undo(tab, is_redo=what == "redo")
                return self._after_a_save(tab)
            saves = changes.CHANGES[what](project, **given)
            project.folder.save(saves, tab, label, may_join=label.startswith(_GRADUAL))
            versions = {name: version_of(data) for name, (_, data) in saves.items()}
            return self._after_a_save(tab) | {"versions": versions}

    def add_picture(self, tab: str, game: str, name: str, data: bytes) -> Json:
        with self._one_at_a_time:
            project = self.project(game)
            own, saves = changes.picture(project, name, data)
            project.folder.save(saves, tab, "Add a picture")
            return self._after_a_save(tab) | {"file": own}

    def _give_way(self) -> None:
        if self.session:
            self.session.give_way(_PAUSE_SECONDS)

    def _after_a_save(self, tab: str) -> Json:
        self._give_way()
        # The page is about to ask for its card again, so the drawing need not wait for that.
        with self._about_drawing:
            if self._drawing and self._drawing.is_shown and self._drawing.work.done():
                self._begin_drawing(self._drawing.asked)
        return self.overview(tab)

    def draw(self, is_dropped: bool = False, starter: str = "", **asked: Any) -> Json:
        if starter:
            folders = {e: STARTERS / "games" / e for e in GAMES} | {e: BUILT_IN / e for e in built_in_games()}
            return self._drawer.ask(quick.draw, folders[starter], **asked)
        if is_dropped or "look" in asked:
            if not (file := self._listed if is_dropped else self.project().file):
                raise unusable("no-cards", "Those files are no longer here. Drop them again.")
            return self._drawer.ask(quick.draw, file, **asked)
        with self._about_drawing:
            last, now = self._drawing, (asked, self.project().folder.stamp(), False)
            is_begun = last and (last.asked, last.stamp, last.is_shown) == now
            drawing = last if last and is_begun else self._begin_drawing(asked)
            drawing.is_shown = True
        return quick.answer_of(drawing.work)

    def _begin_drawing(self, asked: Json) -> _Drawing:
        project = self.project()
        stamp = project.folder.stamp()
        self._drawing = _Drawing(asked, stamp, self._drawer.begin(quick.draw, project.file, **asked))
        return self._drawing

    def about_rules(self, what: str, **asked: Any) -> Json:
        work = {"meanings": quick.read_rules, "words": quick.words_to_offer, "sample": quick.sample_game}
        return self._reader.ask(work[what], self.project().file, **asked)  # type: ignore[arg-type]

    def begin_job(self, kind: str, options: Json) -> None:
        with self._one_at_a_time:
            if earlier := self.jobs.get(kind):
                earlier.stop(patience=0)
            (scratch := self._new_scratch()).mkdir()
            self._stamps[kind] = self.project().folder.stamp()
            self.jobs[kind] = Job(kind, self.project().file, scratch, options)

    def job(self, kind: str, is_to_stop: bool = False) -> Json:
        """A result is old once the game has changed since its work began."""
        if not (found := self.jobs.get(kind)):
            return {"job": None}
        if is_to_stop:
            found.stop()
        is_old = "result" in (state := found.state) and self._stamps[kind] != self.project().folder.stamp()
        return {"job": state | {"isOld": is_old, "options": found.options}}

    def lay_table(self) -> None:
        """With the cards and rules as they are now."""
        project = self.project()
        with self._one_at_a_time:
            self._at_the_table.close()
            load, out = (lambda: self.project().game), project.folder.root / OUTPUT
            dealer = self._at_the_table.enter_context(Dealer(load, None, out, show=list))
            session = Screen(dealer, dealer.deal(None, 1, "keen"))
            self._at_the_table.enter_context(session.running())
            self.table = Router(table_routes(session))


@contextmanager
def open_editor(home: Path, game: str | None) -> Iterator[Editor]:
    with TemporaryDirectory(prefix="printkit-", ignore_cleanup_errors=True) as scratch:
        editor = Editor(home, Path(scratch).resolve())
        try:
            if game is not None:
                editor.begin_with(game)
            yield editor
        finally:
            editor.close()
