"""Ops that decode strings into Unicode code points, and encode them again."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import INDEX, Array, int64
from ...graphs.types.shapes import Dims, TensorShape
from ..common.arrays import as_splits_type
from ..common.checks import greatest, least, require_rank
from ..common.shape_rules import unchanged_shape, with_rank
from . import _objects, _utf8, op

# Row splits, code points, and the byte offset of each or an empty vector.
Decoded: TypeAlias = tuple[Array, Array, Array]

MAX_CODE = 0x10FFFF
_SURROGATES = range(0xD800, 0xE000)
_ERRORS = {
    "errors": StringAttr("replace", choices=["strict", "replace", "ignore"]),
    "replacement_char": IntAttr(0xFFFD, minimum=0),
}
_DECODING = {
    "input_encoding": StringAttr(),
    **_ERRORS,
    "replace_control_characters": BoolAttr(False),
}
_ENCODING = {"output_encoding": StringAttr(choices=["UTF-8", "UTF-16-BE", "UTF-32-BE"])}
_SPLITS = {"Tsplits": TypeAttr(INDEX, int64)}
# Python's codecs in which a character's bytes do not depend on those before it.
_STATELESS = re.compile(
    r"utf-(8|(16|32)(-[bl]e)?)|ascii|(iso8859|koi8|mac|tis|euc|shift_jis|gb|big5|cp).*"
)
# No codec above gives a surrogate, so one can stand for that many malformed bytes.
codecs.register_error(
    "headrace.mark",
    lambda error: (chr(_SURROGATES[error.end - error.start]), error.end),
)


def _codec(encoding: str) -> str:
    """Python's name for an encoding."""
    try:
        name = codecs.lookup(
            re.sub(r"(?i)^utf[-_ ]?(16|32)[-_ ]?(?=[bl]e)", r"utf-\1-", encoding)
        ).name
    except (LookupError, ValueError):
        name = ""
    if not _STATELESS.fullmatch(name):
        raise RefusedError(f"input_encoding {brief(encoding)} is not supported")
    return name


def _decode_with_codec(codec: str, strings: Array) -> Decoded:
    splits, codes, starts = [0], [], []
    for text in strings.ravel().tolist():
        ordered, at = codec, 0
        if codec in ("utf-16", "utf-32"):
            # Text with no byte order mark is big-endian, whatever the machine.
            ordered += "-le" if text.startswith("\ufeff".encode(codec + "-le")) else "-be"
            at = len(text) - len(text.removeprefix("\ufeff".encode(ordered)))
        for place, character in enumerate(text[at:].decode(ordered, "headrace.mark")):
            code = ord(character)
            malformed = code in _SURROGATES
            codes.append(-1 if malformed else code)
            starts.append(at if place else 0)
            at += (
                code - _SURROGATES.start if malformed else len(character.encode(ordered, "replace"))
            )
        splits.append(len(codes))
    return np.array(splits, np.int64), np.array(codes, np.int32), np.array(starts, np.int64)


def _replacement(attrs: AttrSlice) -> int:
    code = attrs.get_int("replacement_char")
    if code > MAX_CODE:
        raise InvalidArgumentError(f"replacement_char {code} is not a Unicode code point")
    return code


def _decoder(
    attrs: AttrSlice, with_starts: bool, strict_controls: bool = False
) -> Callable[[Array], Decoded]:
    codec, errors, replacement = (
        _codec(attrs["input_encoding"]),
        attrs["errors"],
        _replacement(attrs),
    )
    read: Callable[[Array], Decoded] = partial(_decode_with_codec, codec)
    if codec == "utf-8":
        read = partial(_utf8.decode, with_starts)
    first_good = 0x20 if attrs["replace_control_characters"] else 0

    def decode(strings: Array) -> Decoded:
        splits, codes, starts = read(strings)
        if not codes.size or least(codes) >= first_good:
            return splits, codes, starts
        if errors == "strict" and (strict_controls or least(codes) < 0):
            row = int(splits.searchsorted(codes.argmin(), "right")) - 1
            fault = f"is not valid {codec}" if least(codes) < 0 else "has a control character"
            raise InvalidArgumentError(f"string {row}, {brief(strings.item(row))}, {fault}")
        bad = codes < first_good
        if errors == "ignore":
            splits -= np.flatnonzero(bad).searchsorted(splits)
            return splits, codes[~bad], starts[~bad] if with_starts else starts
        codes[bad] = replacement
        return splits, codes, starts

    return decode


def _decode_shape(context: ShapeContext) -> list[Dims]:
    count = context.shape(0).num_elements()
    return [(None if count is None else count + 1,), (None,)]


def _decoding_kernel(attrs: AttrSlice, with_starts: bool) -> Kernel:
    decode, dtype = _decoder(attrs, with_starts), attrs.get_type("Tsplits")

    def kernel(strings: Array) -> tuple[Array, ...]:
        splits, codes, starts = decode(strings)
        return (as_splits_type(splits, dtype), codes, starts)[: 2 + with_starts]

    return kernel


@op(
    "UnicodeDecode(input: string) -> row_splits: Tsplits, char_values: int32",
    attrs=_DECODING | _SPLITS,
    shape=_decode_shape,
    fresh=True,
)
def unicode_decode(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The code points of each string, as a ragged matrix with one row for each.

    `errors` says whether malformed bytes are an error, become `replacement_char` or are dropped.
    With `replace_control_characters`, codes below 32 are replaced or dropped too.
    """
    return _decoding_kernel(attrs, with_starts=False)


@op(
    "UnicodeDecodeWithOffsets(input: string)"
    " -> row_splits: Tsplits, char_values: int32, char_to_byte_starts: int64",
    attrs=_DECODING | _SPLITS,
    shape=lambda context: [*_decode_shape(context), (None,)],
    fresh=True,
)
def unicode_decode_with_offsets(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As UnicodeDecode, and also the offset at which each character starts in its string."""
    return _decoding_kernel(attrs, with_starts=True)


def _encode(encoding: str, codes: Array, splits: Array) -> Array:
    strings = _utf8.encode(codes, splits)
    if encoding == "UTF-8":
        return strings
    return _objects.map_strings(lambda text: text.decode().encode(encoding), strings)


def _encodable(attrs: AttrSlice) -> int:
    """The replacement character, which must be one that can be encoded."""
    if (code := _replacement(attrs)) in _SURROGATES:
        raise InvalidArgumentError(f"replacement_char {code} is a surrogate")
    return code


def _encode_shape(context: ShapeContext) -> TensorShape:
    with_rank("input_values", context.shape(0), 1)
    (count,) = with_rank("input_splits", context.shape(1), 1)
    return TensorShape([count - 1 if count else None])


@op(
    "UnicodeEncode(input_values: int32, input_splits: Tsplits) -> output: string",
    attrs=_ENCODING | _ERRORS | _SPLITS,
    shape=_encode_shape,
    fresh=True,
)
def unicode_encode(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """One string for each row of a ragged matrix of code points.

    `errors` says whether an invalid code is an error, becomes `replacement_char` or is dropped.
    """
    encoding, errors, replacement = attrs["output_encoding"], attrs["errors"], _encodable(attrs)

    def kernel(codes: Array, splits: Array) -> Array:
        require_rank("input_values", codes, 1)
        require_rank("input_splits", splits, 1)
        if codes.size and greatest(codes.view(np.uint32)) >= _SURROGATES.start:
            bad = (codes < 0) | (codes > MAX_CODE) | (codes >> 11 == _SURROGATES.start >> 11)
            if errors == "strict" and bad.any():
                at = int(bad.argmax())
                raise InvalidArgumentError(
                    f"input_values[{at}] = {codes[at]} is not a valid code point"
                )
            codes = np.where(bad, -1 if errors == "ignore" else replacement, codes)
        return _encode(encoding, codes, splits)

    return kernel


@op(
    "UnicodeTranscode(input: string) -> output: string",
    attrs={"input_encoding": StringAttr()} | _ENCODING | _DECODING,
    shape=unchanged_shape,
    fresh=True,
)
def unicode_transcode(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Decode each string as UnicodeDecode does, and encode it in `output_encoding`.

    Here a control character that is to be replaced is an error if `errors` is "strict".
    """
    _encodable(attrs)
    decode = _decoder(attrs, with_starts=False, strict_controls=True)
    encoding = attrs["output_encoding"]

    def kernel(strings: Array) -> Array:
        splits, codes, _ = decode(strings)
        return _encode(encoding, codes, splits).reshape(strings.shape)

    return kernel
