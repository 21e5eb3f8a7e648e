"""One search, as the engine sees it: what to run, and whom to call back. See native/search.cpp."""

import hashlib
import itertools
import operator
import platform
import re
import traceback
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, cached_property
from math import isqrt
from typing import Any

from . import _native, compilers
from .diagnosis import INEXACT, diagnosis
from .domains import Domain
from .emit.steps import steps_of
from .errors import CannotRun
from .fingerprint import fingerprint
from .front.advice import FLOAT_LESSON
from .front.identity import users_function
from .front.reading import Shape
from .ir.bounds import Bounds
from .ir.constants import plain
from .ir.nodes import makers_in
from .ir.printer import text_of
from .ir.types import kind_of
from .listener import Listener
from .method import costliest_place, method_text
from .passes.analysis.forms import Candidates
from .passes.analysis.sizes import sizes_at
from .passes.factoring import FACTORING
from .probes import Probes
from .progress import Console
from .strings import function_from
from .tracing import Tracer
from .translation import TUNING, translate
from .version_2 import version_2_fingerprint

# Fewer candidates that are left to CPython are no cause for concern, and the engine times some so.
_MANY = 512


def candidate_bounds(domain: Domain) -> Bounds:
    """Rounded outwards, so that one compilation serves many limits."""
    ends = [*domain.items, *(end for each in domain.ranges for end in (each.start, each.stop - 1))]
    high = 2 ** (32 if max(map(abs, ends)) < 2**32 else 64) - 1
    low = min([*domain.items, *(each.start for each in domain.ranges)])
    return Bounds(min(low, 2) if low >= 0 else -high, high)


def _is_large(domain: Domain) -> bool:
    widest = max((each.stop - each.start for each in domain.ranges), default=domain.size)
    return bool(widest**domain.size > 10**8)


def _is_prime(n: int) -> bool:
    return all(n % each for each in range(2, isqrt(n) + 1))


def _number_at(domain: Domain, eighths: int) -> int:
    """So far into the range, or into as much of it as a search may soon get through."""
    numbers = (
        each.start + min(each.stop - 1 - each.start, 2**32) * eighths // 8 for each in domain.ranges
    )
    return max(numbers, key=abs, default=0)


def _candidates(domain: Domain) -> Candidates:
    if domain.kind == "range":
        return Candidates(domain.ranges[0].start, domain.ranges[0].step)
    return Candidates(are_primes=domain.kind == "primes")


def _shape(domain: Domain, keep: str, is_plain: bool) -> Shape:
    cursors = {"naturals": "Natural", "primes": "Natural", "range": "Progression"}
    cursors["permutations"] = "Permutation"
    kind = cursors.get(domain.kind)
    shape = Shape(
        cursor=f"{kind}Cursor" if kind else f"TupleCursor<{domain.size}>",
        size=0 if domain.kind == "permutations" else domain.size,
        none_is_zero=keep in ("hits", "first", "count"),
    )
    return shape if is_plain else replace(shape, bounds=candidate_bounds(domain))


class Host(Listener):
    interpreter = f"{platform.python_implementation()} {platform.python_version()}"
    patience = 0.05  # the seconds that CPython works before a width past 128 bits is compiled

    def __init__(
        self,
        keep: str,
        function: Callable[..., Any],
        domain: Domain,
        values: range | None,
        console: Console,
        without: Collection[str] = (),
        algorithm: str = "tuned",
        slots: int = 0,
    ) -> None:
        super().__init__(console)
        self.keep, self.domain, self.values = keep, domain, values
        self._shape = replace(_shape(domain, keep, algorithm == "plain"), slots=slots)
        if users_function(function) is None:  # as in euler.count(isprime, ...)
            names = ", ".join("abcdefgh"[: self._shape.size]) if self._shape.size > 1 else "n"
            name = getattr(function, "__name__", "")
            name = name if name.isidentifier() and len(name) > 1 else "function"
            function = function_from(f"lambda {names}: {name}({names})", {name: function}, None)
        self.function = function
        if algorithm == "plain":
            without = (*without, *TUNING)
        elif not _is_large(domain):  # it would take longer to compile than it could save
            without = (*without, "lean")
        self._translation = translate(function, self._shape, without, _candidates(domain))
        self.stages, self.applied = self._translation.stages, self._translation.applied
        self.costliest = costliest_place(self._translation.function)
        self.has_residues = self._translation.checked is not self._translation.reading
        used = {each.operation.name for each in makers_in(self.stages.function.body).values()}
        self.tests_primality = bool(used & {"isprime", "nextprime", "prevprime", *FACTORING})
        # The first width serves half of the candidates at least.
        usual, late = (
            sizes_at(self.stages.function, _number_at(domain, k), self.stages.sieved)
            for k in (4, 8)
        )
        self.first_bits = usual.sure if 128 < usual.sure <= _native.widths[-1] else 64
        self.possible_bits, self._widest_built = late.possible, 0
        types = self._translation.function.types.values()
        self._watches_floats = any(kind_of(each) == "float" for each in types)
        self.probes = cache(self._probes)
        self.title = self._translation.title
        self.tables = self._translation.program.tables
        self.fingerprint, self.version_2_fingerprint = self._fingerprints()
        self.function_fingerprint = self.fingerprint
        self.has_host_compiler = compilers.host_compiler() is not None
        self.fall_back: str | None = None  # why many candidates went to CPython
        self.builder = compilers.Builder(
            self._source, console.note, _is_large(domain), usual.sure > 64
        )
        self.branches = self._translation.program.branches
        for note in self._translation.notes:
            console.note(note)

    def _fingerprints(self) -> tuple[str, str]:
        size, none_is_zero = self._shape.size, self._shape.none_is_zero
        return fingerprint(self.function), version_2_fingerprint(self.function, size, none_is_zero)

    def name_the_whole_search(self) -> None:
        """An automatic save is found by its fingerprint and its limit, and by nothing else."""
        self.fingerprint, self.version_2_fingerprint = (
            each and hashlib.sha256(repr([each, self.domain, self.values]).encode()).hexdigest()
            for each in (self.fingerprint, self.version_2_fingerprint)
        )

    def usable_device(self, device: str) -> str:
        """A card is of no use without NVRTC."""
        if not re.search("auto|gpu", device, re.IGNORECASE) or not _native.has_card():
            return device
        obstacle = compilers.nvrtc_obstacle()
        if obstacle and device.lower() != "auto":
            raise CannotRun(obstacle)
        if obstacle:
            self._console.note(f"running on the CPU: {obstacle}")
        return "cpu" if obstacle else device

    def method_text(self) -> str:
        return method_text(self._translation)

    def ir_text(self) -> str:
        return text_of(self._translation.function)

    def cpp_text(self) -> str:
        return self._translation.program.cpp

    def close(self) -> None:
        super().close()
        self.builder.close()

    # The engine calls the rest.

    def _probes(self, bits: int) -> Probes:
        return Probes(bits, self._translation.checked.function, self._translation.function)

    def _source(self, role: str, bits: int) -> str:
        if role == "lean":
            return f"#define EULER_LEAN\n{self.cpp_text()}" * self.stages.only_looks_up
        if role == "screen":
            return self._translation.program.screen_cpp
        return self.probes(bits).cpp if role == "probes" else self.cpp_text()

    def build(self, bits: int, role: str, compute_capability: int) -> bytes:
        self._widest_built = max(self._widest_built, bits)
        return self.builder.build(bits, role, compute_capability)

    def as_integer(self, value: Any) -> int:
        if value is None and self._shape.none_is_zero:
            return 0
        try:
            return operator.index(plain(value))
        except TypeError:
            raise TypeError(f"the function returned {value!r}, which is not an integer") from None

    def blame(self, error: BaseException) -> str:
        """What the function raised, and at which of the user's lines."""
        self._fault = error
        cause = f"{type(error).__name__}: {error}"
        sources = {
            each.function.__code__.co_filename: each for each in self._translation.reading.sources
        }
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in sources and frame.lineno:
                line = f"\n    {frame.line}" if frame.line else ""
                return f"{cause}, in {sources[frame.filename].place(frame.lineno)}{line}"
        return cause

    @cached_property
    def reference_program(self) -> bytes:
        return steps_of(self._translation.checked.function)

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self._translation.checked.sources, self._translation.checked.marks)

    def trace(self, arguments: tuple[Any, ...]) -> list[int]:
        return self._tracer.trace(arguments)

    def small_candidates(self) -> list[tuple[int, ...]]:
        """Like the search's own, but small enough for CPython to run the function as written."""
        domain = self.domain
        places = [*range(1, 24), *(round(24 * 1.25**k) for k in range(36))]
        if domain.kind == "primes":
            return [(next(filter(_is_prime, itertools.count(each + 1))),) for each in places]
        axes = (domain.ranges * domain.size)[: domain.size] if domain.ranges else []
        return [
            tuple(each.start % each.step + each.step * (place + k) for k, each in enumerate(axes))
            for place in places
            if axes
        ]

    def bits_needed(self, arguments: tuple[Any, ...]) -> int:
        """0 if no width would finish it."""
        found = diagnosis(self._translation.function, self._translation.program.room, arguments)
        return 0 if found.obstacle else found.bits

    def explain_fall_back(self, arguments: tuple[Any, ...], count: int) -> None:
        """CPython has just done the last of so many candidates."""
        is_many = count >= _MANY
        if self.fall_back is not None or not (is_many or self._watches_floats):
            return
        found = diagnosis(self._translation.function, self._translation.program.room, arguments)
        candidate = arguments[0] if len(arguments) == 1 else arguments
        if self._watches_floats and INEXACT in (found.obstacle or ""):
            self._watches_floats = False
            self._console.note(
                f"for {candidate}, {found.obstacle}\n{FLOAT_LESSON}. The answer is CPython's, with "
                "that rounding; for the true one, write // and isqrt"
            )
        if not is_many:
            return
        if not found.obstacle and found.bits > self._widest_built:
            return  # they are still too few to repay a wider build
        cause = found.obstacle or (
            f"a library function needs more than {self._widest_built} bits on its way, or a number "
            "has two primes that are too large to find"
        )
        self.fall_back = f"for {candidate}, {cause}"
        self._console.note(f"many candidates are left to CPython, which is slow: {self.fall_back}")
