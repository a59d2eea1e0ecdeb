"""Random programs that change tensors and their views give NumPy's values, on each executor.

A statement may be refused, but only for reading a view that a change has made stale, or for
changing an input. It is then left out, so that the rest of the program is still compared.
"""

import random
import re
from functools import partial

import numpy as np
import pytest

import headrace as hr
from tests.engine.numpy_rules.agreement import LONG_RUN, specs, untraced
from tests.support import assert_same

VALUES = [
    "{a} * 2", "{a} - {b}", "{a}.copy()", "np.zeros_like({a})", "{a}.sum({axis})", "{a} > 3",
    "{a}.astype(np.int32)", "{a}.astype(np.float64)", "{a}.flatten()", "np.roll({a}, 1, {axis})",
    "np.sort({a}, {axis})", "np.tile({a}, 1)", "{a}.any(())", "{a}.max(())",
    "np.concatenate([{a}])",
]  # fmt: skip
VIEWS = [
    *["{a}[{key}]"] * 8, "{a}", "{a}.T", "{a}.ravel()", "{a}.reshape(-1, 1)", "{a}.real",
    "np.flip({a}, {axis})", "np.array_split({a}, 2)[1]", "np.expand_dims({a}, 0)",
    "{a}.astype({a}.dtype, copy=False)", "np.unstack({a})[0]",
]  # fmt: skip
CHANGES = [
    *["{a}[{key}] = {value}"] * 6, *["{a}[{key}] {symbol}= {value}"] * 3, "{a} {symbol}= {value}",
    "{a}[{key}][{other}] = {value}", "{a}[{key}] = {a}[{other}] * 2", "{a}[{key}] = {a}[{other}]",
    "{a}[{key}], {a}[{other}] = {a}[{other}], {a}[{key}]", "{a}[{a} > 2] = {value}",
    "{a}[{a} > 2] {symbol}= {a}[{a} > 2]", "np.add({b}, {value}, out={a})",
    "np.subtract({b}, 1, out={a}[{key}], where={b} > 1)", "np.add.at({a}, i, {value})",
    "np.maximum.at({a}, (i, 0), {value})", "{a}.fill(3)", "{a}.sort({axis})",
    "np.put({a}, i, {value})", "np.putmask({a}, {a} > 1, {value})", "np.copyto({a}, {value})",
]  # fmt: skip
ENTRIES = ["0", "-1", "1", "2", "i[0]", "np.s_[:]", "np.s_[1:]", "np.s_[:-1]", "np.s_[::-1]"] * 2
ENTRIES += ["None", "...", "i", "[0, -1, 0]", "[[1], [0]]", "[True, False, True]", "i > 0", "True"]
CONFIGS = [hr.Config(), hr.Config(optimize=False), hr.Config("threaded", threads=3)]


def statement(rng, names, new):
    def key():
        return ", ".join(rng.choices(ENTRIES, k=rng.choice([1, 1, 2, 2, 3])))

    a, b = rng.choices(names or ["x"], k=2)
    templates = rng.choice([VALUES, VIEWS, CHANGES, CHANGES, CHANGES])
    line = rng.choice(templates).format(
        a=a,
        b=b,
        key=key(),
        other=key(),
        value=rng.choice(["5", "-1.5", b, f"{b}[{key()}]", f"{b}[{key()}] + 1"]),
        symbol=rng.choice("+-*"),
        axis=rng.choice([0, -1]),
    )
    return line if templates is CHANGES else f"{new} = {line}"


def scope_after(lines, x, i):
    scope = {"np": np, "x": x, "i": i}
    exec("\n".join(lines), scope)
    return scope


def run(lines, results, x, i):
    return list(map(scope_after(lines, x, i).get, results))


def accepted(line, scope):
    try:
        exec(line, scope)
    except hr.errors.UnimplementedError as error:
        if not any(text in error.message for text in ("used after", "is an input", "rank 0")):
            raise
        return False
    return True


def random_program(rng, arrays, known):
    """Statements that NumPy and a trace both accept, and the names that can then be read."""
    lines, names = ["v0 = x * 1", "v1 = x[0] + 1"], ["v0", "v1"]

    def grow(*tensors):
        scope = scope_after(lines, *tensors)
        for number in range(2, 32):
            line = statement(rng, names, f"v{number}")
            try:
                untraced(partial(scope_after, [*lines, line]), *arrays)
            except (TypeError, ValueError, IndexError, AttributeError):
                continue
            # A mask gives an unknown size even where those of the arguments are known.
            unstacked = re.search(r"unstack\((\w+)", line)
            if unstacked and scope[unstacked[1]].shape.as_list()[0] is None:
                continue
            if not accepted(line, scope):
                # A part of it may have had an effect.
                scope = scope_after(lines, *tensors)
                continue
            lines.append(line)
            names[:] = [n for n in [*scope] if n[0] == "v" and accepted(f"{n}.copy()", scope)]

    hr.function(grow).get_concrete_function(*specs(arrays, known))
    return lines, names


@pytest.mark.parametrize("seed", range(LONG_RUN // 10 or 24))
def test_a_random_program_of_changes_agrees_with_numpy(seed):
    rng, known = random.Random(seed), seed % 3 > 0
    x = np.array(rng.sample(range(-9, 18), 27), rng.choice("ilfd")).reshape(3, 3, 3)
    arrays = [rng.choice([x, x[0], x[0].T]), np.array([1, -1, 1])]
    lines, readable = random_program(rng, arrays, known)
    print("\n".join(lines))
    before = [array.copy() for array in arrays]
    # With fewer results, more buffers can be overwritten.
    for results in (readable, readable[:1]):
        program = partial(run, tuple(lines), tuple(results))
        want = untraced(program, *arrays)
        for config in CONFIGS:
            function = hr.function(program, config=config)
            concrete = function.get_concrete_function(*specs(arrays, known))
            got = [*concrete(*arrays), *concrete(*arrays)]
            for mine, theirs in zip(got, want * 2, strict=True):
                assert_same(mine, theirs)
    for array, saved in zip(arrays, before, strict=True):
        assert_same(array, saved)
