"""The faults of scripts/faults are anchored on text, which an edit elsewhere can take away."""

import runpy
from pathlib import Path

import euler
import pytest

ROOT = Path(__file__).parents[2]
TABLE = runpy.run_path(str(ROOT / "tests/faults/planted.py"))
SEARCHES = runpy.run_path(str(ROOT / "tests/faults/searches.py"))["SEARCHES"]


@pytest.mark.parametrize("fault", TABLE["FAULTS"], ids=lambda fault: fault.name)
def test_the_text_of_a_fault_is_found_once(fault):
    search = SEARCHES[fault.search]
    if fault.place == TABLE["EMITTED"]:
        source = euler.explain(search.function, search.over(100)).cpp
    else:
        source = (ROOT / fault.place).read_text()
    assert source.count(fault.text) == 1
    assert fault.planted_in(source, "all") != source


def test_each_fault_has_its_own_name_and_each_search_a_fault():
    assert len({fault.name for fault in TABLE["FAULTS"]}) == len(TABLE["FAULTS"])
    assert {fault.search for fault in TABLE["FAULTS"]} == SEARCHES.keys()
