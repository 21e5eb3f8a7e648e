"""What format, str.format and f-strings share."""

import re
from functools import reduce

from ..ir.nodes import Constant, Value
from ..ir.operations import sequences, texts
from ..ir.refusal import Refusal
from .reader import Reader


def formatted(r: Reader, value: Value, spec: Value) -> Value:
    text = spec.value if isinstance(spec, Constant) else None
    match = (
        re.fullmatch(r"(?:0([1-9][0-9]{0,2}))?([dbox]?)", text) if isinstance(text, str) else None
    )
    if match is None:
        raise Refusal("a format must be a constant such as 'd', 'b', 'o', 'x' or '08b'")
    return r.do(texts.formatted(int(match[1] or 0), match[2]) if text else texts.TO_STR, value)


def joined(r: Reader, pieces: list[Value]) -> Value:
    return reduce(lambda a, b: r.do(sequences.CONCATENATIONS[0], a, b), pieces or [r.constant("")])
