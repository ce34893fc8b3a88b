"""Read JSON Lines, or one long list, a value at a time, without the whole text in memory."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
# Between values: punctuation, comments, and the fence around a language model's answer.
_GAP = re.compile(r"(?:[\s,:\x1e]+|(?://|#|```)[^\n]*)*")
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*")|,(?=\s*[\]}])')
_OBJECT_LINE = re.compile(r"(?m)^\{.*\},?[ \t]*$")

AHEAD = 1_000_000  # characters; a longer value is read with the whole file
_SPREAD = 100_000  # characters of a record of JSON Lines that has several lines after all


class Irregular(Exception):
    """The file is of another layout, or broken, and must be read whole."""


class Broken(NamedTuple):
    reason: str


def after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def without_last_commas(text: str) -> str:
    if not re.search(r",\s*[\]}]", text):
        return text
    return _STRING_OR_LAST_COMMA.sub(lambda found: found[1] or " ", text)


def is_by_line(text: str) -> bool:
    return not text.startswith("[", after_gap(text, 0)) and bool(_OBJECT_LINE.search(text))


class _Window:
    """The text from some place on, of which at least `AHEAD` characters are at hand."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = iter(blocks)
        self.text, self.at, self.line, self.is_whole = "", 0, 1, False

    def move(self, to: int) -> bool:
        """Go to the first value from there. False at the end."""
        while True:
            self.line += self.text.count("\n", self.at, to)
            self.at = to
            while not self.is_whole and len(self.text) - self.at < AHEAD:
                block = next(self._blocks, None)
                self.text, self.at = self.text[self.at :] + (block or ""), 0
                self.is_whole = block is None
            if (to := after_gap(self.text, self.at)) == self.at:
                return self.at < len(self.text)
            if to == len(self.text) and not self.is_whole:
                raise Irregular

    def member(self) -> tuple[Any, int]:
        """A value of a list, and its end."""
        try:
            return DECODER.raw_decode(self.text, self.at)
        except json.JSONDecodeError:
            raise Irregular from None

    def record(self) -> tuple[Any, int]:
        """A value of JSON Lines, and its end. An error costs the length of the text it is in."""
        end = self.text.find("\n", self.at) + 1 or len(self.text)
        if end == len(self.text) and not self.is_whole:
            raise Irregular
        line = self.text[self.at : end]
        try:
            value, length = DECODER.raw_decode(without_last_commas(line))
        except json.JSONDecodeError as error:
            value, length = Broken(f"is not valid JSON: {error.msg}"), len(line)
            if error.pos >= len(line.rstrip()) or error.msg.startswith("Unterminated"):
                value, length = self._spread() or (value, length)
        return value, self.at + length

    def _spread(self) -> tuple[Any, int] | None:
        """A value that goes on in the next lines, and its length. None if it is broken."""
        text = without_last_commas(self.text[self.at : self.at + _SPREAD])
        try:
            return DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            sound_so_far = error.pos > len(text) // 2 or error.msg.startswith("Unterminated")
            if sound_so_far and len(text) == _SPREAD:  # such as a wrapper around the records
                raise Irregular from None
            return None


def values(blocks: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """Each record with its line. A line that is not JSON gives `Broken`."""
    window = _Window(blocks)
    window.move(0)
    in_list = window.text.startswith("[", window.at)
    if not (in_list or _OBJECT_LINE.match(window.text, window.at)):
        raise Irregular
    end = window.at + in_list
    while window.move(end):
        if in_list and window.text[window.at] == "]":
            if window.move(window.at + 1):
                raise Irregular
            return
        value, end = window.member() if in_list else window.record()
        yield window.line, value
    if in_list:
        raise Irregular
