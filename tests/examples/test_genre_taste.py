import sys

import numpy as np
import pandas as pd
import pytest

import headrace as hr
from examples import genre_taste
from headrace.cli.main import main
from tests.graph_files import reloaded
from tests.shared import shared_path


def check_against_pandas(graph, folder, genre):
    ratings, movies = (pd.read_csv(folder / name) for name in ("ratings.csv", "movies.csv"))
    means = ratings.groupby("userId", sort=False).rating.mean()
    ratings["above"] = ratings.rating - ratings.userId.map(means)
    joined = ratings.merge(movies.assign(genres=movies.genres.str.split("|")).explode("genres"))
    taste = joined[joined.genres == genre].groupby("userId").above.mean()
    with hr.Session(graph) as session:
        got = session.run(["score:userId", "score:mean", "score:taste"])
    assert got[0].tolist() == means.index.tolist()
    np.testing.assert_allclose(got[1], means)
    np.testing.assert_allclose(got[2], taste.reindex(means.index, fill_value=0), atol=1e-12)


@pytest.mark.parametrize("genre", ["Comedy", "Drama", "Western"])
def test_the_sample_also_once_saved(genre, tmp_path):
    graph = genre_taste.graph(genre_taste.SAMPLE, genre)
    assert len(hr.Graph.from_networkx(graph).nodes) <= 10
    for each in (graph, reloaded(graph, tmp_path, "pb")):
        check_against_pandas(each, genre_taste.SAMPLE, genre)


def test_movielens(monkeypatch):
    folder = shared_path("data/movielens/ratings.csv").parent
    monkeypatch.setenv("MOVIELENS", str(folder))
    check_against_pandas(genre_taste.graph(), folder, "Comedy")


def test_show_names_the_outputs_as_run_does(capsys):
    assert main(["show", f"{genre_taste.__file__}:graph"]) == 0
    listed = capsys.readouterr().out.partition("Likely outputs:\n")[2].splitlines()[:3]
    assert [line.split()[0] for line in listed] == ["userId", "mean", "taste"]


def test_the_script(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["genre_taste.py", str(genre_taste.SAMPLE)])
    genre_taste.main()
    lines = ["userId,mean,taste", "7,3.500,1.000", "3,3.500,-2.000", "5,3.000,0.000"]
    assert capsys.readouterr().out.splitlines() == lines
