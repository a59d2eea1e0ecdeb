import runpy
import sys

import pytest

from tests.shared import ROOT, shared_path

SCRIPT = str(ROOT / "examples" / "mean_ratings.py")


def run(monkeypatch, path):
    monkeypatch.setattr(sys, "argv", [SCRIPT, str(path)])
    runpy.run_path(SCRIPT, run_name="__main__")


def test_it_prints_each_mean(tmp_path, monkeypatch, capsys):
    path = tmp_path / "ratings.csv"
    path.write_text("userId,movieId,rating\n1,70,4\n1,3,2.5\n2,70,5\n2,3,\n3,9,NA\n")
    run(monkeypatch, path)
    assert capsys.readouterr().out == "movieId,mean_rating,ratings\n3,2.500,1\n70,4.500,2\n"
    with pytest.raises(SystemExit, match=r"gone\.csv"):
        run(monkeypatch, tmp_path / "gone.csv")


def test_movielens_in_many_batches():
    path = shared_path("data/movielens/ratings.csv")
    means = runpy.run_path(SCRIPT)["mean_ratings"](path, batch_size=10_000)
    assert len(means) == 9_724
    assert sum(count for _, count in means.values()) == 100_836
    assert sum(mean * count for mean, count in means.values()) == pytest.approx(353_083)
