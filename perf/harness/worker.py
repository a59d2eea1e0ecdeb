"""The process that runs one suite: `python -m perf.harness.worker MODULE FORM FOLDER`."""

import importlib
import inspect
import os
import platform
import sys
from pathlib import Path

import pyperf

from .absence import ABSENT, PEERS, optional
from .bench import Bench
from .journal import Journal
from .results import Section
from .timing import FORMS


def _provenance(name: str, form: str) -> str:
    machine = pyperf.Run([1.0]).get_metadata().get("cpu_model_name", platform.machine())
    packages = [
        f"{package} {sys.modules[package].__version__}"
        for package in ("headrace", "numpy", *PEERS)
        if hasattr(sys.modules.get(package), "__version__")
    ]
    flag = "" if form == "full" else f"--{form} "
    return (
        f"Measured by `python -m perf {flag}{name}` on {machine}, "
        f"{os.cpu_count()} cores, {platform.system()}, with "
        f"{', '.join([f'Python {platform.python_version()}', *packages])}."
    )


def main(module_name: str, form: str, folder: str) -> None:
    module = importlib.import_module(module_name)
    name = module_name.rpartition(".")[2]
    title, _, intro = (inspect.getdoc(module) or name).partition("\n")
    section = Section(name, title.rstrip("."), intro.strip())
    journal = Journal(Path(folder))
    with optional():
        module.measure(Bench(section, FORMS[form], journal))
    section.absent, section.provenance = sorted(ABSENT), _provenance(name, form)
    section.tables = {title: table for title, table in section.tables.items() if table.rows}
    for table in section.tables.values():
        if ABSENT:
            table.drop_unmeasured()
        table.check_names()
    journal.save(section)


if __name__ == "__main__":
    main(*sys.argv[1:])
