"""IPython and marimo run other code than the text that they keep of a cell."""

import ast
import linecache
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from types import CodeType
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)


def as_written(name: str) -> str:
    """marimo makes a cell's _name private by compiling it as _cell_ID_name."""
    return re.sub(r"^_cell_.+?_", "_", name)


def with_private_names(names: dict[str, object]) -> dict[str, object]:
    """For a string, whose names marimo does not see. One that two cells have is left out."""
    private = [name for name in names if name.startswith("_cell_")]
    cells = Counter(map(as_written, private))
    return {as_written(x): names[x] for x in private if cells[as_written(x)] == 1} | names


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names + code.co_freevars
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def as_compiled(function: Node, code: CodeType) -> Node:
    """Gives the private names their prefix, under which they can be looked up."""
    private = {as_written(name): name for name in _names_in(code) if as_written(name) != name}
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            node.id = private.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = private.get(node.arg, node.arg)
        elif isinstance(node, ast.FunctionDef) and node is not function:
            node.name = private.get(node.name, node.name)
    return function


def run_by_magics() -> Iterator[str]:
    """The code after each %time and its like, latest first. IPython keeps it only as the argument
    of a call, in the Python that it has made of the cell."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        for entry in reversed(list(linecache.cache.values())):
            if len(entry) > 1 and entry[1] is None:  # it is no file
                yield from _arguments_of_magics("".join(entry[2]), shell.transform_cell)


def _arguments_of_magics(text: str, as_python: Callable[[str], str]) -> Iterator[str]:
    try:
        nodes = ast.walk(ast.parse(text)) if "get_ipython()" in text else ()
    except SyntaxError:
        return
    for node in nodes:
        match node:
            case ast.Call(
                ast.Attribute(_, "run_line_magic" | "run_cell_magic"),
                [ast.Constant("time" | "timeit" | "prun"), ast.Constant(str(line)), *cell],
            ):
                # An option may take a value, so each word is tried as the code's first.
                words = re.finditer(r"\S+", line) if line.startswith("-") else ()
                tails = [line[word.start() :] for word in words] or [line]
                for code in [*tails, *(str(getattr(each, "value", "")) for each in cell)]:
                    yield (python := as_python(code))
                    yield from _arguments_of_magics(python, as_python)
