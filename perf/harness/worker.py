"""The process that runs one suite: `python -m perf.harness.worker MODULE FORM FOLDER`."""

import importlib
import inspect
import sys
from pathlib import Path

from .bench import Bench
from .journal import Journal
from .results import Section
from .timing import FORMS

# The packages whose versions are stated beside the figures, if the suite imported them.
_PACKAGES = (
    "headrace", "numpy", "tensorflow", "onnxruntime", "jax", "pandas", "pyarrow", "polars",
    "dask", "numexpr", "scipy",
)  # fmt: skip


def main(module_name: str, form: str, folder: str) -> None:
    module = importlib.import_module(module_name)
    name = module_name.rpartition(".")[2]
    title, _, intro = (inspect.getdoc(module) or name).partition("\n")
    section = Section(name, title.rstrip("."), intro.strip())
    journal = Journal(Path(folder))
    module.measure(Bench(section, FORMS[form], journal))
    for table in section.tables.values():
        table.check_names()
    section.packages = [
        f"{package} {sys.modules[package].__version__}"
        for package in _PACKAGES
        if hasattr(sys.modules.get(package), "__version__")
    ]
    journal.save(section)


if __name__ == "__main__":
    main(*sys.argv[1:])
