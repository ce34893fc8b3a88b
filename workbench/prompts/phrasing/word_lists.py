"""The word lists in resources/lexicon/phrasing.toml."""

import tomllib

from resources import ROOT
from workbench.prompts.vocabulary.tables import phrase_set

_LISTS = tomllib.loads((ROOT / "lexicon" / "phrasing.toml").read_text(encoding="utf-8"))


def word_list(name: str) -> frozenset[str]:
    return phrase_set(_LISTS[name])


def word_table(name: str) -> dict[str, frozenset[str]]:
    return {key: phrase_set(words) for key, words in _LISTS[name].items()}
