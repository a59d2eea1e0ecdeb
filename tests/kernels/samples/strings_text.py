import numpy as np

from tests.support import strings

TEXT = strings(" Grüße, Welt ", "a\0B", "", b"\xffz", shape=(2, 2))
WORDS = strings("héllo", "world")

SAMPLES = {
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
