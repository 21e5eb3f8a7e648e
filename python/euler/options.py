"""The keywords that every search takes."""

import os
from collections.abc import Collection
from typing import Literal, TypedDict

from .domains import whole_number
from .errors import BadInput


class Options(TypedDict, total=False):
    """The keywords of a search, with the meanings and defaults of `euler run`.

    algorithm: 'tuned' (the default), or 'plain' to run the function as written on every candidate.
    device: 'auto' (the default), 'cpu', 'gpu', 'gpu:K', or a list such as 'gpu:0,2'.
    verify: 'auto' (the default), 'full', 'sampled' or 'off'.
    threads: how many CPU threads; by default, all cores.
    seed: draws the windows of a sampled check; by default, a random one.
    checkpoint: a file to save in and resume from, or False for none. By default a search saves by
        itself once it is interrupted or passes a minute.
    same_function: resume although the function was edited, since no value changed.
    progress: whether to show a bar; by default, on a terminal and in a notebook.
    mpi: False to work alone, even under mpirun or srun.
    without_passes: the names of the compiler's optimisations to leave out, such as ['powers'].
    """

    algorithm: Literal["tuned", "plain"]
    device: str
    verify: Literal["auto", "full", "sampled", "off"]
    threads: int | None
    seed: int | None
    checkpoint: str | os.PathLike[str] | Literal[False] | None
    same_function: bool
    progress: bool | None
    mpi: bool
    without_passes: Collection[str]


def check(options: Options) -> None:
    """The engine checks the values themselves."""
    known = Options.__annotations__
    if unknown := sorted(options.keys() - known.keys()):
        raise BadInput(f"there is no keyword {unknown[0]!r}; a search takes {', '.join(known)}")
    if not isinstance(options.get("device", ""), str):
        raise BadInput("device must be 'auto', 'cpu', 'gpu', 'gpu:K', or a list such as 'gpu:0,2'")
    if (algorithm := options.get("algorithm", "tuned")) not in ("tuned", "plain"):
        raise BadInput(f"algorithm must be 'tuned' or 'plain', not {algorithm!r}")
    if (verify := options.get("verify", "auto")) not in ("auto", "full", "sampled", "off"):
        raise BadInput(f"verify must be 'auto', 'full', 'sampled' or 'off', not {verify!r}")
    if not isinstance(options.get("without_passes", ()), list | tuple | set | frozenset):
        raise BadInput("without_passes must be a list of names, as in ['powers']")
    checkpoint = options.get("checkpoint")
    if not isinstance(checkpoint, str | os.PathLike) and checkpoint not in (None, False):
        raise BadInput(f"checkpoint must be the name of a file, or False, not {checkpoint!r}")


def _as_digits(number: int | None, keyword: str) -> str | None:
    return None if number is None else str(whole_number(number, keyword))


def for_engine(options: Options) -> dict[str, object]:
    """All keywords, as native/module.cpp reads them."""
    checkpoint = options.get("checkpoint")
    return {
        "algorithm": options.get("algorithm", "tuned"),
        "device": options.get("device", "auto"),
        "verify": options.get("verify", "auto"),
        "threads": _as_digits(options.get("threads"), "threads"),
        "seed": _as_digits(options.get("seed"), "seed"),
        "checkpoint": None
        if checkpoint is None or checkpoint is False
        else os.fsencode(checkpoint),
        "saves": checkpoint is not False,
        "same_function": bool(options.get("same_function")),
        "mpi": bool(options.get("mpi", True)),
    }
