"""Writes Switch/Merge graphs in text form, wired as TensorFlow 1 wires them."""

from itertools import count

from tests.graph_files import const, node

FLOAT, INT, BOOL = "type: DT_FLOAT", "type: DT_INT32", "type: DT_BOOL"
TRUE = "b: true"


class Writer:
    """The top level of a graph, or a branch or loop, which takes in outer tensors on first use."""

    def __init__(self, outer=None, bring=None):
        self.outer, self.bring, self.pivot, self.known = outer, bring, None, {}
        self.lines = outer.lines if outer else []
        self.numbers = outer.numbers if outer else count()
        if not outer:
            self.raw("Placeholder", name="x", dtype=FLOAT)
            self.raw("Placeholder", name="p", dtype=BOOL)
            self.raw("Placeholder", name="q", dtype=BOOL)

    def __str__(self):
        return "".join(self.lines)

    def raw(self, op, *inputs, name=None, **attrs):
        name = name or f"{op.strip('_')}{next(self.numbers)}"
        self.lines.append(node(name, op, *inputs, **attrs))
        self.known[name] = name
        return name

    def value(self, tensor):
        if not self.outer or tensor[0] == "^" or tensor.partition(":")[0] in self.known.values():
            return tensor
        if tensor not in self.known:
            self.known[tensor] = self.bring(self.outer.value(tensor))
        return self.known[tensor]

    def op(self, op, *inputs, **attrs):
        return self.raw(op, *map(self.value, inputs), *self.after_pivot(), **attrs)

    def after_pivot(self):
        return [f"^{self.pivot}"] if self.pivot else []

    def const(self, value, dtype="DT_FLOAT"):
        name = f"Const{next(self.numbers)}"
        field = {"DT_FLOAT": "float_val", "DT_INT32": "int_val", "DT_BOOL": "bool_val"}
        shape = [len(value)] if isinstance(value, list) else []
        text = const(name, dtype, shape, f"{field.get(dtype, 'int64_val')}: {value}")
        self.lines.append(text.replace("attr", f'input: "^{self.pivot}" attr', bool(self.pivot)))
        self.known[name] = name
        return name

    def int(self, value):
        return self.const(value, "DT_INT32")

    def branches(self, predicate):
        """The false and the true branch."""
        predicate = self.value(predicate)
        pivots, same = self.raw("Switch", predicate, predicate), self.raw("Identity", predicate)
        sides = [Writer(self, lambda t, n=n: f"{self.raw('Switch', t, same)}:{n}") for n in (0, 1)]
        for port, side in enumerate(sides):
            side.pivot = side.raw("Identity", f"{pivots}:{port}")
        return sides

    def cond(self, predicate, if_true, if_false, name=None):
        no, yes = self.branches(predicate)
        return self.raw("Merge", no.value(if_false(no)), yes.value(if_true(yes)), name=name)

    def loop(self, test, body, starts, name=None):
        """The Exit nodes. Each kind of node is named `name/Kind_0`, and so on."""
        name = name or f"while{next(self.numbers)}"
        frame = {"frame_name": f's: "{name}"'}
        inner = Writer(self, lambda t: self.raw("Enter", t, is_constant=TRUE, **frame))

        def each(op, *columns, writer=inner, **attrs):
            rows = enumerate(zip(*columns, strict=True))
            return [writer.raw(op, *row, name=f"{name}/{op}_{n}", **attrs) for n, row in rows]

        enters = each("Enter", [self.value(start) for start in starts], **frame)
        merges = each("Merge", enters, [f"{name}/NextIteration_{n}" for n in range(len(starts))])
        inner.pivot = merges[0]
        going = inner.raw("LoopCond", inner.value(test(inner, *merges)), name=f"{name}/LoopCond")
        switches = each("Switch", merges, [going] * len(starts))
        values = each("Identity", [f"{switch}:1" for switch in switches])
        inner.pivot = values[0]
        each("NextIteration", [inner.op("Identity", t) for t in body(inner, *values)])
        return each("Exit", switches, writer=self)

    def repeat(self, times, body, *starts, name=None):
        """A loop whose `body` takes the step's number and the values. Gives their Exit nodes."""
        return self.loop(
            lambda w, i, *_: w.op("Less", i, w.int(times)),
            lambda w, i, *values: [w.op("AddV2", i, w.int(1)), *body(w, i, *values)],
            [self.int(0), *starts],
            name,
        )[1:]
