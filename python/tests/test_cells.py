"""Searches in the cells of the real IPython and the real marimo."""

import re

import pytest
from support import OPTIONS, python

IPYTHON_CELLS = [
    "import euler\ndef search(f): print('found', euler.total(f, range(10), **OPTIONS).answer)",
    "!true\ndef plain(n): return n\n%time search(plain)",
    "%%time\n!true\n%pwd\ndef timed(n):\n    return plain(n) * 2\nsearch(timed)",
    "files = !true\nfor k in [3]:\n    %time search(lambda n: n * k)",
    "result = %time search(lambda n: timed(n) + \\\n  sum(d for d in (n, n)))",
    "%%time\n%time search(lambda n: n * 5)",
    "%timeit -q -n 1 -r1 search(lambda n: n * 6)",
    "%%timeit -q -n1 -r1 k = 7\nsearch(lambda n: n * k)",
    "%prun -q -s cumulative search(lambda n: n * 8)",
    "%%time\ndef timed(n):\n    return plain(n) * 9\nolder = timed",
    "%%time\ndef timed(n):\n    return plain(n) * 10",
    "search(older)\nsearch(timed)",
]


def totals(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return [int(each) for each in re.findall(r"found (\d+)", done.stdout)]


def test_ipython(tmp_path, monkeypatch):
    pytest.importorskip("IPython")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    script = f"""
from IPython import InteractiveShell
shell = InteractiveShell.instance(user_ns=dict(OPTIONS={OPTIONS}))
for cell in {IPYTHON_CELLS}:
    shell.run_cell(cell).raise_error()
"""
    assert totals(python("-c", script)) == [45 * k for k in range(1, 11)]


MARIMO_NOTEBOOK = f"""
import marimo
app = marimo.App()

with app.setup:
    import euler

@app.function
def search(f):
    return euler.total(f, range(10), verify="sampled", **{OPTIONS}).answer

@app.cell
def _():
    _k = 2
    def _times(n):
        return sum(n for _ in range(_k))
    def shared(n):
        return _times(n)
    totals = [search(lambda _n: _n), search(_times)]
    return shared, totals

@app.cell
def _(shared, totals):
    from math import gcd as _gcd
    _k, _four = 1, 4
    for _total in *totals, search(lambda n: shared(n) + _gcd(n, 0) * _k):
        print("found", _total)
    print("found", euler.total("n * _four", range(10), **{OPTIONS}).answer)
    return

if __name__ == "__main__":
    app.run()
"""


@pytest.mark.parametrize("how", [[], ["-m", "marimo", "export", "ipynb", "--include-outputs"]])
def test_marimo(how, tmp_path, monkeypatch):
    """As a script, and in marimo's own kernel."""
    pytest.importorskip("marimo")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("MARIMO_SERVER_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "notebook.py").write_text(MARIMO_NOTEBOOK)
    assert totals(python(*how, "notebook.py", cwd=tmp_path)) == [45, 90, 135, 180]
