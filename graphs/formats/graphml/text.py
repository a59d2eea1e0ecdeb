"""Text that XML can hold, and that comes back from it unchanged."""

from __future__ import annotations

import json
import re
from typing import Any

from ...support.messages import printable

OURS = "headrace"

# XML forbids some of these, and its parsers turn others into spaces or newlines.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\ud800-\udfff\ufffe\uffff]")


def is_plain(text: str) -> bool:
    """Whether the text can be written as it is. Editors trim text, and drop what is empty."""
    return bool(text) and text == text.strip() and not _UNSAFE.search(text)


def label_of(name: str) -> str:
    """The name as plain text, with anything else spelled out."""
    return name if is_plain(name) else printable(name).strip() or "_"


def as_json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
