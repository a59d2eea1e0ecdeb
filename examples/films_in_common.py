"""Find the pairs of users who have rated the most films in common.

    python examples/films_in_common.py ratings.csv

The file needs the columns userId and movieId, as MovieLens's ratings have.
"""

import argparse
import heapq
import sys

import numpy as np

import headrace as hr

# Users are compared with this many others at a time, which bounds the memory.
BLOCK = 256


def read_ratings(path: str) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct (user, film) pair once, so that a film rated twice counts once."""
    columns = {"userId": hr.int64, "movieId": hr.int64}
    batches = [np.column_stack([b[name] for name in columns]) for b in hr.CsvDataset(path, columns)]
    pairs, _ = hr.unique(np.concatenate([np.empty((0, 2), np.int64), *batches]), axis=0)
    return pairs[:, 0], pairs[:, 1]


def closest_pairs(seen: hr.SparseTensor, top: int) -> list[tuple[int, int, int]]:
    """(columns in common, row, later row) for the rows of a 0/1 matrix that overlap most."""
    users, films = seen.shape
    rows = list(seen.group(0))
    best: list[tuple[int, int, int]] = []
    for first in range(0, users, BLOCK):
        block = np.zeros((films, min(BLOCK, users - first)), np.int32)
        for group in rows[first : first + BLOCK]:
            block[group.indices[:, 1], group.key[0] - first] = 1
        # counts[i, j] is for rows first + i and j. The triangle keeps each pair once.
        counts = np.triu(hr.sparse.matmul(seen, block).T, first + 1)
        values, places = hr.top_k(counts.ravel(), min(top, counts.size))
        for count, place in zip(values.tolist(), places.tolist(), strict=True):
            if count:
                best.append((count, first + place // users, place % users))
    return heapq.nlargest(top, best, key=lambda pair: pair[0])


def films_in_common(path: str, top: int) -> list[tuple[int, int, list[int]]]:
    """The `top` pairs of users, each with the films that both rated."""
    user_ids, film_ids = read_ratings(path)
    users, rows = hr.unique(user_ids)
    films, columns = hr.unique(film_ids)
    indices, shape = np.column_stack([rows, columns]), [len(users), len(films)]
    seen = hr.SparseTensor(indices, np.ones(len(rows), np.int32), shape).reorder()
    pairs = closest_pairs(seen, top)

    rated = [films[group.indices[:, 1]] for group in seen.group(0)]
    left = hr.SparseTensor.from_ragged([rated[a] for _, a, _ in pairs], hr.int64)
    right = hr.SparseTensor.from_ragged([rated[b] for _, _, b in pairs], hr.int64)
    shared = hr.sparse.intersection(left, right).group(0)
    return [
        (int(users[a]), int(users[b]), group.values.tolist())
        for (_, a, b), group in zip(pairs, shared, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("ratings", help="a CSV file with the columns userId and movieId")
    parser.add_argument("--top", type=int, default=5, help="how many pairs to show")
    arguments = parser.parse_args()
    if arguments.top < 1:
        parser.error("--top must be at least 1")
    try:
        pairs = films_in_common(arguments.ratings, arguments.top)
    except hr.errors.OpError as error:
        sys.exit(str(error))
    for a, b, films in pairs:
        print(f"users {a} and {b}: {len(films):,} in common, such as {films[:3]}")
    if not pairs:
        print("no two users have a film in common")


if __name__ == "__main__":
    main()
