"""What one word can be: from Earmark's own lists, then from LemmInflect's dictionary."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import plural_of, with_ed, with_ing, with_s
from workbench.prompts.vocabulary.tables import CLASSES

_PLURAL = re.compile(r".*[^suia]s")
CREATURES = frozenset({"animal", "bird", "insect"})
ANIMATE = CREATURES | {"human"}
POWERED = frozenset({"vehicle", "engine", "machine"})
WEATHER = frozenset({"rain", "wind", "thunder"})
SINGULAR = frozenset({"a", "an", "one", "another", "each", "every", "this"})
PRONOUNS = frozenset({"someone", "somebody", "something", "everyone"})
SIGNALS = frozenset({"honk", "siren", "alarm", "ring", "whistle"})
# Groups whose verbs name no sound by themselves.
VAGUE = frozenset({"", "run", "move", "emit", "handle", "change", "occur", "silent"})
READINGS = ("THING", "NOUN", "VERB", "ADJECTIVE")  # those that `only_as` gives


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """Every reading of a word. The parser chooses among them."""

    text: str
    role: str = ""  # of a function word; empty for nouns, verbs and adjectives
    noun: str = ""  # the singular
    plural: bool = False
    kind: str = ""  # of source, such as "human"
    sound: str = ""  # the group of the sound that it names as a noun
    verb: str = ""  # the base form
    form: str = ""  # base, s, ing or past
    group: str = ""  # of the verb, if it is listed
    adjective: bool = False
    known: bool = True


@cache
def verb_forms() -> dict[str, tuple[str, str]]:
    forms: dict[str, tuple[str, str]] = {}
    for verb in tables.VERB_GROUP:
        for past in tables.IRREGULAR.get(verb, (with_ed(verb),)):
            forms[past] = (verb, "past")
    for verb in tables.VERB_GROUP:
        forms |= {verb: (verb, "base"), with_s(verb): (verb, "s"), with_ing(verb): (verb, "ing")}
    return forms


@cache
def noun_forms() -> dict[str, tuple[str, bool]]:
    nouns = [
        *tables.SOURCE_KIND,
        *tables.NOUN_GROUP,
        *sorted(tables.SETTINGS | tables.MASS | tables.PLAIN),
    ]
    forms = {plural_of(noun): (noun, True) for noun in nouns}
    return forms | {noun: (noun, noun in tables.ALWAYS_PLURAL) for noun in nouns}


def _dictionary(text: str) -> dict[str, tuple[str, ...]]:
    import lemminflect  # takes half a second, which captions in the listed words never pay

    return lemminflect.getAllLemmas(text)


def _listed(text: str) -> Word | None:
    noun, plural = noun_forms().get(text, ("", False))
    verb, form = verb_forms().get(text, ("", ""))
    adjective = text in tables.ADJECTIVES or text in tables.DEFINING
    if not (noun or verb or adjective):
        return None
    group = tables.VERB_GROUP.get(verb, "")
    sound = tables.NOUN_GROUP.get(noun, "")
    if not noun and verb and form != "past" and not adjective:
        if form == "ing":
            noun = text
        elif verb not in CLASSES["verb_only"] and (
            group not in VAGUE or "NOUN" in _dictionary(text)
        ):
            noun, plural = verb, form == "s"
        sound = group if noun and group not in VAGUE else ""
    if form == "ing" and verb in tables.AUDIBLE_ACTIONS:
        sound = verb
    kind = tables.SOURCE_KIND.get(noun, "")
    if (
        sound in CLASSES["manual"]
        and form != "ing"
        and noun not in tables.NOUN_GROUP
        and noun not in CLASSES["manual_noises"]
    ):
        sound = ""  # "a brush", "a drink"
    heard = noun in ("tap", "bubble") or (
        noun == verb and noun in tables.MASS and not kind and noun != "sand"
    )
    if heard and not sound and group not in VAGUE:
        sound = group  # more often the sound than the thing
    if noun in tables.SETTINGS and form == "ing" and verb not in ("set", "clear", "cross", "begin"):
        verb = form = group = ""
    return Word(text, "", noun, plural, kind, sound, verb, form, group, adjective)


def _is_stem(text: str) -> bool:
    return bool(_dictionary(text)) or text + "l" in tables.ADJECTIVES  # "shrilly"


def _is_adverb(lemmas: dict[str, tuple[str, ...]]) -> bool:
    return "ADV" in lemmas and "VERB" not in lemmas  # "supply" is not the adverb of "supple"


def _from_dictionary(text: str) -> Word | None:
    lemmas = _dictionary(text)
    if text.endswith("ly") and (_is_adverb(lemmas) or (not lemmas and _is_stem(text[:-2]))):
        return Word(text, "adverb")
    if not lemmas:
        return None
    if set(lemmas) == {"ADV"}:  # such as "thus". Those that say how or where are listed.
        return Word(text, "filler")
    noun = lemmas.get("NOUN", ("",))[0]
    verb = lemmas.get("VERB", ("",))[0]
    form = ""
    if verb:
        ending = "ing" if text.endswith("ing") else "s" if text.endswith("s") else "past"
        form = "base" if verb == text else ending
    if form == "ing" and not noun:
        noun = text
    plural = bool(noun) and form != "ing" and (noun != text or bool(_PLURAL.fullmatch(text)))
    return Word(text, "", noun, plural, verb=verb, form=form, adjective="ADJ" in lemmas)


@cache
def as_verb(text: str) -> Word | None:
    """The verb reading of a word that the lists have only as a noun: "smokes a pipe"."""
    word = _from_dictionary(text)
    return Word(text, verb=word.verb, form=word.form) if word and word.verb else None


@cache
def only_as(text: str, reading: str) -> Word:
    """One reading of a word, with no sound of its own as a noun: the "bark" of a tree."""
    word = look_up(text)
    if reading == "VERB":
        verb = word if word.verb else as_verb(text) or word
        return Word(text, verb=verb.verb, form=verb.form, group=verb.group)
    if reading == "ADJECTIVE":
        return Word(text, adjective=True)
    kind = "thing" if reading == "THING" else ""
    return Word(
        text, noun=word.noun or word.verb, plural=word.plural or word.form == "s", kind=kind
    )


def _stems(text: str, ending: str) -> tuple[str, ...]:
    """What may be left without the ending: "splash-y", "warbl(e)-y", "clap(p)-er"."""
    stem = text.removesuffix(ending)
    if stem == text or len(stem) < 4:
        return ()
    return (stem, stem + "e", stem[:-1]) if stem[-1] == stem[-2] else (stem, stem + "e")


def _is_verb(text: str) -> bool:
    return text in tables.VERB_GROUP or text in _dictionary(text).get("VERB", ())


def _rare(text: str) -> Word | None:
    """A closed compound is the kind of source that its last part is: "powerboat"."""
    noun = text if text in tables.RARE else text.removesuffix("s")
    if noun not in tables.RARE:
        return None
    kinds = (tables.SOURCE_KIND.get(noun[start:]) for start in range(3, len(noun) - 2))
    return Word(text, noun=noun, plural=noun != text, kind=next(filter(None, kinds), ""))


def _derived(text: str) -> Word | None:
    """A word that no list has, but that is made in a regular way from one that is known."""
    stems = _stems(text, "y")
    if any(tables.VERB_GROUP.get(stem, "") not in VAGUE or stem in noun_forms() for stem in stems):
        return Word(text, adjective=True)
    for ending in ("ish", "less", "able", "ful", "like"):
        if any(stem in tables.VERB_GROUP or _dictionary(stem) for stem in _stems(text, ending)):
            return Word(text, adjective=True)
    doer = text.removesuffix("s")
    if any(map(_is_verb, _stems(doer, "er"))):  # "revelers", "knocker"
        return Word(text, noun=doer, plural=doer != text)
    return Word(text, noun=text) if text in tables.PORTIONS else _rare(text)


@cache  # words are compared by identity, so none may be forgotten
def look_up(text: str) -> Word:
    """The readings of a lower-case word, or of a fixed phrase."""
    if " " in text:
        role = tables.PHRASE_ROLE[tuple(text.split())]
        if role == "compound":
            head = look_up(text.rpartition(" ")[2])
            noun = head.noun or head.text
            kind = head.kind or ("" if head.sound or noun in tables.SETTINGS else "thing")
            kind = "machine" if kind == "human" else kind  # "a record player"
            if text.endswith(" fire"):
                return Word(text, noun="gunfire", sound="shot")
            sound = "static" if text == "white noise" else head.sound
            return Word(text, "", noun, head.plural, kind, sound)
        if role == "thing":
            first, _, last = text.rpartition(" ")
            head = look_up(last)
            return Word(text, noun=f"{first} {head.noun or last}", plural=head.plural, kind=role)
        return Word(text, adjective=True) if role == "adjective" else Word(text, role)
    if role := tables.ROLE.get(text) or tables.PHRASE_ROLE.get((text,), ""):
        return Word(text, role)
    if text.isdecimal():
        return Word(text, "determiner")
    if len(text) == 1 and text.isascii():
        return Word(text, "filler")
    if text in tables.CAPITALS:
        written = tables.CAPITALS[text]  # a language takes no article, and an abbreviation does
        return Word(written, noun=text if written.isupper() else "english")
    if text.endswith(("'s", "s'")) and len(text) > 2:
        owner = look_up(text.removesuffix("'s").removesuffix("'"))
        return Word(text, noun=owner.noun, kind=owner.kind, adjective=True, known=owner.known)
    if text in tables.FLAT_ADVERBS and text.endswith("er") and text not in tables.VERB_GROUP:
        return Word(text, adjective=True)
    if word := _listed(text) or _from_dictionary(text) or _derived(text):
        return word
    first, _, last = text.rpartition("-")
    if first and last:
        head = look_up(last)
        if head.kind or head.sound:
            return replace(head, text=text, verb="", form="", group="")
        return Word(text, adjective=True)
    return Word(text, noun=text, plural=text.endswith("s") and text[-2:] != "ss", known=False)


@lru_cache(maxsize=4096)
def inflected(verb: str, form: str) -> str:
    """A verb's "s" or "ing" form."""
    return with_s(verb) if form == "s" else with_ing(verb)
