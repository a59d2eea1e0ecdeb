"""The steps that random programs are made of.

A move takes a random generator and a sample of its first operand, and gives a function of tensors.
It may give one that does not suit the operands; the program then leaves it out.
"""

import inspect

import numpy as np

import headrace as hr

ops = hr.ops

UNARY = """Abs Neg Square Sqrt Rsqrt Exp Log Tanh Sigmoid Relu Relu6 Elu Softplus Softsign Erf Sign
    Floor Ceil Round Reciprocal LeakyRelu IsNan IsFinite LogicalNot Invert ZerosLike OnesLike
    Identity StopGradient Snapshot StringLower StringLength StringStrip""".split()  # noqa: SIM905
BINARY = """AddV2 AddV2 Sub Mul Mul RealDiv FloorDiv FloorMod TruncateDiv Maximum Minimum DivNoNan
    MulNoNan SquaredDifference Less GreaterEqual Equal NotEqual LogicalAnd LogicalOr BitwiseXor
    BiasAdd""".split()  # noqa: SIM905
DTYPES = ["float32", "float32", "float64", "float16", "int32", "int64", "uint8", "bool"]

MOVES = []


def move(weight):
    return lambda function: MOVES.extend([function] * weight)


def arity(function):
    return len(inspect.signature(function).parameters)


def draw(rng, dtype, shape):
    """Values with many ties, and now and then a special one."""
    if np.dtype(dtype).kind == "O":
        words = np.array([b"", b"a", b" A b", b"a\0", b"\xff", b"seventeen letters"], object)
        return np.asarray(rng.choice(words, shape), object)
    values = np.asarray(rng.integers(-6, 7, shape), float)
    if np.dtype(dtype).kind != "f":
        return np.asarray(values.astype(np.int64).astype(dtype))
    special = rng.choice([np.nan, np.inf, -np.inf, -0.0, 0.1], shape)
    return np.where(rng.random(shape) < 0.02, special, values / 4).astype(dtype)


def pick(rng, items):
    return items[rng.integers(len(items))]


def an_axis(rng, sample):
    return int(rng.integers(-sample.ndim, sample.ndim)) if sample.ndim else 0


def whole(x):
    """Small whole numbers, whose sums do not depend on the order of adding."""
    return ops.ClipByValue(ops.Round(x), -3, 3) if hr.as_dtype(x.dtype).kind == "f" else x


def tame(x):
    """Numbers that every dtype holds, as C does not define the other casts."""
    if hr.as_dtype(x.dtype).kind != "f":
        return x
    return ops.SelectV2(ops.Less(ops.Abs(x), 100), ops.Abs(x), ops.OnesLike(x))


@move(8)
def unary(rng, sample):
    op = getattr(ops, pick(rng, UNARY))
    return lambda x: op(x)


@move(12)
def binary(rng, sample):
    op = getattr(ops, pick(rng, BINARY))
    return lambda x, y: op(x, y)


@move(8)
def with_a_constant(rng, sample):
    op = getattr(ops, pick(rng, BINARY))
    constant = draw(rng, sample.dtype, pick(rng, [(), (), (1, 1), sample.shape[-1:]]))
    return pick(rng, [lambda x: op(x, constant), lambda x: op(constant, x)])


@move(5)
def formula(rng, sample):
    """A knot of arithmetic with two results, for fusion."""
    names = [pick(rng, ["AddV2", "Sub", "Mul", "Maximum"]) for _ in range(rng.integers(3, 15))]
    operands = [(-int(rng.integers(1, 3)), rng.integers(3 + n)) for n in range(len(names))]
    scalar, second = draw(rng, sample.dtype, ()), rng.integers(len(names))

    def compute(x, y):
        values = [scalar, x, y]
        for name, (left, right) in zip(names, operands, strict=True):
            values.append(getattr(ops, name)(values[left], values[right]))
        return values[3 + second], values[-1]

    return compute


@move(2)
def select(rng, sample):
    op = pick(rng, [ops.Select, ops.SelectV2])
    return lambda x, y, z: op(ops.Less(x, y), y, z)


@move(1)
def add_n(rng, sample):
    return lambda x, y, z: ops.AddN([whole(x), whole(y), whole(x), whole(z)])


@move(3)
def cast(rng, sample):
    dtype = pick(rng, DTYPES)
    return lambda x: ops.Cast(x if dtype.startswith("f") else tame(x), dtype)


@move(3)
def reduce(rng, sample):
    op = pick(rng, [ops.Sum, ops.Mean, ops.Max, ops.Min, ops.Any, ops.All])
    axes = [axis for axis in range(sample.ndim) if rng.random() < 0.5]
    keep = bool(rng.integers(2))
    return lambda x: op(whole(x), np.int32(axes), keep)


@move(3)
def along_an_axis(rng, sample):
    axis = an_axis(rng, sample)
    return pick(
        rng,
        [
            lambda x: ops.ArgMax(x, axis),
            lambda x: ops.Cumsum(whole(x), axis),
            lambda x: ops.ExpandDims(x, axis),
            lambda x: ops.ReverseV2(x, [axis]),
            lambda x: ops.GatherV2(x, [1, 0, 1], axis),
            lambda x: ops.Split(axis, x, 2),
            lambda x: ops.Unpack(x, 2, axis),
            lambda x: ops.UniqueWithCountsV2(x, [axis]),
            lambda x, y: ops.ConcatV2([x, y], axis),
            lambda x, y: ops.Pack([x, y], axis),
        ],
    )


@move(3)
def lay_out(rng, sample):
    perm = rng.permutation(sample.ndim)
    pads, start = rng.integers(0, 2, (sample.ndim, 2)), int(rng.integers(-2, 2))
    step = pick(rng, [1, 2, -1])
    return pick(
        rng,
        [
            lambda x: ops.Transpose(x, perm),
            lambda x: ops.Reshape(x, [-1]),
            lambda x: ops.Squeeze(x),
            lambda x: ops.Pad(x, pads),
            lambda x: ops.Tile(x, pads[:, 0] + 1),
            lambda x: ops.StridedSlice(x, [start], [0], [step], end_mask=1),
            lambda x: ops.StridedSlice(x, [start], [start + 1], [1], shrink_axis_mask=1),
        ],
    )


@move(3)
def shape_arithmetic(rng, sample):
    def rows(x):
        return ops.GatherV2(ops.Shape(x), 0, 0)

    return pick(
        rng,
        [
            lambda x: ops.Reshape(x, ops.Pack([rows(x), np.int32(-1)])),
            lambda x: ops.Reshape(x, ops.ReverseV2(ops.Shape(x), [0])),
            lambda x: ops.Fill(ops.Pack([rows(x), ops.Rank(x)]), np.float32(2)),
            lambda x: ops.Range(np.int32(0), ops.AddV2(rows(x), 1), np.int32(1)),
            lambda x: ops.Mul(ops.Size(x), 2),
            lambda x, y: ops.BroadcastTo(x, ops.Shape(y)),
        ],
    )


@move(2)
def product(rng, sample):
    weights = whole(draw(rng, sample.dtype, (*sample.shape[-1:], pick(rng, [1, 3]))))
    return pick(
        rng,
        [
            lambda x: ops.BatchMatMulV2(whole(x), weights),
            lambda x: ops.MatMul(whole(x), ops.Transpose(weights, [1, 0]), transpose_b=True),
            lambda x, y: ops.MatMul(whole(x), whole(y), transpose_a=True),
            lambda x, y: ops.Einsum([whole(x), whole(y)], "...a,...a->..."),
        ],
    )


@move(3)
def features(rng, sample):
    def totals(keys, x):
        y, idx = ops.Unique(ops.Reshape(keys, [-1]))
        return ops.UnsortedSegmentSum(ops.Reshape(whole(x), [-1]), idx, ops.Size(y))

    return pick(
        rng,
        [
            totals,
            lambda x: ops.Unique(ops.Reshape(x, [-1])),
            lambda x: ops.TopKV2(x, 2),
            lambda x: ops.Where(x),
            lambda x: ops.Softmax(x),
            lambda x: ops.OneHot(x, 3, np.float32(1), np.float32(0)),
            lambda x: ops.StringToHashBucketFast(x, 7),
            lambda x: ops.StringSplitV2(x, " "),
            lambda x, y: ops.StringJoin([x, y], "-"),
            lambda x, y: ops.ListDiff(x, y),
        ],
    )


@move(3)
def functions(rng, sample):
    op, other = getattr(ops, pick(rng, BINARY[:5])), getattr(ops, pick(rng, UNARY[:3]))
    steps = int(rng.integers(3))

    def branch(x, y):
        taken = ops.Any(ops.Reshape(ops.Less(x, y), [-1]), 0)
        return hr.cond(taken, lambda: other(op(x, y)), lambda: x)

    def loop(x, y):
        def body(i, total):
            return ops.AddV2(i, 1), other(op(total, y))

        return hr.while_loop(lambda i, _: ops.Less(i, steps), body, (0, x))[1]

    def guarded(x, y):
        with hr.control_dependencies([other(y)]):
            return ops.Identity(op(x, x))

    def call(x, y):
        return hr.function(lambda a: (other(op(a, y)), a))(x)

    form = pick(rng, [branch, loop, guarded, call])

    def checked(x, y):
        # Tracing checks a body even if it never runs, so the eager form must check it too.
        other(op(x, y))
        return form(x, y)

    return checked
