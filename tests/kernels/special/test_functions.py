"""The answers are TensorFlow's, in float64."""

import sys

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.ops.registry import find_op
from tests.support import as_constant, assert_same, build, fed

ops, nan, inf = hr.ops, np.nan, np.inf

X = [-inf, -2, -0.5, 0, 0.5, 1, 3, nan]
# An op, its inputs before `X`, and its result.
CASES = [
    ("Lgamma", (), [inf, inf, 1.265512, inf, 0.5723649, 0, 0.6931472, nan]),
    ("Digamma", (), [nan, nan, 0.03648997, -inf, -1.96351, -0.5772157, 0.9227843, nan]),
    ("Erfinv", (), [nan, nan, -0.4769363, 0, 0.4769363, inf, nan, nan]),
    ("Ndtri", (), [nan, nan, nan, -inf, 0, inf, nan, nan]),
    ("Dawsn", (), [0, -0.3013404, -0.4244364, 0, 0.4244364, 0.5380795, 0.178271, nan]),
    ("Expint", (), [nan, nan, nan, -inf, 0.4542199, 1.895118, 9.933833, nan]),
    ("FresnelCos", (), [-0.5, -0.4882534, -0.4923442, 0, 0.4923442, 0.7798934, 0.6057208, nan]),
    ("FresnelSin", (), [-0.5, -0.3434157, -0.06473243, 0, 0.06473243, 0.4382591, 0.496313, nan]),
    ("Spence", (), [nan, nan, nan, 1.644934, 0.5822405, 0, -1.436746, nan]),
    ("BesselI0", (), [nan, 2.279585, 1.063483, 1, 1.063483, 1.266066, 4.880793, nan]),
    ("BesselI0e", (), [0, 0.3085083, 0.6450353, 1, 0.6450353, 0.4657596, 0.2430004, nan]),
    ("BesselI1", (), [nan, -1.590637, -0.2578943, 0, 0.2578943, 0.5651591, 3.95337, nan]),
    ("BesselI1e", (), [-0, -0.2152693, -0.1564208, 0, 0.1564208, 0.2079104, 0.1968267, nan]),
    ("BesselJ0", (), [nan, 0.2238908, 0.9384698, 1, 0.9384698, 0.7651977, -0.260052, nan]),
    ("BesselJ1", (), [nan, -0.5767248, -0.2422685, 0, 0.2422685, 0.4400506, 0.339059, nan]),
    ("BesselK0", (), [inf, inf, inf, inf, 0.9244191, 0.4210244, 0.0347395, nan]),
    ("BesselK0e", (), [inf, inf, inf, inf, 1.524109, 1.144463, 0.6977616, nan]),
    ("BesselK1", (), [inf, inf, inf, inf, 1.656441, 0.6019072, 0.04015643, nan]),
    ("BesselK1e", (), [inf, inf, inf, inf, 2.73101, 1.636153, 0.8065635, nan]),
    ("BesselY0", (), [-inf, -inf, -inf, -inf, -0.4445187, 0.08825696, 0.37685, nan]),
    ("BesselY1", (), [-inf, -inf, -inf, -inf, -1.471472, -0.7812128, 0.3246744, nan]),
    ("Zeta", (0.5,), [nan, nan, nan, nan, nan, nan, nan, nan]),
    ("Zeta", (1,), [inf, inf, inf, inf, inf, inf, inf, inf]),
    ("Zeta", (2,), [inf, inf, 8.934802, inf, 4.934802, 1.644934, 0.3949341, nan]),
    ("Zeta", (3,), [nan, nan, 0.4143983, nan, 8.414398, 1.202057, 0.0770569, nan]),
    ("Zeta", (2.5,), [nan, nan, nan, nan, 6.247111, 1.341487, 0.1647106, nan]),
    ("Polygamma", (-1,), [nan, nan, nan, nan, nan, nan, nan, nan]),
    ("Polygamma", (0,), [nan, nan, 0.03648997, nan, -1.96351, -0.5772157, 0.9227843, nan]),
    ("Polygamma", (0.5,), [nan, nan, nan, nan, nan, nan, nan, nan]),
    ("Polygamma", (1,), [inf, inf, 8.934802, inf, 4.934802, 1.644934, 0.3949341, nan]),
    ("Polygamma", (2,), [nan, nan, -0.8287966, nan, -16.8288, -2.404114, -0.1541138, nan]),
    ("Igamma", (0,), [nan, nan, nan, 0, nan, nan, nan, nan]),
    ("Igamma", (2,), [nan, nan, nan, 0, 0.09020401, 0.2642411, 0.8008517, nan]),
    ("Igammac", (0,), [nan, nan, nan, nan, nan, nan, nan, nan]),
    ("Igammac", (2,), [nan, nan, nan, 1, 0.909796, 0.7357589, 0.1991483, nan]),
    ("Betainc", (-1, 2), [nan, nan, nan, nan, nan, nan, nan, nan]),
    ("Betainc", (0, 2), [nan, nan, nan, 1, 1, 1, nan, 1]),
    ("Betainc", (2, 0), [nan, nan, nan, 0, 0, 0, nan, 0]),
    ("Betainc", (0.5, 2), [nan, nan, nan, 0, 0.8838835, 1, nan, nan]),
]


@pytest.mark.parametrize(("name", "before", "want"), CASES)
def test_values(name, before, want):
    for dtype in find_op(name).attrs["T"].allowed:
        got = getattr(ops, name)(*[np.array(x, dtype.dtype) for x in (*before, X)])
        assert_same(got, np.array(want, dtype.dtype), rtol=max(1e-6, np.finfo(dtype.dtype).eps))


@pytest.mark.parametrize("stand_in", [fed(np.shape), as_constant])
@pytest.mark.parametrize("name", ["Lgamma", "MatrixSquareRoot"])
def test_without_scipy_only_the_op_that_needs_it_fails(monkeypatch, name, stand_in):
    for module in ("scipy", "scipy.special", "scipy.linalg"):
        monkeypatch.setitem(sys.modules, module, None)
    op, x = getattr(ops, name), np.eye(2)
    message = rf"{name}.*needs scipy.*\[special\]"
    with pytest.raises(hr.errors.FailedPreconditionError, match=message):
        op(x)
    graph, (plain, special), feeds = build(
        lambda x: (ops.Neg(x), ops.Exp(op(ops.Abs(x)))), {"x": x}, stand_in
    )
    with hr.Session(graph) as session:
        with pytest.raises(hr.errors.FailedPreconditionError, match=message):
            session.run(special, feeds)
        assert_same(session.run(plain, feeds), -x)
