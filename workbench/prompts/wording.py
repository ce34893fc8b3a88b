"""Writes noun phrases and predicates out, in full or pared down for a denial."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from workbench.prompts import tables
from workbench.prompts.forms import is_faint
from workbench.prompts.inflection import with_article
from workbench.prompts.lexicon import Word, inflected
from workbench.prompts.lists import listed
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.typerule import marker_words

PRONOUNS = frozenset({"someone", "somebody", "something", "everyone"})
SECOND = "second"  # as a determiner: "a coin hits another coin"
_POSSESSIVE = frozenset({"its", "his", "her", "their"})
_SINGULAR = frozenset({"a", "an", "one", "another", "each", "every", "this"})
_ANY_NUMBER = frozenset({"the", "some", "more", "other", "much", "any", "all"}) | _POSSESSIVE
_UNIQUE = frozenset({"ground", "floor", "ocean", "sea", "sky", "background", "distance", "shore"})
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
_COMPOUNDING = frozenset({"powered", "driven", "operated", "filled", "covered", "sized", "like"})
_MANY_OWN = frozenset({"people's", "children's", "men's", "women's"})
_NEED_OBJECTS = frozenset(
    {"hit", "hold", "carry", "grab", "push", "pull", "throw", "lift", "press"}
)
_OWNS_A_VOICE = frozenset({"man", "woman", "girl", "boy", "child", "men", "women", "children"})
_WHERE = frozenset({"nearby", "outside", "outdoors", "in the background", "in the distance"})
_UNSAID = frozenset(
    {"overlapping", "accompanying", "going", "getting", "softer", "louder", "quieter"}
)
_SAY_WHAT_FOR = frozenset(
    {"fishing", "packing", "drilling", "cutting", "adding", "cooking", "sanding"}
)
_RECIPROCAL = ("each other", "one another", "together")
_DANGLING = frozenset({"over", "through", "on", "along", "about", "in"})
_TAKE_ANY_PARTICLE = frozenset({"", "move", "run", "handle", "walk", "knock", "water"})
_BARE_AFTER = frozenset({"at", "in", "by", "with", "of", "to", "for"})


def is_countable(noun: NounPhrase) -> bool:
    """Whether it is singular and needs an article."""
    head = noun.head
    if head.noun in ("noise", "sound") and len(noun.words) > 1 and noun.words[-2].form == "ing":
        return not head.plural
    if head.text == "sound" and len(noun.words) > 1:
        return True
    gerund = head.form == "ing" and head.noun not in tables.SETTINGS
    return not (
        head.plural or head.text == "vocals" or head.role or gerund or head.noun in tables.MASS
    )


def _joined(words: Sequence[Word]) -> str:
    texts = [tables.PLAINER.get(word.text, word.text) for word in words[:-1]]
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
        return _another(noun, text)
    determiners = noun.determiner.split()
    if len(determiners) > 1 and set(determiners) <= {"a", "an", "the"}:
        del determiners[1:]
    counted = "another" in determiners
    determiners = [word for word in determiners if word not in tables.RELATIVE]
    if subject and determiners and determiners[0] in (*_POSSESSIVE, "this", "these", "one"):
        determiners = determiners[1:]
    if determiners == ["some"] and subject and is_countable(noun):
        determiners = ["a"]
    if determiners == ["few"]:
        determiners = ["a", "few"]
    first = determiners[0] if determiners else ""
    maker = noun.owner and (noun.owner.head.kind or noun.head.form == "ing")
    made = noun.owner_link == "of" and maker and noun.is_sound
    if made and subject and determiners in (["a"], ["an"]):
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
        bare = bare or (head.noun in _NEVER_COUNTED and not (little or possessive))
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
    elif needs_article and not noun.portion and _wants_article(noun, counted):
        text = f"the {text}" if noun.head.noun in _UNIQUE else with_article(text)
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


def _another(noun: NounPhrase, text: str) -> str:
    return f"another {text}" if is_countable(noun) else f"other {text}"


def _wants_article(noun: NounPhrase, counted: bool) -> bool:
    head = noun.head
    return (is_countable(noun) or counted) and head.text not in PRONOUNS and not head.plural


# Mass nouns that also take "a": "a speech", "a glass".
_EITHER = frozenset(
    """fire speech conversation noise sound glass liquid spray vibration clatter gas
    narration dialogue cloth tin time speed pitch volume frequency commotion""".split()  # noqa: SIM905
)
_NEVER_COUNTED = frozenset({"music", "water", "machinery", "equipment", "traffic", "laughter"})


@lru_cache(maxsize=1 << 14)
def bare_noun(noun: NounPhrase) -> str:
    """With no determiner, and only the modifiers that say what it is."""
    head = noun.head
    if head.text in ("other", "others"):
        return "people"
    # The "water" of "a water powered pump" goes with "powered".
    words = [
        word
        for word, after in pairwise(noun.words)
        if _defines(word, noun) and (after.text not in _COMPOUNDING or after is head)
    ]
    text = _joined([*words, head])
    owner = noun.owner
    named = owner and owner.head.known and owner.head.text not in PRONOUNS
    if owner and named and not noun.is_sound and head.noun not in tables.ACTIVE:
        if head.kind == "engine" and not owner.head.plural and not words:
            text = f"{bare_noun(owner)} {text}"
        elif not head.sound and (not head.kind or _is_stuff(noun, owner)):
            text = f"{text} of {indefinite(owner)}"
    if noun.partners:
        text = listed([*map(bare_noun, noun.partners), text], "or")
    return text


def _is_stuff(noun: NounPhrase, owner: NounPhrase) -> bool:
    """Whether it says what the thing consists of, as in "balls of hail"."""
    plain = (
        noun.owner_link == "of" and not owner.determiner and noun.head.kind in ("thing", "water")
    )
    return plain and owner.head.noun in tables.MASS


def _repeats(word: Word, head: Word) -> bool:
    """Whether a modifier only says its head again, as in "a motor engine" or "a bird pigeon"."""
    if word.form == "ing" or not word.noun or word.text.endswith("'s"):
        return False
    if word.kind:
        general = word.noun in tables.GENERAL and word.kind in ("engine", "machine", "bird")
        return general and word.kind == head.kind
    return word.sound == head.sound and word.text in ("wind", "noise") and head.noun != "gust"


def _defines(word: Word, noun: NounPhrase) -> bool:
    if word.text in tables.DEFINING or (word.text == "background" and noun.head.sound == "noise"):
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


def indefinite(noun: NounPhrase) -> str:
    """The bare noun, with "a" if it needs one."""
    if noun.partners:
        return listed(
            [*map(indefinite, noun.partners), indefinite(noun._replace(partners=()))], "or"
        )
    text = bare_noun(noun)
    if noun.head.role or noun.head.text in PRONOUNS:
        return text
    if noun.head.noun in _UNIQUE and not noun.head.plural:
        return f"the {text}"
    article = noun.determiner in _SINGULAR and noun.head.noun in _EITHER and not noun.head.plural
    owned = any(word.endswith("'s") and word not in _MANY_OWN for word in text.split())
    return with_article(text) if is_countable(noun) or article or owned else text


def _object(noun: NounPhrase, pared: bool, pronoun_is_clear: bool) -> str:
    if noun.head.role:
        if pronoun_is_clear or noun.head.text.endswith(("self", "selves")):
            return noun.head.text
        return _UNNAMED.get(noun.head.text, "someone")
    if noun.head.text in ("speech", "conversation", "monologue") and not noun.determiner:
        noun = noun._replace(determiner="a")
    if noun.head.text in ("nose", "throat") and not noun.determiner:
        return f"their {noun.head.text}"
    if not pared:
        return full_noun(noun, False, bool(noun.head.kind or noun.head.sound))
    if noun.determiner == SECOND:
        return _another(noun, bare_noun(noun))
    if noun.determiner in _POSSESSIVE:
        return f"{noun.determiner} {bare_noun(noun)}"
    if noun.determiner == "the" and not noun.head.kind and not noun.head.sound:
        return f"the {bare_noun(noun)}"
    counted = noun.determiner or noun.head.kind or noun.head.sound
    return indefinite(noun) if counted else bare_noun(noun)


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


def part_text(part: Part) -> str:
    """A part as it stands, or nothing if it leans on the rest of the caption."""
    noun = part.noun
    if noun is None:
        words = part.text.split()
        if part.role == "purpose" and len(words) == 2 and words[1] in tables.TRANSITIVE:
            return ""  # "to fill", whose object was not understood
        text = part.text
    elif _leans_on_context(part, noun):
        return ""
    else:
        needs_article = bool(noun.head.kind) or part.text not in _BARE_AFTER
        bare = not (noun.determiner or noun.portion or noun.head.kind) and is_countable(noun)
        if (
            bare
            and noun.head.noun not in _UNIQUE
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
            if vague or part.noun.head.text == "itself":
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
        phrase = next(filter(_says_what, predicate.parts), None)
        how = [p.text for p in predicate.parts if p.text in ("closer", "nearer", "near", "close")]
        mutual = [p.text for p in predicate.parts if p.text.endswith(_RECIPROCAL)]
        if mutual:
            texts.append(mutual[0])
        elif how and verb.verb in ("go", "come", "get"):
            texts.append(how[0])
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
    clear = False
    for predicate in predicates:
        word = predicate.word
        if predicate.passive:
            verb = tables.IRREGULAR.get(word.verb, ("", word.text))[1]
        else:
            # The caption's own form is right even for a verb whose spelling rule is not known.
            own = word.form == form == "ing"
            verb = word.text if own else word.verb if form == "base" else inflected(word.verb, form)
        rest = complement(predicate, pared, clear, predicate is not predicates[-1])
        before = "" if pared or marker_words(predicate.before) else predicate.before
        if before and "ly " in f"{rest} ":
            before = ""  # "loudly beeps constantly"
        if before and not rest and predicate is predicates[-1]:
            texts.append(f"{verb} {before}")
        else:
            texts.append(f"{before} {verb}{rest}".lstrip())
        clear = clear or predicate.object is not None
    return listed(list(dict.fromkeys(texts)), joiner)
