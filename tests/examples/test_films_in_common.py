import csv
import subprocess
import sys
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

from examples.films_in_common import films_in_common
from tests.shared import ROOT, shared_path


def check_against_sets(path, top):
    rated = defaultdict(set)
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            rated[int(row["userId"])].add(int(row["movieId"]))
    pairs = [(a, b, rated[a] & rated[b]) for a, b in combinations(rated, 2)]
    pairs.sort(key=lambda pair: -len(pair[2]))
    assert films_in_common(str(path), top) == [(a, b, sorted(both)) for a, b, both in pairs[:top]]


def test_shuffled_and_repeated_ratings_of_more_users_than_one_block(tmp_path):
    rows = np.random.default_rng(0).integers(0, [30, 300], (5000, 2)) * 7
    path = tmp_path / "ratings.csv"
    np.savetxt(path, rows, "%d", ",", header="movieId,userId", comments="")
    check_against_sets(path, 40)


def test_movielens():
    check_against_sets(shared_path("data/movielens/ratings.csv"), 3)


@pytest.mark.parametrize(
    ("text", "status", "shown"),
    [
        ("userId,movieId\n1,5\n2,5\n3,6\n", 0, "users 1 and 2: 1 in common, such as [5]\n"),
        ("userId,movieId\n", 0, "no two users"),
        ("userId,film\n1,5\n", 1, "movieId"),
    ],
)
def test_the_command(tmp_path, text, status, shown):
    (tmp_path / "r.csv").write_text(text)
    command = [sys.executable, ROOT / "examples/films_in_common.py", tmp_path / "r.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status
    assert shown in (done.stderr if status else done.stdout)
    assert "Traceback" not in done.stderr
