"""Print and PrintV2."""

import numpy as np
import pytest

import headrace as hr


def test_print_counts_the_runs_of_each_session(capsys):
    with hr.Graph().as_default() as graph:
        y = hr.ops.Print(7, [np.arange(5), "a"], message="x=", first_n=2, summarize=2)
    for _ in range(2):
        with hr.Session(graph) as session:
            assert [session.run(y) for _ in range(3)] == [7] * 3
        assert capsys.readouterr() == ("", "x=[0 1...][a]\n" * 2)


def test_a_function_prints_on_every_call_and_in_order(capsys):
    @hr.function
    def noisy(x):
        for word in "aab":
            hr.ops.PrintV2(word, output_stream="stdout", end=",")
        return x + 1

    assert [noisy(np.int32(n)) for n in (1, 2)] == [2, 3]
    assert capsys.readouterr() == ("a,a,b," * 2, "")


@pytest.mark.parametrize("stream", ["stderr", "log(info)", "log(warning)", "log(error)"])
def test_other_streams_are_standard_error(stream, capsys):
    hr.ops.PrintV2(b"caf\xc3\xa9 \xff", output_stream=stream)
    assert capsys.readouterr() == ("", "café \\xff\n")


def test_a_file_is_refused(tmp_path):
    with pytest.raises(hr.errors.OpError, match="output_stream"):
        hr.ops.PrintV2("a", output_stream=f"file://{tmp_path}/out")
    assert not list(tmp_path.iterdir())
