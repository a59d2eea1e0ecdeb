"""How much each user likes a genre: a networkx graph whose nodes are functions.

    python examples/genre_taste.py FOLDER
    MOVIELENS=FOLDER headrace run examples/genre_taste.py:graph

The folder has ratings.csv and movies.csv, as MovieLens does. By default it is a small sample. A
user's taste is how far their ratings of the genre's films lie above their own mean rating, on
average. It is 0 if they rated none.
"""

import os
import sys
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

import headrace as hr

SAMPLE = Path(__file__).with_name("film_ratings")
# Every rating counts towards a mean, so each file is read as one batch.
ALL_ROWS = 2**31 - 1


def in_genre(ratings: dict[str, Any], movies: dict[str, Any], genre: str) -> Any:
    """For each rating, whether its film has the genre."""
    genres = hr.strings.split(movies["genres"], "|")
    films = genres.indices[:, 0][genres.values == genre]
    return np.isin(ratings["movieId"], movies["movieId"][films])


def score(ratings: dict[str, Any], users: tuple[Any, Any], means: Any, genres: Any) -> Any:
    ids, index = users
    above = ratings["rating"] - means[index]
    # A negative segment id leaves its row out.
    taste = hr.segment_mean(above, np.where(genres, index, -1), ids.size)
    return {"userId": ids, "mean": means, "taste": taste}


def graph(folder: str | Path | None = None, genre: str = "Comedy") -> nx.DiGraph:
    folder = Path(folder or os.environ.get("MOVIELENS") or SAMPLE)

    def table(name: str, **columns: hr.DType) -> hr.CsvDataset:
        return hr.CsvDataset(folder / name, columns, batch_size=ALL_ROWS)

    G = nx.DiGraph()
    G.add_node(
        "ratings", op=table("ratings.csv", userId=hr.int64, movieId=hr.int64, rating=hr.float64)
    )
    G.add_node("movies", op=table("movies.csv", movieId=hr.int64, genres=hr.string))
    G.add_node("users", op=hr.unique)
    G.add_node("means", op=hr.segment_mean)
    G.add_node("genres", op=in_genre, attrs={"genre": genre})
    G.add_node("score", op=score)

    G.add_edge("ratings", "users", src_output="userId")
    G.add_edge("ratings", "means", src_output="rating", dst_input="data")
    G.add_edge("users", "means", src_output="idx")
    G.add_edges_from((source, "genres") for source in ("ratings", "movies"))
    G.add_edges_from((source, "score") for source in ("ratings", "users", "means", "genres"))
    return G


def main() -> None:
    try:
        with hr.Session(graph(*sys.argv[1:3])) as session:
            columns = session.run(["score:userId", "score:mean", "score:taste"])
    except hr.errors.OpError as error:
        sys.exit(error.message)
    print("userId,mean,taste")
    for user, mean, taste in zip(*columns, strict=True):
        print(f"{user},{mean:.3f},{taste:.3f}")


if __name__ == "__main__":
    main()
