"""A function, translated: the C++ text, and what the search needs to know beside it."""

import ast
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..errors import Unsupported
from ..front.refusal import Refusal
from ..front.source import Source
from .calls import apply
from .code import Value
from .static_types import INT, Scalar, Sequence, kind_of
from .translator import Knowledge, Translator
from .variables import Static
from .watching import Marks

# Types only widen, and each at most a few times.
_MOST_PASSES = 100

_TEMPLATE = """\
#define EULER_ROOM {room}
#include "euler/python/runtime/runtime.hpp"

namespace euler::python {{

struct Translated {{
  using Cursor = {cursor};

  static Int call({parameters}) {{
{body}  }}
}};

EULER_ENTRY(Translated)

}}  // namespace euler::python
"""


@dataclass(frozen=True)
class Shape:
    """How the function is called, and what becomes of its result."""

    cursor: str  # one of engines/plain/cursors.hpp
    size: int  # of a candidate; 0 for a permutation, which is one tuple
    none_is_zero: bool  # as where `def ok(n)` returns True or nothing


@dataclass(frozen=True)
class Translation:
    cpp: str
    room: int  # how many numbers a list can hold
    tables: bytes
    fingerprint: str  # of the meaning: the text without comments, and the constants
    notes: list[str]
    sources: list[Source]  # the function's, then its helpers'
    marks: Marks

    @property
    def title(self) -> str:
        node, lines = self.sources[0].node, self.sources[0].lines
        if isinstance(node, ast.FunctionDef):
            return node.name
        text = ast.get_source_segment("\n".join(lines), node.body) or ""
        text = ast.unparse(node.body) if "\n" in text else text
        return text if len(text) <= 80 else text[:77] + "..."


def _carets(source: Source) -> Iterator[str]:
    """People who come from PARI/GP write n^2 for a square, and Python has a meaning for that."""
    for node in ast.walk(source.node):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            text = ast.get_source_segment("\n".join(source.lines), node) or ""
            if re.search(r"\^ *([2-9]|10)\b|\b([2-9]|10) *\^", text):
                yield (
                    f"{source.place(node.lineno)}: in Python ^ is the exclusive or, and binds more "
                    f"weakly than +; a power is **\n{source.quote(node)}"
                )
                return


def _one_pass(knowledge: Knowledge, function: Any, shape: Shape) -> Translator:
    t = Translator(knowledge)
    arguments = [Value(f"a{i}", INT) for i in range(shape.size)]
    if not arguments:
        arguments = [t.code.let(Sequence("tuple", INT, "Arrangement"), "{&items}")]
    result = t.as_value(apply(t, Static(function), list(arguments), {}))
    if not isinstance(result.type, Scalar):
        raise Refusal(
            f"the function returns a {kind_of(result.type)}, and a search needs an integer or a "
            "bool; return its len, its sum or a test of it"
        )
    value = f"mixed({result.code}).value" if shape.none_is_zero else result.number()
    t.code.emit(f"return {value};")
    return t


def translate(function: Any, shape: Shape) -> Translation:
    """Raises Unsupported. Domain: identity.users_function knows the function."""
    knowledge = Knowledge()
    try:
        for _ in range(_MOST_PASSES):
            knowledge.slots.have_changed = False
            t = _one_pass(knowledge, function, shape)
            if not knowledge.slots.have_changed:
                break
        else:
            raise Refusal("a variable is nested ever more deeply, as in t = (t, x); use a list")
    except Unsupported as error:
        raise error.with_traceback(None) from None  # the translator's own frames say nothing
    except (Refusal, RecursionError) as error:
        cause = str(error) if isinstance(error, Refusal) else "the function is nested too deeply"
        source = next(iter(knowledge.sources.values()), None)
        place = f"{source.place(source.node.lineno)}: " if source else ""
        raise Unsupported(place + cause) from None

    numbers = [f"const Int& a{i}" for i in range(shape.size)] or ["const Permutation<Int>& items"]
    parameters = ", ".join(["Run& run", *numbers])
    body = t.code.text()
    # The lists share 32 KiB of a thread's memory, since a large card has 300,000 threads.
    lists = len(re.findall(r"\b(?:List|Set)<(?!Char>)[^=;]* v[0-9]", body))
    room = min(max(1024 // max(lists, 1), 64), 512)
    sources = list(knowledge.sources.values())
    meaning = hashlib.sha256(
        repr([[each.meaning() for each in sources], t.facts, knowledge.tables.left_out]).encode()
    )
    meaning.update(knowledge.tables.pool)
    return Translation(
        cpp=_TEMPLATE.format(room=room, cursor=shape.cursor, parameters=parameters, body=body),
        room=room,
        tables=bytes(knowledge.tables.pool),
        fingerprint=meaning.hexdigest(),
        notes=[note for source in sources for note in _carets(source)],
        sources=sources,
        marks=knowledge.marks,
    )
