"""Ops that give a graph its structure: constants, inputs, identities, checks and shapes."""
