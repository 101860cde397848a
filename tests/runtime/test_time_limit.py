import hashlib
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest

from printkit.runtime.thread_clock import clock_of_this_thread
from printkit.runtime.time_limit import AnswerLimit, Limit, TimeLimit, TookTooLong


def work(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def test_another_thread_reads_the_time_that_this_one_has_worked():
    clock = clock_of_this_thread()
    work(0.05)
    with ThreadPoolExecutor(1) as other:
        before, read, after = time.thread_time(), other.submit(clock).result(), time.thread_time()
    assert before - 0.02 <= read <= after + 0.02


def test_work_is_stopped_and_time_without_a_processor_is_not_counted():
    with TimeLimit(0.1):
        for _ in range(30):
            time.sleep(0.01)
    with pytest.raises(TookTooLong), TimeLimit(0.1):
        work(30)


def test_the_work_of_other_threads_is_not_counted():
    def hash_a_while():
        while time.thread_time() < 0.3:
            hashlib.sha256(bytes(2**20))

    with ThreadPoolExecutor(1) as other, TimeLimit(0.1):
        other.submit(hash_a_while).result()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It must choose a core.")
def test_a_starved_thread_is_neither_too_slow_nor_waiting():
    cores = os.sched_getaffinity(0)
    with ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        for _ in range(12):
            rival = stack.enter_context(
                subprocess.Popen(["timeout", "60", "sh", "-c", "while :; do :; done"])
            )
            stack.callback(rival.terminate)
        with AnswerLimit(0.2, patience=0.3):
            work(0.12)


def test_a_loop_that_mostly_waits_is_stopped_in_any_thread():
    def poll():
        with AnswerLimit(60, patience=0.25):
            for _ in range(600):
                time.sleep(0.1)

    with ThreadPoolExecutor(1) as other:
        assert isinstance(other.submit(poll).exception(), TookTooLong)


class Eager(Limit):
    """Fires at every chance."""

    def __init__(self):
        super().__init__(0.0001, TookTooLong)

    def _begin(self):
        pass

    def _is_passed(self):
        return True


def test_a_limit_never_fires_between_its_blocks():
    limit = Eager()
    with limit.watching():
        work(0.05)
        with pytest.raises(TookTooLong), limit:
            work(30)
        work(0.05)


def test_a_limit_that_fires_as_its_block_ends_leaves_nothing_behind():
    @contextmanager
    def caught():
        with suppress(TookTooLong), Eager():
            yield

    threads, usual = threading.active_count(), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        for length in range(0, 300_000, 1000):
            with caught():
                # One call, so that the watcher gets its turn only as the block ends.
                _ = -1 in [0] * length
    finally:
        sys.setswitchinterval(usual)
    assert threading.active_count() == threads
