"""Text as searches compare it."""

import re
from unicodedata import combining, normalize

# Thai, Lao, Burmese, Khmer, kana and Chinese characters: no space shows where their words start.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_WORD = re.compile(r"[^\W_]+")


def unaccented(text: str) -> str:
    return (
        text if text.isascii() else "".join(c for c in normalize("NFD", text) if not combining(c))
    )


def folded(text: str) -> str:
    """Without case or accents. `casefold` would also respell ß."""
    return unaccented(text.lower().replace("ς", "σ"))


def words(folded_text: str) -> list[str]:
    return _WORD.findall(folded_text)
