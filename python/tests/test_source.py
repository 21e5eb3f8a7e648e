"""The source that is found is that of the function, in files, IPython and marimo."""

import ast
import importlib.util
import linecache

import pytest
import samples
from euler.front.source import read
from euler.ir.refusal import Refusal


def test_every_sample_is_found():
    for name in filter(lambda name: name.startswith("of_"), vars(samples)):
        assert read(getattr(samples, name)).node.name == name


def test_a_lambda_with_functions_inside():
    def make(k):
        return lambda n: sum(max(range(d), key=lambda x: x * k) for d in range(n))

    assert ast.unparse(read(make(2)).node).startswith("lambda n: sum(")


def imported(path, text):
    path.write_text(text)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("n + 1", "n - 1"),
        ("n + 1", "n + True"),
        ("(1, 2)", "(True, 2)"),
        ("n, k", "n, *k"),
        ("n, k", "n, *, k"),
        ("_table", "_other"),
        ("d * 3", "d * 4"),
        ("'_cell_a_b'", "'_b'"),
    ],
)
def test_an_edited_function_is_refused(old, new, tmp_path):
    text = "def f(n, k):\n    return n + 1, [(1, 2), _table], '_cell_a_b', (d * 3 for d in k)\n"
    function = imported(tmp_path / "edited.py", text).f
    (tmp_path / "edited.py").write_text(text.replace(old, new))
    with pytest.raises(Refusal, match="edited.py has changed since f was defined"):
        read(function)


def test_an_edit_elsewhere_in_the_file_does_no_harm(tmp_path):
    function = imported(tmp_path / "moved.py", "def f(n): return n + 1\n").f
    (tmp_path / "moved.py").write_text("def f(n): return n + 2\ndef f(n): return n + 1\n")
    assert read(function).node.lineno == 2


def test_names_that_marimo_has_made_private(monkeypatch):
    text = "_k = 3\ndef _f(n): return [_k * x for x in n], [_k for _k in n], _f\n"
    compiled = text.replace("_k =", "_cell_Hb_k =").replace("_k *", "_cell_Hb_k *")
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, text.splitlines(True), "<cell>"))
    names = {}
    exec(compile(compiled.replace("_f", "_cell_Hb_f"), "<cell>", "exec"), names)  # noqa: S102
    source = read(names["_cell_Hb_f"])
    outer, inner, itself = source.node.body[0].value.elts
    assert source.look_up(outer.elt.left.id) == 3
    assert source.look_up(itself.id) is source.function
    assert inner.elt.id == inner.generators[0].target.id
