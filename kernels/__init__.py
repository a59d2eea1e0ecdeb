"""What each op does, with a folder for each op family. A family is imported on first use."""

import importlib
import pkgutil
from functools import partial

from ..graphs.ops.registry import FAMILY_LOADERS
from .index import OPS_BY_FAMILY


def import_family(family: str) -> None:
    package = importlib.import_module(f"{__name__}.{family}")
    for module in pkgutil.iter_modules(package.__path__):
        # Native modules start with an underscore; the ops that need them import them.
        if not module.name.startswith("_"):
            importlib.import_module(f"{package.__name__}.{module.name}")


for _family, _names in OPS_BY_FAMILY.items():
    FAMILY_LOADERS.update(dict.fromkeys(_names.split(), partial(import_family, _family)))
