"""Compiles a translation: with NVRTC for a card, and with the host's compiler for CPU threads."""

import ctypes
import hashlib
import importlib.util
import itertools
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, cached_property, partial
from pathlib import Path

from . import _native
from .cache import fetch, open_folder
from .errors import CannotRun

# The wheel holds a whole installation of euler, with its headers and its program.
INSTALLATION = Path(_native.__file__).parent
_INCLUDE = INSTALLATION / "include"

_HOST_FLAGS = ["-std=c++20", "-O3", "-w", "-shared", "-fPIC", "-fvisibility=hidden"]
if platform.machine() == "x86_64":
    _HOST_FLAGS.append("-mpopcnt")  # as the engine is built


@cache
def _headers_digest() -> str:
    digest = hashlib.sha256(_native.version.encode())
    for folder in ("common", "model", "gpu", "engines/plain", "engines/sieve", "python/runtime"):
        for header in sorted((_INCLUDE / "euler" / folder).rglob("*.hpp")):
            digest.update(header.read_bytes())
    return digest.hexdigest()


def host_compiler() -> list[str] | None:
    """The one that CXX names, or else the first on PATH."""
    named = shlex.split(os.environ.get("CXX", ""))
    for command in [named] if named else [["c++"], ["g++"], ["clang++"]]:
        if path := shutil.which(command[0]):
            return [path, *command[1:]]
    return None


@cache
def nvrtc_obstacle() -> str | None:
    """Loads NVRTC, from NVIDIA's wheel if that is installed. Returns why it cannot, if it cannot."""
    wheels = importlib.util.find_spec("nvidia")
    folders = (wheels and wheels.submodule_search_locations) or ()
    for name in _native.nvrtc_names():
        for path in (path for each in folders for path in Path(each).glob(f"*/lib/{name}")):
            ctypes.CDLL(str(path))  # the engine then finds it by its name
    obstacle = _native.nvrtc_obstacle()
    return obstacle and obstacle.replace("run: pip", f"run: {shlex.quote(sys.executable)} -m pip")


def _compile_for_host(command: list[str], source: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="euler-") as folder:
        library = Path(folder) / "function.so"
        arguments = [*command, f"-I{_INCLUDE}", "-x", "c++", "-", "-o", str(library)]
        done = subprocess.run(arguments, input=source.encode(), capture_output=True, check=False)
        if done.returncode != 0:
            raise CannotRun(
                f"{command[0]} could not compile the function. It needs C++20, as in g++ 11; the "
                f"variable CXX names another compiler.\n{done.stderr.decode(errors='replace')[:4000]}"
            )
        return library.read_bytes()


def _compile_for_card(
    options: list[str], compute_capability: int, is_hurried: bool, source: str
) -> bytes:
    if obstacle := nvrtc_obstacle():
        raise CannotRun(obstacle)
    try:
        return _native.compile_for_card(
            source, [*options, f"-I{_INCLUDE}"], compute_capability, is_hurried
        )
    except _native.Failure as failure:
        raise CannotRun(os.fsdecode(failure.args[1])) from None


def compiled(
    folder: Path, source: str, bits: int, is_traced: bool, compute_capability: int
) -> Path:
    """The code for one of the widths, from the cache if it is there. A capability of 0 is the CPU."""
    options = [f"-DEULER_BITS={bits}", f"-DEULER_TRACING={int(is_traced)}"]
    if compute_capability:
        options += ["--device-as-default-execution-space", "-w"]
        # A wide audit runs little, and would keep the search waiting for its compiler.
        is_hurried = is_traced and bits > 128
        make = partial(_compile_for_card, options, compute_capability, is_hurried, source)
    else:
        flags = shlex.split(os.environ.get("CXXFLAGS", ""))
        options = [*(host_compiler() or []), *_HOST_FLAGS, *flags, *options]
        make = partial(_compile_for_host, options, source)
    # A home folder may be shared by machines with other systems or drivers, and by other builds of euler.
    build = [*platform.libc_ver(), platform.machine(), str(os.stat(_native.__file__).st_size)]
    build += _native.nvrtc_names() if compute_capability else []
    ingredients = [source, _headers_digest(), str(compute_capability), *options, *build]
    try:
        return fetch(folder, ingredients, make)
    except OSError as error:
        raise CannotRun(f"cannot compile the function: {error}") from None


class Builder:
    """Compiles a search, in each role and width that the engine asks for."""

    FOR_AUDITS = ("traced", "probes")
    FOR_LONG_RUNS = ("screen", "lean")

    def __init__(
        self,
        source: Callable[[str, int], str],
        note: Callable[[str], None],
        is_large: bool = False,
        needs_128: bool = False,
    ) -> None:
        """`source` gives the C++ for a role and a width, or nothing if there is none."""
        self._source, self._note = source, note
        self._with_real = ("real", *self.FOR_AUDITS, *self.FOR_LONG_RUNS * is_large)
        self._needs_128 = needs_128
        self._threads = ThreadPoolExecutor(2 * len(self._with_real))
        self._builds: dict[tuple[int, str, int], Future[bytes]] = {}

    @cached_property
    def _cache(self) -> Path:
        return open_folder(self._note)

    def _start(self, bits: int, role: str, compute_capability: int) -> Future[bytes]:
        # Making the source may parse Python, which CPython 3.11 cannot do in two threads at once.
        source, folder, is_traced = self._source(role, bits), self._cache, role in self.FOR_AUDITS
        if not source:
            return self._threads.submit(bytes)
        return self._threads.submit(
            lambda: bytes(compiled(folder, source, bits, is_traced, compute_capability))
        )

    def build(self, bits: int, role: str, compute_capability: int) -> bytes:
        """The file's path. A card's search is nearly always sampled, so what it will need later is
        compiled meanwhile. Threads also leave this one free for Ctrl-C."""
        is_ahead = compute_capability and role == "real"
        together = self.FOR_AUDITS if role in self.FOR_AUDITS else (role,)
        roles = self._with_real if is_ahead else together
        widths = (64, 128) if is_ahead and self._needs_128 and bits == 64 else (bits,)
        for which in itertools.product(widths, roles, [compute_capability]):
            if which not in self._builds:
                self._builds[which] = self._start(*which)
        build = self._builds[bits, role, compute_capability]
        while not wait([build], timeout=0.05).done:
            pass  # a signal that another thread has received is handled only between waits
        return build.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False)
