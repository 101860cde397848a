"""Workers in a process that starts early. It imports what they will need while this one does other things."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from printkit.core.findings import InputError
from printkit.runtime.processes import serve_parent, start_method, starting_processes, worker_died
from printkit.runtime.unexpected import broken_library
from printkit.runtime.workers import Progress, Result, Task, Workers

_unclaimed: list["Standby"] = []


@contextmanager
def standing_by(get_ready: Callable[[], object]) -> Iterator[None]:
    with Standby(get_ready) as standby:
        _unclaimed.append(standby)
        try:
            yield
        finally:
            _unclaimed.clear()


def claim_standby(jobs: int | None, progress: Progress | None) -> Workers | None:
    if not _unclaimed:
        return None
    standby = _unclaimed.pop()
    standby.set_up(jobs, progress)
    return standby


class Standby(Workers):
    """Passes each call to the Workers of the other process, which are forked from it, ready to work."""

    def __init__(self, get_ready: Callable[[], object]) -> None:
        from multiprocessing import get_context

        super().__init__()
        context: Any = get_context(method := start_method())
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=_stand_by, args=(get_ready, far_end))
        self._begun = 0
        with far_end, starting_processes(method):
            self._process.start()

    def preload(self, load: Callable[[], object]) -> None:
        """No worker is forked from this process."""

    def stop(self) -> None:
        self._process.kill()
        self._line.close()

    def _run(self, function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        self._ask("run", function, tasks)
        return (self._answer() for _ in tasks)

    def _begin(self, function: Callable[[Task], Result], task: Task) -> Callable[[], Result]:
        number, self._begun = self._begun, self._begun + 1
        self._ask("begin", function, task)
        self._answer()

        def finish() -> Any:
            self._ask("finish", number)
            return self._answer()

        return finish

    def _ask(self, *request: object) -> None:
        try:
            self._line.send((self.jobs, *request))
        except OSError:
            raise worker_died() from None

    def _answer(self) -> Any:
        try:
            result, error = self._line.recv()
        except (EOFError, OSError):
            raise worker_died() from None
        if error:
            raise error
        return result


def _stand_by(get_ready: Callable[[], object], line: Any) -> None:
    serve_parent(will_fork=True)
    # A task that needs what failed will fail in the same way, and be reported.
    with suppress(Exception):
        get_ready()
    workers, begun = Workers(), list[Callable[[], object]]()

    def answers(kind: str, *given: Any) -> Iterable[object]:
        if kind == "run":
            return workers._run(*given)
        if kind == "begin":
            begun.append(workers._begin(*given))
            return [None]
        return [begun[given[0]]()]

    with workers, suppress(EOFError, ConnectionError):
        while True:
            try:
                workers.jobs, *request = line.recv()
                for result in answers(*request):
                    line.send((result, None))
            except Exception as failure:
                error = InputError(finding) if (finding := broken_library(failure)) else failure
                # A traceback cannot be sent. If the line is what failed, this fails too, and ends the loop.
                error.add_note(traceback.format_exc())
                line.send((None, error))
