"""Rewrites every file that follows from the source: `make generate`."""

from tools import generate_api, generate_numpy_table, generate_ops, generate_stubs

if __name__ == "__main__":
    for generator in (generate_ops, generate_stubs, generate_api, generate_numpy_table):
        for path, text in generator.generated().items():
            path.write_text(text, encoding="utf-8")
