"""What euler.terms returns."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from typing import Any

from .. import _native
from ..domains import Domain
from ..host import Host
from ..ir.constants import plain
from ..result import Result, decimal
from .findings import Findings, term_text


def _added(reports: list[dict[str, Any]], *keys: str) -> float:
    values = reports
    for key in keys:
        values = [each[key] for each in values if each and each.get(key)]
    return sum(float(x) if isinstance(x, float) else int(x) for x in values)  # type: ignore[call-overload]


def _shares(rounds: list[dict[str, Any]]) -> dict[str, Any]:
    """What each device did, in the rounds that several shared."""
    done: Counter[tuple[Any, ...]] = Counter()
    for share in (share for each in rounds for share in each.get("shares", ())):
        device = tuple(item for item in share.items() if item[0] != "candidates")
        done[device] += int(share["candidates"])
    shares = [dict(device) | {"candidates": str(count)} for device, count in done.items()]
    return {"shares": shares} if shares else {}


def _report(
    findings: Findings, title: str, terms: list[Any], ending: str, sentence: str | None
) -> dict[str, Any]:
    rounds, journal = findings.reports, findings.journal
    answer = " ".join(map(term_text, terms))
    alone = {"algorithm": "plain", "device": "cpu", "name": Host.interpreter, "threads": 1}
    solver = (rounds[-1]["solver"] if rounds else alone) | {
        name: _added(rounds, "solver", name)
        for name in ("setup_seconds", "kernel_seconds", "seconds")
    }
    widths = dict.fromkeys(
        ["to_128_bits", *(name for each in rounds for name in each["widened"]), "to_big_int"]
    )
    widened = {
        name: str(_added(rounds, "widened", name)) for name in widths if name.startswith("to_")
    }
    audited = {what: str(count) for what, count in journal.audited.items()}
    if findings.audited_turns and rounds:
        audited["turns of the generator do what the device would say"] = str(findings.audited_turns)
    return {
        "problem": "terms",
        "title": title,
        "limit": None if findings.bounds.limit is None else str(findings.bounds.limit),
        "answer": answer,
        "detail": {"terms": len(terms)},
        "digest": hashlib.sha256(answer.encode()).hexdigest()[:16],
        "searched_to": None if findings.searched_to is None else term_text(findings.searched_to),
        "stopped_by": ending,
        "next_term": sentence,
        "seconds": findings.seconds(),
        "solver": solver,
        "applied": list(dict.fromkeys(line for each in rounds for line in each["applied"])),
        "reference": {
            "name": Host.interpreter,
            "threads": 1,
            "seconds": _added(rounds, "reference", "seconds"),
        },
        "coverage": {
            **{name: str(_added(rounds, "coverage", name)) for name in ("visited", "skipped")},
            "turns_in_cpython": str(findings.turns),
            "rounds": len(rounds),
        },
        "widened": widened | {"big_int_seconds": _added(rounds, "widened", "big_int_seconds")},
        "probable_primes": any(each["probable_primes"] for each in rounds),
        "resumed": findings.is_resumed,
        "checkpoint": str(findings.path) if findings.is_kept else None,
        "ranks": rounds[-1]["ranks"] if rounds else 1,
        **_shares(rounds),
        "verification": {
            "level": journal.level,
            "agreed": None if journal.level == "off" else True,
            "audited": audited,
        },
        "version": _native.version,
    }


def _text(report: dict[str, Any], has_jumps: bool) -> str:
    solver, coverage, verification = report["solver"], report["coverage"], report["verification"]
    endings = {
        "count": "it has as many terms as were asked for",
        "seconds": "its time was up",
        "limit": "the candidates reached the limit",
        "end": "the generator ended",
    }
    where = solver["name"] if solver["device"] == "gpu" else f"{solver['threads']} CPU threads"
    cards = [f"GPU {x['gpu']}, {x['name']}" for x in report.get("shares", ()) if "gpu" in x]
    where = " and ".join(cards) if cards[1:] else where
    checks = [
        f"{int(count):,} {what}"
        for what, count in verification["audited"].items()
        if "branch " not in what
    ]
    verified = {
        "full": ["in full: CPython " + ("recomputed" if has_jumps else "did") + " every turn"],
        "sampled": ["sampled; these checks agree:", *checks],
        "off": ["NOT VERIFIED: what the device skipped was not checked"],
    }
    rows = {
        "problem": [f"terms: {report['title']}"],
        "answer": [f"{report['answer']}  (terms {report['detail']['terms']})".lstrip()],
        "searched": [
            f"to {report['searched_to']}; " * bool(report["searched_to"])
            + endings[report["stopped_by"]]
        ],
        "next": [report["next_term"]] * bool(report["next_term"]),
        solver["algorithm"]: [
            f"{solver['seconds']:.3g} s on {where}, in {coverage['rounds']} round{'s' * (coverage['rounds'] != 1)}"
        ]
        * bool(coverage["rounds"]),
        "CPython": [
            f"{int(coverage['turns_in_cpython']):,} turns; the whole search took {report['seconds']:.3g} s"
        ],
        "applied": report["applied"],
        "primes": ["some are probable primes, past 2^64"] * report["probable_primes"],
        "saved": [report["checkpoint"]] * bool(report["checkpoint"]),
        "verified": verified[verification["level"]],
        "version": [f"euler {report['version']}"],
    }
    return "".join(
        f"{name * (k == 0):<11}{line}\n"
        for name, lines in rows.items()
        for k, line in enumerate(lines)
    )


class Terms(Result[list[Any]]):
    """The answer is the list of terms, and a pair is a term with its index."""

    def __init__(
        self, findings: Findings, title: str, offset: int, ending: str, least_next: int | None
    ) -> None:
        terms = [
            int(x) if isinstance(x := plain(each), int) and not isinstance(x, bool) else each
            for each in findings.terms[: findings.bounds.count]
        ]
        self.is_shown_here = findings.leads  # under MPI, on rank 0
        self._indices = list(range(offset, offset + len(terms)))
        self.next_term: str | None = None
        """The sentence for an OEIS entry, such as 'a(13) > 1000000, if it exists', if one is sure."""
        if least_next is not None:
            self.next_term = f"a({offset + len(terms)}) > {decimal(least_next - 1)}, if it exists"
        report = _report(findings, title, terms, ending, self.next_term)
        found = _text(report, bool(findings.journal.jumps)), json.dumps(report), ""
        super().__init__(
            found, "values", title, Domain("range"), findings.fall_back, lambda _: terms
        )

    def _candidates(self) -> list[Any]:
        return self._indices

    def _values(self) -> list[int]:
        return self.answer

    def bfile(self) -> str:
        """The terms as the text of an OEIS b-file."""
        return "".join(f"{index} {term_text(term)}\n" for index, term in self.pairs)
