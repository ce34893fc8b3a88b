"""Slips that are told by what the whole caption is about: "lighting" beside thunder."""

from collections.abc import Callable

from workbench.prompts.rewriting.token_edits import Rule, Tokens, past_modifiers, read_as, word_at
from workbench.prompts.vocabulary.lexicon import Word, inflected

Topic = Callable[[Word], object]  # of any other word in the caption
Place = Callable[[Word, Word], object]  # of the words before and after

_SPOKEN_INTO = frozenset(
    "microphone megaphone intercom loudspeaker headset radio phone telephone".split()  # noqa: SIM905
)


def _storm(word: Word) -> bool:
    return word.sound in ("thunder", "rain") or word.group in ("thunder", "rain")


def _driving(word: Word) -> bool:
    return word.kind in ("vehicle", "engine") or word.noun == "tire" or word.sound == "traffic"


def _machinery(word: Word) -> bool:
    return word.kind in ("engine", "machine")


def _ducks(word: Word) -> bool:
    return word.kind == "bird"


def _running_water(word: Word) -> bool:
    return word.text == "water" or word.verb in ("flow", "trickle", "gurgle", "babble", "ripple")


def _outdoors(word: Word) -> bool:
    return word.kind in ("water", "bird", "insect") or word.sound == "rain"


def _hooves(word: Word) -> bool:
    return word.noun == "hoof" or word.group in ("hooves", "neigh")


def _owned(before: Word, after: Word) -> bool:
    return before.text in ("the", "its", "their", "his", "her", "it") and after.text != "in"


def _named(before: Word, after: Word) -> bool:
    """Whether it stands as a noun by itself, or as the subject of a verb."""
    return not before.kind and bool(after.role or after.group) and after.role != "determiner"


def _as_a_place(before: Word, after: Word) -> bool:
    return before.text in ("a", "the") and (after.group == "water" or after.text == "or")


def _anywhere(_: Word, after: Word) -> bool:
    return after.role != "determiner"


# Real deeds that these sources do not do, each with the one that was meant.
_MISTYPED_DEEDS = {
    "baby infant": {"tries": "cries", "dries": "cries", "drying": "crying", "frying": "crying"},
    "dog puppy": {"parks": "barks", "parking": "barking", "bakes": "barks", "baking": "barking"},
    "cat kitten": {"means": "meows", "meaning": "meowing"},
    "bird": {"chips": "chirps", "tweaks": "tweets", "tweaking": "tweeting"},
    "horse": {"trolls": "trots", "trolling": "trotting"},
    "crowd audience": {"chairs": "cheers", "chairing": "cheering"},
    "man woman person someone": {"stalks": "talks", "soars": "snores", "soaring": "snoring"},
    "food": {"flying": "frying"},
    "gun shot gunshot": {"fried": "fired"},
    "engine motor": {"rives": "revs", "reeling": "revving"},
    "car vehicle truck motorcycle": {"seeds": "speeds", "seeding": "speeding"},
}
_DEEDS = {
    written: (meant, frozenset(sources.split()))
    for sources, slips in _MISTYPED_DEEDS.items()
    for written, meant in slips.items()
}

# The word as written: what was meant, on which topic, and where.
_SLIPS: dict[str, tuple[str, Topic, Place]] = {
    "lighting": ("lightning", _storm, _named),
    "break": ("brake", _driving, _owned),
    "breaks": ("brakes", _driving, _owned),
    "whirl": ("whir", _machinery, _anywhere),
    "whirls": ("whirs", _machinery, _anywhere),
    "whirling": ("whirring", _machinery, _anywhere),
    "grooming": ("vrooming", _driving, _anywhere),
    "room": ("vroom", _driving, lambda before, after: after.sound == "noise" and not before.noun),
    "cat": (  # of "cat calls"
        "loud",
        lambda word: word.group in ("clap", "cheer") or word.sound == "clap",
        lambda before, after: after.text == "calls" and before.role != "determiner",
    ),
    "house": ("horse", _hooves, lambda before, _: before.text in ("a", "of")),
    "chipping": ("chirping", _ducks, lambda _, after: after.text == "of"),
    "steam": ("stream", _running_water, lambda before, after: before.text == "a" and after.role),
    "creak": ("creek", _outdoors, _as_a_place),
    "cocks": ("cocking", lambda word: word.sound == "shot", lambda before, _: before.text == "and"),
    "pants": ("pans", lambda word: word.noun == "pot", lambda before, _: before.text == "and"),
    "click": (
        "clock",
        lambda word: word.group in ("tick", "ring"),
        lambda before, after: before.text == "a" and after.group in ("tick", "ring"),
    ),
}


def _mend(tokens: Tokens, at: int) -> None:
    meant, topic, place = _SLIPS[tokens[at].word.text]
    others = (token.word for token in tokens if token is not tokens[at])
    if place(word_at(tokens, at - 1), word_at(tokens, at + 1)) and any(map(topic, others)):
        tokens[at] = read_as(tokens[at], meant)


def _mend_deed(tokens: Tokens, at: int) -> None:
    meant, sources = _DEEDS[tokens[at].word.text]
    subject, after = at - 1, word_at(tokens, at + 1)
    while word_at(tokens, subject).role in ("auxiliary", "adverb"):
        subject -= 1
    completed = after.role in ("", "determiner") or after.text in ("to", "off", "through")
    if word_at(tokens, subject).noun in sources and not completed:
        tokens[at] = read_as(tokens[at], meant)


def _stutters(tokens: Tokens, at: int) -> None:
    """A person's stutter is speech, where an engine's is not."""
    sources = (token.word for token in reversed(tokens[:at]) if token.word.kind)
    if (source := next(sources, None)) and source.kind == "human":
        tokens[at] = read_as(tokens[at], tokens[at].word.text.replace("stutter", "stammer"))


def _walks(tokens: Tokens, at: int) -> None:
    """No one walks, or takes, "through a megaphone"."""
    link = at + 1 + (word_at(tokens, at + 1).role == "adverb")
    if word_at(tokens, link).text not in ("through", "into", "over", "on"):
        return
    device = word_at(tokens, past_modifiers(tokens, link + 1))
    if device.noun in _SPOKEN_INTO:
        tokens[at] = read_as(tokens[at], inflected("talk", tokens[at].word.form))


RULES: dict[str, Rule] = {
    **dict.fromkeys(_SLIPS, _mend),
    **dict.fromkeys(_DEEDS, _mend_deed),
    **dict.fromkeys(("stutter", "stutters", "stuttering"), _stutters),
    **dict.fromkeys(("walks", "walking", "takes", "taking"), _walks),
}
