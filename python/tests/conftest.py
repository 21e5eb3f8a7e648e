"""With --on-gpu the searches run on the card."""

import os

import pytest
import support
from euler import _native, probes

SKIPPED = 77  # as CTest is told


def pytest_addoption(parser):
    parser.addoption("--on-gpu", action="store_true", help="run the searches on the GPU")
    parser.addoption("--for-ctest", action="store_true", help="exit with 77 if a test was skipped")


def pytest_configure(config):
    if not config.getoption("--on-gpu"):
        return
    if not _native.has_card():
        pytest.exit("there is no usable GPU", 1 if "EULER_REQUIRE_GPU" in os.environ else SKIPPED)
    support.OPTIONS["device"] = "gpu"


def pytest_sessionfinish(session, exitstatus):
    """CTest sees a whole file as one test, which has not passed if a part of it did not run."""
    config = session.config
    has_skipped = "skipped" in config.pluginmanager.get_plugin("terminalreporter").stats
    has_failed = exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    if config.getoption("--for-ctest") and has_skipped and not has_failed:
        session.exitstatus = SKIPPED


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """The tests neither read nor leave anything in the user's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        # These functions take far longer to optimise than to run.
        patch.setenv("CXXFLAGS", os.environ.get("CXXFLAGS", "-O0"))
        patch.setattr(probes, "_LONGEST_STRETCH", 4096)
        yield


@pytest.fixture(autouse=True)
def own_state(tmp_path_factory, monkeypatch):
    """A disagreement that one test plants is not held against the next."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
