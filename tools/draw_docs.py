"""Redraws docs/images from a small ranking model: `python -m tools.draw_docs`."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import headrace as hr
from headrace import ops

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
ITEMS, WIDTH, USERS = 20_000, 64, 4_000


def ranker(rng: np.random.Generator) -> hr.Graph:
    """Scores a candidate for each user, from the items in that user's history."""

    def weights(*shape: int) -> np.ndarray:
        return (rng.normal(size=shape) / np.sqrt(shape[0])).astype(np.float32)

    def dense(x: Any, inputs: int, outputs: int) -> Any:
        product = ops.MatMul(x, weights(inputs, outputs), name="dense")
        return ops.Relu(ops.BiasAdd(product, weights(outputs), name="bias"), name="relu")

    graph = hr.Graph()
    with graph.as_default():
        history = hr.placeholder(hr.int64, [None], name="history")
        users = hr.placeholder(hr.int32, [None], name="users")
        candidates = hr.placeholder(hr.int64, [None], name="candidates")
        table = hr.constant(weights(ITEMS, WIDTH), name="table")
        with hr.name_scope("user"):
            ids, positions = ops.Unique(history, name="dedup")
            rows = ops.GatherV2(table, ids, 0, name="lookup")
            user = ops.SparseSegmentMean(rows, positions, users, name="pool")
        with hr.name_scope("item"):
            item = dense(ops.GatherV2(table, candidates, 0, name="lookup"), WIDTH, WIDTH)
        with hr.name_scope("cross"):
            scale = ops.Rsqrt(np.float32(WIDTH), name="scale")
            match = ops.Mul(ops.Mul(user, item, name="product"), scale, name="scaled")
            features = ops.ConcatV2([user, item, match], 1, name="join")
        with hr.name_scope("head"):
            hidden = dense(features, 3 * WIDTH, 32)
            logits = ops.Einsum([hidden, weights(32)], equation="ij,j->i", name="logits")
        ops.TopKV2(ops.Sigmoid(logits, name="score"), 10, name="best")
    return graph


def save(picture: Any, name: str) -> None:
    """With a palette, which makes the file much smaller."""
    with tempfile.TemporaryDirectory() as folder:
        picture.save(Path(folder, name))
        with Image.open(Path(folder, name)) as image:
            palette = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
            palette.save(IMAGES / name, optimize=True)


def main() -> None:
    rng = np.random.default_rng(0)
    graph = ranker(rng)
    feeds = {
        "history": rng.integers(ITEMS, size=10 * USERS),
        "users": np.arange(USERS, dtype=np.int32).repeat(10),
        "candidates": rng.integers(ITEMS, size=USERS),
    }
    save(hr.draw(graph), "graph.png")
    with hr.Session(graph) as session:
        save(session.draw("best", feeds), "plan.png")
        save(session.profile("best", feeds, runs=200).draw(), "time.png")
    with hr.Session(graph, hr.Config("threaded", threads=2)) as session:
        # On a busy machine one thread may do all the work, which would show only one lane.
        profiles = [session.profile("best", feeds) for _ in range(20)]
        shared = [each for each in profiles if any(step.thread for step in each.by_node)]
        save(min(shared or profiles, key=lambda each: each.seconds).timeline(), "timeline.png")


if __name__ == "__main__":
    main()
