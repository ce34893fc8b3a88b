"""Turn a file's bytes into text."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from workbench.errors import EarmarkError
from workbench.tables.paged import Paged

_MARKS = (  # UTF-32 first: its mark begins with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS code page 850"}
_USUAL = frozenset("àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ‘’“”–—…°€£\u00a0")
_ALSO_IN_WINDOWS = "ÀÄÅÇÉÑÖØÜ•™"
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_GARBLED = re.compile("â€.|Ã[\xa1-\xbf]")  # UTF-8 that was saved again as Windows-1252
_SAVE_AS = 'Save it as "CSV UTF-8" or .xlsx and try again.'


def decode_text(chunks: Iterable[bytes], name: str) -> tuple[Sequence[str], list[str]]:
    """The text in blocks, with every line ending as "\\n", and a notice if there was a guess."""
    blocks: Paged[str] = Paged(page=1)
    strays: Counter[str] = Counter()  # the runs of bytes that are not UTF-8
    notices: list[str] = []
    line = 1
    for text in _decoded(chunks, name):
        if not blocks:
            _refuse_binary(text[:4096], name)
        if not text.isascii():
            strays.update(_STRAY_BYTES.findall(text))
        if "\r" in text:
            text = re.sub(r"\r+\n|\r", "\n", text)
        # Files that were joined together have a byte-order mark at each seam.
        text = text.replace("\ufeff", "").replace("\x00", "")
        if not (notices or text.isascii()) and (garbled := _GARBLED.search(text)):
            where = line + text.count("\n", 0, garbled.start())
            notices.append(
                f"{name} has garbled accents, such as {garbled[0]!r} on line {where}. "
                "It was once opened in the wrong encoding; the original file would be better."
            )
        line += text.count("\n")
        blocks.append(text)
    if not strays:
        return blocks, notices
    # Only those bytes are decoded again, since a file can mix rows from two editors.
    best = _legacy_encoding(strays, name)
    mended = (_STRAY_BYTES.sub(lambda run: _as(best, run[0]), text) for text in blocks)
    guess = f"{name} is not UTF-8, and was read as {_LEGACY[best]}. Check its accents."
    return Paged(mended, page=1), [guess, *notices]


def _decoded(chunks: Iterable[bytes], name: str) -> Iterator[str]:
    """No block ends inside a line ending, and the last has no padding."""
    rest = iter(chunks)
    first = next(rest, b"")
    wide = _wide_encoding(first)
    decoder = codecs.getincrementaldecoder(wide or "utf-8")("strict" if wide else "surrogateescape")
    held = ""
    try:
        for chunk in chain([first], rest):
            text = held + decoder.decode(chunk)
            body = text.rstrip("\r\x00\x1a")
            held = text[len(body) :][:100]
            yield body
        yield (held + decoder.decode(b"", final=True)).rstrip("\x00\x1a")
    except UnicodeDecodeError:
        raise EarmarkError(f"{name} is damaged or is not text. {_SAVE_AS}") from None


def _refuse_binary(head: str, name: str) -> None:
    if len(_CONTROL.findall(head)) > 2 + len(head) // 100:
        raise EarmarkError(
            f"{name} is not a table: it holds binary data. "
            "Earmark reads CSV, TSV, plain text, .xlsx, JSON and JSON Lines."
        )


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each Latin letter.
    even, odd = data[0:2048:2], data[1:2048:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > 0.6 * len(zeros) and letters.count(0) < 0.1 * len(letters):
            return encoding
    return None


def _as(encoding: str, run: str) -> str:
    return run.encode("utf-8", "surrogateescape").decode(encoding, "replace")


def _legacy_encoding(runs: Counter[str], name: str) -> str:
    # Western accents come singly. Long runs are another script, whose code page we cannot tell.
    sizes = {run: len(run) * count for run, count in runs.items()}
    if sum(size for run, size in sizes.items() if len(run) > 3) > sum(sizes.values()) / 4:
        raise EarmarkError(f"{name} is in an encoding that Earmark cannot tell. {_SAVE_AS}")

    def usual(encoding: str) -> int:
        expected = _USUAL | set(_ALSO_IN_WINDOWS) if encoding == "cp1252" else _USUAL
        return sum(n for run, n in runs.items() for char in _as(encoding, run) if char in expected)

    # A rival must do far better, because Windows-1252 is by far the likeliest.
    best = max(_LEGACY, key=usual)
    return best if usual(best) > 2 * usual("cp1252") else "cp1252"
