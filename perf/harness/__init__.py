"""What a suite needs from the harness."""

from .absence import optional
from .bench import Bench, Sheet
from .memory import peak_memory
from .timing import Contender

__all__ = ["Bench", "Contender", "Sheet", "optional", "peak_memory"]
