"""This stage's word lists, by their sections in resources/lexicon/hearing.toml."""

import tomllib

from resources import ROOT
from workbench.prompts.vocabulary.tables import phrase_set, word_set

_SECTIONS = tomllib.loads((ROOT / "lexicon" / "hearing.toml").read_text(encoding="utf-8"))
MEANT: dict[str, dict[str, str]] = _SECTIONS["meant"]
SWAPS: dict[str, dict[str, str]] = _SECTIONS["swaps"]
BARE_SOUNDS = {
    kind: word_set(verbs) for key, verbs in _SECTIONS["bare_sounds"].items() for kind in key.split()
}
WORDS = {name: phrase_set(words) for name, words in _SECTIONS["words"].items()}
DEEDS, GERUNDS, GROUPS, NOUNS = (
    {name: word_set(words) for name, words in _SECTIONS[section].items()}
    for section in ("deeds", "gerunds", "groups", "nouns")
)
