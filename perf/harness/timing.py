"""Timing of one case: calibrate each contender, then let them take turns."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any

Call = Callable[[], Any]
Guard = Callable[[str], AbstractContextManager[None]]


# ONNX Runtime's threads take this long to reach their full speed after a rest.
_WAKING_TIME = 0.03


@dataclass(frozen=True)
class Contender:
    """A call to time, and how to put its result in the form that is compared (not timed)."""

    call: Call
    answer: Callable[[Any], Any]


@dataclass(frozen=True)
class Form:
    """How thorough a run is."""

    name: str
    processes: int
    rounds: int  # values per contender and process
    value_time: float  # loops are calibrated so that a value takes this long
    budget: float  # a contender that has used this much time on a case leaves the rounds...
    least_rounds: int  # ...once it has this many values


FORMS = {
    form.name: form
    for form in (
        Form("smoke", processes=1, rounds=0, value_time=0.0, budget=0.0, least_rounds=0),
        Form("quick", processes=1, rounds=5, value_time=0.003, budget=0.08, least_rounds=1),
        Form("full", processes=2, rounds=7, value_time=0.004, budget=0.15, least_rounds=2),
    )
}


@dataclass
class Samples:
    """Figures of one contender, as pyperf wants them: per call, with (loops, value) warm-ups."""

    values: list[float] = field(default_factory=list)
    warmups: list[tuple[int, float]] = field(default_factory=list)
    loops: int = 1


def time_loops(call: Call, loops: int) -> float:
    """Seconds per call, over `loops` calls."""
    turns = itertools.repeat(None, loops)
    start = time.perf_counter()
    for _ in turns:
        call()
    return (time.perf_counter() - start) / loops


def _background_time() -> float:
    return time.process_time() - time.thread_time()


@contextmanager
def settled() -> Iterator[None]:
    """If the block used other threads, wait afterwards until they rest.

    The pools of TensorFlow, ONNX Runtime and OpenBLAS spin for a while after their work, which
    would take a core from the next contender.
    """
    before = _background_time()
    yield
    deadline = time.perf_counter() + 0.5
    while (now := _background_time()) - before > 2e-4 and time.perf_counter() < deadline:
        before = now
        time.sleep(0.005)  # longer than the tick at which the OS accounts for running threads


def _calibrate(call: Call, first: float, form: Form) -> Samples:
    """Find a loop count. The first call says nothing about it, as it may have compiled."""
    samples = Samples(warmups=[(1, first)])
    while True:
        value = time_loops(call, samples.loops)
        if value > form.budget and first > form.budget:
            samples.values.append(value)  # too dear to throw away
            return samples
        samples.warmups.append((samples.loops, value))
        # The second call too may be unusual, so one value is never enough.
        if value * samples.loops >= form.value_time * 0.8 and len(samples.warmups) > 2:
            return samples
        samples.loops = min(math.ceil(form.value_time / max(value, 1e-9)), samples.loops * 16)


def _turns(names: list[str], rounds: int) -> Iterator[str]:
    """Each round starts one contender later, so that none always goes first."""
    for start in range(rounds):
        for offset in range(len(names)):
            yield names[(start + offset) % len(names)]


def time_calls(
    calls: Mapping[str, Call], first: Mapping[str, float], form: Form, guard: Guard
) -> dict[str, Samples]:
    """Time calibrated loops, in turns. `first` has the time of each contender's first call."""
    found, threaded = {}, {}
    for name, call in calls.items():
        with guard(name), settled():
            before = _background_time()
            found[name] = _calibrate(call, first[name], form)
            threaded[name] = _background_time() - before > 1e-3
    for name in _turns(list(calls), form.rounds):
        samples = found[name]
        spent = sum(samples.values) * samples.loops
        if spent > form.budget and len(samples.values) >= form.least_rounds:
            continue
        with guard(name), settled():
            # Refills the caches, and wakes the contender's threads.
            seconds = samples.warmups[-1][1]
            if threaded[name] and seconds < form.budget:
                time_loops(calls[name], math.ceil(_WAKING_TIME / seconds))
            elif samples.loops > 1:
                calls[name]()
            samples.values.append(time_loops(calls[name], samples.loops))
    return found


def time_single_calls(
    calls: Mapping[str, Call], count: int, form: Form, guard: Guard
) -> dict[str, Samples]:
    """Time about `count` calls one by one, in turns, since a loop would average the noise away."""
    found = {name: Samples() for name in calls}
    block = math.ceil(count / form.rounds)
    for name in _turns(list(calls), form.rounds):
        with guard(name), settled():
            warmup = math.ceil(block / 4)
            found[name].warmups.append((warmup, time_loops(calls[name], warmup)))
            found[name].values += [time_loops(calls[name], 1) for _ in range(block)]
    return found
