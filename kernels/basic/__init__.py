"""Ops that give a graph its structure: constants, inputs, identities, checks and shapes."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("basic")
