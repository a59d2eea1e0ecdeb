"""Random programs of ops, each made from a seed. Running them eagerly gives the reference."""

import numpy as np

import headrace as hr
from tests.random_graphs.moves import DTYPES, MOVES, arity, draw, pick

_MAX_ELEMENTS = 200_000


def _results(result):
    return list(result) if isinstance(result, (list, tuple)) else [result]


def _laid_out(rng, array):
    """The same values, perhaps in Fortran's order or with gaps, and read-only."""
    if array.ndim and rng.random() < 0.3:
        array = pick(rng, [np.asfortranarray(array), np.repeat(array, 2, -1)[..., ::2]])
    array.flags.writeable = False
    return array


class Program:
    """`runs` holds every value of the program, inputs first, for each of two batch sizes."""

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        # The large batches span several blocks of a fused loop.
        sizes = [2, pick(rng, [0, 1, 2, 3, 5, 5, 700, 2500])]
        width, main = pick(rng, [1, 2, 4, 9]), pick(rng, DTYPES[:6])
        self.specs, self.runs, self.steps = [], [[], []], []
        for _ in range(rng.integers(1, 5)):
            dtype = main if rng.random() < 0.7 else pick(rng, [*DTYPES, object])
            shape = pick(
                rng, [[None, width]] * 3 + [[None], [None, 1], [None, 2, width], [width], []]
            )
            for values, size in zip(self.runs, sizes, strict=True):
                sized = [size if dim is None else dim for dim in shape]
                values.append(_laid_out(rng, draw(rng, dtype, sized)))
            told = pick(rng, [shape] * 6 + [[None] * len(shape), None])
            told = sized if sizes[0] == sizes[1] else told
            self.specs.append(hr.TensorSpec(told, hr.string if dtype is object else dtype))
        for _ in range(rng.integers(5, 60)):
            self._try_a_step(rng)
        count = len(self.runs[0])
        self.fetches = [count - 1, *rng.integers(count, size=rng.integers(4))]
        self.cut = int(rng.integers(count))

    def _try_a_step(self, rng):
        known = self.runs[0]
        first = max(0, len(known) - int(rng.geometric(0.4)))
        alike = [n for n, value in enumerate(known) if value.dtype == known[first].dtype]
        try:
            function = pick(rng, MOVES)(rng, known[first])
            operands = [first, *(pick(rng, alike) for _ in range(arity(function) - 1))]
            # Broadcasting two large batches against each other would take long.
            if np.prod([max(self.runs[1][n].shape, default=1) for n in operands]) > _MAX_ELEMENTS:
                operands = [
                    n for n in operands if self.runs[1][n].shape == self.runs[1][first].shape
                ]
                operands += [first] * (arity(function) - len(operands))
            made = [_results(function(*[values[n] for n in operands])) for values in self.runs]
        except hr.errors.OpError:
            return
        if all(value.size <= _MAX_ELEMENTS for values in made for value in values):
            self.steps.append((function, operands))
            for values, more in zip(self.runs, made, strict=True):
                values += more

    def all_values(self, *inputs):
        values = list(inputs)
        for function, operands in self.steps:
            values += _results(function(*[values[n] for n in operands]))
        return values

    def __call__(self, *inputs):
        values = self.all_values(*inputs)
        return [values[n] for n in self.fetches]

    def build(self):
        """A graph, and its tensor for each value."""
        with hr.Graph().as_default() as graph:
            inputs = [hr.placeholder(spec.dtype, spec.shape) for spec in self.specs]
            return graph, self.all_values(*inputs)
