import numpy as np

from tests.state import handle
from tests.support import strings

WORDS, ROWS = strings("a", "b\0", ""), np.arange(6, dtype=np.float32).reshape(3, 2)
IDS = np.array([7, -1, 3])
NAMED = {"key_dtype": "string", "value_dtype": "float32", "shared_name": "sample table"}
CHANGED = {"table_handle": handle("sample changed", WORDS, ROWS), "keys": WORDS}
LOOKUPS = [
    (WORDS, IDS, strings("a", "b", "", "a", shape=(2, 2)), np.array(9)),
    (IDS, WORDS, np.array([3, 4]), strings("x", "y")),
    (WORDS, ROWS, strings("b\0", "c", "a"), ROWS[0]),
]
FINDS = [
    {"table_handle": handle(f"sample {n}", keys, values), "keys": wanted, "default_value": default}
    for n, (keys, values, wanted, default) in enumerate(LOOKUPS)
]

SAMPLES = {
    "HashTableV2": [NAMED],
    "MutableHashTableV2": [NAMED],
    "MutableHashTableOfTensorsV2": [{**NAMED, "value_shape": [2]}],
    "MutableDenseHashTableV2": [
        {"empty_key": np.array(0), "deleted_key": np.array(1), "value_dtype": "bool"}
        | {"shared_name": "sample dense"}
    ],
    "InitializeTableV2": [{**CHANGED, "values": ROWS}],
    "LookupTableImportV2": [{**CHANGED, "values": ROWS}],
    "LookupTableInsertV2": [{**CHANGED, "values": ROWS}],
    "LookupTableRemoveV2": [CHANGED],
    "LookupTableFindV2": FINDS,
    "LookupTableSizeV2": [{"table_handle": FINDS[0]["table_handle"]}],
    "LookupTableExportV2": [
        {"table_handle": FINDS[0]["table_handle"], "Tkeys": "string", "Tvalues": "int64"}
    ],
    "StaticTableLookup": [
        {"keys": wanted, "default_value": default, "table_keys": keys, "table_values": values}
        for keys, values, wanted, default in LOOKUPS
    ],
}
