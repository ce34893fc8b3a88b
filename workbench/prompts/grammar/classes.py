"""The classes of words in resources/lexicon/grammar.toml."""

import tomllib

from resources import ROOT
from workbench.prompts.vocabulary.tables import phrase_set

_LISTS = tomllib.loads((ROOT / "lexicon" / "grammar.toml").read_text(encoding="utf-8"))
CLASSES = {name: phrase_set(words) for name, words in _LISTS.items()}
