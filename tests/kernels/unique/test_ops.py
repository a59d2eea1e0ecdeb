"""The rules of the Unique ops and ListDiff, on small inputs."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import headrace as hr
from headrace.errors import InvalidArgumentError, ResourceExhaustedError
from tests.kernels.unique.reference import FLOATS, NUMBERS, assert_identical, reference
from tests.support import assert_same, strings

NAN = np.nan
quick = settings(max_examples=120, deadline=None)


@st.composite
def tensors(draw, shapes):
    """Arrays drawn from a few values, so that there are repeats."""
    dtype = np.dtype(draw(st.sampled_from([*NUMBERS, object])))
    values = st.binary(max_size=60) if dtype.kind == "O" else arrays.from_dtype(dtype)
    if dtype.kind == "f":
        values |= st.sampled_from([0.0, -0.0, NAN])
    pool = draw(st.lists(values, min_size=1, max_size=6))
    return draw(arrays.arrays(dtype, shapes, elements=st.sampled_from(pool), fill=st.nothing()))


@quick
@given(tensors(st.integers(0, 30)), st.sampled_from(["int32", "int64"]))
def test_vectors_match_a_dict(x, out_idx):
    y, idx, counts, _ = reference(x, out_idx=out_idx)
    assert_identical(hr.ops.Unique(x, out_idx), (y, idx))
    assert_identical(hr.ops.UniqueWithCounts(x, out_idx), (y, idx, counts))


@quick
@given(tensors(arrays.array_shapes(max_dims=3, min_side=0, max_side=4)), st.data())
def test_slices_match_a_dict(x, data):
    axis = data.draw(st.integers(-x.ndim, x.ndim - 1))
    x = data.draw(st.sampled_from([x, x.T, x[::-1]]))
    y, idx, counts, _ = reference(x, axis)
    assert_identical(hr.ops.UniqueV2(x, [axis]), (y, idx))
    assert_identical(hr.ops.UniqueWithCountsV2(x, [axis]), (y, idx, counts))


@quick
@given(tensors(st.integers(0, 30)), st.integers(0, 8), st.sampled_from(["int32", "int64"]))
def test_list_diff_matches_a_scan(both, cut, out_idx):
    x, y = both[cut:], both[:cut]
    kept = [i for i, key in enumerate(x.tolist()) if not any(key == k for k in y.tolist())]
    kept = np.array(kept, out_idx)
    assert_identical(hr.ops.ListDiff(x, y, out_idx), (x[kept], kept))


@pytest.mark.parametrize("dtype", FLOATS)
def test_each_nan_is_distinct_and_the_first_zero_is_kept(dtype):
    x = np.array([NAN, 1, NAN, -0.0, 0.0, 1], dtype)
    want = (
        np.array([NAN, 1, NAN, -0.0], dtype),
        np.int32([0, 1, 2, 3, 3, 1]),
        np.int32([1, 2, 1, 2]),
    )
    assert_identical(hr.ops.UniqueWithCounts(x), want)
    rows = np.array([[NAN, 2], [NAN, 2], [0, 1], [-0.0, 1]], dtype)
    assert hr.ops.UniqueV2(rows, [0])[1].tolist() == [0, 1, 2, 2]
    assert hr.ops.ListDiff(x, np.array([0.0, NAN], dtype))[1].tolist() == [0, 1, 2, 5]


@pytest.mark.parametrize("convert", [list, lambda items: strings(*items)])
def test_nuls_are_part_of_a_string(convert):
    items = [b"", b"\0", b"a\0b", b"a\0c", b"a", b"a\0"]
    assert hr.ops.Unique(convert(items))[0].tolist() == items


def test_any_layout_is_as_a_plain_copy():
    unaligned = np.zeros(25, np.uint8)[1:].view(np.int64)
    unaligned[:] = [4, 5, 4]
    for x, want in [
        (np.array([1, 2, 1], ">i4"), [1, 2]),
        (np.array([1, 9, 2, 9, 1, 9])[::-2], [9]),
        (np.broadcast_to(np.float32(3), 5000), [3]),
        (np.broadcast_to(strings("a"), 5000), [b"a"]),
        (unaligned, [4, 5]),
        (np.frombuffer(b"aba", np.uint8), [97, 98]),
    ]:
        y, idx = hr.ops.Unique(x)
        assert y.tolist() == want
        assert y[idx].tolist() == x.tolist()


def test_any_nonzero_byte_is_true():
    x = np.array([2, 0, 1, 255], np.uint8).view(bool)
    assert hr.ops.Unique(x)[1].tolist() == [0, 1, 0, 0]
    assert hr.ops.UniqueV2(x[:, None], [0])[1].tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize("other", [None, 3, 2.5])
def test_a_non_string_among_strings_is_located(other):
    with pytest.raises(InvalidArgumentError, match="position 2"):
        hr.ops.Unique(np.array([b"a", b"b", other], object))


@pytest.mark.parametrize(
    ("op", "inputs", "message"),
    [
        ("Unique", ([[1]],), "x must be a vector"),
        ("UniqueWithCounts", (1,), "x must be a vector"),
        ("UniqueV2", ([[1]], np.int32([])), "with no axis, x must be a vector"),
        ("UniqueV2", ([[1]], [0, 1]), "at most one element"),
        ("UniqueV2", ([[1]], 0), "axis must be a vector"),
        ("UniqueWithCountsV2", ([[1]], [-3]), "axis -3 is out of range for rank 2"),
        ("ListDiff", ([[1]], [1]), "x must be a vector"),
        ("ListDiff", ([1], 1), "y must be a vector"),
    ],
)
def test_bad_shapes_are_refused_eagerly_and_in_a_graph(op, inputs, message):
    with pytest.raises(InvalidArgumentError, match=f"{op}.*{message}"):
        getattr(hr.ops, op)(*inputs)
    with hr.Graph().as_default(), pytest.raises(InvalidArgumentError, match=f"'bad'.*{message}"):
        getattr(hr.ops, op)(*inputs, name="bad")


def test_too_many_keys_are_refused():
    x = np.broadcast_to(np.int8(0), 2**31)
    for call in (hr.ops.Unique, lambda x: hr.ops.ListDiff(x, x[:1]), hr.unique):
        with pytest.raises(ResourceExhaustedError, match="limit is 2,147,483,647"):
            call(x)


def test_shapes_are_inferred():
    with hr.Graph().as_default():
        y, idx, counts = hr.ops.UniqueWithCountsV2(hr.placeholder("int8", [2, 3, 4]), [-2])
    assert (y.shape, idx.shape, counts.shape) == ([2, None, 4], [3], [None])


def test_list_diff_with_a_constant_can_be_run_again_and_fed():
    with (graph := hr.Graph()).as_default():
        x, y = hr.placeholder("int64"), hr.constant([1, 3])
        out, _ = hr.ops.ListDiff(x, y)
    with hr.Session(graph) as session:
        assert_same(session.run(out, {x: [1, 2, 2]}), np.array([2, 2]))
        assert_same(session.run(out, {x: [3, 4]}), np.array([4]))
        assert_same(session.run(out, {x: [3, 4], y: [4, 4]}), np.array([3]))


def test_unique_owns_its_strings_before_another_thread_can_free_them():
    script = """if True:
        import sys, threading, numpy as np, headrace as hr
        sys.setswitchinterval(1e-5)
        fresh = lambda: [b"%d" % n * 20 for n in range(300)]
        words, want, done = np.array(fresh(), object), fresh(), threading.Event()
        def write():
            while not done.is_set():
                words[:] = fresh()
        threading.Thread(target=write).start()
        wrong = sum(hr.unique(words)[0].tolist() != want for _ in range(1000))
        done.set()
        sys.exit(wrong > 0)
    """
    # The debug allocator overwrites what is freed, so that a use of it shows.
    subprocess.run([sys.executable, "-X", "dev", "-c", script], check=True)
