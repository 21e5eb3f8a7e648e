"""Compares many functions with CPython at the price of one compilation."""

import subprocess
import sys
from collections import Counter
from functools import cache
from unittest import mock

import euler
from euler import host, searches
from euler.host import Host
from euler.ir.constants import plain
from euler.strings import function_from

OPTIONS = {"device": "cpu", "threads": 2}

RAISED = -(10**60)  # stands for any exception, and no compiled code can give it

# The edges of 32, 63, 64, 127 and 128 bits, in both signs.
EDGES = sorted(
    {
        sign * (2**bits + step)
        for bits in (0, 32, 63, 64, 127, 128)
        for step in (-1, 0, 1)
        for sign in (1, -1)
    }
    | {3, -3, 7, 10, -10, 63, 64, 127, 128, 10**16, 10**19, 10**32 - 1}
)


def value_or_raised(function, *arguments):
    try:
        value = plain(function(*arguments))
    except Exception:  # noqa: BLE001
        return RAISED
    return int(value) if isinstance(value, int) else RAISED


class Batch:
    """Functions of the same arguments, as one function of a number and a case."""

    def __init__(self, functions, cases):
        self.functions, self.cases = functions, cases
        names = {f"f{k}": function for k, function in enumerate(functions)}
        arguments = ", ".join(f"CASES[i][{j}]" for j in range(len(cases[0])))
        calls = "".join(
            f"    if k == {k}: return f{k}({arguments})\n" for k in range(len(functions))
        )
        self.function = function_from(f"def batch(k, i):\n{calls}", names | {"CASES": cases}, 2)
        # Asked once, since sympy's factorint may give its primes in another order the next time.
        self.expected = cache(lambda k, i: value_or_raised(self.function, k, i))
        self.left_to_cpython = Counter()
        # It is searched once for each function, and need not be read each time.
        self.remembered = {"translate": cache(host.translate), "fingerprint": str}
        self.remembered["version_2_fingerprint"] = lambda *_: ""
        self.first_host = None

    def _values(self, domain, verify):
        """Where CPython raises, the compiled code must have left the case to it."""
        batch = self

        class Counting(Host):
            def __init__(self, *arguments):
                with mock.patch.multiple(host, **batch.remembered):
                    super().__init__(*arguments[:4], mock.Mock())  # with no notes
                self.function, self.fall_back = self.finish, ""
                if batch.first_host:
                    self.trace = batch.first_host.trace
                batch.first_host = batch.first_host or self

            def finish(self, k, i):
                batch.left_to_cpython[k] += verify == "off"
                return batch.expected(k, i)

        with mock.patch.object(searches, "Host", Counting):
            return euler.values(
                self.function, domain, verify=verify, checkpoint=False, **OPTIONS
            ).answer

    def run(self):
        """Sets `values`, a list for each function."""
        size = len(self.cases)
        found = self._values(euler.product(range(len(self.functions)), range(size)), "off")
        self.values = [found[start : start + size] for start in range(0, len(found), size)]
        return self

    def check(self, k):
        """Returns the share of the cases with a value that the compiled code did by itself."""
        expected = [self.expected(k, i) for i in range(len(self.cases))]
        for case, ours, theirs in zip(self.cases, self.values[k], expected, strict=True):
            assert ours == theirs, f"at {case}"
        # An audit raises Disagreement unless the operands of every test agree as well.
        self._values(euler.product(range(k, k + 1), range(len(self.cases))), "sampled")
        # On a card, the engine times the first few candidates in CPython.
        timed = 32 if k == 0 and OPTIONS["device"] == "gpu" else 0
        done = len(expected) - self.left_to_cpython[k] + timed
        return done / max(len(expected) - expected.count(RAISED), 1)


def checker(functions, cases, together=12, on_card=1):
    """Batch.check for any number of functions. The host's compiler spends its time on the headers,
    so it gets them by the dozen. A card's takes disproportionately long over one huge function."""
    size = on_card if OPTIONS["device"] == "gpu" else together

    @cache
    def batch(number):
        return Batch(functions[number * size : (number + 1) * size], cases).run()

    return lambda k: batch(k // size).check(k % size)


def python(*arguments, launcher=(), **options):
    command = [*launcher, sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=False, **options
    )
