"""GraphML, which graph editors open. It carries the same content as the node-link document.

A node has the data `label`, `op` and `attrs`, which is JSON. An edge has `src_output` and
`dst_input`, or `control`. Whatever GraphML cannot hold, or an editor may change, is JSON under
the key `headrace`:

    on the graph   the format's version, the signatures and the functions
    on a node      `name` and `place`, since editors renumber and reorder nodes
    on an edge     `key`, and `place` among a node's control edges
    on any         `notes`: the user's data that is not a plain number or text

Gephi drops a graph's own data, so the first node has a copy of it, as `graph`.
"""
