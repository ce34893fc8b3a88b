"""The word lists in resources/lexicon/phrasing.toml."""

import tomllib

from resources import ROOT
from workbench.prompts.vocabulary.tables import phrase_set

_FILE = tomllib.loads((ROOT / "lexicon" / "phrasing.toml").read_text(encoding="utf-8"))

PARTICLE_VERBS = {key: phrase_set(verbs) for key, verbs in _FILE.pop("particles").items()}
USUAL_VERBS = {key: phrase_set(verbs) for key, verbs in _FILE.pop("usual_verbs").items()}
LISTS = {name: phrase_set(words) for name, words in _FILE.items()}
