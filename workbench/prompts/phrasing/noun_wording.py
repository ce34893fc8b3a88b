"""Writes noun phrases out, in full or pared down for a denial."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.lists import listed
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_article
from workbench.prompts.vocabulary.lexicon import PRONOUNS, SINGULAR, Word

SECOND = "second"  # as a determiner: "a coin hits another coin"
POSSESSIVE = frozenset({"its", "his", "her", "their"})
UNIQUE = frozenset({"ground", "floor", "ocean", "sea", "sky", "background", "distance", "shore"})
_COMPOUNDING = frozenset({"powered", "driven", "operated", "filled", "covered", "sized", "like"})
_MANY_OWN = frozenset({"people's", "children's", "men's", "women's"})
_OWNS_A_VOICE = frozenset({"man", "woman", "girl", "boy", "child", "men", "women", "children"})
_UNSAID = frozenset(
    """overlapping accompanying going getting softer louder quieter working stopped
    ongoing""".split()  # noqa: SIM905
)
_SAY_WHAT_FOR = frozenset(
    """fishing packing drilling cutting adding cooking sanding grinding welding heating cooling
    filing sharpening shopping cleaning recycling mixing parking dining
    swimming""".split()  # noqa: SIM905
)
_UNCOUNTED = frozenset(
    """hay china slush work terrain underbrush vinegar moisture footwear candy grain stationery
    produce powder mulch asphalt linoleum yarn twine gum pasta corn cheese lettuce celery soup
    sauce wildlife timber scrap junk rubble rubbish clay wax foam glue hail change cash
    vegetation attention""".split()  # noqa: SIM905
) | {"bubble wrap", "plastic wrap"}
_UNCOUNTED_NOISES = frozenset(
    """ambient background white static outdoor traffic wind environmental road roadway street city
    crowd highway""".split()  # noqa: SIM905
)
# Neither word of these says what a thing is without the other.
_FIXED_PAIRS = frozenset(
    tuple(pair.split("_"))
    for pair in """remote_control civil_defense fixed_wing high_heel hot_air hot_rod
    hard_rock big_rig wild_west public_address soft_drink fast_food high_school""".split()  # noqa: SIM905
)
_STUFF_IF_BARE = frozenset({"brush", "stone", "language", "brick", "tile", "straw"})
# Each is one short sound: "a clap of thunder", where "the hum of traffic" goes on.
_BURSTS = frozenset(
    """clap crack blast burst splash puff gust drip drop roll flash peal boom whoosh downpour
    shot""".split()  # noqa: SIM905
)


def is_countable(noun: NounPhrase) -> bool:
    """Whether it is singular and needs an article."""
    head = noun.head
    if head.noun in ("noise", "sound") and len(noun.words) > 1 and noun.words[-2].form == "ing":
        return not head.plural
    if head.text == "sound" and len(noun.words) > 1:
        return True
    if head.text == "noise" and len(noun.words) > 1:
        before = noun.words[-2].text
        return before in tables.QUALITIES and before not in _UNCOUNTED_NOISES
    if head.text in _UNCOUNTED or (head.text in _STUFF_IF_BARE and not noun.determiner):
        return False
    gerund = head.form == "ing" and head.noun not in tables.SETTINGS
    return not (
        head.plural or head.text == "vocals" or head.role or gerund or head.noun in tables.MASS
    )


def _joined(words: Sequence[Word]) -> str:
    texts = [tables.PLAINER.get(word.text, word.text) for word in words[:-1]]
    if len(texts) > 1 and len(set(texts)) < len(texts):  # "soft" may stand for "quiet" too
        texts = [text for at, text in enumerate(texts) if text == "," or text not in texts[:at]]
        texts = texts[:-1] if texts[-1] == "," else texts
    if words[-1].kind and "medium" in texts:
        texts[texts.index("medium")] = "medium-sized"
    if words[-1].noun == "voice" and texts and texts[-1] in _OWNS_A_VOICE:
        texts[-1] += "'s"
    return " ".join([*texts, words[-1].text]).replace(" ,", ",")


@lru_cache(maxsize=1 << 14)
def full_noun(noun: NounPhrase, subject: bool = False, needs_article: bool = True) -> str:
    """With its modifiers, the article that it needs, and nothing that leans on another event."""
    words = [w for w in noun.words[:-1] if w.known and w.text not in tables.RELATIVE]
    while words and words[0].role == "list":
        del words[0]
    words = [w for w, after in zip(words, [*words[1:], noun.head], strict=False) if w is not after]
    words = [word for word in words if word.text not in _UNSAID]
    words = [word for word in words if not _repeats(word, noun.head)]
    if noun.head.kind == "thing" and any(word.text.endswith("pitched") for word in words):
        words = [word for word in words if word.noun and not word.adjective]
    if words and words[-1].text in tables.DEGREE:
        del words[-1]  # "a very rain"
    text = _joined([*words, noun.head])
    if noun.determiner == SECOND:
        return another(noun, text)
    determiners = noun.determiner.split()
    if len(determiners) > 1 and set(determiners) <= {"a", "an", "the", "some"}:
        determiners = (
            ["a" if is_countable(noun) else "some"] if "some" in determiners else determiners[:1]
        )
    counted = "another" in determiners
    determiners = [word for word in determiners if word not in tables.RELATIVE]
    if subject and determiners and determiners[0] in (*POSSESSIVE, "this", "these", "one"):
        determiners = determiners[1:]
    if determiners == ["some"] and subject and is_countable(noun):
        determiners = ["a"]
    if determiners == ["few"]:
        determiners = ["a", "few"]
    first = determiners[0] if determiners else ""
    maker = noun.owner and (noun.owner.head.kind or noun.head.form == "ing")
    made = noun.owner_link == "of" and maker and (noun.is_sound or noun.head.noun == "voice")
    part = noun.owner and noun.owner.head.kind and not noun.portion and noun.owner_link == "of"
    fitted = noun.head.kind == "engine" or noun.head.sound in ("siren", "honk")
    part = part and noun.owner and (fitted or (noun.owner.determiner and noun.head.kind == "thing"))
    stuff = noun.owner and noun.owner.head.noun in tables.MASS and noun.head.form != "ing"
    burst = stuff and noun.is_sound and (noun.head.plural or noun.head.noun in _BURSTS)
    if burst and first in ("", "a", "an", "the") and not noun.portion:
        text = text if noun.head.plural else with_article(text)
    elif (made and subject and determiners in (["a"], ["an"])) or (
        part and first in ("", "a", "an")
    ):
        text = f"the {text}"
    elif first in ("a", "an") and len(determiners) == 1:
        head = noun.head
        uncounted = head.noun in tables.MASS or (head.form == "ing" and subject)
        spoken = head.noun in ("speech", "language") and subject and bool(words)
        little = bool(words) and words[0].text == "little"
        possessive = any(word.text.endswith("'s") and word.text not in _MANY_OWN for word in words)
        bare = (
            (head.plural and not possessive)
            or spoken
            or (uncounted and not words and head.noun not in _EITHER)
        )
        never = head.noun in _NEVER_COUNTED or (head.text == "ground" and bool(words))
        never = never or head.text in _UNCOUNTED or _is_steady_noise(noun)
        bare = bare or (never and not (little or possessive))
        text = text if bare else with_article(text)
    elif determiners:
        text = f"{' '.join(determiners)} {text}"
    elif noun.owner_link == "of" and noun.is_sound and not noun.portion:
        text = f"the {text}"
    elif noun.head.text in ("other", "others"):
        text = "people"
    elif noun.words[0].text.endswith("'s") or (len(words) > 1 and words[-1].text.endswith("'s")):
        plural_owner = words[-1].text in _MANY_OWN if words else True
        text = text if plural_owner else with_article(text)
    elif noun.owner_link == "of" and noun.head.noun == "voice":
        text = f"the {text}"
    elif (needs_article or counted) and not noun.portion and _wants_article(noun, counted):
        unique = noun.head.noun in UNIQUE and not (words and noun.head.noun == "floor")
        text = f"the {text}" if unique else with_article(text)
    text = text.replace(" others", " people") if subject else text
    if noun.portion:
        portion = [w for w in noun.portion.split() if w not in tables.RELATIVE or w == "another"]
        text = " ".join(
            ["a" if w == "another" else tables.PLAINER.get(w, w) for w in portion] + [text]
        )
    vague = noun.owner and noun.owner.head.noun in ("sort", "kind", "type", *PRONOUNS)
    if noun.owner and noun.owner.head.known and not vague:
        owner = full_noun(noun.owner, False, bool(noun.owner.head.kind or noun.owner.head.sound))
        text = f"{text} {noun.owner_link} {owner}"
    if noun.partners:
        text = listed([*(full_noun(one, subject, needs_article) for one in noun.partners), text])
    return text


def _is_steady_noise(noun: NounPhrase) -> bool:
    """As "ambient noise" is, which is never one noise."""
    return noun.head.text == "noise" and noun.words[-2:][0].text in _UNCOUNTED_NOISES


def is_one_noise(noun: NounPhrase) -> bool:
    return (
        noun.head.text == "noise" and noun.determiner in ("a", "an") and not _is_steady_noise(noun)
    )


def another(noun: NounPhrase, text: str) -> str:
    return f"another {text}" if is_countable(noun) else f"other {text}"


def _wants_article(noun: NounPhrase, counted: bool) -> bool:
    head = noun.head
    return (is_countable(noun) or counted) and head.text not in PRONOUNS and not head.plural


# Mass nouns that also take "a": "a speech", "a glass".
_EITHER = frozenset(
    """fire speech conversation noise sound glass liquid spray vibration clatter gas
    narration cloth tin time speed pitch volume frequency commotion""".split()  # noqa: SIM905
)
_NEVER_COUNTED = frozenset(
    """music water machinery equipment traffic laughter feedback static rainfall
    turbulence metal plastic steam air wood audio gunfire applause lightning thunder
    oil grease pavement concrete cement sand snow ice dirt grass mud gravel food foliage silverware
    cutlery furniture clothing cardboard foil trash garbage money smoke soil dust debris land earth
    meat rice bacon popcorn electricity luggage lumber chalk dialogue""".split()  # noqa: SIM905
)


@lru_cache(maxsize=1 << 14)
def bare_noun(noun: NounPhrase) -> str:
    """With no determiner, and only the modifiers that say what it is."""
    head = noun.head
    if head.text in ("other", "others"):
        return "people"
    # The "water" of "a water powered pump" goes with "powered".
    words: list[Word] = []
    is_paired = False
    for word, after in pairwise(noun.words):
        participle = after.form == "past" and not (after.noun or after.text in tables.ADJECTIVES)
        compounds = after.text in _COMPOUNDING or participle
        if word.text in ("or", "and") and (word.text == "or" or words):
            # Neither word defines "young and adult ducks", but a noise needs one of them.
            words, is_paired = [], head.sound != "noise"
        elif is_paired:
            is_paired = False
        elif (_defines(word, noun) or (word.text, after.text) in _FIXED_PAIRS) and (
            not compounds or after is head
        ):
            words.append(word)
        elif word.form == "ing":  # a "garbage recycling machine" is no "garbage machine"
            words = [one for one in words if one.adjective]
    text = _joined([*words, head])
    owner = noun.owner
    named = owner and owner.head.known and owner.head.text not in PRONOUNS
    if owner and named and not noun.is_sound and head.noun not in tables.ACTIVE:
        part = head.kind == "engine" or (head.kind in ("thing", "machine") and _is_one_thing(owner))
        if part and not owner.head.plural and not words:
            text = f"{bare_noun(owner)} {text}"
        elif owner.head.kind == "human" and head.noun in tables.MASS:
            pass  # "the hair of a waiter" is denied as "hair"
        elif not head.sound and (not head.kind or _is_stuff(noun, owner)):
            text = f"{text} of {indefinite(owner)}"
    if owner and head.noun == "release":
        text = f"{text} of {bare_noun(owner)}"
    if noun.partners:
        text = listed([*map(bare_noun, noun.partners), text], "or")
    return text


def _is_one_thing(owner: NounPhrase) -> bool:
    """As in "the lid of a jar", which is "a jar lid"."""
    made = owner.head.kind in ("thing", "vehicle", "machine") and is_countable(owner)
    return made and bool(owner.determiner) and not owner.owner


def _is_stuff(noun: NounPhrase, owner: NounPhrase) -> bool:
    """Whether it says what the thing consists of, as in "balls of hail"."""
    plain = (
        noun.owner_link == "of" and not owner.determiner and noun.head.kind in ("thing", "water")
    )
    return plain and owner.head.noun in tables.MASS


def _repeats(word: Word, head: Word) -> bool:
    """Whether a modifier only says its head again, as in "a motor engine" or "a bird pigeon"."""
    if word.text == "mechanical" and head.noun in ("machine", "machinery", "engine", "motor"):
        return True
    if word.text in ("male", "female") and head.noun in ("man", "woman", "boy", "girl"):
        return True
    if word.form == "ing" or not word.noun or word.text.endswith("'s"):
        return False
    if word.kind:
        general = word.noun in tables.GENERAL and word.kind in ("engine", "machine", "bird")
        return general and word.kind == head.kind
    return word.sound == head.sound and word.text in ("wind", "noise") and head.noun != "gust"


def _says_which(word: Word) -> bool:
    """Whether it says which noise it is, as "alien" does, and not how loud or how long."""
    if word.text in tables.QUALITIES or word.text == "outdoor":
        return True
    graded = (
        word.text in tables.ADJECTIVES
        or word.text.endswith(("er", "ent", "ous"))
        or " " in word.text
    )
    return (
        word.adjective
        and not graded
        and not is_faint(word.text)
        and word.text not in tables.PLAINER
    )


def _defines(word: Word, noun: NounPhrase) -> bool:
    if word.text in tables.DEFINING or (word.text == "background" and noun.head.sound == "noise"):
        return not _repeats(word, noun.head)
    if noun.head.text in ("noise", "noises") and word is noun.words[-2] and _says_which(word):
        return True
    if word.role or not word.known or not word.noun or word.text in tables.RELATIVE:
        return False
    if word.text.endswith(("'s", "s'")):
        return True
    if word.text in tables.ADJECTIVES or (word.adjective and not word.kind and not word.sound):
        return False
    if word.noun in tables.MEASURES or word.noun in ("pace", "tempo"):
        return noun.head.noun in ("washer", "cooker", "boat", "bump", "valve", "hose", "release")
    if _repeats(word, noun.head) or (
        word.text == "sound" and noun.head.sound != "noise" and noun.head.noun != "system"
    ):
        return False
    if word.form == "ing":
        if word.text in _SAY_WHAT_FOR and not noun.head.sound:
            return True
        return noun.head.sound == "noise" or not (noun.head.kind or noun.head.sound)
    return True


@lru_cache(maxsize=1 << 14)
def indefinite(noun: NounPhrase) -> str:
    """The bare noun, with "a" if it needs one."""
    if noun.partners:
        return listed(
            [*map(indefinite, noun.partners), indefinite(noun._replace(partners=()))], "or"
        )
    text = bare_noun(noun)
    if noun.head.role or noun.head.text in PRONOUNS:
        return text
    if noun.head.noun in UNIQUE and not noun.head.plural:
        return f"the {text}"
    article = noun.determiner in SINGULAR and noun.head.noun in _EITHER and not noun.head.plural
    article = article and not _is_steady_noise(noun)
    owned = any(word.endswith("'s") and word not in _MANY_OWN for word in text.split())
    return with_article(text) if is_countable(noun) or article or owned else text
