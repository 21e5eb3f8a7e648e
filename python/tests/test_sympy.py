"""sympy gives other classes of integer where gmpy2 is installed. Both ways must work."""

import os
from pathlib import Path

import pytest
from support import OPTIONS, python

SEARCHES = """
import euler, sympy
from sympy import mod_inverse, nextprime
print(type(mod_inverse(3, 7)).__name__)
options = {options} | dict(verify="sampled")
print(euler.count(lambda p: mod_inverse(3, p) % 2 == 0, euler.primes(5, 10**5), **options).answer)
inverses, half = [mod_inverse(k, 101) for k in range(1, 101)], mod_inverse(2, 101)
print(euler.total(lambda n: inverses[n % 100] * half >> n % 3, range(10**4), **options).answer)
print(euler.maximum(lambda n: mod_inverse(2, 3**90 + 2 * n), range(9), **options).answer)
"""


@pytest.fixture(params=["gmpy", "python"])
def ground(request):
    if request.param == "gmpy":
        pytest.importorskip("gmpy2")
    return os.environ | {"SYMPY_GROUND_TYPES": request.param}


def test_searches(ground):
    done = python("-c", SEARCHES.format(options=OPTIONS), env=ground)
    primes = [p for p in range(5, 10**5) if all(p % d for d in range(2, int(p**0.5) + 1))]
    assert done.stdout.splitlines() == [
        "mpz" if ground["SYMPY_GROUND_TYPES"] == "gmpy" else "int",
        str(sum(pow(3, -1, p) % 2 == 0 for p in primes)),
        str(sum(pow(n % 100 + 1, -1, 101) * 51 >> n % 3 for n in range(10**4))),
        str((8, (3**90 + 17) // 2)),
    ], done.stderr


def test_the_library_gives_the_classes_that_its_rows_say(ground):
    passes = Path(__file__).with_name("test_passes.py")
    done = python("-m", "pytest", "-q", passes, "-k", "test_sample", env=ground)
    assert done.returncode == 0, done.stdout
