"""A plain parser of examples, and random examples and features to compare parsers on."""

import math
from typing import NamedTuple

import numpy as np

from tests.records import DTYPES, entry, feature, field
from tests.support import strings

NAMES = {bytes: "string", float: "float32", int: "int64"}


class RefusalError(Exception):
    pass


class Spec(NamedTuple):
    key: str
    kind: type
    layout: str
    is_list: bool = False
    dims: tuple = ()
    default: object = None
    splits: str = "int64"


def need(condition):
    if not condition:
        raise RefusalError


class Wire:
    def __init__(self, data):
        self.data = data

    def take(self, count):
        need(count <= len(self.data))
        part, self.data = self.data[:count], self.data[count:]
        return part

    def varint(self):
        value = 0
        for shift in range(0, 70, 7):
            (byte,) = self.take(1)
            value |= (byte & 127) << shift
            if byte < 128:
                return value % 2**64
        raise RefusalError

    def delimited(self):
        return self.take(self.varint())

    def repeated(self, tag, read):
        while self.data:
            need(self.take(1) == tag)
            yield read(self)


def entries(data, sequences):
    """For each (is_list, key), all of its values."""
    wire, found = Wire(data), {}
    while wire.data:
        if wire.data[0] not in b"\x0a\x12"[: 1 + sequences]:
            kind = wire.varint() & 7
            need(kind in (0, 1, 2, 5))
            wire.varint() if kind == 0 else wire.take({1: 8, 5: 4}.get(kind) or wire.varint())
            continue
        is_list = wire.take(1) == b"\x12"
        for pair in map(Wire, Wire(wire.delimited()).repeated(b"\x0a", Wire.delimited)):
            parts = {pair.take(1): pair.delimited() for _ in range(2)}
            need(parts.keys() == {b"\x0a", b"\x12"} and not pair.data)
            found.setdefault((is_list, parts[b"\x0a"]), []).append(parts[b"\x12"])
    return found


def values_of(data, kind):
    if not data:
        return []
    need(data[0] == {bytes: 0x0A, float: 0x12, int: 0x1A}[kind])
    wire = Wire(Wire(data[1:]).delimited())
    if kind is bytes:
        return list(wire.repeated(b"\x0a", Wire.delimited))

    def read(source):
        if kind is float:
            return np.frombuffer(source.take(4), "<f4")[0]
        return (source.varint() + 2**63) % 2**64 - 2**63

    if not wire.data.startswith(b"\x0a"):
        return list(wire.repeated(b"\x0d" if kind is float else b"\x08", read))
    run, values = Wire(Wire(wire.data[1:]).delimited()), []
    while run.data:
        values.append(read(run))
    return values


def rows_of(spec, found, sequences):
    """One example's values, or for a feature list its steps' values."""
    dense, stride = spec.layout in ("fixed", "padded"), math.prod(spec.dims)
    given = found.get((spec.is_list, spec.key.encode()), [])
    if dense and not sequences:
        given = list(filter(None, given))
    if not given:
        need(spec.layout != "fixed" or spec.default is not None)
        return list(spec.default.flat) if spec.layout == "fixed" and not spec.is_list else []
    steps = Wire(given[-1]).repeated(b"\x0a", Wire.delimited) if spec.is_list else given[-1:]
    rows = [values_of(step, spec.kind) for step in steps]
    for row in rows if dense else ():
        need(len(row) == stride if spec.layout == "fixed" else len(row) % stride == 0)
    return rows if spec.is_list else rows[0]


def tensors_of(spec, batch):
    dtype = DTYPES[spec.kind]
    rows = [row for steps in batch for row in steps] if spec.is_list else batch
    values = np.array([value for row in rows for value in row], dtype)
    levels = [list(map(len, level)) for level in ([batch, rows] if spec.is_list else [batch])]
    longest = [max(level, default=0) for level in levels]
    if spec.layout == "ragged":
        return [values, *(np.cumsum([0, *level]).astype(spec.splits) for level in levels)]
    if spec.layout == "sparse":
        places = [(e,) for e in range(len(batch))]
        for level in levels:
            places = [(*p, i) for p, size in zip(places, level, strict=True) for i in range(size)]
        indices = np.int64(places).reshape(-1, len(levels) + 1)
        return [indices, values, np.int64([len(batch), *longest])]
    if spec.layout == "fixed" and not spec.is_list:
        return [values.reshape(len(batch), *spec.dims)]
    stride = math.prod(spec.dims)
    steps = longest[0] if spec.is_list else longest[0] // stride
    out = np.full(
        (len(batch), steps * stride), spec.kind() if spec.is_list else spec.default, dtype
    )
    for target, row in zip(out, batch, strict=True):
        flat = [value for step in row for value in step] if spec.is_list else row
        target[: len(flat)] = flat
    return [out.reshape(len(batch), steps, *spec.dims), np.int64(levels[0])][: 1 + spec.is_list]


def members(specs, is_list, layout):
    layouts = ("fixed", "padded") if layout == "dense" else (layout,)
    return [spec for spec in specs if spec.is_list == is_list and spec.layout in layouts]


def parse(records, specs, sequences):
    """The outputs of ParseExampleV2 or ParseSequenceExampleV2, as a list for each argument."""
    found = [entries(record, sequences) for record in records]
    outputs = []
    for is_list in (False, True)[: 1 + sequences]:
        for layout, count in (("sparse", 3), ("dense", 1 + is_list), ("ragged", 2 + is_list)):
            tensors = [
                tensors_of(spec, [rows_of(spec, one, sequences) for one in found])
                for spec in members(specs, is_list, layout)
            ]
            outputs += [[each[part] for each in tensors] for part in range(count)]
    return outputs


def arguments(specs, sequences):
    """Those of the same op, except `serialized`."""
    given = {"debug_name" if sequences else "names": strings()}
    for is_list, prefix in enumerate(("context_", "feature_list_") if sequences else ("",)):
        sparse, dense, ragged = (members(specs, is_list, k) for k in ("sparse", "dense", "ragged"))
        for layout, group in (("sparse", sparse), ("dense", dense), ("ragged", ragged)):
            given[f"{prefix}{layout}_keys"] = strings(*[spec.key for spec in group])
        given[f"N{prefix}sparse" if sequences else "num_sparse"] = len(sparse)
        given[f"{prefix}sparse_types"] = [NAMES[spec.kind] for spec in sparse]
        given[f"{prefix}ragged_value_types"] = [NAMES[spec.kind] for spec in ragged]
        given[f"{prefix}ragged_split_types"] = [spec.splits for spec in ragged]
        given[f"{prefix}dense_shapes"] = [
            [None] * (s.layout == "padded") + [*s.dims] for s in dense
        ]
        if is_list:
            given["Nfeature_list_dense"] = len(dense)
            given["feature_list_dense_types"] = [NAMES[spec.kind] for spec in dense]
            optional = np.array([spec.default is not None for spec in dense], bool)
            given["feature_list_dense_missing_assumed_empty"] = optional
        else:
            given[f"{prefix}dense_defaults"] = [
                np.empty(0, DTYPES[s.kind]) if s.default is None else s.default for s in dense
            ]
    return given


def random_values(kind, count, random):
    makers = {
        bytes: lambda: bytes(random.choices(b"a\0", k=random.choice([0, 1, 2, 3, 5, 9, 17, 140]))),
        float: lambda: random.uniform(-9, 9),
        int: lambda: random.randrange(-(2**63), 2**63) >> random.choice([0, 40, 55, 60]),
    }
    return [makers[kind]() for _ in range(count)]


def random_specs(random, sequences):
    specs = []
    for number in range(random.randint(1, 6)):
        kind, is_list = random.choice(list(DTYPES)), sequences and random.random() < 0.6
        layout = random.choice(["fixed", "sparse", "ragged", "padded"][: 4 - sequences])
        dims = random.choice([(), (1,), (2,), (2, 3)]) if layout in ("fixed", "padded") else ()
        shape = () if layout == "padded" else dims
        default = np.array(random_values(kind, math.prod(shape), random), DTYPES[kind])
        default = None if layout == "fixed" and random.random() < 0.3 else default.reshape(shape)
        key = f"{'k' * random.choice([0, 1, 3, 8, 20])}{number}"
        splits = random.choice(["int32", "int64"])
        specs.append(Spec(key, kind, layout, is_list, dims, default, splits))
    return specs


def random_example(specs, random, sequences):
    """A valid one, with repeated and unwanted keys, unknown fields, and several maps."""

    def row(spec):
        if spec.layout != "fixed" and random.random() < 0.1:
            return b""
        count = math.prod(spec.dims) * (1 if spec.layout == "fixed" else random.randrange(4))
        return feature(random_values(spec.kind, count, random), spec.kind, random.random() < 0.7)

    parts = [b"\x28\x96\x01", b"\x2d1234", b"\x2912345678", field(77, b"x")][: random.randrange(5)]
    for is_list in (False, True)[: 1 + sequences]:
        pairs = [entry("unwanted", b"\xff")]
        for spec in specs:
            for _ in range(random.randint(spec.default is None, 2) * (spec.is_list == is_list)):
                steps = b"".join(field(1, row(spec)) for _ in range(random.randrange(4) * is_list))
                pairs.append(entry(spec.key, steps if is_list else row(spec)))
        random.shuffle(pairs)
        cut = random.randrange(len(pairs))
        parts += [field(1 + is_list, b"".join(half)) for half in (pairs[:cut], pairs[cut:])]
    random.shuffle(parts)
    return b"".join(parts)
