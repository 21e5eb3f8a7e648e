"""Compiled functions, kept on disk under a hash of all that went into them.

A file here is loaded as code, so the folder must be the user's alone. Files appear by renaming, so
two processes may compile the same function at once, and neither sees half of it.
"""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

MOST_BYTES = 256 * 2**20
# A file that was just used may be about to be loaded by another process.
_SPARED_SECONDS = 60
_CHECKSUM_BYTES = 32


def _usual_folder() -> Path:
    """As the XDG Base Directory Specification has it, which ignores a relative path."""
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".cache") / "euler" / "compiled"


@cache
def _folder_for(process: int) -> Path:
    """Unlike atexit, Finalize serves a child of multiprocessing, and no child removes its parent's."""
    from multiprocessing.util import Finalize

    folder = tempfile.mkdtemp(prefix=f"euler-{process}-")
    Finalize(None, shutil.rmtree, (folder, True), exitpriority=0)
    return Path(folder)


def open_folder(note: Callable[[str], None]) -> Path:
    """A folder that nobody else can write to. A search never fails for want of a cache."""
    try:
        folder = _usual_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
        if status.st_uid != os.getuid() or status.st_mode & 0o077:
            raise PermissionError(f"{folder} is not private to you")
        if not os.access(folder, os.W_OK) or os.statvfs(folder).f_flag & os.ST_NOEXEC:
            raise PermissionError(f"{folder} cannot hold programs")
    except (OSError, RuntimeError) as error:
        note(f"compiled functions are not being kept: {error}")
        return _folder_for(os.getpid())
    return folder.resolve()


def _is_whole(path: Path) -> bool:
    """The checksum at the end means nothing to a loader, and shows a file that a crash cut short."""
    try:
        os.utime(path)  # the files that go are those unused for longest
        content = path.read_bytes()
    except OSError:
        return False
    return hashlib.sha256(content[:-_CHECKSUM_BYTES]).digest() == content[-_CHECKSUM_BYTES:]


def _trim(folder: Path) -> None:
    files = []
    for path in folder.iterdir():
        with contextlib.suppress(OSError):  # another process may be trimming too
            files.append((path.stat().st_mtime, path.stat().st_size, path))
    kept = 0
    for used, size, path in sorted(files, reverse=True):
        kept += size
        is_ours = path.suffix in (".code", ".part")
        if kept > MOST_BYTES and is_ours and time.time() - used > _SPARED_SECONDS:
            path.unlink(missing_ok=True)


def fetch(folder: Path, ingredients: list[str], make: Callable[[], bytes]) -> Path:
    """The file that holds what `make` gives for these ingredients."""
    path = folder / f"{hashlib.sha256(repr(ingredients).encode()).hexdigest()}.code"
    if not _is_whole(path):
        content = make()
        descriptor, part = tempfile.mkstemp(dir=folder, suffix=".part")
        with open(descriptor, "wb") as file:
            file.write(content + hashlib.sha256(content).digest())
        os.replace(part, path)
        _trim(folder)
    return path
