"""Writes what follows a verb, in full or pared down for a denial."""

from functools import lru_cache
from itertools import pairwise

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing import noun_wording as nouns
from workbench.prompts.phrasing.lists import listed
from workbench.prompts.phrasing.noun_wording import UNIQUE, bare_noun, full_noun, is_countable
from workbench.prompts.phrasing.places import is_idiom, is_scene
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import PRONOUNS, VAGUE, Word
from workbench.prompts.vocabulary.repertoire import WORDS

_UNNAMED = dict.fromkeys(("it", "another", "one", "some"), "something") | {"them": "things"}
NEED_OBJECTS = LISTS["need_objects"]
_NO_ARTICLE = tables.MEASURES | LISTS["abstract"]
RECIPROCAL = ("each other", "one another", "together")
_COMPARING = frozenset({"different", "same", "other", "others", "rest"})
_COMPLETING = ("together", "on and off", "off and on")
_BARE_AFTER = frozenset({"at", "in", "by", "with", "of", "to", "for"})


def _object(noun: NounPhrase, pared: bool) -> str:
    if noun.head.role:
        reflexive = noun.head.text.endswith(("self", "selves"))
        return noun.head.text if reflexive else _UNNAMED.get(noun.head.text, "someone")
    if noun.head.text in ("speech", "conversation", "monologue") and not noun.determiner:
        noun = noun._replace(determiner="a")
    if noun.head.noun in UNIQUE and not noun.determiner and not noun.head.plural:
        noun = noun._replace(determiner="the")
    unnamed = not noun.head.kind and not noun.head.sound
    noun = nouns.introduced(noun)
    if not pared:
        return full_noun(noun, False, not unnamed)
    if noun.partners:  # an "or" would seem to join verbs
        items = (*noun.partners, noun._replace(partners=()))
        return listed([_object(one, True) for one in items])
    if noun.determiner == nouns.SECOND:
        return nouns.another(noun, bare_noun(noun))
    if noun.determiner in nouns.POSSESSIVE:
        return f"{noun.determiner} {bare_noun(noun)}"
    if noun.determiner == "the" and (unnamed or noun.head.noun in ("wind", "rain", "gas", "air")):
        return f"the {bare_noun(noun)}"
    # "Some barley" is uncounted, though no list says so.
    counted = not unnamed or noun.determiner not in ("", "some", "more")
    return nouns.indefinite(noun) if counted else bare_noun(noun)


def _stands_alone(link: str, noun: NounPhrase) -> bool:
    """Whether a phrase means something without the rest of its caption."""
    head, owner = noun.head, noun.owner
    if link in ("of", "than", "like") or (link, noun.determiner) == ("from", "one"):
        return False
    if head.role or head.noun in LISTS["say_little"] or (owner and owner.head.text in PRONOUNS):
        return False
    if head.form == "ing" and head.noun not in tables.SETTINGS:
        return False
    reworded = not head.sound and any(word.text in tables.PLAINER for word in noun.words)
    return not reworded and all(word.known and word.text not in _COMPARING for word in noun.words)


@lru_cache(maxsize=1 << 14)
def part_text(part: Part) -> str:
    """A part as it stands, or nothing if it leans on the rest of the caption."""
    noun, text = part.noun, part.text
    if noun is None:
        unfinished = part.role == "purpose" and text.removeprefix("to ") in tables.TRANSITIVE
        return "" if unfinished or marker_words(text) else text
    if is_idiom(part):
        return f"{text} {noun.head.text}"
    named = bool(noun.head.kind) or noun.head.noun in UNIQUE
    abstract = text in _BARE_AFTER and noun.head.noun in _NO_ARTICLE
    # Whether "on stage" or "on chalkboard" wants an article is unknown.
    unsure = is_countable(noun) and not (noun.determiner or noun.portion or named or abstract)
    if unsure or not _stands_alone(text, noun):
        return ""
    name = full_noun(noun, False, named or text not in _BARE_AFTER)
    alone = name.removesuffix(noun.head.text) in ("", "a ", "an ", "the ", "some ")
    empty = alone and noun.head.noun in LISTS["empty_alone"]
    return "" if empty or marker_words(f"{text} {name}") else f"{text} {name}"


@lru_cache(maxsize=1 << 14)
def complement(predicate: Predicate, pared: bool, pronoun: str = "", shared: bool = False) -> str:
    """What follows the verb, with a space in front. A denial keeps only what the verb needs.

    `pronoun` stands for its object, and `shared` says that the next verb's object is its own too.
    """
    texts: list[str] = []
    for part in predicate.parts:
        if part.role == "object" and part.noun:
            texts.append(pronoun or _object_of(predicate.word, part.noun, pared))
        elif not pared or part.role == "particle" or part.text in _COMPLETING:
            texts.append(part_text(part))
    if pared and needs_more(predicate):
        texts += _completion(predicate)
    if predicate.word.verb in NEED_OBJECTS and not (predicate.passive or shared or any(texts)):
        texts.append("something")
    # A word that the next phrase begins with is said once: "rolls in the distance".
    said = [one for one, after in pairwise([*texts, ""]) if not after.startswith(f"{one} ")]
    return "".join(f" {text}" for text in dict.fromkeys(said) if text).replace(" ,", ",")


def _object_of(verb: Word, noun: NounPhrase, pared: bool) -> str:
    head = noun.head
    needless = head.text == "itself" and verb.verb not in LISTS["done_to_itself"]
    if needless or (head.role and verb.verb in WORDS["whole_without_it"]):
        return ""
    game = verb.verb == "play" and head.text.endswith("ball")
    return bare_noun(noun) if game else _object(noun, pared)


def _completion(predicate: Predicate) -> list[str]:
    """The one phrase that gives a verb its sense, if it has one."""
    for part in predicate.parts:
        if part.text.endswith(RECIPROCAL):
            return [part.text]
    for part in predicate.parts:
        way = part.noun is None and part.text in WORDS["ways"] | LISTS["which_way"]
        if way and predicate.word.verb in ("go", "come", "get"):
            return [part.text]
    told = [part for part in predicate.parts if _says_what(part, predicate.word)]
    phrase = max(told, key=lambda part: part.needed, default=None)
    if phrase is None or not (text := part_text(phrase)):
        return []
    noun = None if is_idiom(phrase) else phrase.noun
    return [f"{phrase.text} {_object(noun, True)}" if noun else text]


def _says_what(part: Part, verb: Word) -> bool:
    """Whether a phrase says where or to what, as against how."""
    how = part.noun is not None and part.noun.head.noun in LISTS["empty_alone"]
    how = how or (verb.group not in VAGUE and not part.needed and is_scene(part))
    return part.role in ("place", "purpose") and not (how and part.text in ("at", "in", "with"))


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
