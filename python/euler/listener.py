"""Hears the engine's notes, progress and failures, and puts them in Python's terms."""

import os
import re
from collections.abc import Callable

from . import _native
from .errors import BadInput, CannotRun, Disagreement, Error
from .progress import Console
from .termination import Found, saving_at_sigterm

# The engine's messages name the options of the command line.
_AS_KEYWORDS = {
    r"--(device|verify) ([a-z]+)": r"\1='\2'",
    r"--(device|threads|seed|checkpoint)\b": r"\1",
    "--same-function": "same_function=True",
    "--no-mpi": "mpi=False",
    "the same command": "the same call",
}


class Listener:
    def __init__(self, console: Console) -> None:
        self.speaks_of_keywords = True
        self.failure: BaseException | None = None  # raised by Python, in a call from the engine
        self._fault: BaseException | None = None  # raised by the user's function
        self._console = console

    def hear(self, engine: Callable[[], Found]) -> Found:
        """Makes the call that reports to this listener, and closes it."""

        def search() -> Found:
            try:
                return engine()
            except _native.Failure as failure:
                error = self.exception_for(failure)
                raise error from error.__cause__
            finally:
                self.close()

        return saving_at_sigterm(search)

    def close(self) -> None:
        self._console.close()

    def exception_for(self, failure: _native.Failure) -> BaseException:
        exit_code, message = failure.args[0], self._reworded(failure.args[1])
        if isinstance(self.failure, KeyboardInterrupt) or (exit_code == 130 and not self.failure):
            return KeyboardInterrupt(message)
        if self.failure is not None and not isinstance(self.failure, Error):
            return self.failure  # as from a signal's handler
        error = {1: Disagreement, 2: BadInput}.get(exit_code, CannotRun)(message)
        if "candidate" in message and exit_code == CannotRun.exit_code:
            error.__cause__ = self._fault
        return error

    def _reworded(self, message: bytes) -> str:
        text = os.fsdecode(message)
        for option, keyword in _AS_KEYWORDS.items() if self.speaks_of_keywords else ():
            text = re.sub(option, keyword, text)
        return text

    # The engine calls the rest.

    def note(self, message: bytes) -> None:
        self._console.note(self._reworded(message))

    def progress(self, done: int, expected: int) -> None:
        # The engine carries on after a failed automatic save, even if it failed by an interrupt.
        if isinstance(self.failure, KeyboardInterrupt):
            raise self.failure
        self._console.progress(done, expected)
