import re
from collections import Counter

import pytest

import headrace as hr
from examples import word_count


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")

    def run(*paths):
        word_count.main([str(path) for path in paths])
        return capsys.readouterr().out

    return run


def counts(output):
    return [(word, n) for word, n in re.findall(r"^│ (\S+) +│ +([\d,]+) │$", output, re.M)]


@pytest.mark.parametrize("executor", word_count.EXECUTORS)
def test_the_graph_counts_as_python_does(executor):
    texts = [b"The cat\tand THE dog\r\n  and the", b"", b"end cat"]
    expected = Counter(b" ".join(texts).lower().split())
    with hr.Session(word_count.build_graph(top=3), hr.Config(executor=executor)) as session:
        total, distinct, words, numbers = session.run(word_count.FETCHES, {"texts": texts})
    assert (total, distinct) == (expected.total(), len(expected))
    assert list(zip(words, numbers, strict=True)) == expected.most_common(3)


def test_files_as_editors_save_them(run, tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffÉté [bold]\r\n".encode())
    (tmp_path / "b.txt").write_bytes("été :smile: \x1b[2J".encode())
    output = run(tmp_path / "a.txt", tmp_path / "b.txt")
    assert "5 words, 4 different" in output
    assert counts(output) == [("été", "2"), ("[bold]", "1"), (":smile:", "1"), (r"'\x1b[2j'", "1")]
    for executor in word_count.EXECUTORS:
        assert re.search(rf"all the text │ {executor} +(│ +[\d,.]+ [mµ]s ){{3}}", output)


def test_an_empty_file(run, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert "0 words, 0 different" in run(tmp_path / "empty.txt")


def test_the_default_input_is_the_standard_library(run, tmp_path, monkeypatch):
    (tmp_path / "module.py").write_text("import this, that")
    monkeypatch.setattr(word_count.sysconfig, "get_path", {"stdlib": str(tmp_path)}.get)
    assert "3 words, 3 different" in run()


def test_an_unreadable_file_is_named(run, tmp_path):
    with pytest.raises(SystemExit, match=r"absent\.txt: No such file"):
        run(tmp_path / "absent.txt")
    (tmp_path / "wide.txt").write_text("words", encoding="utf-16")
    with pytest.raises(SystemExit, match=r"wide\.txt: it is not UTF-8"):
        run(tmp_path / "wide.txt")
