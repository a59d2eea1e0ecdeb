"""What each op does, with a folder for each op family. Importing this registers every op."""

import importlib
import pkgutil

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    # Native modules start with an underscore; the ops that need them import them.
    if "._" not in _module.name:
        importlib.import_module(_module.name)
