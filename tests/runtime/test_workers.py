import os
import signal
import sys
from importlib import import_module

import pytest

from printkit.core.findings import InputError
from printkit.runtime import workers


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there.")
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(write, monkeypatch, capfd):
    early = write("early/sitecustomize.py", "import signal\nsignal.raise_signal(signal.SIGINT)\n")
    monkeypatch.setenv("PYTHONPATH", str(early.parent), prepend=os.pathsep)
    monkeypatch.setattr(workers, "start_method", lambda: "spawn")
    with workers.Workers(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
    assert "KeyboardInterrupt" not in capfd.readouterr().err
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, ())


def test_a_library_that_fails_to_load_in_a_worker_is_named(write, monkeypatch):
    monkeypatch.syspath_prepend(write("shelf/damaged.py", "raise ValueError('wrong size')").parent)
    with workers.Workers(2) as pool, pytest.raises(InputError, match="The library damaged"):
        pool.map(import_module, ["damaged", "damaged"])
