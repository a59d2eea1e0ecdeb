"""The ops that installed packages offer, through the entry-point group `headrace.ops`."""

from __future__ import annotations

import logging

_GROUP = "headrace.ops"
_loaded = False


def import_plugins() -> None:
    """Import each package's module of ops, once. One that fails does not stop the others."""
    global _loaded
    if _loaded:
        return
    # Slow to import, and most programs never need it.
    from importlib.metadata import entry_points

    for point in entry_points(group=_GROUP):
        try:
            point.load()
        except Exception as error:
            message = "the ops of %r cannot be loaded from %s: %r"
            logging.getLogger("headrace").warning(message, point.name, point.value, error)
    # Set last, so that a second thread does not miss an op that the first is still importing.
    _loaded = True
