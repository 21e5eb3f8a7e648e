"""A machine without a card can still show that the translations compile for one."""

import pytest
import samples
from euler import _native, cache, compilers
from euler.front.reading import Shape
from euler.probes import Probes
from euler.translation import translate


def much_of_the_runtime(n):
    return samples.of_sorted_digits(n) + samples.of_happy_numbers(n) + samples.of_residues(n)


@pytest.mark.skipif(compilers.nvrtc_obstacle() is not None, reason="there is no NVRTC")
@pytest.mark.parametrize(
    ("bits", "is_traced"), [(_native.widths[0], True), (_native.widths[-1], False)]
)
def test_a_function_compiles_for_a_card(bits, is_traced):
    translation = translate(much_of_the_runtime, Shape("NaturalCursor", 1, False))
    source = translation.program.cpp + Probes(translation.function).cpp * is_traced
    image = compilers.compiled(
        cache.open_folder(pytest.fail), source, bits, is_traced, 75
    ).read_bytes()
    assert image.startswith(b"\x7fELF") or b".target sm_75" in image
    assert b"euler_fold" in image
    assert (b"euler_probe" in image) == is_traced
