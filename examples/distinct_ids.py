"""Counts the distinct ids in CSV shards that would not fit in memory together.

    python examples/distinct_ids.py --column userId logs/*.csv.gz
    python examples/distinct_ids.py --column userId --scheduler tcp://head:8786 /shared/logs/*.csv

Each worker reads one shard at a time and reduces it with UniqueWithCounts, so only paths go to the
cluster and only counts come back. Workers must see the files at the same paths. The client's
memory grows with the number of distinct ids, and not with the number of rows.
"""

import argparse
import os
import sys
from collections.abc import Iterable

import numpy as np

import headrace as hr
from headrace import ops

Counts = tuple[np.ndarray, np.ndarray]
NOTHING = np.empty(0, np.int64)


# Not stateful: a second read of a shard gives the same ids, so any worker may do it, or redo it.
@hr.op("ReadIds(path: string) -> ids: int64", attrs={"column": hr.StringAttr()}, fresh=True)
def read_ids(attrs: hr.AttrSlice, env: hr.KernelEnv):
    """One column of a whole CSV file."""
    column = attrs.get_string("column")

    def kernel(path: np.ndarray) -> np.ndarray:
        batches = hr.CsvDataset(os.fsdecode(path.item()), {column: hr.int64})
        return np.concatenate([NOTHING, *(batch[column] for batch in batches)])

    return kernel


def count_ids(paths: Iterable[str], column: str, config: hr.Config) -> Counts:
    """The distinct ids, in order of first appearance, and how often each occurs."""
    graph = hr.Graph()
    with graph.as_default():
        path = hr.placeholder(hr.string, [], name="path")
        ids, _, counts = ops.UniqueWithCounts(ops.ReadIds(path, column=column), out_idx=hr.int64)
    with hr.Session(graph, config) as session:
        shards = ({path: os.fsencode(os.path.abspath(name))} for name in paths)
        return merged(session.map((ids, counts), shards))


def merged(shards: Iterable[Counts]) -> Counts:
    """Merges only once the waiting counts outgrow the total, which keeps the time linear."""
    held, waiting = [(NOTHING, NOTHING)], 0
    for shard in shards:
        held.append(shard)
        waiting += len(shard[0])
        if waiting > len(held[0][0]):
            held, waiting = [_merge(held)], 0
    return _merge(held)


def _merge(parts: list[Counts]) -> Counts:
    ids, counts = map(np.concatenate, zip(*parts, strict=True))
    distinct, index = ops.Unique(ids, out_idx=hr.int64)
    return distinct, ops.UnsortedSegmentSum(counts, index, len(distinct))


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the distinct integer ids in CSV files.")
    parser.add_argument("paths", nargs="+", help="the shards, which may be gzipped")
    parser.add_argument("--column", default="id", help="the column of ids (default: id)")
    parser.add_argument("--top", type=int, default=5, help="how many of the commonest to print")
    parser.add_argument("--scheduler", help="a Dask scheduler (default: start local workers)")
    args = parser.parse_args()
    try:
        config = hr.Config(executor="dask", scheduler=args.scheduler)
        ids, counts = count_ids(args.paths, args.column, config)
    except hr.errors.OpError as error:
        sys.exit(error.message)
    print(f"{len(ids):,} distinct ids in {counts.sum():,} rows")
    for position in np.argsort(-counts, kind="stable")[: args.top]:
        print(f"{ids[position]}: {counts[position]:,}")


if __name__ == "__main__":
    main()
