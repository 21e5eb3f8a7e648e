"""A fingerprint covers what a function means and nothing else, and is the same for ever."""

import functools
import linecache
import math
import operator
import sys
import time
from collections import namedtuple
from types import ModuleType, SimpleNamespace

import pytest
import sympy
from euler.fingerprint import fingerprint
from euler.strings import function_from


def of(text, **names):
    """No name is lent to the text, so any that is not given is undefined."""
    file = f"<{text}>"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    exec(compile(text, file, "exec"), names)  # noqa: S102
    return fingerprint(names["f"])


def square(x):
    return x * x


def double(x):
    return x + x


def module(**members):
    made = ModuleType("settings")
    vars(made).update(members)
    return made


def all_differ(*fingerprints):
    return len(set(fingerprints)) == len(fingerprints)


PLAIN = "def g(x):\n  return x % m\ndef f(n):\n  k = g(n)\n  return k and f(n - 1)"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def f(n):", "\n# a comment\ndef f( n, ):  # another\n  'A docstring.'\n"),
        ("def f(n):", "def f(n: int) -> bool:"),
        ("k = g(n)", "k: int = (g(\nn))"),
        ("k = g(n)", "k: int\n  k = g(n)"),
        ("def g(x):", "import functools\n@functools.cache\ndef g(x):"),
        ("n - 1", "n - 0x1"),
        ("x % m", "x % 7"),
    ],
)
def test_an_edit_that_keeps_the_meaning(old, new):
    assert of(PLAIN.replace(old, new), m=7) == of(PLAIN, m=7)


def test_the_names_of_the_function_and_its_helpers_do_not_count():
    renamed = PLAIN.replace("f(", "outer(").replace("g(", "inner(") + "\nf = outer"
    assert of(renamed, m=7) == of(PLAIN, m=7)


def test_each_edit_of_the_text_counts():
    bodies = ["n + 1", "n - 1", "1 + n", "n + True", "n + '1'", "n[1:]", "n[:1]", "n[::1]", "-n"]
    bodies += ["(n, 1)", "[n, 1]", "g(n, k=1)", "g(n, j=1)", "g(*n)", "n.a", "n.b", "n < 1 < n"]
    bodies += ["f'{n}'", "f'{n:b}'", "f'{n!r}'", "f'{n}b'", "f'{n:{n}}'", "{**n}", "{None: n}"]
    bodies += ["lambda a, b=1: a", "lambda a, b=2: a", "lambda a, *, b=1: a", "lambda a, /, b=1: a"]
    bodies += ["[a for a in n if a]", "[a for a in n]", "(a for a in n)", "g", "h", "None", "0"]
    assert all_differ(*(of(f"def f(n): return {body}") for body in bodies))


def test_which_helper_a_name_stands_for():
    text = "def f(n): return square(n) + double(n) + extra(n)"
    others = [square, double, math.isqrt, abs, sympy.isprime, sympy.totient, lambda x: x * x + 1]
    assert all_differ(*(of(text, square=square, double=double, extra=each) for each in others))
    assert of(text, square=double, double=square) != of(text, square=square, double=double)


@pytest.mark.parametrize(
    ("body", "holding"),
    [
        ("return x[n % 2](n)", lambda it: (abs, it)),
        ("return x['key'][0](n)", lambda it: {"key": [it]}),
        ("return x.member(n)", lambda it: module(member=it)),
        ("return x.inner.member(n)", lambda it: SimpleNamespace(inner=module(member=it))),
        ("return x.member(n)", lambda it: type("Settings", (), {"member": staticmethod(it)})),
        ("return x.member(n)", lambda it: namedtuple("Pair", "member other")(it, abs)),
        ("y = x; return y.inner.member(n)", lambda it: module(inner=SimpleNamespace(member=it))),
        ("return x(n)", functools.cache),
        ("return x(n)", lambda it: lambda n: it(n)),
        ("return x(n)", lambda it: lambda n, given=it: given(n)),
        ("return x(n)", lambda it: lambda n, *, given=it: given(n)),
        ("return x(n)", lambda it: functools.partial(map, it)),
        ("return x(0)(n)", lambda it: {0: it}.get),
        ("return x(n)", lambda it: functools.wraps(math.isqrt)(lambda n: it(n))),
        ("return [x for x in x]", lambda it: [it]),
        ("return [x for x in n] + x", lambda it: [it]),
        ("return lambda x=x: x", lambda it: it),
        ("def g(x): return x\n  return x", lambda it: it),
        ("if n: return 0\n  else: return x", lambda it: it),
    ],
)
def test_wherever_the_helper_is_kept(body, holding):
    first, again, other = (
        of(f"def f(n):\n  {body}", x=holding(it)) for it in (square, square, double)
    )
    assert first == again != other


@pytest.mark.parametrize("line", ["import settings as s", "from settings import s"])
def test_an_import_inside_the_function(line, monkeypatch):
    def under(limit):
        monkeypatch.setitem(sys.modules, "settings", module(limit=limit, s=module(limit=limit)))
        return of(f"def f(n):\n  {line}\n  return n % s.limit")

    assert under(7) == under(7) != under(8)


def test_sympys_module_paths_do_not_count():
    text = "def f(n):\n  from {} import isprime\n  return isprime(n)"
    assert of(text.format("sympy")) == of(text.format("sympy.ntheory.primetest"))


def test_helpers_that_call_each_other():
    text = "def a(n): return b(n) + 1\ndef b(n): return {}(n) + 2\ndef f(n): return a(n)"
    assert all_differ(*(of(text.format(name)) for name in "abf"))


def test_each_constant_counts_with_its_type():
    huge, endless = 7**20_000, []
    endless.append(endless)
    constants = [0, 1, -1, True, None, "1", b"1", bytearray(b"1"), 1.0, sympy.Integer(1), 2**63]
    constants += [sympy.true, sympy.false, sympy.Tuple(1, 2), sympy.Tuple(1, 3), huge, huge + 1]
    constants += [[1, 2], (1, 2), {1, 2}, frozenset({1, 2}), [2, 1], [True, 2], [1, huge], [], ()]
    constants += [[1, sympy.Integer(2)], [sympy.Integer(1), 2], ["1", "2"], ["1','2"], [None, 2]]
    constants += [
        {1: 2, 3: 4},
        {3: 4, 1: 2},
        {1: 4, 3: 2},
        {1: 2, 3: 4}.keys(),
        {3: 4, 1: 2}.keys(),
    ]
    constants += [[(1, 2), (3,)], [(1,), (2, 3)], [[1, 2], [3]], [(1, 2), [3]], [[[1, 2], [3]]]]
    constants += [range(3), range(4), range(1, 3), range(0, 3, 2), {1, "a"}, {1, "b"}, endless]
    constants += [operator.itemgetter(0), operator.itemgetter(1)]
    assert all_differ(*(of("def f(n): return x", x=each) for each in constants))


def test_how_a_constant_was_made_does_not_count():
    row = [1, "a", (2,)]
    for one, other in [({0, 8}, {8, 0}), ([row, row], [row, row.copy()])]:
        assert of("def f(n): return x", x=one) == of("def f(n): return x", x=other)


def test_installing_gmpy2_changes_nothing():
    mpz = pytest.importorskip("gmpy2").mpz
    shapes = [lambda x: x, lambda x: [1, x], lambda x: {x: [(x, 2)]}, lambda x: {x, 5}]
    for shape in shapes:
        first, again, other = (
            of("def f(n): return x", x=shape(x)) for x in (3**99, mpz(3**99), mpz(3**99 + 1))
        )
        assert first == again != other


def test_a_table_of_millions_is_quick_and_its_last_item_counts():
    table = list(range(2 * 10**6))
    started = time.process_time()
    before = of("def f(n): return x[n]", x=table)
    assert time.process_time() - started < 2
    table[-1] += 1
    assert of("def f(n): return x[n]", x=table) != before


def test_a_local_name_hides_a_global_one():
    text = "def f(n):\n  k = sum(d for d in n if (e := d))\n  return k + e + (lambda x: x)(n)"
    assert of(text, n=1, k=2, d=3, e=4, x=5) == of(text)


def test_a_branch_that_is_switched_off_may_name_anything():
    text = "def f(n):\n  if VERBOSE:\n    import absent\n    log(n, started)\n  return n"
    assert of(text, VERBOSE=False) == of(text, VERBOSE=False, log=print, started=time.time())
    no_source = eval("lambda *_: 0")
    assert of(text, VERBOSE=True, log=no_source, started=sys.stdout) != of(text, VERBOSE=False)


def test_only_the_members_that_are_used_count():
    for text in "def f(n): return n % x.limit", "def f(n): return (lambda y: n % y.limit)(x)":
        first, again = (of(text, x=SimpleNamespace(limit=7, threads=k)) for k in (1, 2))
        assert first == again


EVERYTHING = """
import functools, math, operator
from sympy import Integer, divisor_sigma, igcd, totient
from sympy.ntheory import digits
TABLES = [3**200, -5], {"b": (1, None), "a": (True, b"x")}, {"x", "y", "z"}, range(9), Integer(4)

@functools.lru_cache(None)
def helper(a, /, b=2, *rest, c=operator.mul):
    import itertools
    from math import isqrt as root
    for k, (p, *q) in enumerate(itertools.product(rest, [root(a)])):
        while k and not p:
            k -= 1
            continue
        else:
            assert q[::-1], "empty"
    return functools.reduce(c, {x: y for x in rest for y in range(b) if x is not None})

def f(n: int) -> int:
    def inner(x, k=-1):
        yield from (x if x > k else ~k for _ in {1, 2})
    if (text := f"{n}a{n:08b}" "b" f"{n!r:{n}d}{n:}{{" u"é") in TABLES:
        raise ValueError
    return helper(n, *inner(n), c=lambda a, b: a @ b) ** math.gcd(n, totient(n), igcd) + digits(
        divisor_sigma(n), text.count("1"), str.count
    )
"""


def test_fingerprints_never_change():
    """A new value here strands every checkpoint. The same must hold under each Python."""
    assert of(EVERYTHING) == "adc0da38fe9160666152baa7f4c614e239e9692420646ebaea85e48456327fc8"
    lent = "is_square(n) or is_cube(n) or sum(digits(n)) == len(f'{n:b}') or isprime(-n * n + 1)"
    assert (
        fingerprint(function_from(lent, {}, 1))
        == "cb684ea230174bf124517b4bbb9c2ab09d7bd7bac95aee5ecffb38db1db53c69"
    )
