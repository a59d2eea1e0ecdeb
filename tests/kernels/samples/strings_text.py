import numpy as np

from tests.support import strings

TEXT = strings(" Grüße, Welt ", "a\0B", "", b"\xffz", shape=(2, 2))
WORDS = strings("héllo", "world")
CODES = np.int32([104, 233, -1, 0x1F600])
NGRAMS = {"separator": " ", "left_pad": "<", "right_pad": ">", "preserve_short_sequences": True}


def scalar(text):
    return strings(text, shape=())


SAMPLES = {
    "StringToHashBucket": [{"string_tensor": TEXT, "num_buckets": 1000}],
    "StringToHashBucketStrong": [{"input": TEXT, "num_buckets": 1000, "key": [1, -2]}],
    "Fingerprint": [
        {"data": data, "method": scalar("farmhash64")} for data in (TEXT, WORDS, CODES)
    ],
    "AsString": [
        {"input": CODES},
        {"input": CODES, "width": 4, "fill": "0"},
        {"input": np.array([[0.5, np.inf]]), "precision": 2},
        {"input": np.array(True)},
        {"input": WORDS, "width": 8},
    ],
    "StringFormat": [{"inputs": [TEXT, CODES], "template": "%s and %s"}],
    "StringSplit": [{"input": TEXT.ravel(), "delimiter": scalar(", ")}],
    "ReduceJoin": [
        {"inputs": TEXT, "reduction_indices": np.array(0, np.int32), "separator": "-"},
        {"inputs": TEXT, "reduction_indices": np.int32([1, 0]), "keep_dims": True},
    ],
    "UnsortedSegmentJoin": [
        {"inputs": TEXT, "segment_ids": np.array([2, 0]), "num_segments": np.array(3)}
    ],
    "StringNGrams": [
        {
            "data": TEXT.ravel(),
            "data_splits": np.int32([0, 1, 4]),
            "ngram_widths": [1, 2],
            "pad_width": -1,
            **NGRAMS,
        }
    ],
    "RegexReplace": [{"input": TEXT, "pattern": scalar("e."), "rewrite": scalar("_")}],
    "RegexFullMatch": [{"input": TEXT, "pattern": scalar("a.*")}],
    "StaticRegexFullMatch": [{"input": TEXT, "pattern": "a.*"}],
    "UnicodeDecode": [{"input": TEXT, "input_encoding": "UTF-8", "Tsplits": "int32"}],
    "UnicodeDecodeWithOffsets": [
        {"input": TEXT, "input_encoding": "UTF-8", "errors": "ignore"},
        {"input": TEXT, "input_encoding": "ISO-8859-1"},
    ],
    "UnicodeEncode": [
        {"input_values": CODES, "input_splits": np.array([0, 1, 4]), "output_encoding": "UTF-8"}
    ],
    "UnicodeTranscode": [
        {"input": TEXT, "input_encoding": "UTF-8", "output_encoding": "UTF-16-BE"}
    ],
    "UnicodeScript": [{"input": CODES}],
    "EncodeBase64": [{"input": TEXT, "pad": True}],
    "DecodeBase64": [{"input": strings("QQ", "QQ==", "", "-_-_")}],
    "StringLower": [{"input": TEXT}, {"input": TEXT, "encoding": "utf-8"}],
    "StringUpper": [{"input": TEXT}, {"input": TEXT, "encoding": "utf-8"}],
    "StringStrip": [{"input": TEXT}],
    "StringLength": [{"input": TEXT}, {"input": TEXT, "unit": "UTF8_CHAR"}],
    "StringJoin": [{"inputs": [TEXT, strings("-", shape=()), TEXT], "separator": ", "}],
    "StringToHashBucketFast": [{"input": TEXT, "num_buckets": 1000}],
    "Substr": [
        {"input": WORDS, "pos": np.array(1), "len": np.array(3)},
        {
            "input": WORDS,
            "pos": np.int32([[0], [-2]]),
            "len": np.int32([[2], [9]]),
            "unit": "UTF8_CHAR",
        },
    ],
    "StringSplitV2": [
        {"input": TEXT.ravel(), "sep": strings("", shape=())},
        {"input": WORDS, "sep": strings("l", shape=()), "maxsplit": 1},
    ],
    "StaticRegexReplace": [
        {"input": TEXT, "pattern": "[^a-z]+", "rewrite": "_"},
        {"input": TEXT, "pattern": r"(\w)(\w)", "rewrite": r"\2\1", "replace_global": False},
    ],
}
