"""CSV.

Seeded files of floats with four decimals, read as float32 from the page cache. Every library is
told the dtype, and may use all cores unless the case says otherwise. Each time covers opening the
file, its header and all rows. The peers stop at their own tables, and make no array of them.
"""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import headrace as hr
from headrace.kernels.csv.read_op import read_columns
from perf import peers
from perf.harness import Bench, Contender, optional, peak_memory

PEERS = ("pandas", "pyarrow", "Polars")
CORES = os.cpu_count() or 1
FIRST_BATCH = 10
GRAPH_NOTE = f"A tensor for each column: build the node, plan, and fetch {FIRST_BATCH} rows of all."


def write_file(folder: Path, rows: int, columns: int) -> str:
    path = folder / f"{rows}x{columns}.csv"
    if not path.exists():
        rng = np.random.default_rng(0)
        cells = np.array([b"%.4f" % value for value in rng.normal(0, 100, 50_000)], dtype=object)
        step = max(1, 100_000 // columns)
        with path.open("wb") as file:
            file.write(",".join(names(columns)).encode() + b"\n")
            for start in range(0, rows, step):
                block = rng.choice(cells, (min(step, rows - start), columns))
                file.writelines(b",".join(row) + b"\n" for row in block.tolist())
    return str(path)


def names(columns: int) -> list[str]:
    return [f"c{index}" for index in range(columns)]


def readers(path: str, rows: int, columns: int, stack: bool, threads: int) -> dict[str, Contender]:
    dataset = partial(
        hr.CsvDataset, path, hr.float32, batch_size=rows, stack=stack, threads=threads
    )
    contenders = {
        "headrace": Contender(
            lambda: list(dataset()),
            lambda found: found[0] if stack else np.column_stack(list(found[0].values())),
        )
    }
    with optional():
        import pandas

        def by_pandas() -> Any:
            with pandas.option_context("mode.max_threads", threads):
                return pandas.read_csv(
                    path, dtype=np.float32, low_memory=not stack, na_filter=False
                )

        contenders["pandas"] = Contender(by_pandas, lambda frame: frame.to_numpy())
    with optional():
        import pyarrow.csv

        # A block must hold a whole row, and every block costs a chunk for each column.
        block = os.path.getsize(path) // threads + 1 if stack else 2**20
        types = dict.fromkeys(names(columns), pyarrow.float32())
        by_arrow = partial(
            pyarrow.csv.read_csv,
            path,
            read_options=pyarrow.csv.ReadOptions(use_threads=threads > 1, block_size=block),
            convert_options=pyarrow.csv.ConvertOptions(column_types=types),
        )
        contenders["pyarrow"] = Contender(
            by_arrow, lambda table: np.column_stack([c.to_numpy() for c in table.columns])
        )
    with optional():
        import polars

        # Its pool has one size for the whole process.
        if threads == CORES:
            schema = polars.Schema(dict.fromkeys(names(columns), polars.Float32))
            by_polars = partial(polars.read_csv, path, schema=schema)
            contenders["Polars"] = Contender(by_polars, lambda frame: frame.to_numpy())
    return contenders


def first_batch(path: str) -> list[np.ndarray]:
    graph = hr.Graph()
    with graph.as_default():
        tensors = hr.CsvDataset(path, hr.float32, batch_size=FIRST_BATCH).next()
    with hr.Session(graph) as session:
        batch: list[np.ndarray] = session.run(list(tensors.values()))
        return batch


def tensorflow_first_batch(tf: Any, path: str, columns: int) -> Any:
    rows = tf.data.experimental.CsvDataset(path, [tf.float32] * columns, header=True)
    return next(iter(rows.batch(FIRST_BATCH)))


class ScannedAttrs(hr.AttrSlice):
    """Finds an attr by comparing its name with each name in turn."""

    __slots__ = ()

    def find(self, name: str) -> Any:
        return next((value for key, value in self.items() if key == name), None)


def column_attrs(columns: int) -> dict[str, Any]:
    fixed = {"output_types": [hr.float32], "stack": True, "complete": False, "inferred": False}
    return fixed | {f"column_{index}": [name] for index, name in enumerate(names(columns))}


def streaming(path: str, batch_size: int) -> Callable[[], int]:
    dataset = hr.CsvDataset  # The import does not count.
    return lambda: sum(map(len, dataset(path, hr.float32, batch_size=batch_size, stack=True)))


def measure(bench: Bench) -> None:
    wide = bench.pick(full=100_000, quick=100_000, smoke=1_000)
    with tempfile.TemporaryDirectory() as name:
        file = partial(write_file, Path(name))
        measure_reading(bench, file, wide)
        measure_graphs(bench, file, wide)
        measure_tensorflow(bench, file)
        measure_memory(bench, file, wide)


def measure_reading(bench: Bench, file: Callable[[int, int], str], wide: int) -> None:
    table = bench.table("Wide files, stacked", chart="values", rtol=2e-7, limit=60)
    rows = bench.pick(full=100, quick=100, smoke=20)
    table.once(f"{rows} rows, {wide:,} columns", readers(file(rows, wide), rows, wide, True, CORES))
    table.ratio("Speed-up", of=PEERS, to="headrace")
    table.target("Wide, against the fastest peer", "Speed-up", at_least=3)

    rows = bench.pick(full=1_000_000, quick=1_000_000, smoke=2_000)
    for title, threads in {"Tall files": CORES, "Tall files, on one thread": 1}.items():
        table = bench.table(title, rtol=2e-7)
        contenders = readers(file(rows, 10), rows, 10, False, threads)
        table.time(f"{rows:,} rows, 10 columns", contenders)
        table.ratio("Speed-up", of=[name for name in PEERS if name in contenders], to="headrace")
        table.ratio("On pandas", of="pandas", to="headrace")
        table.target(f"{title}, against pandas", "On pandas", at_least=1)


def measure_graphs(bench: Bench, file: Callable[[int, int], str], wide: int) -> None:
    table = bench.table("Ten times the columns", GRAPH_NOTE, check=False)
    small, large = (f"{columns:,} columns" for columns in (wide // 10, wide))
    paths = {small: file(FIRST_BATCH, wide // 10), large: file(FIRST_BATCH, wide)}
    add_row = bench.pick(full=table.time, quick=table.once)
    add_row("First batch", {case: partial(first_batch, path) for case, path in paths.items()})
    table.ratio("Growth", of=large, to=small)
    table.target("Ten times the columns: near ten times the time, not 100", "Growth", at_most=15)

    note = "The part of planning that finds them. This reproduces a change that TensorFlow made."
    table = bench.table("Reading the node's column attrs", note)
    for columns in bench.pick(full=[1_000, 10_000, 30_000], quick=[1_000, 4_000], smoke=[100]):
        attrs = column_attrs(columns)
        kinds = {"AttrSlice": hr.AttrSlice(attrs), "Linear scan": ScannedAttrs(attrs)}
        table.once(
            f"{columns:,} columns",
            {
                kind: Contender(partial(read_columns, values), lambda found: np.array(found.names))
                for kind, values in kinds.items()
            },
        )
    table.ratio("Speed-up", of="Linear scan", to="AttrSlice")


@optional()
def measure_tensorflow(bench: Bench, file: Callable[[int, int], str]) -> None:
    table = bench.table("First batch, beside TensorFlow's CsvDataset", GRAPH_NOTE, limit=60)
    tf = peers.tensorflow()
    tensorflow_first_batch(tf, file(FIRST_BATCH, 10), 10)  # Its start-up does not count.
    for columns in bench.pick(full=[1_000, 10_000], quick=[1_000], smoke=[100]):
        path = file(FIRST_BATCH, columns)
        theirs = Contender(
            partial(tensorflow_first_batch, tf, path, columns), lambda b: [t.numpy() for t in b]
        )
        contenders = {"headrace": Contender(partial(first_batch, path), list), "TensorFlow": theirs}
        table.once(f"{columns:,} columns", contenders)
    table.ratio("Speed-up", of="TensorFlow", to="headrace")


def measure_memory(bench: Bench, file: Callable[[int, int], str], wide: int) -> None:
    table = bench.table("Memory while streaming", "Above the import.", unit="byte")
    tall = bench.pick(full=1_000_000, quick=200_000, smoke=2_000)
    for rows, columns, batch in [(100, wide, 100), (tall // 10, 10, 1024), (tall, 10, 1024)]:
        figure = partial(peak_memory, streaming, file(rows, columns), batch)
        table.record(f"{rows:,} rows, {columns:,} columns, batches of {batch:,}", {"Peak": figure})
    table.target("Memory while streaming", "Peak", at_most=150e6)
