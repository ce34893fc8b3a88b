"""Writes predicates out, in full or pared down for a denial."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.lists import listed
from workbench.prompts.phrasing.noun_wording import (
    POSSESSIVE,
    SECOND,
    UNIQUE,
    another,
    bare_noun,
    full_noun,
    indefinite,
    is_countable,
)
from workbench.prompts.phrasing.places import is_idiom
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import PRONOUNS, inflected

_MOST_PLACES = 2
_MOST_WORDS = 8
_UNNAMED = {
    "it": "something",
    "another": "something",
    "one": "something",
    "some": "something",
    "them": "things",
}
_CALLS = frozenset({"speech", "shout", "laugh", "bark", "chirp", "howl", "call", "rev"})
_NO_ARTICLE = tables.MEASURES | {"night", "ease", "enthusiasm", "excitement", "delight", "distress"}
_EMPTY_ALONE = frozenset(
    {"pace", "rate", "pattern", "manner", "way", "direction", "speed", "volume", "middle"}
    | {"area", "place", "location", "environment", "setting", "space", "language"}
)
_SAY_LITTLE = frozenset(
    {
        "state",
        "frequency",
        "pitch",
        "manner",
        "way",
        "fashion",
        "motion",
        "level",
        "variety",
        "time",
    }
)
_NEED_OBJECTS = frozenset(
    {"hit", "hold", "carry", "grab", "push", "pull", "throw", "lift", "press"}
)
_WHERE = frozenset({"nearby", "outside", "outdoors", "in the background", "in the distance"})
_RECIPROCAL = ("each other", "one another", "together")
_WHICH_WAY = frozenset(
    {"closer", "nearer", "near", "close", "back and forth", "up and down", "round and round"}
)
_DANGLING = frozenset({"over", "through", "on", "along", "about", "in"})
_TAKE_ANY_PARTICLE = frozenset({"", "move", "run", "handle", "walk", "knock", "water"})
_BARE_AFTER = frozenset({"at", "in", "by", "with", "of", "to", "for"})


def _object(noun: NounPhrase, pared: bool, pronoun_is_clear: bool) -> str:
    if noun.head.role:
        if pronoun_is_clear or noun.head.text.endswith(("self", "selves")):
            return noun.head.text
        return _UNNAMED.get(noun.head.text, "someone")
    if noun.head.text in ("speech", "conversation", "monologue") and not noun.determiner:
        noun = noun._replace(determiner="a")
    if noun.head.text in ("nose", "throat", "hands", "teeth", "knuckles") and not noun.determiner:
        return f"their {noun.head.text}"
    if noun.head.noun in UNIQUE and not noun.determiner and not noun.head.plural:
        noun = noun._replace(determiner="the")
    if not pared:
        return full_noun(noun, False, bool(noun.head.kind or noun.head.sound))
    if noun.partners:  # an "or" would seem to join verbs
        items = (*noun.partners, noun._replace(partners=()))
        return listed([_object(one, True, False) for one in items])
    if noun.determiner == SECOND:
        return another(noun, bare_noun(noun))
    if noun.determiner in POSSESSIVE:
        return f"{noun.determiner} {bare_noun(noun)}"
    unnamed = not noun.head.kind and not noun.head.sound
    if noun.determiner == "the" and (unnamed or noun.head.noun in ("wind", "rain", "gas", "air")):
        return f"the {bare_noun(noun)}"
    if _is_measured(noun):
        return bare_noun(noun)
    counted = noun.determiner or noun.head.kind or noun.head.sound
    return indefinite(noun) if counted else bare_noun(noun)


def _is_measured(noun: NounPhrase) -> bool:
    """As "some grain" and "a lot of stationery" are, which no list need call uncounted."""
    some = noun.determiner in ("some", "more") and not (noun.head.kind or noun.head.sound)
    portioned = bool(noun.portion) and not noun.determiner and not noun.head.kind
    return not noun.head.plural and not noun.partners and (some or portioned)


def _leans_on_context(part: Part, noun: NounPhrase) -> bool:
    head = noun.head
    action = part.role == "place" and head.form == "ing" and head.noun not in tables.SETTINGS
    unclear = (
        bool(head.role)
        or not all(word.known for word in noun.words)
        or head.text in ("other", "others", "rest")
    )
    empty = len(noun.words) == 1 and not noun.owner and head.noun in _EMPTY_ALONE
    owner = noun.owner
    empty = empty or head.noun in _SAY_LITTLE or bool(owner and owner.head.text in PRONOUNS)
    unclear = unclear or (noun.determiner == "one" and part.text == "from")
    return action or unclear or empty or part.text in ("of", "than", "like")


@lru_cache(maxsize=1 << 14)
def part_text(part: Part) -> str:
    """A part as it stands, or nothing if it leans on the rest of the caption."""
    noun = part.noun
    if noun is None:
        words = part.text.split()
        if part.role == "purpose" and len(words) == 2 and words[1] in tables.TRANSITIVE:
            return ""  # "to fill", whose object was not understood
        text = part.text
    elif is_idiom(part):
        text = f"{part.text} {noun.head.text}"
    elif _leans_on_context(part, noun):
        return ""
    else:
        needs_article = bool(noun.head.kind) or part.text not in _BARE_AFTER
        needs_article = needs_article or noun.head.noun in UNIQUE
        bare = not (noun.determiner or noun.portion or noun.head.kind) and is_countable(noun)
        if (
            bare
            and noun.head.noun not in UNIQUE
            and (needs_article or noun.head.noun not in _NO_ARTICLE)
        ):
            return ""  # whether "on stage" or "on chalkboard" wants an article is unknown
        if any(word.text in ("different", "same") for word in noun.words):
            return ""
        text = f"{part.text} {full_noun(noun, False, needs_article)}"
        if any(word.text in tables.PLAINER for word in noun.words) and not noun.head.sound:
            return ""
    return "" if marker_words(text) else text


@lru_cache(maxsize=1 << 14)
def complement(
    predicate: Predicate, pared: bool, pronoun_is_clear: bool = False, shared: bool = False
) -> str:
    """What follows the verb, with a space in front. A denial keeps only what the verb needs.

    `shared` says that the next verb's object is this one's too.
    """
    texts: list[str] = []
    places = adverbs = 0
    for part in predicate.parts:
        if part.role == "object" and part.noun:
            vague = part.noun.head.role and predicate.word.group == "move" and not pronoun_is_clear
            groomed = predicate.word.verb in ("clean", "lick", "scratch", "shake", "wash", "groom")
            if vague or (part.noun.head.text == "itself" and not groomed):
                continue
            game = predicate.word.verb == "play" and part.noun.head.text.endswith("ball")
            texts.append(
                bare_noun(part.noun) if game else _object(part.noun, pared, pronoun_is_clear)
            )
        elif part.role == "particle":
            dangles = part.text in _DANGLING and predicate.word.group not in _TAKE_ANY_PARTICLE
            dangles = dangles or (
                part.text in ("away", "back", "off") and predicate.word.group in _CALLS
            )
            dangles = part.text == "by" if predicate.passive else dangles
            texts += [] if dangles else [part.text]
        elif not pared and (text := part_text(part)):
            # Long chains of phrases are where captions, and parses, go wrong.
            places += part.role == "place"
            stacked = text.endswith("ly") and bool(texts) and texts[-1].endswith("ly")
            adverbs += part.role == "adverb"
            long = places > 1 and sum(one.count(" ") + 1 for one in (*texts, text)) > _MOST_WORDS
            crowded = adverbs > 2 or (part.role == "place" and (places > _MOST_PLACES or long))
            if not (crowded or stacked) or is_faint(text):
                texts.append(text)
    verb = predicate.word
    if pared and needs_more(predicate):
        phrases = sorted(filter(_says_what, predicate.parts), key=lambda part: not part.needed)
        phrase = phrases[0] if phrases else None
        how = [p.text for p in predicate.parts if p.text in _WHICH_WAY]
        mutual = [p.text for p in predicate.parts if p.text.endswith(_RECIPROCAL)]
        if mutual:
            texts.append(mutual[0])
        elif how and verb.verb in ("go", "come", "get"):
            texts.append(how[0])
        elif phrase and is_idiom(phrase):
            texts.append(part_text(phrase))
        elif phrase and part_text(phrase):
            target = f" {_object(phrase.noun, True, False)}" if phrase.noun else ""
            texts.append(phrase.text + target)
    if len(texts) > 1:  # "farther and farther away"
        texts = [one for one, after in pairwise([*texts, ""]) if not after.startswith(f"{one} ")]
    for at in range(1, len(texts)):
        if texts[at - 1] in _WHERE and texts[at].endswith("ly"):  # "blows gently nearby"
            texts[at - 1], texts[at] = texts[at], texts[at - 1]
    if verb.verb in _NEED_OBJECTS and not (
        predicate.passive or predicate.object or shared or texts
    ):
        texts.append("something")
    return "".join(f" {text}" for text in dict.fromkeys(texts) if text).replace(" ,", ",")


def _says_what(part: Part) -> bool:
    """Whether a phrase says where or to what, as against how."""
    how = part.noun is not None and part.noun.head.noun in _EMPTY_ALONE
    return part.role in ("place", "purpose") and not how


def needs_more(predicate: Predicate) -> bool:
    verb = predicate.word.verb
    if any(part.needed for part in predicate.parts):
        return True
    if verb in ("put", "place", "set"):
        return all(part.role != "particle" for part in predicate.parts)
    if any(part.role in ("object", "particle") for part in predicate.parts):
        return False
    if predicate.passive:
        return predicate.word.group == ""
    return verb in tables.NEEDS_COMPLEMENT or predicate.word.group == ""


def verb_phrases(
    predicates: Sequence[Predicate], form: str, pared: bool, joiner: str = "and"
) -> str:
    """The predicates in one form: "base", "s" or "ing". A passive one gets no auxiliary."""
    texts = []
    clear, last_object = False, ""
    for predicate in predicates:
        word = predicate.word
        if predicate.passive:
            verb = tables.IRREGULAR.get(word.verb, ("", word.text))[1]
        else:
            # The caption's own form is right even for a verb whose spelling rule is not known.
            own = word.form == form == "ing"
            verb = word.text if own else word.verb if form == "base" else inflected(word.verb, form)
        bare = not predicate.parts and word.verb not in _NEED_OBJECTS
        rest = "" if bare else complement(predicate, pared, clear, predicate is not predicates[-1])
        before = "" if pared else predicate.before
        if before and ("ly " in f"{rest} " or marker_words(before)):
            before = ""  # "loudly beeps constantly"
        if before and not rest and predicate is predicates[-1]:
            texts.append(f"{verb} {before}")
        else:
            texts.append(f"{before} {verb}{rest}".lstrip())
        if bare:
            last_object = ""
            continue
        has_object = predicate.object is not None
        if pared and has_object and last_object and rest == last_object:  # "grabs and eats chips"
            texts[-2] = texts[-2].removesuffix(rest)
        last_object = rest if has_object and len(predicate.parts) == 1 else ""
        clear = clear or has_object
    return texts[0] if len(texts) == 1 else listed(list(dict.fromkeys(texts)), joiner)
