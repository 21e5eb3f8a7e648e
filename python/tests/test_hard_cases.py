"""The stretches of euler/probes.py see faults that pick their numbers by a residue."""

import euler
import pytest
from support import OPTIONS
from test_audit import SAMPLED, spoil_header  # noqa: F401


def test_a_sieve_is_tried_where_the_search_has_none(spoil_header):  # noqa: F811
    right = "(word >> static_cast<u32>(offset) / 2 % 32 & 1) != 0"
    spoil_header("engines/sieve/prime_window.hpp", right, f"{right} && n != 4'294'967'311")
    with pytest.raises(euler.Disagreement, match=r"sieves differ .* one of 4294967297 to 42949678"):
        euler.count("isprime(n)", range(1000), **SAMPLED, **OPTIONS)


def test_a_modular_power_is_tried_on_a_stretch_of_moduli(spoil_header):  # noqa: F811
    right = "reduced_power(x.magnitude(), exponent.magnitude()"
    spoil_header("common/arithmetic.hpp", right, f"{right} + (m % 4001 == 4000 ? 1 : 0)")
    with pytest.raises(euler.Disagreement, match=r"pow\(c, b, a\) with a = one of 10{20}"):
        euler.count("pow(3, n, 2**64 + n) == 2", range(1, 1000), **SAMPLED, **OPTIONS)
