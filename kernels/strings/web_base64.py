"""Base64 in its web-safe alphabet, which has "-" and "_" for "+" and "/"."""

from __future__ import annotations

import base64
import re
from functools import partial

from ...graphs.ops.attr_specs import BoolAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ..common.shape_rules import unchanged_shape
from . import _objects, op

_BASE64 = re.compile(rb"([-\w]*+)(={0,2})")


@op(
    "EncodeBase64(input: string) -> output: string",
    attrs={"pad": BoolAttr(False)},
    shape=unchanged_shape,
    fresh=True,
)
def encode_base64(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Each string in web-safe Base64. With `pad`, "=" makes its length a multiple of 4."""
    unwanted = b"" if attrs["pad"] else b"="
    return partial(
        _objects.map_strings, lambda text: base64.urlsafe_b64encode(text).rstrip(unwanted)
    )


def _decode(text: bytes) -> bytes:
    # The standard library would skip the characters that are not in the alphabet.
    found = _BASE64.fullmatch(text)
    if not found or len(text) % 4 not in ((0,) if found[2] else (0, 2, 3)):
        raise InvalidArgumentError(f"{brief(text)} is not web-safe Base64")
    return base64.urlsafe_b64decode(text + b"=" * (-len(text) % 4))


@op("DecodeBase64(input: string) -> output: string", shape=unchanged_shape, fresh=True)
def decode_base64(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The bytes that each string of web-safe Base64 stands for. The padding may be left out."""
    return partial(_objects.map_strings, _decode)
