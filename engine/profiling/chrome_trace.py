"""Writes a run in Chrome's trace event format, which Perfetto opens."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from .timing import StepTime


def chrome_trace(steps: Sequence[StepTime]) -> bytes:
    events: list[dict[str, Any]] = [
        {"ph": "M", "pid": 1, "name": "process_name", "args": {"name": "headrace"}}
    ]
    # Viewers treat thread 0 as the system's idle task.
    events += [
        {"ph": "M", "pid": 1, "tid": n + 1, "name": "thread_name", "args": {"name": f"thread {n}"}}
        for n in sorted({step.thread for step in steps})
    ]
    events += [
        {
            "ph": "X",
            "pid": 1,
            "tid": step.thread + 1,
            "name": step.name,
            "cat": step.op,
            "ts": round(step.start * 1e6, 3),
            "dur": round(step.seconds * 1e6, 3),
            "args": {"op": step.op, "nodes": step.nodes, "output_bytes": step.bytes},
        }
        for step in steps
    ]
    return json.dumps({"traceEvents": events, "displayTimeUnit": "ns"}).encode()
