"""Whether a caption surely lacks an event. It errs towards saying that it does not."""

import re
from functools import lru_cache

from workbench.prompts.vocabulary.lexicon import VAGUE, look_up

_WORD = re.compile(r"[^\W\d_]+")
# Sources whose members sound alike, so that a woman talking is no floor for a man speaking.
_ALIKE = {"human": "human", "bird": "bird", "insect": "insect", "water": "water"}
_ALIKE |= {"vehicle": "engine", "engine": "engine", "machine": "engine"}
_IMPLIED = {"speech": "human", "chirp": "bird", "rain": "water", "rev": "engine"}
_IMPLIED |= {"traffic": "engine"}
_WHEREABOUTS = {"background", "foreground", "distance"}
_UNTELLING = VAGUE | {"noise"}


@lru_cache(maxsize=4096)
def _signs(text: str) -> frozenset[str]:
    """The sources, sounds and other words of content that a text names."""
    signs = set()
    for word in map(look_up, _WORD.findall(text.lower())):
        if word.role or word.sound == "noise" or word.noun in _WHEREABOUTS:
            continue
        sounds = {word.sound, word.group} - _UNTELLING
        signs |= sounds | {_IMPLIED.get(sound, "") for sound in sounds}
        signs.add(_ALIKE.get(word.kind, ""))
        signs.add(word.noun or ("" if word.adjective or word.group else word.verb or word.text))
    return frozenset(signs - {""})


def lacks(caption: str, phrase: str) -> bool:
    """True if `caption` shares with the event `phrase` no source, no kind of sound and no noun."""
    return phrase.lower() not in caption.lower() and not _signs(caption) & _signs(phrase)
