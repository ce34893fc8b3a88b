"""This stage's word lists, by their sections in resources/lexicon/hearing.toml."""

import tomllib

from resources import ROOT
from workbench.prompts.vocabulary.tables import word_set

_SECTIONS = {
    section: {name: word_set(words) for name, words in lists.items()}
    for section, lists in tomllib.loads(
        (ROOT / "lexicon" / "hearing.toml").read_text(encoding="utf-8")
    ).items()
}
DEEDS, GERUNDS, NOUNS = _SECTIONS["deeds"], _SECTIONS["gerunds"], _SECTIONS["nouns"]
