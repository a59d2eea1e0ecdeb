"""Valid calls of every op, for the test that walks the registry.

Each module here has `SAMPLES`, which maps an op's name to a list of keyword arguments. An input is
an array or a list of arrays. A sample may also be a function that returns the arguments; it is
given a temporary folder.
"""

import importlib
import pkgutil

SAMPLES = {}
for _module in pkgutil.iter_modules(__path__):
    SAMPLES.update(importlib.import_module(f"{__name__}.{_module.name}").SAMPLES)
