"""CTest hears of a test that pytest skipped."""

import shutil
from pathlib import Path

import pytest
from support import python

HERE = Path(__file__).parent
PASSES = "def test_passes(): assert True\n"
SKIPS = "def test_skips(): pytest.skip()\n"


@pytest.mark.parametrize(
    ("tests", "exit_code"),
    [
        (PASSES, 0),
        (PASSES + SKIPS, 77),
        ("pytest.importorskip('no_such_module')\n" + PASSES, 77),
        (SKIPS + "def test_fails(): assert False\n", 1),
        ("", 5),
    ],
)
def test_the_exit_code(tmp_path, tests, exit_code):
    for name in ("conftest.py", "support.py"):
        shutil.copy(HERE / name, tmp_path)
    (tmp_path / "test_it.py").write_text("import pytest\n" + tests)
    assert python("-m", "pytest", "--for-ctest", tmp_path).returncode == exit_code
