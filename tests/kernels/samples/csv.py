import numpy as np

from tests.support import strings


def source(**attrs):
    def sample(folder):
        path = folder / "rows.csv"
        path.write_text("a,b\n" + "1,2\n" * 100)
        columns = {"column_0": ["b"], "column_1": ["a", "7"]}
        return {"paths": [str(path)], "batch_size": 2, **columns, **attrs}

    return sample


SAMPLES = {
    "DecodeCSV": [
        {
            "records": strings('1,"a,b",2.5,4', ",,1,", "3,c,-1,5", "4,d,0,6", shape=(2, 2)),
            "record_defaults": [np.int32([7]), strings("none"), np.float32([]), np.array(9, "i4")],
        },
        {
            "records": strings("x;NA;y", "x;2"),
            "record_defaults": [np.float64([0.5])],
            "field_delim": ";",
            "na_value": "NA",
            "select_cols": [1],
        },
    ],
    "ReadCSV": [
        source(output_types=["string", "int32"]),
        source(output_types=["float32"], stack=True),
    ],
    "StringToNumber": [
        {"string_tensor": strings("1.5", " -2e3", "inf", "7", shape=(2, 2))},
        {"string_tensor": strings("18446744073709551615"), "out_type": "uint64"},
    ],
}
