"""Writes what follows a verb, in full or pared down for a denial."""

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
    introduced,
    is_countable,
)
from workbench.prompts.phrasing.places import is_idiom
from workbench.prompts.phrasing.word_lists import word_list
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import PRONOUNS, Word

_MOST_PLACES = 2
_MOST_WORDS = 8
_UNNAMED = dict.fromkeys(("it", "another", "one", "some"), "something") | {"them": "things"}
_CALLS = frozenset({"speech", "shout", "laugh", "bark", "chirp", "howl", "call", "rev"})
NEED_OBJECTS = word_list("need_objects")
_NO_ARTICLE = tables.MEASURES | word_list("abstract")
_EMPTY_ALONE = word_list("empty_alone")
_SAY_LITTLE = word_list("say_little")
_DONE_TO_ITSELF = word_list("done_to_itself")
_WHERE = word_list("where")
_WHICH_WAY = word_list("which_way")
RECIPROCAL = ("each other", "one another", "together")
_DANGLING = frozenset({"over", "through", "on", "along", "about", "in"})
_TAKE_ANY_PARTICLE = frozenset({"", "move", "run", "handle", "walk", "knock", "water"})
_BARE_AFTER = frozenset({"at", "in", "by", "with", "of", "to", "for"})


def _object(noun: NounPhrase, pared: bool) -> str:
    if noun.head.role:
        reflexive = noun.head.text.endswith(("self", "selves"))
        return noun.head.text if reflexive else _UNNAMED.get(noun.head.text, "someone")
    if noun.head.text in ("speech", "conversation", "monologue") and not noun.determiner:
        noun = noun._replace(determiner="a")
    if noun.head.text in ("nose", "throat", "hands", "teeth", "knuckles") and not noun.determiner:
        return f"their {noun.head.text}"
    if noun.head.noun in UNIQUE and not noun.determiner and not noun.head.plural:
        noun = noun._replace(determiner="the")
    if not pared:
        return full_noun(introduced(noun), False, bool(noun.head.kind or noun.head.sound))
    if noun.partners:  # an "or" would seem to join verbs
        items = (*noun.partners, noun._replace(partners=()))
        return listed([_object(one, True) for one in items])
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
def complement(predicate: Predicate, pared: bool, pronoun: str = "", shared: bool = False) -> str:
    """What follows the verb, with a space in front. A denial keeps only what the verb needs.

    `pronoun` stands for its object, and `shared` says that the next verb's object is its own too.
    """
    texts: list[str] = []
    for at, part in enumerate(predicate.parts):
        if part.role == "object" and part.noun:
            text = pronoun or _object_of(predicate.word, part.noun, pared)
        elif part.role == "particle":
            text = "" if _dangles(part.text, predicate) else part.text
        elif pared:
            text = part.text if part.text == "together" else ""
        else:
            text = part_text(part)
            if not (is_faint(text) or _has_room(text, predicate.parts[: at + 1], texts)):
                continue
        texts += [text] if text else []
    if pared and needs_more(predicate):
        texts += _completion(predicate)
    # "Farther and farther away"
    texts = [one for one, after in pairwise([*texts, ""]) if not after.startswith(f"{one} ")]
    for at in range(1, len(texts)):
        if texts[at - 1] in _WHERE and texts[at].endswith("ly"):  # "blows gently nearby"
            texts[at - 1], texts[at] = texts[at], texts[at - 1]
    if predicate.word.verb in NEED_OBJECTS and not (predicate.passive or shared or texts):
        texts.append("something")
    return "".join(f" {text}" for text in dict.fromkeys(texts)).replace(" ,", ",")


def _object_of(verb: Word, noun: NounPhrase, pared: bool) -> str:
    head = noun.head
    if (head.role and verb.group == "move") or (
        head.text == "itself" and verb.verb not in _DONE_TO_ITSELF
    ):
        return ""
    game = verb.verb == "play" and head.text.endswith("ball")
    return bare_noun(noun) if game else _object(noun, pared)


def _dangles(particle: str, predicate: Predicate) -> bool:
    group = predicate.word.group
    if predicate.passive:
        return particle == "by"
    if particle in _DANGLING:
        return group not in _TAKE_ANY_PARTICLE
    return particle in ("away", "back", "off") and group in _CALLS


def _has_room(text: str, parts: tuple[Part, ...], texts: list[str]) -> bool:
    """For the last of `parts`. Long chains of phrases are where captions, and parses, go wrong."""
    if text.endswith("ly") and texts and texts[-1].endswith("ly"):
        return False
    alike = sum(part.role == parts[-1].role and bool(part_text(part)) for part in parts)
    long = parts[-1].role == "place" and len(" ".join([*texts, text]).split()) > _MOST_WORDS
    return alike <= (1 if long else _MOST_PLACES)


def _completion(predicate: Predicate) -> list[str]:
    """The one phrase that gives a verb its sense, if it has one."""
    for part in predicate.parts:
        if part.text.endswith(RECIPROCAL):
            return [part.text]
    for part in predicate.parts:
        if part.text in _WHICH_WAY and predicate.word.verb in ("go", "come", "get"):
            return [part.text]
    phrase = max(filter(_says_what, predicate.parts), key=lambda part: part.needed, default=None)
    if phrase is None or not (text := part_text(phrase)):
        return []
    plain = phrase.noun and not is_idiom(phrase)
    return [f"{phrase.text} {_object(phrase.noun, True)}" if phrase.noun and plain else text]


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
    return verb in tables.NEEDS_COMPLEMENT or verb in NEED_OBJECTS or not predicate.word.group
