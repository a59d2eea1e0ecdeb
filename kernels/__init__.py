"""What each op does. Importing this package registers the ops of every module in it."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    # Native modules start with an underscore; the ops that need them import them.
    if not _module.name.startswith("_"):
        importlib.import_module(f"{__name__}.{_module.name}")
