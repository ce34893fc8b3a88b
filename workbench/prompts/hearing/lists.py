"""This stage's word lists, by their sections in resources/lexicon/hearing.toml."""

from workbench.prompts.vocabulary.tables import phrase_set, read_lexicon, word_set

_SECTIONS = read_lexicon("hearing")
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
