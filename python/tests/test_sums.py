"""The five functions of `euler compute`."""

import os
import signal
import threading
import time

import euler
import pytest
import sympy
from support import OPTIONS


def test_small_arguments_agree_with_sympy():
    for x in (0, 1, 2, 3, 100, 997):
        numbers = range(1, x + 1)
        assert euler.primepi(x, **OPTIONS) == sympy.primepi(x)
        assert euler.prime(x + 1, **OPTIONS) == sympy.prime(x + 1)
        assert euler.primesum(x, **OPTIONS) == sum(filter(sympy.isprime, numbers))
        assert euler.totientsum(x, **OPTIONS) == sum(map(sympy.totient, numbers))
        assert euler.mertens(x, **OPTIONS) == sum(map(sympy.mobius, numbers))


def test_answers_are_ints_of_any_size_and_sign():
    # OEIS A046731 and A084237.
    assert euler.primesum(10**11, **OPTIONS) == 201467077743744681014
    assert repr(euler.mertens(10**9, **OPTIONS)) == "-222"


@pytest.mark.parametrize(
    ("function", "argument", "cause"),
    [
        (euler.primepi, -1, "negative"),
        (euler.primepi, 1e9, "write 10\\*\\*9"),
        (euler.primesum, 10**21, "too large"),
        (euler.primesum, 2**200, "201 bits"),
        (euler.mertens, 10**22 + 1, "too large"),
        (euler.prime, 0, "the minimum is 1"),
    ],
)
def test_an_argument_past_the_domain_is_refused(function, argument, cause):
    with pytest.raises(euler.BadInput, match=cause):
        function(argument, **OPTIONS)


def test_ctrl_c_saves_the_parts_and_the_same_call_resumes(capsys):
    for _ in range(2):
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
        started = time.monotonic()
        with pytest.raises(KeyboardInterrupt, match="the same call resumes"):
            euler.mertens(10**18, **OPTIONS)
        assert time.monotonic() - started < 10
    assert "resuming from the parts" in capsys.readouterr().err
