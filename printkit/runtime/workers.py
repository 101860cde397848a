"""Run tasks on all cores, through a standard executor that a caller may replace."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from printkit.core.findings import unusable
from printkit.runtime.processes import (
    serve_parent,
    start_method,
    starting_processes,
    usable_cores,
    worker_died,
)
from printkit.runtime.unexpected import raise_if_not_the_games

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Task = TypeVar("Task")
Result = TypeVar("Result")
# Called with a label, the work done and the work in all.
Progress = Callable[[str, int, int], None]
# Windows allows no larger pool.
MOST_JOBS = 61


def _perform(function: Callable[[Task], Result], task: Task) -> Result:
    try:
        return function(task)
    except Exception as error:
        # Only here can it be told, since an error reaches the parent without its frames.
        raise_if_not_the_games(error)
        raise


def kill_pool(pool: "ProcessPoolExecutor") -> None:
    # The public kill_workers() needs Python 3.14.
    for process in list((pool._processes or {}).values()):
        process.kill()
    pool.shutdown(cancel_futures=True)


class Workers:
    """Use in a `with` block. Processes start at the first need, and never outlive the block or printkit."""

    def __init__(
        self, jobs: int | None = None, executor: Executor | None = None, progress: Progress | None = None
    ) -> None:
        self.set_up(jobs, progress)
        self._given = executor
        self._own: ProcessPoolExecutor | None = None
        # Called while the last task is worked on, to get on with what follows.
        self.meanwhile: Callable[[], object] = lambda: None

    def set_up(self, jobs: int | None, progress: Progress | None) -> None:
        if jobs is not None and jobs < 1:
            raise unusable("bad-jobs", f"The number of jobs is {jobs}. Make it 1 or more.")
        self.jobs = min(jobs or usable_cores(), MOST_JOBS)
        # Long work in this process calls it often. It may raise, to cut that work short.
        self.go_on: Callable[[], object] = lambda: None
        self.progress: Progress = progress or (lambda label, done, total: None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Sequence[Task],
        label: str = "",
        weigh: Callable[[Task], int] = lambda task: 1,
    ) -> list[Result]:
        """Results in the tasks' order. The function must be importable, and its tasks picklable."""
        return list(self.each(function, tasks, label, weigh))

    def each(
        self,
        function: Callable[[Task], Result],
        tasks: Sequence[Task],
        label: str,
        weigh: Callable[[Task], int],
    ) -> Iterator[Result]:
        """Like `map`, but gives each result while the later ones are still worked on."""
        if not tasks:
            return
        total, done = sum(map(weigh, tasks)), 0
        self.progress(label, 0, total)
        results = self._run(function, tasks)
        for number, task in enumerate(tasks, 1):
            if number == len(tasks):
                self.meanwhile()
            result = next(results)
            done += weigh(task)
            self.progress(label, done, total)
            yield result

    def begin(self, function: Callable[[Task], Result], task: Task, label: str = "") -> Callable[[], Result]:
        """Call what is returned for the result. Processes that are running already work on it meanwhile."""
        wait = self._begin(function, task)

        def finish() -> Result:
            self.progress(label, 0, 1)
            self.meanwhile()
            result = wait()
            self.progress(label, 1, 1)
            return result

        return finish

    def preload(self, load: Callable[[], object]) -> None:
        """Call it now if workers are yet to be forked from this process, so that they need not each do it."""
        if not (self._own or self._given) and start_method() == "fork":
            load()

    def stop(self) -> None:
        if self._own:
            pool, self._own = self._own, None
            kill_pool(pool)

    def _run(self, function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        if not self._given and (self.jobs == 1 or len(tasks) == 1):
            return map(function, tasks)
        return self._results(self._submit(function, tasks))

    def _begin(self, function: Callable[[Task], Result], task: Task) -> Callable[[], Result]:
        if not (self._own or self._given):
            return partial(next, self._run(function, [task]))
        return partial(next, self._results(self._submit(function, [task])))

    def _submit(self, function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Future[Result]]:
        executor = self._executor()
        with self._deaths_explained(), nullcontext() if self._given else starting_processes(self._method):
            return [executor.submit(_perform, function, task) for task in tasks]

    def _results(self, futures: list[Future[Result]]) -> Iterator[Result]:
        try:
            with self._deaths_explained():
                for future in futures:
                    yield future.result()
        finally:
            # Our own pool is stopped whole; before Python 3.12 it trips over cancelled futures then.
            if self._given:
                for future in futures:
                    future.cancel()

    @contextmanager
    def _deaths_explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor:
            self.stop()
            raise worker_died() from None

    def _executor(self) -> Executor:
        if self._given:
            return self._given
        if not self._own:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._method = start_method()
            self._own = ProcessPoolExecutor(self.jobs, get_context(self._method), serve_parent)
        return self._own
