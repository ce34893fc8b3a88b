"""Ids derived from content, the same on every machine. See docs/format.md."""

import hashlib

_SEPARATOR = "\x1f"


def content_id(kind: str, *parts: str) -> str:
    """The first 16 hex digits of SHA-256 over `kind` and `parts`, joined by U+001F."""
    return hashlib.sha256(_SEPARATOR.join((kind, *parts)).encode()).hexdigest()[:16]


def caption_id(text: str) -> str:
    return content_id("caption", text)


def prompt_id(text: str) -> str:
    return content_id("prompt", text)
