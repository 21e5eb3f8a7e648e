"""The notebook runs from top to bottom in a real kernel, and shows what it should."""

from pathlib import Path

import pytest

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")


def test_the_notebook(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("CXXFLAGS")  # these searches are long enough to optimise
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/searches.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
    for expected in (
        "(hits 62)",
        "[14, 206, 957, 1334, 1364]",
        "(837799, 524)",
        "11: 1024",
        "isqrt",
        "1 19 37 455 509 575",
        "float-collatz",
    ):
        assert expected in shown
    assert "Warning" not in shown
    assert any("image/png" in output.get("data", {}) for output in outputs)
