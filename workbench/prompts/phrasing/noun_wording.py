"""Writes noun phrases out, in full or pared down for a denial."""

from functools import lru_cache

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.lists import listed
from workbench.prompts.phrasing.modifiers import defined, described
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_article
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, PRONOUNS, SINGULAR, Word
from workbench.prompts.vocabulary.repertoire import is_in

SECOND = "second"  # as a determiner: "a coin hits another coin"
POSSESSIVE = frozenset({"its", "his", "her", "their"})
UNIQUE = LISTS["unique"]
_ALWAYS_THE = UNIQUE | tables.INSTRUMENTS - LISTS["never_the"] | LISTS["familiar"]
_NUMBER_KNOWN = LISTS["counted"] | LISTS["parts"] | LISTS["never_the"] | tables.LISTED_NOUNS
_COUNTED_CLASSES = ("Surface", "Door", "Vessel", "Room", "Outdoors", "Venue", "Way", "Side")
_ANY_ONE = LISTS["never_the"] | tables.MASS
_THING_OR_STUFF = LISTS["thing_or_stuff"] | LISTS["stuff_if_bare"]
_OF_ONE = SINGULAR | {"the", SECOND}
_POINTING = POSSESSIVE | {"this", "these", "one", "my", "our", "your"}


def is_countable(noun: NounPhrase) -> bool:
    """Whether it is singular and needs an article."""
    head = noun.head
    if head.plural or head.role or _is_uncounted(noun):
        return False
    if head.noun in ("noise", "sound") and len(noun.words) > 1:
        before = noun.words[-2]
        particular = before.text in tables.QUALITIES and before.text not in LISTS["steady_noises"]
        return particular or before.form == "ing" or head.noun == "sound"
    if head.text in LISTS["stuff_if_bare"] and noun.determiner not in _OF_ONE:
        return False
    named = head.form != "ing" or head.noun in tables.SETTINGS or head.noun in LISTS["counted"]
    return named and head.noun not in tables.MASS


def keeps_the(noun: NounPhrase) -> bool:
    """Whether "a" and no article could both be wrong: "the glass", or a noun that no list has."""
    head = noun.head
    if noun.determiner != "the" or noun.portion or head.plural or _is_uncounted(noun):
        return False
    unknown = head.noun not in _NUMBER_KNOWN and head.form != "ing" and is_in(head, "Other")
    return head.text in _THING_OR_STUFF or (unknown and not is_in(head, *_COUNTED_CLASSES))


def _is_uncounted(noun: NounPhrase) -> bool:
    pair = f"{noun.words[-2].text} {noun.head.text}" if len(noun.words) > 1 else ""
    return noun.head.text in LISTS["uncounted"] or pair in LISTS["uncounted"]


def is_one_noise(noun: NounPhrase) -> bool:
    single = noun.head.text == "noise" and noun.determiner in ("a", "an")
    return single and not _is_steady_noise(noun)


def _is_steady_noise(noun: NounPhrase) -> bool:
    return noun.head.text == "noise" and noun.words[-2:][0].text in LISTS["steady_noises"]


def _has_one_owner(text: str) -> bool:
    """As "a girl's voices" has, whose article is the girl's."""
    return "'s " in text and LISTS["plural_owners"].isdisjoint(text.split())


def another(noun: NounPhrase, text: str) -> str:
    if text in PRONOUNS:
        return f"{text} else"
    single = is_countable(noun) or (noun.head.text in LISTS["either"] and not noun.portion)
    return f"another {text}" if single else f"other {text}"


@lru_cache(maxsize=1 << 14)
def full_noun(noun: NounPhrase, subject: bool = False, needs_article: bool = True) -> str:
    """With its modifiers, the article that it needs, and nothing that leans on another event."""
    text = described(noun.words)
    if noun.head.noun in LISTS["never_the"] and not any(w.kind == "water" for w in noun.words):
        noun = introduced(noun)
    if noun.head.text in ("other", "others") and (subject or not noun.determiner):
        text = "people"
    if noun.determiner == SECOND:
        piece = noun.portion.startswith("another ")
        text = f"{noun.portion} {text}" if piece else another(noun, text)
    elif noun.portion:
        text = f"{_portion(noun.portion)} {_determined(noun, text, subject, False)}"
    else:
        text = _determined(noun, text, subject, needs_article)
    owner = noun.owner
    if owner and owner.head.known and owner.head.noun not in ("sort", "kind", "type", *PRONOUNS):
        counted = bool(owner.head.kind or owner.head.sound) and noun.head.noun != "game"
        owner = owner if owner.head.plural else introduced(owner)
        text = f"{text} {noun.owner_link} {full_noun(owner, False, counted)}"
    if noun.partners:
        text = listed([*(full_noun(one, subject, needs_article) for one in noun.partners), text])
    return text


def introduced(noun: NounPhrase) -> NounPhrase:
    """Without a "the" that would point at something which the prompt has not named."""
    head = noun.head
    if noun.determiner != "the" or noun.owner or head.noun in _ALWAYS_THE:
        return noun
    place = is_in(head, "Room", "Outdoors", "Venue", "Way", "Shore", "Side", "Waters")
    place = (place or head.noun in tables.SETTINGS) and not is_in(head, "Surface", "Door", "Vessel")
    if keeps_the(noun) or (place and is_in(head, "Other") and head.noun not in _ANY_ONE):
        return noun
    single = is_countable(noun) or head.text in LISTS["one_if_definite"]
    return noun._replace(determiner="a" if single else "")


def _portion(portion: str) -> str:
    words = ("a" if word == "another" else word for word in portion.split())
    return " ".join(tables.PLAINER.get(w, w) for w in words if w not in tables.RELATIVE)


def _own_determiner(noun: NounPhrase, subject: bool) -> str:
    """The caption's, less what compares it with another event or points at one."""
    words = [word for word in dict.fromkeys(noun.determiner.split()) if word not in tables.RELATIVE]
    words = words[:1] if set(words) <= {"a", "an", "the", "some"} else words
    if subject and words and words[0] in _POINTING:
        del words[0]
    text = " ".join(words)
    lone = text == "one" and not (noun.owner or noun.portion)  # its "other" may have gone
    if text == "an" or lone or (text == "some" and subject and is_countable(noun)):
        return "a"
    if noun.portion and text in ("many", "several", "multiple", "numerous", "some"):
        return ""  # "a crowd of many people"
    if text == "the" and subject and noun.head.text in ("wind", "breeze") and len(noun.words) > 1:
        return "a"  # "the slight wind"
    return {"few": "a few", "the few": "the" if noun.owner else "a few"}.get(text, text)


def _determined(noun: NounPhrase, text: str, subject: bool, needs_article: bool) -> str:
    head, determiner = noun.head, _own_determiner(noun, subject)
    if noun.owner and not noun.portion and determiner in ("", "a", "the"):
        if _is_burst(noun, noun.owner):
            return text if head.plural else with_article(text)
        if _is_settled_by(noun, noun.owner) and (subject or not determiner or not noun.is_sound):
            return f"the {text}"
    if text in ("ground", "sky", "sea") and (
        determiner == "a" or (needs_article and not determiner)
    ):
        return f"the {text}"
    if determiner == "a":
        return with_article(text) if _can_take_a(noun, text, subject) else text
    if determiner not in ("", "a"):
        return f"{determiner} {text}"
    counted = "another" in noun.determiner and not noun.portion
    if head.plural or head.text in PRONOUNS or text == "people" or "'s " in text:
        return with_article(text) if _has_one_owner(text) else text
    counted = counted or (head.text == "fire" and text.startswith(("large", "small", "big")))
    if not (counted or (needs_article and is_countable(noun))):
        return text
    if head.noun in ("ground", "floor") and text != head.text:
        return text if head.noun == "ground" else with_article(text)
    return f"the {text}" if head.noun in UNIQUE else with_article(text)


def _is_burst(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As "a clap of thunder" and "whooshes of steam" are."""
    stuff = owner.head.noun in tables.MASS and noun.head.form != "ing"
    return stuff and noun.is_sound and (noun.head.plural or noun.head.noun in LISTS["bursts"])


def _is_settled_by(noun: NounPhrase, owner: NounPhrase) -> bool:
    """Whether its owner says which one it is, as in "the bark of a dog" or "the lid of a jar"."""
    head = noun.head
    if noun.owner_link != "of":
        return False
    if noun.is_sound or head.noun == "voice":
        source = bool(owner.head.kind) or (owner.head.noun in tables.ACTIVE and is_countable(owner))
        return source or head.form == "ing" or not noun.determiner
    fitted = head.kind == "engine" or head.sound in ("siren", "honk", "ring", "alarm")
    if head.noun in LISTS["one_of_each"] or (head.noun in LISTS["parts"] and owner.determiner):
        return bool(owner.determiner)
    return bool(owner.head.kind) and (fitted or (bool(owner.determiner) and head.kind == "thing"))


def _can_take_a(noun: NounPhrase, text: str, subject: bool) -> bool:
    """Whether the caption's "a" can stay: "a light rain", but not "a rain" or "a loud music"."""
    head = noun.head
    if _has_one_owner(text) or (text.startswith("little ") and not head.plural):
        return True
    if head.plural or _is_uncounted(noun) or _is_steady_noise(noun):
        return False
    if text != head.text:
        return head.text != "ground" and not (subject and head.noun in ("speech", "language"))
    uncounted = head.noun in tables.MASS or (head.form == "ing" and subject)
    return head.noun in LISTS["either"] or head.noun in LISTS["counted"] or not uncounted


@lru_cache(maxsize=1 << 14)
def bare_noun(noun: NounPhrase) -> str:
    """With no determiner, and only the words that say what it is."""
    text = "people" if noun.head.text in ("other", "others") else defined(noun.words)
    owner = noun.owner
    if owner and owner.head.known and owner.head.text not in PRONOUNS:
        if text == noun.head.text and is_part_of(noun, owner):
            text = f"{owner.head.text if noun.is_sound else bare_noun(owner)} {text}"
        elif _is_named_by(noun, owner):
            text = f"{text} {noun.owner_link if noun.is_sound else 'of'} {indefinite(owner)}"
    text = f"other {text}" if noun.partners and noun.determiner == SECOND else text
    return listed([*map(bare_noun, noun.partners), text], "or")


def is_part_of(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As in "the lid of a jar", which is "a jar lid"."""
    head, whole = noun.head, owner.head
    if owner.owner or noun.owner_link != "of" or " " in head.text:
        return False
    if noun.is_sound:  # "a city roar"
        return head.noun in LISTS["dins"] and is_a_place(whole)
    if not (is_countable(owner) or owner.determiner in ("a", "an")):
        return False
    made = whole.kind in POWERED or (whole.kind == "thing" and whole.noun not in tables.GENERAL)
    made = made or whole.noun in tables.INSTRUMENTS or whole.noun in LISTS["wholes"]
    return made and (head.noun in LISTS["parts"] or head.kind in ("engine", "thing"))


def is_a_place(word: Word) -> bool:
    return not (word.kind or word.sound) and is_in(word, "Room", "Outdoors", "Way", "household")


def _is_named_by(noun: NounPhrase, owner: NounPhrase) -> bool:
    """Whether it is another thing without its owner, as "a jar of coins" is."""
    head = noun.head
    if head.sound or (owner.head.kind in ANIMATE and (owner.determiner or not owner.head.plural)):
        return head.noun in LISTS["need_a_maker"] and owner.head.kind != "human"
    if owner.head.kind == "human":
        return False
    contents = not (owner.determiner or is_countable(owner))
    filled = noun.owner_link == "of" and contents and head.kind in ("water", "thing", "vehicle")
    return not head.kind or (filled and (head.noun not in LISTS["parts"] or is_in(head, "Vessel")))


@lru_cache(maxsize=1 << 14)
def indefinite(noun: NounPhrase) -> str:
    """The bare noun, with "a" if it needs one."""
    if noun.partners:
        return listed([*map(indefinite, (*noun.partners, noun._replace(partners=())))], "or")
    text, head = bare_noun(noun), noun.head
    if head.role or head.text in PRONOUNS:
        return text
    if noun.determiner == SECOND:
        return another(noun, text)
    if text in ("sound", "noise", "sounds", "noises") and noun.owner and noun.owner.head.kind:
        return f"the {text} of {indefinite(noun.owner)}"
    unique = head.noun in UNIQUE and not head.plural and (text == "floor" or head.noun != "floor")
    if unique or (keeps_the(noun) and not noun.owner):
        return f"the {text}"
    single = noun.determiner in SINGULAR and head.noun in LISTS["either"] and not head.plural
    single = single and not (_is_steady_noise(noun) or _is_uncounted(noun))
    return with_article(text) if single or is_countable(noun) or _has_one_owner(text) else text
