"""Keys to ids, through Unique's table."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TensorAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import INTEGER, STRING, Array
from ...graphs.types.shapes import TensorShape
from ..common.checks import require_rank
from ..strings.hashing import fingerprint_buckets
from . import op
from ._unique import KeyTable
from .ops import dense_ids


def _checked_table(attrs: AttrSlice) -> KeyTable:
    try:
        vocabulary = to_array(attrs.get_tensor("vocabulary"), attrs.get_type("T"))
    except InvalidArgumentError as error:
        message = f"the vocabulary must suit the keys' dtype: {error.message}"
        raise InvalidArgumentError(message) from None
    require_rank("vocabulary", vocabulary, 1)
    buckets = attrs.get_int("num_oov_buckets")
    if buckets and attrs.get_int("default_value") != -1:
        raise InvalidArgumentError("give default_value or num_oov_buckets, not both")
    if len(vocabulary) + buckets > 2**63:
        raise InvalidArgumentError(f"with {buckets} buckets, the ids do not fit in int64")
    table = KeyTable(vocabulary)
    if len(table) < len(vocabulary):
        ids = table.find(vocabulary)
        again = int(np.argmax(ids != np.arange(len(ids))))
        entry = brief(vocabulary.item(again))
        raise InvalidArgumentError(f"the vocabulary has {entry} twice, at {ids[again]} and {again}")
    return table


def _lookup_shape(context: ShapeContext) -> TensorShape:
    # So that a bad vocabulary is refused where the node is added.
    _checked_table(context.attrs)
    return context.shape(0)


def _hash_buckets(keys: Array, buckets: int) -> Array:
    """As StringToHashBucketFast. An integer stands for its decimal text."""
    if keys.dtype == object:
        return fingerprint_buckets(keys, buckets)
    # Formatting an integer costs far more than de-duplicating it.
    distinct, idx = dense_ids(keys)
    texts = np.array([b"%d" % key for key in distinct.tolist()], dtype=object)
    return fingerprint_buckets(texts, buckets).take(idx)


@op(
    "VocabularyLookup(keys: T) -> ids: int64",
    attrs={
        "T": TypeAttr(INTEGER | STRING),
        "vocabulary": TensorAttr(),
        "default_value": IntAttr(default=-1),
        "num_oov_buckets": IntAttr(default=0, minimum=0),
    },
    shape=_lookup_shape,
    fresh=True,
    takes_packed=(0,),
)
def vocabulary_lookup(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The position of each key in `vocabulary`, a vector with no entry twice.

    An unknown key gets `default_value`. With `num_oov_buckets`, it instead gets the vocabulary's
    length plus a hash bucket, as in TensorFlow's `StaticVocabularyTable`. The table is built once
    for each plan. TensorFlow does not have this op.
    """
    table = _checked_table(attrs)
    default, buckets = attrs.get_int("default_value"), attrs.get_int("num_oov_buckets")
    threads = env.threads
    if not buckets:
        return lambda keys: table.find(keys, default, threads)

    def kernel(keys: Array) -> Array:
        ids = table.find(keys, -1, threads)
        unknown = np.flatnonzero(ids < 0)
        if unknown.size:
            ids.put(unknown, len(table) + _hash_buckets(keys.take(unknown), buckets))
        return ids

    return kernel
