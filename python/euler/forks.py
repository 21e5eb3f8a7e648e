"""What a forked child, as of multiprocessing, cannot take over from its parent."""

import ctypes
import os
import sys
from collections.abc import Callable

from .errors import CannotRun
from .options import Options

_FORKED = (
    "this process was forked after its parent had started the GPU, and CUDA does not survive a "
    "fork; use the spawn start method, as in multiprocessing.get_context('spawn').Pool()"
)

_first_process = os.getpid()
_has_dead_cuda = False
_had_cuda_at_fork = False


def _has_started_cuda() -> bool:
    """Whether for euler or for any other library. Asking does not start it."""
    try:
        driver = ctypes.CDLL("libcuda.so.1", os.RTLD_NOLOAD)
    except OSError:
        return False
    return bool(driver.cuDeviceGetCount(ctypes.byref(ctypes.c_int())) == 0)


def _before_fork() -> None:
    global _had_cuda_at_fork
    _had_cuda_at_fork = _has_dead_cuda or _has_started_cuda()


def _in_child() -> None:
    global _has_dead_cuda
    _has_dead_cuda = _had_cuda_at_fork


os.register_at_fork(before=_before_fork, after_in_child=_in_child)


def is_child() -> bool:
    """It has the variables of its parent's MPI job, and is no rank of it."""
    multiprocessing = sys.modules.get("multiprocessing")
    return os.getpid() != _first_process or bool(
        multiprocessing and multiprocessing.parent_process()
    )


def for_this_process(options: Options, note: Callable[[str], None]) -> Options:
    usable = options.copy()
    if is_child():
        usable["mpi"] = False
    device = options.get("device", "auto").lower()
    if _has_dead_cuda and "gpu" in device:
        raise CannotRun(_FORKED)
    if _has_dead_cuda and device == "auto":
        note(f"running on the CPU: {_FORKED}")
        usable["device"] = "cpu"
    return usable
