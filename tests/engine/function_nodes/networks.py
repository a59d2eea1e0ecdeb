import networkx as nx

import headrace as hr

FLOATS = hr.TensorSpec([None], hr.float64)
FEEDS = {"x": [1.0, 2.0, 6.0], "y": [10.0, 20.0, 30.0]}


def network(nodes, edges=(("x", "z"),)):
    """x and y are inputs. `nodes` maps more keys to an op, or to the node's data."""
    graph = nx.MultiDiGraph()
    for name in "xy":
        graph.add_node(name, op="Placeholder", attrs={"dtype": "float64", "shape": [None]})
    for key, data in nodes.items():
        graph.add_node(key, **(data if isinstance(data, dict) else {"op": data}))
    for source, target, *data in edges:
        graph.add_edge(source, target, **(data[0] if data else {}))
    return graph


def run(graph, fetches="z", feeds=FEEDS, **config):
    with hr.Session(graph, hr.Config(**config)) as session:
        return session.run(fetches, feeds)


def line_of(function, offset):
    code = function.__code__
    return f"{code.co_filename}:{code.co_firstlineno + offset}"
