"""The word lists in resources/lexicon/phrasing.toml."""

from itertools import product

from workbench.prompts.vocabulary.tables import phrase_set, read_lexicon

_FILE = read_lexicon("phrasing")


def _by_word(name: str) -> dict[str, str]:
    """Each phrase of a table, with the heading that it stands under."""
    return {
        " ".join(words): heading
        for heading, row in _FILE.pop(name).items()
        for phrase in row.split()
        for words in product(*(slot.split("|") for slot in phrase.split("_")))
    }


NAMES, IMPLIED, USUAL_SOUNDS = map(_by_word, ("names", "implied", "usual_sounds"))
PORTIONS = {word: names.split() for word, names in _by_word("portions").items()}
UNSUITED = {
    key: phrase_set(row) for keys, row in _FILE.pop("unsuited").items() for key in keys.split()
}
PARTICLE_VERBS = {key: phrase_set(verbs) for key, verbs in _FILE.pop("particles").items()}
USUAL_VERBS = {key: phrase_set(verbs) for key, verbs in _FILE.pop("usual_verbs").items()}
LISTS = {name: phrase_set(words) for name, words in _FILE.items()}
