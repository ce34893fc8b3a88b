"""Reads a noun phrase: its determiner, its modifiers and head, and what follows "of"."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.grammar.verb_search import PLURAL, RIDDEN, find_verb, is_forced
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.inflection import plural_of, with_article
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    POWERED,
    PRONOUNS,
    SIGNALS,
    SINGULAR,
    VAGUE,
    Word,
    as_verb,
    look_up,
)
from workbench.prompts.vocabulary.tables import CLASSES

_ANOTHER, _ONE = Word("another", "pronoun"), Word("one", "pronoun")
_SOME_OF_THEM = Word("some", "pronoun")
_STANDING_ALONE = {"one": _ONE, "another": _ANOTHER, "each": _SOME_OF_THEM}
_STANDING_ALONE |= {"each one": _SOME_OF_THEM, "some": _SOME_OF_THEM}
_STANDING_ALONE |= dict.fromkeys(("another one", "the other one", "the other"), _ANOTHER)
_PERSONS = frozenset({"man", "woman", "person", "guy", "lady"})
_NEVER_COMPOUNDED = _PERSONS | {"men", "women", "people", "male", "female", "child", "children"}
_MIXED = frozenset({"mix", "mixture", "combination", "collection", "array"})
_BEFORE_AN_OWNER = frozenset({"of", "from", "by", "together", "up", "down", "around"})
BEFORE_AN_OBJECT = frozenset({"a", "an", "the", "it", "them", "its", "his", "their"})

_ARE = Word("are", "auxiliary")
_ONE_SHEEP = Word("sheep", noun="sheep", kind="animal")
Words = Sequence[Word]


def skip_adverbs(words: Words, at: int) -> int:
    while at < len(words) and words[at].role in ("adverb", "list"):
        at += 1
    return at


def starts_predicate(words: Words, at: int) -> bool:
    return at < len(words) and (words[at].role in ("auxiliary", "heard") or bool(words[at].verb))


def starts_noun(words: Words, at: int) -> bool:
    if at >= len(words):
        return False
    role = words[at].role
    return role in ("", "determiner", "pronoun") or _grades_adjective(words, at)


def _grades_adjective(words: Words, at: int) -> bool:
    """Whether an adverb belongs to the modifier after it, as in "a very loud bang"."""
    if words[at].role != "adverb" or at + 1 >= len(words):
        return False
    after = words[at + 1]
    if at and words[at - 1].role == "determiner":
        return not after.role
    if at + 2 >= len(words) or words[at + 2].role not in ("", "list"):
        return False
    if at and words[at - 1].role == "preposition" and after.form in ("past", "ing"):
        named = after.form == "past" or words[at + 2].kind == "water" or words[at + 2].sound
        return bool(named) and words[at].text.endswith("ly")  # "through tightly packed snow"
    return words[at].text in tables.DEGREE and after.adjective


def read_noun(
    words: Words, at: int, inside: bool = False, outer_plural: bool | None = None
) -> tuple[NounPhrase | None, int]:
    """The noun phrase at `at`, and the place after it.

    `inside` says that the clause has its verb already. `outer_plural` is the number of an earlier
    noun that still awaits one, as "people" does in "people in the hall cheer".
    """
    if at < len(words) and words[at].role == "pronoun":
        return NounPhrase((words[at],), plural=words[at].text in ("they", "we")), at + 1
    start = at
    while at < len(words) and words[at].role == "determiner":
        at += 1
    determiners = [word.text for word in words[start:at]] if at > start else []
    determiner = " ".join(determiners)
    end = at
    while end < len(words) and (words[end].role in ("", "list") or _grades_adjective(words, end)):
        if end > at and words[end].role == "adverb" and not words[end - 1].adjective:
            break
        end += 1
    after = words[end] if end < len(words) else None
    run = tuple(words[at:end])
    if determiner in _STANDING_ALONE and run and _stands_alone(determiner, run, after):
        return NounPhrase((_STANDING_ALONE[determiner],)), at
    if not run:
        if not determiners:
            return None, at
        if (
            after
            and after.text == "of"
            and (determiners[-1] in tables.PORTIONS or determiner in PLURAL)
        ):
            inner, end = read_noun(words, at + 1)
            if inner and determiner == "one" and inner.head.text == "them":
                return NounPhrase((_ONE,)), end
            if inner and determiner == "one" and inner.head.kind and " " not in inner.head.text:
                name = inner.head.noun  # "one of the phones" is a phone
                head = look_up("person" if name == "people" else name)
                inner = inner._replace(
                    words=(*inner.words[:-1], head), determiner="", plural=head.plural
                )
            return inner and inner._replace(plural=inner.plural and inner.head.plural), end
        if determiners[-1] in ("another", "one", "her", "some"):
            return NounPhrase((Word(determiners[-1], "pronoun"),)), at
        return None, at
    if len(run) > 2 and _has_stray_adjective(run):
        return read_noun(words[: end - 2], start)[0], end - 1
    size = 1
    if len(run) > 1:
        after = _ARE if after and _has_verb_beyond(words, end) else after
        size = find_verb(run, determiners[-1] if determiners else "", after, inside, outer_plural)
    if size > 1:
        size = _before_next_phrase(run, size, determiner in SINGULAR)
    head = run[size - 1]
    if not head.noun or head.text.endswith("'s"):
        return None, at + size
    if determiners and determiners[-1] in PLURAL and not head.plural:
        if head.kind and head.noun == head.text and head.noun not in tables.MASS:
            head = look_up(plural_of(head.noun))  # "two woman"
        elif head.sound:
            determiner = ""
    if head.text == "rains" or (head.text in ("women", "men") and determiner in SINGULAR):
        head = look_up(head.noun)
    if len(determiners) > 1 and determiners[0] in SINGULAR and determiners[-1] in PLURAL:
        determiner = determiners[-1]  # "a two men"
    if head.text == "sheep" and determiner in SINGULAR:
        head = _ONE_SHEEP
    # "cars alarms" lacks an apostrophe, and reads well as "car alarms".
    before = run[: size - 1]
    modifiers = before and [look_up(w.noun) if w.plural and w.kind else w for w in before]
    noun, at = NounPhrase((*modifiers, head), determiner, "", head.plural), at + size
    if at == len(words) or words[at].text not in _BEFORE_AN_OWNER:
        return noun, at
    return _with_owner(noun, words, at, inside)


def _stands_alone(determiner: str, run: Words, after: Word | None) -> bool:
    """Whether a verb follows it: "another laughs", "one sounding its horn", "some gaily clap"."""
    verb, *rest = run[skip_adverbs(run, 0) :] or run
    voiced = tables.GROUP_MAKER.get(verb.group) in ("human", "animal")
    if determiner == "some":
        nominal = rest or verb.kind or verb.noun in tables.MASS or (after and after.text == "of")
        return (
            verb.form == "base" and (voiced or verb.verb in CLASSES["rather_verbs"]) and not nominal
        )
    if verb.form == "s" and not rest and after and after.text in ("by", "past", "off", "away"):
        return True  # "the other flies by"
    if verb.form not in ("s", "ing") or (verb.kind and (rest or determiner == "the other")):
        return False
    named = rest[0].plural if rest else after is not None and after.role == "determiner"
    if named and verb.verb in tables.TRANSITIVE and not verb.kind:
        return determiner != "the other" or verb.form == "s"
    if rest:
        return verb.form == "s" and rest[0].form == "ing" and not verb.sound  # "one starts crying"
    return voiced or (verb.form == "s" and determiner != "the other")


def _has_verb_beyond(words: Words, at: int) -> bool:
    """Whether a plural has its verb after an adverb, as in "soap bubbles slowly rise"."""
    if at + 1 >= len(words) or words[at].role != "adverb" or not words[at - 1].plural:
        return False
    verb = words[at + 1]
    plain = verb.form == "base" and verb.group and not (verb.kind or verb.sound or verb.adjective)
    return bool(plain) and words[at].text.endswith("ly")


def _has_stray_adjective(run: Words) -> bool:
    """Whether an adjective stands for an adverb, as in "dog high pitched barking"."""
    source, how, verb = run[-3:]
    describes = how.adjective and not how.noun and verb.form == "ing"
    return (
        describes and source.kind in ANIMATE and not source.adjective and often_does(source, verb)
    )


def _is_whole(word: Word) -> bool:
    """Whether it is a source or a sound by itself, and says nothing of a person after it."""
    if word.adjective or word.form in ("ing", "past") or word.noun in CLASSES["trades"]:
        return False
    return word.kind not in ("", "human") or word.sound not in ("", "speech")


def _is_apart(sound: Word, source: Word, verb: Word) -> bool:
    """Whether a sound stands before another clause, as in "laughter bacon sizzling"."""
    if sound.form in ("ing", "past") or not (source.kind or source.noun in tables.ACTIVE):
        return False
    if sound.noun in CLASSES["whole_sounds"]:
        built = source.kind == "machine" or source.noun in CLASSES["apparatus"]
        return not built and (sound.noun != "voice" or source.kind != "human")
    describes = sound.adjective or sound.sound == "speech"
    return source.kind in ANIMATE and not describes and often_does(source, verb)


def _before_next_phrase(run: Words, size: int, singular: bool) -> int:
    """Shortens a run that goes on past its head, as in "an object hard" or "dishes loud music"."""
    for at in range(1, size):
        before, word = run[at - 1], run[at]
        if word.noun == "player" or (before.kind == "water" and word.noun in ("wave", "current")):
            continue
        if before.text in PRONOUNS or word.text in PRONOUNS:
            return at
        if before.text in CLASSES["never_modifiers"] and any(
            one.kind in ANIMATE for one in run[at:size]
        ):
            return at  # "an iron object birds are chirping"
        if word.text in _NEVER_COMPOUNDED and _is_whole(before):
            return at  # "a loud thud people shouting"
        named = singular and at == 1 and not run[size - 1].plural  # "a music teacher"
        if (
            size < len(run)
            and before.sound
            and not named
            and _is_apart(before, *run[size - 1 :][:2])
        ):
            return at
        if (
            before.form == "ing"
            and run[size - 1].text == "speech"
            and before.group in CLASSES["unspoken"]
        ):
            return at  # "rustling faint speech"
        headed = (before.kind or before.sound) and not before.adjective
        if headed and word.text in tables.ADJECTIVES and (before.plural or at == size - 1):
            return at
        placed = before.noun in tables.SETTINGS and not before.adjective and size < len(run)
        if placed and word.text in tables.ADJECTIVES:
            return at  # "down a lane heavy carts rumbling"
        trails = word.adjective and at == size - 1 and not (word.kind or word.sound or word.verb)
        if headed and trails and word.text.endswith(("ent", "ous", "ble")):
            return at  # "a banjo prominent"
        if singular and word.plural and word.kind in ANIMATE and at == size - 1:
            scene = before.noun in tables.SETTINGS or before.sound in ("rain", "thunder", "wind")
            if scene and not before.adjective:
                return at  # "during a storm birds chirp"
        owned = word.noun in ("voice", "motor") or before.kind in ("vehicle", "animal", "bird")
        owned = owned or before.text == "clothes" or (singular and at == 1)  # "a clocks hand"
        if headed and before.plural and not owned and (word.kind or word.noun in tables.ACTIVE):
            return at
    while size > 1 and not run[size - 1].noun:
        size -= 1
    return size


def _with_owner(noun: NounPhrase, words: Words, at: int, inside: bool) -> tuple[NounPhrase, int]:
    parted = at + 1 < len(words) and words[at + 1].text == "of" and noun.head.form == "ing"
    if parted and words[at].text in ("together", "up", "down", "around"):
        at += 1  # "the rubbing together of paper"
    link = words[at].text if at < len(words) else ""
    if link != "of" and not (link in ("from", "by") and noun.is_sound):
        return noun, at
    waits = not inside and (not noun.is_sound or (noun.plural and noun.head.sound != "noise"))
    inner, end = read_noun(words, at + 1, inside, noun.plural if waits else None)
    if inner is None or inner.head.role:
        return noun, end if link == "of" else at
    if noun.head.sound and inner.head.text == "sounds" and len(inner.words) > 1:
        source = words[end - 2]  # "the horn of a van sounds"
        if noun.head.sound in SIGNALS or (source.plural and source.kind):
            inner = inner._replace(words=(*inner.words[:-2], source), plural=source.plural)
            end -= 1
    name = noun.head.noun
    heard = noun.is_sound and inner.determiner in ("a", "an")  # "a burst of a door shutting"
    whole = name in ("string", "sheet", "body") and inner.determiner and not inner.plural
    if link == "of" and name in tables.PORTIONS and not (heard or whole):
        portion = " ".join([noun.determiner, *(word.text for word in noun.words), "of"]).strip()
        portion = portion.replace(" ,", ",")
        if noun.determiner in ("", "a", "an") and not noun.head.plural:
            portion = with_article(portion.removeprefix(f"{noun.determiner} "))
        if name in ("kind", "type", "sort", "species") or (name == "series" and not inner.plural):
            return inner, end
        sorted_by = inner.head.noun in CLASSES["sorts"] and not inner.owner
        if (sorted_by or inner.head.noun in tables.SETTINGS) and name not in ("bit", "piece"):
            return noun, end
        many = name in tables.COLLECTIVE or (name in _MIXED and inner.head.kind in ANIMATE)
        counted = noun.plural and inner.head.noun not in tables.MASS  # "dozens of shrimp"
        plural = inner.plural or counted if many else noun.plural
        return inner._replace(portion=portion, plural=plural), end
    if link != "of" and not (inner.head.kind or inner.head.noun in tables.ACTIVE):
        return noun, at
    abstract = not inside or inner.head.noun in tables.SETTINGS or inner.words[0].form == "ing"
    bare = inner == NounPhrase((inner.head,)) and inner.head.noun not in tables.SETTINGS
    abstract = abstract and not (bare and noun.head.kind == "thing")  # "a bar of soap"
    if is_source(noun) and not noun.is_sound and not is_source(inner) and abstract:
        return noun, end  # "dogs of varying sizes"
    if inner.words[0].text in tables.RELATIVE and not (noun.is_sound and inner.head.kind):
        return noun, end
    return noun._replace(owner=inner, owner_link="of" if link == "of" else "from"), end


def is_source(noun: NounPhrase) -> bool:
    """Whether it can be the subject of a sound."""
    return bool(noun.head.kind or noun.head.sound)


def has_maker(noun: NounPhrase) -> bool:
    """As "the rumble of trams" has."""
    made = noun.owner is not None and is_source(noun.owner)
    return made and noun.is_sound and noun.determiner == "the"


def is_led_to(noun: NounPhrase, words: Words, at: int, lifeless: bool = False) -> bool:
    """Whether the infinitive is its deed: "prompts a dog to bark", "waits for a van to pass"."""
    if at + 1 >= len(words) or words[at].text != "to" or words[at + 1].form != "base":
        return False
    verb, kind = words[at + 1], noun.head.kind
    able = kind in ANIMATE or (lifeless and verb.group not in CLASSES["of_no_sound"])
    heard = (able and verb.sound) or (kind == "vehicle" and verb.verb == "pass")
    return bool(heard) and often_does(noun.head, verb)


def is_only_object(words: Words, at: int) -> bool:
    """Whether "it" or a noun with an article stands here, and has no verb of its own."""
    if at >= len(words) or words[at].text not in BEFORE_AN_OBJECT:
        return False
    noun, end = read_noun(words, at, inside=True)
    if noun is None or noun.head.noun in tables.MEASURES or noun.head.noun == "time":
        return False
    after = words[end] if end < len(words) else None
    return not (after and starts_predicate(words, end) and after.text not in tables.PARTICLES)


@lru_cache(maxsize=1 << 15)
def with_forced_verbs(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Reads a listed noun as a verb where it can be nothing else: "a boat motors along"."""
    for at, word in enumerate(words):
        if word.verb or not word.noun:
            continue
        if _takes_object(words, at) or (at and word.kind and is_forced(words, at)):
            group = "move" if word.kind in POWERED or word.noun in RIDDEN else ""
            verb = Word(word.text, verb=word.noun, form="s" if word.plural else "base", group=group)
            return (*words[:at], verb, *words[at + 1 :])
    return words


def _takes_object(words: Words, at: int) -> bool:
    """As in "a clerk boxes the jars" and "and corks it"."""
    word = words[at]
    if not word.plural or word.kind in ANIMATE or (at and words[at - 1].kind != "human"):
        return False
    return is_only_object(words, at + 1) and as_verb(word.text) is not None


def names_sound(word: Word) -> bool:
    return bool(word.verb) and word.group not in VAGUE


def made_of_source(noun: NounPhrase) -> bool:
    return any(word.kind for word in noun.words)
