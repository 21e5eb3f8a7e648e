"""A search compiles, and waits for, no more than it needs."""

import threading
from pathlib import Path

import pytest
from euler import _native, compilers

LOWEST, SECOND = _native.widths[:2]


@pytest.fixture
def builder(monkeypatch):
    """Its compiler notes each width, and finishes the second only once it is released."""

    def compiled(folder, source, bits, compute_capability):
        made.started.append(bits)
        assert bits != SECOND or made.released.wait(30)
        return Path(str(bits))

    monkeypatch.setattr(compilers, "compiled", compiled)
    made = compilers.Builder("", pytest.fail)
    made.started, made.released = [], threading.Event()
    yield made
    made.released.set()
    made.close()


def test_the_widths_ascend():
    assert _native.widths == (64, 128)


def test_cpu_threads_get_only_the_width_that_they_ask_for(builder):
    builder.released.set()
    assert builder.build(LOWEST, 0) == builder.build(LOWEST, 0) == b"64"
    builder._threads.shutdown()
    assert builder.started == [LOWEST]


def test_a_card_does_not_wait_for_the_width_of_its_audits(builder):
    assert builder.build(LOWEST, 90) == b"64"
    builder.released.set()
    builder._threads.shutdown()
    assert builder.build(SECOND, 90) == b"128"
    assert sorted(builder.started) == [LOWEST, SECOND]
