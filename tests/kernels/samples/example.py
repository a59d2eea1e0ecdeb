import numpy as np

from tests.records import example, feature_lists, framed
from tests.support import strings

EXAMPLES = strings(example(tags=[b"a", b"b"], x=[1.5, 2.5], ids=[7]), example(ids=[1, 2, 3]))
SEQUENCES = strings(
    EXAMPLES[0] + feature_lists(at=[[1], [2]], words=[[b"x"], [b"y", b"z"]]), EXAMPLES[1]
)
DENSE = {
    "sparse_types": ["string"],
    "dense_defaults": [np.float32([0, -1]), np.array(9, "i8")],
    "dense_shapes": [[2], [None]],
}
SEQUENCE = {
    "context_dense_defaults": [np.float32([0, -1])],
    "context_dense_shapes": [[2]],
    "context_sparse_types": ["string"],
    "feature_list_sparse_types": ["string"],
    "feature_list_dense_types": ["int64"],
    "feature_list_dense_shapes": [[]],
}
COUNTS = {"Ncontext_sparse": 1, "Nfeature_list_sparse": 1, "Nfeature_list_dense": 1}
KEYS = {
    "context_sparse_keys": "tags",
    "context_dense_keys": "x",
    "feature_list_sparse_keys": "words",
    "feature_list_dense_keys": "at",
}


def scalar(text):
    return strings(text, shape=())


def source(folder):
    path = folder / "a.tfrecord"
    path.write_bytes(framed([b"one", b"two"] * 50))
    return {"paths": [str(path)], "batch_size": 2}


SAMPLES = {
    "DecodePaddedRaw": [
        {
            "input_bytes": strings("a", "abcde"),
            "fixed_length": np.array(4, "i4"),
            "out_type": "int16",
        }
    ],
    "DecodeRaw": [{"bytes": strings("abcd", "efgh"), "out_type": "uint16", "little_endian": False}],
    "ParseExample": [
        {
            "serialized": EXAMPLES,
            "names": strings("first", "second"),
            "sparse_keys": [scalar("tags")],
            "dense_keys": [scalar("x"), scalar("ids")],
            **DENSE,
        }
    ],
    "ParseExampleV2": [
        {
            "serialized": serialized,
            "names": strings(),
            "sparse_keys": strings("tags"),
            "dense_keys": strings("x", "ids"),
            "ragged_keys": strings("ids"),
            "num_sparse": 1,
            "ragged_value_types": ["int64"],
            "ragged_split_types": ["int32"],
            **DENSE,
        }
        for serialized in (EXAMPLES, scalar(EXAMPLES[0]))
    ],
    "ParseSequenceExample": [
        {
            "serialized": SEQUENCES,
            "debug_name": strings(),
            "feature_list_dense_missing_assumed_empty": ["at"],
            "Ncontext_dense": 1,
            **{name: [key] for name, key in KEYS.items()},
            **SEQUENCE,
            **COUNTS,
        }
    ],
    "ParseSequenceExampleV2": [
        {
            "serialized": serialized,
            "debug_name": strings(),
            "feature_list_dense_missing_assumed_empty": np.array([True]),
            "context_ragged_keys": strings("ids"),
            "context_ragged_value_types": ["int64"],
            "context_ragged_split_types": ["int64"],
            "feature_list_ragged_keys": strings("words"),
            "feature_list_ragged_value_types": ["string"],
            "feature_list_ragged_split_types": ["int32"],
            **{name: strings(key) for name, key in KEYS.items()},
            **SEQUENCE,
            **COUNTS,
        }
        for serialized in (SEQUENCES, scalar(SEQUENCES[0]))
    ],
    "ParseSingleExample": [
        {
            "serialized": scalar(EXAMPLES[0]),
            "num_sparse": 1,
            "sparse_keys": ["tags"],
            "dense_keys": ["x", "ids"],
            **DENSE,
        }
    ],
    "ParseSingleSequenceExample": [
        {
            "serialized": scalar(SEQUENCES[0]),
            "debug_name": scalar(""),
            "feature_list_dense_missing_assumed_empty": strings("at"),
            **{name: [scalar(key)] for name, key in KEYS.items()},
            **SEQUENCE,
        }
    ],
    "ParseTensor": [
        {
            "serialized": scalar(b'\x08\x04\x12\x04\x12\x02\x08\x02"\x02\x07\x09'),
            "out_type": "uint8",
        }
    ],
    "ReadTFRecord": [source],
}
