"""A model's signatures, which give names to the tensors that a caller feeds and fetches."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...ir.node import Ref
from ...support.errors import InvalidArgumentError
from ...support.messages import brief


class SignatureDef(NamedTuple):
    inputs: dict[str, Ref]
    outputs: dict[str, Ref]

    @property
    def nodes(self) -> list[str]:
        return [ref.node for side in self for ref in side.values()]


def signatures_to_json(signatures: Mapping[str, SignatureDef]) -> dict[str, Any]:
    return {
        key: {
            side: {name: str(ref) for name, ref in refs.items()}
            for side, refs in signature._asdict().items()
        }
        for key, signature in signatures.items()
    }


def signatures_from_json(data: Any) -> dict[str, SignatureDef]:
    if not isinstance(data, dict):
        raise InvalidArgumentError(f"the signatures must be an object, got {brief(data)}")
    return {key: _signature(key, sides) for key, sides in data.items()}


def _signature(key: str, sides: Any) -> SignatureDef:
    match sides:
        case {"inputs": dict(inputs), "outputs": dict(outputs), **rest} if not rest and all(
            isinstance(name, str) for name in (*inputs.values(), *outputs.values())
        ):
            return SignatureDef(
                *({k: Ref.parse(v) for k, v in s.items()} for s in (inputs, outputs))
            )
    message = "must have 'inputs' and 'outputs', which map names to the names of tensors"
    raise InvalidArgumentError(f"signature {brief(key)} {message}, got {brief(sides)}")
