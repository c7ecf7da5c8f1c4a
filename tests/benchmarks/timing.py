"""Time one public call beside its peer."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median

SECONDS_A_CASE = 0.5
SECONDS_TO_WAKE = 0.3


@dataclass(frozen=True)
class Case:
    """`agree` gets both results and says whether they match; `goal` is the ratio to reach.

    A peer that runs in another process sets `peer_times_itself` and returns (result, seconds).
    """

    name: str
    ours: Callable
    peer_name: str = ""
    peer: Callable | None = None
    agree: Callable | None = None
    goal: float | None = None
    peer_times_itself: bool = False


def timed(call):
    start = time.perf_counter()
    result = call()
    return result, time.perf_counter() - start


def megabytes(call):
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{peak / 1e6:.1f}"


def timed_in_a_row(call):
    """Time a call as a peer in another process does: nine times, on a core that is awake.

    The peer is busy starting up before it times itself, while this process sleeps. A core that
    has just woken can be slow for longer than the nine calls take.
    """
    result, busy = timed(call)
    while busy < SECONDS_TO_WAKE:
        busy += timed(call)[1]
    return result, median(timed(call)[1] for _ in range(9))


def measure(case):
    """Check that the results agree, then return the median seconds of interleaved runs."""
    if case.peer_times_itself:
        runs = [partial(timed_in_a_row, case.ours), case.peer]
    else:
        runs = [partial(timed, call) for call in (case.ours, case.peer) if call]
    (results, _), seconds = timed(lambda: zip(*[run() for run in runs], strict=True))
    if case.peer and not case.agree(*results):
        raise AssertionError(f"{case.name}: the result differs from {case.peer_name}'s")
    # Seconds pass between our turn and another process's, so it takes more turns to even out.
    least = 15 if case.peer_times_itself else 3
    repeats = min(max(int(SECONDS_A_CASE / seconds), least if seconds < 5 else 1), 30)
    rounds = [[run()[1] for run in runs] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]


def report(case, memory):
    """One row of the Markdown table."""
    ours, *peer = measure(case)
    cells = [case.name, duration(ours), megabytes(case.ours) if memory else "", *[""] * 5]
    if peer:
        ratio = peer[0] / ours
        peak = megabytes(case.peer) if memory and not case.peer_times_itself else ""
        goal = f"{case.goal:g}× {'met' if ratio >= case.goal else 'MISSED'}" if case.goal else ""
        cells[3:] = [case.peer_name, duration(peer[0]), peak, f"{ratio:.2f}×", goal]
    return "| " + " | ".join(cells) + " |"


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
