"""SIGTERM, with which Slurm and Kubernetes stop a job, and for which Python raises nothing."""

import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from . import _native

Found = TypeVar("Found")


def saving_at_sigterm(search: Callable[[], Found]) -> Found:
    """Stops the search as Ctrl-C does, which saves it, and only then lets the signal take its course.
    If the process outlives that, KeyboardInterrupt tells the caller that there is no answer."""
    usual = signal.getsignal(signal.SIGTERM)
    # Only the main thread can set a handler, and one that C code has set cannot be put back.
    if threading.current_thread() is not threading.main_thread() or usual in (None, signal.SIG_IGN):
        return search()
    is_running, has_come = True, False

    def stop(*_: object) -> None:
        nonlocal has_come
        is_first, has_come = not has_come, True  # timeout(1) sends two
        if is_first and is_running:
            raise KeyboardInterrupt

    try:
        try:
            signal.signal(signal.SIGTERM, stop)
            return search()
        finally:
            is_running = False
    except KeyboardInterrupt as interrupt:
        if has_come:
            print(f"stopped: {str(interrupt) or 'interrupted'}", file=sys.stderr, flush=True)
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)
        if has_come and usual == signal.SIG_DFL:
            _native.leave_ranks(True)  # the others wait for this one, and atexit will not run
        if has_come:
            signal.raise_signal(signal.SIGTERM)
