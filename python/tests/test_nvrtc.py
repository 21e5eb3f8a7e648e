"""A machine without a card can still show that the translations compile for one."""

import pytest
import samples
from euler import _native, cache, compilers
from euler.front.reading import Shape
from euler.translation import translate


def much_of_the_runtime(n):
    return samples.of_sorted_digits(n) + samples.of_happy_numbers(n) + samples.isprime(n)


@pytest.mark.skipif(compilers.nvrtc_obstacle() is not None, reason="there is no NVRTC")
@pytest.mark.parametrize("bits", _native.widths)
def test_a_function_compiles_for_a_card(bits):
    source = translate(much_of_the_runtime, Shape("NaturalCursor", 1, False)).program.cpp
    image = compilers.compiled(cache.open_folder(pytest.fail), source, bits, 75).read_bytes()
    assert image.startswith(b"\x7fELF") or b".target sm_75" in image
    assert b"euler_fold" in image
