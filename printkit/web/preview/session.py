"""One game under watch: draw it again after each save, and keep the last view that was good."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from printkit.core.findings import Finding, InputError, PrintkitError, errors_in
from printkit.core.model import Game, Manifest
from printkit.core.paths import ART, TEMPLATES, is_built_in
from printkit.engine.faults import RulesMistakes
from printkit.kit.prepare import Preparer
from printkit.kit.resources import Resources, disk_errors_explained, open_resources
from printkit.load.pull import has_source
from printkit.press.options import Options
from printkit.render.face_cache import FaceBatch
from printkit.render.recipe import open_context
from printkit.rules.card_words import EFFECT
from printkit.rules.explain import explanation_of
from printkit.rules.loading import permitted_rules, program_of
from printkit.rules.sources import rule_sources
from printkit.runtime.unexpected import explain
from printkit.web.preview.background import (
    BackgroundCheck,
    Job,
    TaskResult,
    drawing_failures,
)
from printkit.web.preview.gallery import Gallery
from printkit.web.preview.state import State
from printkit.web.preview.view import deck_view
from printkit.web.preview.watching import Folders, folders_under, saves

_CARDS_ONLY = Options(only=["cards"])
# No save mends these; the command must be given again.
_WRONG_CALLS = {"no-such-game", "unknown-edition", "untrusted-rules"}
_LONGEST_STOP_SECONDS = 6


class _Stopping(Exception):
    pass


class PreviewSession:
    """`state` is the JSON that the page shows. It is replaced whole, so any thread may read it."""

    def __init__(
        self, load: Callable[[], Game], place: Path, edition: str | None, resources: Resources, scratch: Path
    ) -> None:
        self._load, self._edition, self._resources, self._scratch = load, edition, resources, scratch
        self.place = place
        self.gallery = Gallery(resources.cache, scratch)
        self._roots = [place.resolve() if place.is_dir() else place.resolve().parent]
        self._stop, self._wake = threading.Event(), threading.Event()
        self._background: BackgroundCheck | None = None
        self._busy_until = 0.0
        self._is_drawing = self._is_overtaken = False
        self._shown = State({"title": place.name, "cards": [], "sheets": {}, "hasRulebook": False})
        self._publish("drawing")
        try:
            self._read()
        except InputError as error:
            if any(finding.code in _WRONG_CALLS for finding in error.findings):
                raise

    @contextmanager
    def following(self) -> Iterator[None]:
        self._resources.workers.progress = self._resources.workers.go_on = self._check_stop
        thread = threading.Thread(target=self._follow, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            self._resources.workers.stop()
            thread.join(_LONGEST_STOP_SECONDS)

    def choose_edition(self, name: str) -> None:
        self._edition = name
        self._wake.set()

    def give_way(self, seconds: float) -> None:
        """Put off drawing the whole deck, so that the card that is being edited comes first."""
        self._busy_until = time.monotonic() + seconds
        self._publish("drawing")
        if self._is_drawing:
            self._is_overtaken = True
            self._resources.workers.stop()
        self._wake.set()

    def _follow(self) -> None:
        try:
            for _ in saves(self._folders, self._stop, self._wake):
                self._cancel_background()
                while (wait := self._busy_until - time.monotonic()) > 0 and not self._stop.wait(wait):
                    pass
                self._refresh()
        # Whatever ends the watch, the page must not go on saying that it is up to date.
        except Exception as error:
            self._cancel_background()
            message = f"The game's folder cannot be watched ({type(error).__name__}: {error})."
            self._shown.hold([Finding("error", "preview-failed", message)])
            self._publish("stopped")
        finally:
            self._cancel_background()

    def _refresh(self) -> None:
        self._publish("drawing")
        job, self._is_overtaken, self._is_drawing = None, False, True
        try:
            with disk_errors_explained():
                job = self._draw()
        # The watch must outlive any one save, whatever that brings.
        except Exception as error:
            # These cut a drawing short, which is no fault.
            if self._stop.is_set() or self._is_overtaken:
                return
            self._shown.hold(
                errors_in(error.findings) if isinstance(error, PrintkitError) else [explain(error)]
            )
        finally:
            self._is_drawing = False
        self._shown.drawings += 1
        self._publish("checking" if job else "idle")
        if job and not self._stop.is_set():
            if (meanings := _meanings(job.game, job.manifest)) != self._shown.meanings:
                self._shown.meanings = meanings
                self._publish("checking")
            if mistakes := _mistakes_in_rules(job.game):
                self._receive(TaskResult("wording", mistakes, mistakes))
            self._background = BackgroundCheck(job, self._receive)
            if self._shown.drawings == 1:
                _warm_up(job)

    def _draw(self) -> Job | None:
        """The slow checks to be made, unless the save is broken."""
        game, manifest = self._read()
        # A fault of the game file may stand for anything: a misspelt template leaves plain cards.
        broken = [finding for finding in errors_in(game.findings) if not finding.cards]
        if broken and self._shown.has_good_view:
            raise InputError(*broken)
        self._check_stop()
        prepared = Preparer(game, _CARDS_ONLY, self._resources).prepare(manifest)
        self._check_stop()
        broken += drawing_failures(prepared.findings)
        if broken and self._shown.has_good_view:
            self._shown.hold(broken)
            return None
        findings = [*self._resources.findings, *game.findings, *prepared.findings]
        self._shown.show(deck_view(game, prepared, _CARDS_ONLY, self.gallery), findings, broken)
        return None if broken else Job(game, manifest, self._resources.cache, self._scratch)

    def _read(self) -> tuple[Game, Manifest]:
        self._shown.has_source = has_source(self.place)
        try:
            game = self._load()
        except InputError as error:
            # The fault may lie in a game that this one extends.
            self._roots = list(dict.fromkeys([*self._roots, *_folders_named(error.findings)]))
            raise
        self._roots = [*game.folders, *((TEMPLATES, ART) if is_built_in(game.file) else ())]
        if game.rules:
            permitted_rules(game)
        # A save may have renamed the edition that was on show.
        gone = self._shown.has_good_view and self._edition not in game.editions
        return game, game.manifest(None if gone else self._edition)

    def _receive(self, outcome: TaskResult) -> None:
        self._shown.receive(outcome, self.gallery)
        self._publish("idle" if outcome.stage == "play" else "checking")

    def _publish(self, activity: str) -> None:
        self.state = self._shown.to_json(activity)

    def _folders(self) -> Folders:
        folders = folders_under(self._roots)
        self._shown.all_watched = folders.complete
        return folders

    def _cancel_background(self) -> None:
        if self._background:
            self._background.cancel()

    def _check_stop(self, *_progress: object) -> None:
        if self._stop.is_set() or self._is_overtaken:
            raise _Stopping


@contextmanager
def open_session(load: Callable[[], Game], place: Path, edition: str | None) -> Iterator[PreviewSession]:
    """`place` is the file or folder that `load` reads. Raises InputError if no save could mend the call."""
    with (
        open_resources() as resources,
        TemporaryDirectory(prefix="printkit-", ignore_cleanup_errors=True) as scratch,
    ):
        yield PreviewSession(load, place, edition, resources, Path(scratch))


def _folders_named(findings: Iterable[Finding]) -> Iterator[Path]:
    for finding in findings:
        for name in (finding.where, finding.where.rpartition(":")[0]):
            with suppress(OSError, ValueError):
                if Path(name).is_file():
                    yield Path(name).resolve().parent


def _meanings(game: Game, manifest: Manifest) -> dict[str, str]:
    """Return what each card's effect was taken to mean, by its id."""
    cards = [card for card in manifest.cards if card.cell(EFFECT)]
    if cards and game.has_plain_rules:
        # The checks report whatever keeps the rules from being read.
        with suppress(Exception):
            cells = {cell.where: cell.meaning for cell in explanation_of(game).cells}
            return {card.id: cells.get(card.where or card.id, "") for card in cards}
    return {}


def _mistakes_in_rules(game: Game) -> list[Finding]:
    """Reading plain rules is quick, so it need not wait for the slow checks."""
    if game.has_plain_rules:
        try:
            program_of(game, rule_sources(game))
        except (RulesMistakes, PrintkitError) as error:
            return errors_in(error.findings)
        # The slow checks read them too, and report any other trouble.
        except Exception:
            return []
    return []


def _warm_up(job: Job) -> None:
    """One edited card is drawn in this process, which has loaded no typesetter if workers drew the rest."""
    with suppress(PrintkitError, OSError):
        from printkit.render.cards.batch import draw_batch

        context = open_context(job.game.folders, job.cache, language=job.game.language.code)
        draw_batch(FaceBatch(context, job.game.look.size, (), "", ("Warm <b>up</b>",)))
