"""Read the processor time that one thread has used, from any other thread."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable

# Gives seconds, from an arbitrary start.
Clock = Callable[[], float]


def clock_of_this_thread() -> Clock:
    """Return a clock that other threads may read for as long as this one lives."""
    if sys.platform == "win32":
        native = threading.get_native_id()
        return lambda: _windows_time(native)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy needs the branches)
        thread = threading.get_ident()
        return lambda: _mach_time(thread)
    else:
        clock = time.pthread_getcpuclockid(threading.get_ident())
        return lambda: time.clock_gettime(clock)


if sys.platform == "win32":
    _THREAD_QUERY_LIMITED_INFORMATION = 0x800
    # A copy of our own, since setting a result type would change ctypes.windll for everyone.
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.OpenThread.restype = ctypes.c_void_p

    def _windows_time(native: int) -> float:
        handle = ctypes.c_void_p(_kernel.OpenThread(_THREAD_QUERY_LIMITED_INFORMATION, False, native))
        _, _, system, user = times = [ctypes.c_uint64() for _ in range(4)]
        is_read = _kernel.GetThreadTimes(handle, *map(ctypes.byref, times))
        _kernel.CloseHandle(handle)
        return (system.value + user.value) / 1e7 if is_read else time.process_time()


if sys.platform == "darwin":
    _THREAD_BASIC_INFO, _ITS_INTEGERS = 3, 10
    _system = ctypes.CDLL(None)

    def _mach_time(thread: int) -> float:
        port = _system.pthread_mach_thread_np(ctypes.c_void_p(thread))
        info, count = (ctypes.c_int * _ITS_INTEGERS)(), ctypes.c_uint(_ITS_INTEGERS)
        if _system.thread_info(port, _THREAD_BASIC_INFO, info, ctypes.byref(count)):
            return time.process_time()
        # Seconds and microseconds, of the user's time and then of the system's.
        return float(info[0] + info[2] + (info[1] + info[3]) / 1e6)
