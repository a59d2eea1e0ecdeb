"""Each film's mean rating, from a ratings file of any length.

    python examples/mean_ratings.py ratings.csv

The file needs the columns movieId and rating, as MovieLens files have. A graph reads one batch in
each run and reduces it to a sum and a count for each film, so memory grows with the number of
films and not with the number of ratings.
"""

import argparse
import sys
from collections import defaultdict

import headrace as hr
from headrace import ops


def mean_ratings(path: str, batch_size: int = 65_536) -> dict[int, tuple[float, int]]:
    """The mean rating and the number of ratings of each film. An empty rating does not count."""
    columns = {"movieId": hr.int64, "rating": hr.float64}
    graph = hr.Graph()
    with graph.as_default():
        batch = hr.CsvDataset(path, columns, batch_size=batch_size).next(name="ratings")
        rated = ops.Reshape(ops.Where(ops.IsFinite(batch["rating"])), [-1])
        ids, ratings = (ops.GatherV2(batch[name], rated, 0) for name in columns)
        films, film_index, counts = hr.unique_with_counts(ids)
        sums = ops.UnsortedSegmentSum(ratings, film_index, ops.Size(films))

    total: dict[int, float] = defaultdict(float)
    number: dict[int, int] = defaultdict(int)
    with hr.Session(graph) as session:
        for results in session.stream([films, sums, counts]):
            for film, part, count in zip(*(result.tolist() for result in results), strict=True):
                total[film] += part
                number[film] += count
    return {film: (total[film] / number[film], number[film]) for film in sorted(total)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print each film's mean rating, as CSV.")
    parser.add_argument("path", help="a CSV file, which may be gzipped, or - for standard input")
    try:
        means = mean_ratings(parser.parse_args().path)
    except hr.errors.OpError as error:
        sys.exit(error.message)
    print("movieId,mean_rating,ratings")
    for film, (mean, count) in means.items():
        print(f"{film},{mean:.3f},{count}")


if __name__ == "__main__":
    main()
