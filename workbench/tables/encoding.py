"""Turn a file's bytes into text."""

import codecs
import re

from workbench.errors import EarmarkError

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


def decode_text(data: bytes, name: str) -> tuple[str, list[str]]:
    """The text, with every line ending as "\\n", and a notice if the encoding was a guess."""
    notices: list[str] = []
    if wide := _wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeDecodeError:
            raise EarmarkError(f"{name} is damaged or is not text. {_SAVE_AS}") from None
    else:
        text = data.decode("utf-8", "surrogateescape")
    text = text.rstrip("\x00\x1a")
    head = text[:4096]
    if len(_CONTROL.findall(head)) > 2 + len(head) // 100:
        raise EarmarkError(
            f"{name} is not a table: it holds binary data. "
            "Earmark reads CSV, TSV, plain text, .xlsx, JSON and JSON Lines."
        )
    if _STRAY_BYTES.search(text):
        text, guess = _decode_strays(text, name)
        notices.append(f"{name} is not UTF-8, and was read as {guess}. Check its accents.")
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text)
    # Files that were joined together have a byte-order mark at each seam.
    text = text.replace("\ufeff", "").replace("\x00", "")
    if garbled := _GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        notices.append(
            f"{name} has garbled accents, such as {garbled[0]!r} on line {line}. "
            "It was once opened in the wrong encoding; the original file would be better."
        )
    return text, notices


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


def _decode_strays(text: str, name: str) -> tuple[str, str]:
    """Decode only the bytes that are not UTF-8, since a file can mix rows from two editors."""

    def raw(run: str) -> bytes:
        return run.encode("utf-8", "surrogateescape")

    runs = _STRAY_BYTES.findall(text)
    strays = raw("".join(runs))
    # Western accents come singly. Long runs are another script, whose code page we cannot tell.
    if sum(len(run) for run in runs if len(run) > 3) > len(strays) / 4:
        raise EarmarkError(f"{name} is in an encoding that Earmark cannot tell. {_SAVE_AS}")

    def usual(encoding: str) -> int:
        expected = _USUAL | set(_ALSO_IN_WINDOWS) if encoding == "cp1252" else _USUAL
        return sum(char in expected for char in strays.decode(encoding, "replace"))

    # A rival must do far better, because Windows-1252 is by far the likeliest.
    best = max(_LEGACY, key=usual)
    if usual(best) <= 2 * usual("cp1252"):
        best = "cp1252"
    return _STRAY_BYTES.sub(lambda run: raw(run[0]).decode(best, "replace"), text), _LEGACY[best]
