"""Writes and reads small CSV files for the tests."""

import pytest

import headrace as hr


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


def read(paths, columns=None, **options):
    """All rows, as a list of values for each column."""
    dataset = hr.CsvDataset(paths, columns, **options)
    table = {name: [] for name in dataset.columns}
    for batch in dataset:
        for name, values in batch.items():
            assert values.dtype == dataset.columns[name].dtype
            table[name] += values.tolist()
    return table


def refusal(paths, columns=None, *, kind=hr.errors.InvalidArgumentError, **options):
    """The message with which reading fails."""
    with pytest.raises(kind) as caught:
        read(paths, columns, **options)
    return str(caught.value)
