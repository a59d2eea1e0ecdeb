"""Random programs give what NumPy gives."""

import numpy as np
from hypothesis import given, note, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from tests.engine.numpy_rules.agreement import (
    DTYPES,
    LONG_RUN,
    assert_agrees,
    extremes,
    traced,
    untraced,
)
from tests.support import assert_same

# Only steps that round as NumPy's do, since a later step could magnify any difference.
SYMBOLS = "+ - * / // % & | ^ << >> == != < <= > >="
STEPS = [
    *(f"{{a}} {symbol} {{b}}" for symbol in SYMBOLS.split()),
    *(f"{{number}} {symbol} {{a}}" for symbol in SYMBOLS.split()),
    *(f"{{a}} {symbol} {{number}}" for symbol in SYMBOLS.split()),
    *(f"np.{f}({{a}})" for f in ["sign", "floor", "trunc", "rint", "sqrt", "isnan", "logical_not"]),
    *(f"np.{f}({{a}}, {{b}})" for f in ["fmod", "logical_xor", "isclose", "append", "outer"]),
    *(f"{{a}}.{f}({{axis}}, keepdims={{flag}})" for f in ["any", "all", "argmax", "argmin"]),
    *(f"({{a}} != 0).{f}({{axis}})" for f in ["sum", "prod", "mean", "cumsum"]),
    "-{a}", "~{a}", "abs({a})", "{a}[None] ** 2", "{a}.T", "{a}.ravel()", "{a}[{key}]",
    "{a}[{key}]", "{a}[{key}]", "{a}[{b} > 0]", "{a}[..., ({b} > 0) * -1]", "{a}.round({small})",
    "{a}.astype(np.float32)", "{a}.astype(bool)", "np.where({a}, {b}, {number})",
    "np.where({a} > 0, {a}, {b})", "np.concatenate([{a}, {b}], {axis})", "np.stack([{a}, {b}])",
    "np.roll({a}, {small}, {axis})", "np.flip({a}, {axis})", "np.repeat({a}, 2, {axis})",
    "np.diff({a})", "np.nan_to_num({a})", "{a}.take({small}, {axis})", "np.tile({a}, (2, 1))",
    "np.argsort({a}, {axis}, stable=True)", "np.searchsorted(np.sort({a}, None), {b})",
    "np.unique({a}, return_counts=True)[1]", "({a} > 0) @ ({b} > 0)", "np.pad({a}, 1)",
]  # fmt: skip
# These may round in another order, or choose the other zero, so they only end a program.
LAST_STEPS = [
    *(f"{{a}}.{f}({{axis}}, keepdims={{flag}})" for f in ["max", "min"]),
    *(f"abs({{a}} % 9).{f}({{axis}})" for f in ["sum", "mean", "var", "std", "cumsum"]),
    *(f"np.{f}({{a}}, {{b}})" for f in ["maximum", "fmin", "power", "hypot", "arctan2"]),
    "{a}.clip({number}, {b})", "{a}.clip({number}, {number})", "np.sort({a}, {axis})",
    "np.tanh({a})", "np.log2({a})", "np.unique({a})", "({a} % 5) @ ({b} % 3)",
    # NumPy's own dot of a lone zero and a NaN depends on its BLAS, which may skip the product.
    "np.dot(np.nan_to_num({a} % 5), np.nan_to_num({b} % 3))",
]  # fmt: skip
ENTRIES = ["0", "-1", "2", ":", "1:", "::-1", "-2:5:2", "None", "...", "[0, -1]", "[[1], [0]]"]
ENTRIES += ["[True, False]", "True"]
NUMBERS = ["True", "0", "1", "2", "(-3)", "200", "2**63", "0.1", "(-2.0)", "np.nan", "np.int8(3)"]
NUMBERS += ["np.uint64(5)", "np.float32(1.5)"]


@st.composite
def inputs(draw):
    shapes = arrays.mutually_broadcastable_shapes(num_shapes=2, max_dims=3, min_side=0, max_side=3)
    made = []
    for shape in draw(shapes).input_shapes:
        dtype = draw(st.sampled_from(DTYPES))
        elements = st.sampled_from(list(extremes(dtype))) | arrays.from_dtype(dtype)
        made.append(draw(arrays.arrays(dtype, shape, elements=elements, fill=st.nothing())))
    return made


@st.composite
def steps(draw, templates, count):
    names = st.sampled_from([f"v[{number}]" for number in reversed(range(count))])
    return draw(st.sampled_from(templates)).format(
        a=draw(names),
        b=draw(names),
        number=draw(st.sampled_from(NUMBERS)),
        axis=draw(st.sampled_from([None, 0, -1, 1])),
        flag=draw(st.booleans()),
        small=draw(st.integers(-2, 2)),
        key=", ".join(draw(st.lists(st.sampled_from(ENTRIES), min_size=1, max_size=4))),
    )


def run(lines, *values):
    v = list(values)
    for line in lines:
        v.append(eval(line, {"np": np, "v": v}))
    return v[2:]


@settings(max_examples=LONG_RUN or 200)
@given(inputs(), st.data())
def test_a_random_program_agrees_with_numpy(values, data):
    lines = []
    for templates in [STEPS] * 5 + [LAST_STEPS]:
        line = data.draw(steps(templates, 2 + len(lines)))
        try:
            untraced(lambda *v, line=line: run([*lines, line], *v), *values)
        except (TypeError, ValueError, IndexError, OverflowError):
            continue
        lines.append(line)
    note("\n".join(lines))
    assert_agrees(lambda *v: run(lines, *v), *values, ulps=8)


def test_a_dot_with_a_scalar_is_a_product():
    got = traced(np.dot, np.array(0.0), np.array([1, np.nan, np.inf]))
    assert_same(got, np.array([0, np.nan, np.nan]))
