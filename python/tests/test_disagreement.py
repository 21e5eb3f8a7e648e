"""From a disagreement on, work of that search counts only if it is compared in full."""

import json
import os
import zlib
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import euler
import pytest
from euler import searches
from euler.host import Host
from support import OPTIONS

NUMBERS = range(10**5)
EARLIER = "an earlier check of this search disagreed: the first wrong candidate is 99999"


def residue(n):
    return n * n % 1013


TOTAL = sum(map(residue, NUMBERS))


def total(over=NUMBERS, **options):
    return euler.total(residue, over, **OPTIONS | {"verify": "sampled"} | options)


@contextmanager
def host_with(**attributes):
    class Changed(Host):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            vars(self).update(attributes)

    with mock.patch.object(searches, "Host", Changed):
        yield


def disagree(**options):
    """CPython differs at the top of the range, where every level looks. Later calls find no fault,
    as when their samples miss it."""
    with (
        host_with(function=lambda n: residue(n) + (n == NUMBERS[-1])),
        pytest.raises(euler.Disagreement, match="^the first wrong candidate is 99999") as caught,
    ):
        total(**options)
    return str(caught.value)


def state_files(pattern):
    return list(Path(os.environ["XDG_STATE_HOME"], "euler").glob(pattern))


@pytest.mark.parametrize("verify", ["auto", "full", "sampled", "off"])
def test_a_named_file_is_kept_but_never_resumed(tmp_path, verify):
    file = tmp_path / "search.json"
    assert "use verify='full' and another checkpoint file" in disagree(checkpoint=file)
    text = file.read_text()
    assert int(json.loads(text)["frontier"]) > 0
    with pytest.raises(euler.Disagreement, match=EARLIER):
        total(checkpoint=file, verify=verify, same_function=True)
    assert file.read_text() == text


def test_a_short_search_is_remembered_whatever_the_next_call_asks(tmp_path):
    disagree()
    for options in (
        {},
        {"verify": "off"},
        {"over": range(5, 999, 2)},
        {"checkpoint": tmp_path / "new.json"},
        {"checkpoint": False},
    ):
        with pytest.raises(euler.Disagreement, match=EARLIER):
            total(**options)


def test_both_ways_on_work():
    message = disagree()
    assert total(verify="full").answer == TOTAL
    (record,) = state_files("*disagreement.txt")
    assert f"delete '{record}'" in message
    record.unlink()
    assert total().answer == TOTAL


def test_a_stricter_call_undoes_a_finished_sampled_one(tmp_path):
    file = tmp_path / "search.json"
    assert total(checkpoint=file).answer == TOTAL
    disagree(verify="full")
    with pytest.raises(euler.Disagreement, match=EARLIER):
        total(checkpoint=file)


def as_version_2(file):
    fields = json.loads(file.read_text()) | {"version": 2}
    del fields["crc32"]
    crc = zlib.crc32(json.dumps(fields, separators=(",", ":")).encode())
    file.write_text(json.dumps(fields | {"crc32": f"{crc:08x}"}))


def test_a_named_version_2_file_opens_under_the_fingerprint_of_its_day(tmp_path):
    file = tmp_path / "search.json"
    with host_with(fingerprint="old"):
        total(range(1000), checkpoint=file)
    with host_with(version_2_fingerprint="old"), pytest.raises(euler.BadInput):
        total(checkpoint=file)  # only version 2 has that fingerprint
    as_version_2(file)
    with pytest.raises(euler.BadInput, match="an earlier release.*same_function=True to carry on"):
        total(checkpoint=file)
    with host_with(version_2_fingerprint="old"):
        assert total(checkpoint=file).report["resumed_from"] == "1000"
    assert total(checkpoint=file).answer == TOTAL


def test_an_automatic_version_2_file_moves_to_its_new_name():
    def stop(*_):
        raise KeyboardInterrupt

    def run_one_slice(**attributes):
        with host_with(progress=stop, **attributes), pytest.raises(KeyboardInterrupt):
            total()
        (file,) = state_files("*.json")
        return file, int(json.loads(file.read_text())["frontier"])

    old, frontier = run_one_slice(fingerprint="old")
    as_version_2(old)
    new, later = run_one_slice(version_2_fingerprint="old")
    assert new != old
    assert later > frontier
    found = total()
    assert (found.answer, found.report["resumed_from"]) == (TOTAL, str(later))
