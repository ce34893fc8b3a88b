"""Mends a real word that makes no sense where it stands and is a slip away from one that does.

What makes sense is what captions are known to say (usage.toml): "a god growls" has a subject that
never growls, one slip from a subject that often does.
"""

from functools import cache, lru_cache

from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Tokens,
    past_modifiers,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.edit_cost import nearest
from workbench.prompts.vocabulary.inflection import plural_of, with_ed, with_s
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    VAGUE,
    Word,
    as_verb,
    inflected,
    look_up,
)

_PEOPLE = ("man", "woman", "person", "child", "baby", "girl", "boy", "male", "female", "crowd")
_LOUDNESS = ("loud", "faint", "soft", "slight", "muffled", "brief", "sharp")
_HEARD_DEEDS = ("run", "fall", "fly", "wail", "blare", "pass", "start")
# A person may do nearly anything, so only these are common enough to be the likelier reading.
_HUMAN_SOUNDS = """speak talk laugh cry sing snore cough clap whistle scream cheer sneeze burp yell
breathe walk whisper shout applaud giggle narrate""".split()  # noqa: SIM905
_SELDOM_OF_THINGS = frozenset({"wait", "fail", "wring", "think", "seat", "wake", "rest", "live"})
_OPENERS = (*CONNECTIVES, "existential")
_BETWEEN = ("auxiliary", "adverb")  # a subject and its verb
_WHERE_A_VERB_STANDS = (
    "HUMAN+!ADJECTIVE+!crowd+!group ADVERB* _ ARTICLE|OWNER|some",
    "a|an ADJECTIVE* SOURCE+!PLURAL _ ARTICLE|OWNER",
)
_CHEAP_SLIP, _ONE_SLIP, _TWO_SLIPS = 0.6, 1.15, 1.65
_FEW = 12  # known subjects of a verb


def _subjects_of(verb: str) -> frozenset[str]:
    return tables.USAGE["subjects"].get(verb, frozenset())


def _name(noun: Word) -> str:
    return "person" if noun.kind == "human" else noun.noun


@cache
def _sounds_by_source() -> dict[str, list[str]]:
    """The verbs of sound said of each noun, the most widely used first. Under "" are all."""
    verbs: dict[str, list[str]] = {}
    for verb, names in sorted(tables.USAGE["subjects"].items(), key=lambda row: -len(row[1])):
        if tables.VERB_GROUP.get(verb, "") not in VAGUE or verb == "blow":
            verbs.setdefault("", []).append(verb)
        elif verb not in _HEARD_DEEDS:
            continue
        for name in names:
            verbs.setdefault(name, []).append(verb)
    verbs["door"] += ["shut", "slam"]
    return verbs | {"person": list(_HUMAN_SOUNDS)}


@lru_cache(maxsize=1024)
def _verbs_of(name: str, form: str) -> tuple[str, ...]:
    """What is said of a bird or a vehicle may be said of a finch or a van."""
    kind = tables.SOURCE_KIND.get(name, "")
    names = (name, kind) if kind in ("bird", "insect", "vehicle", "engine", "water") else (name,)
    verbs = dict.fromkeys(verb for one in names for verb in _sounds_by_source().get(one, ()))
    return tuple(verb if form == "base" else inflected(verb, form) for verb in verbs)


def _is_voice(verb: Word) -> bool:
    return tables.GROUP_MAKER.get(verb.group) == "animal" or verb.group in ("speech", "laugh")


def _for_unlisted(subject: Word, word: Word, form: str) -> str | None:
    """ "Frogs rabbit" ribbit, and "water tickles" trickles."""
    verbs = _verbs_of(_name(subject), form)
    if subject.kind == "human":
        return nearest(word.text, (verb for verb in verbs if verb[0] == word.text[0]), 1.0)
    return nearest(word.text, verbs, _TWO_SLIPS if len(word.text) > 8 else _ONE_SLIP)


def _for_listed(subject: Word, word: Word, form: str) -> str | None:
    """A listed verb may well be meant, unless it is beyond the source or nearly its own cry."""
    verbs = [verb for verb in _verbs_of(_name(subject), form) if verb[0] == word.text[0]]
    if subject.kind == "human":
        unlikely = word.verb in ("take", "try", "clasp", "clip")  # with no object
    elif subject.kind in CREATURES:
        unlikely = not _is_voice(word) and word.group not in ("occur", "silent", "snore")
        verbs = [verb for verb in verbs if _is_voice(look_up(verb)) or subject.kind == "insect"]
    else:
        voiced = (
            word.group in ("shout", "cry", "laugh", "sneeze", "cheer") and word.verb != "scream"
        )
        if voiced and subject.kind:
            return nearest(word.text, verbs, _TWO_SLIPS)
        unlikely = word.verb in _SELDOM_OF_THINGS
    return nearest(word.text, verbs, _ONE_SLIP) if unlikely else None


def _meant_verb(subject: Word, word: Word) -> str | None:
    form = "ing" if word.form == "ing" else "base" if subject.plural else "s"
    if word.form == "past" or word.noun in tables.NOUN_GROUP or word.verb in tables.DEEDS:
        return None
    if (word.kind and subject.kind != "insect") or (form == "s" and not word.text.endswith("s")):
        return None
    if _name(subject) in _subjects_of(word.verb):
        return None
    if subject.text in tables.USAGE["modifiers"].get(word.noun, ()):
        return None
    return (_for_listed if word.group else _for_unlisted)(subject, word, form)


def _doers(word: Word, verb: Word) -> list[str]:
    """The known subjects of a verb, in the number that it and the word before it call for."""
    names = sorted(_subjects_of(verb.verb))
    nouns = [noun for name in names for noun in (_PEOPLE if name == "person" else (name,))]
    plurals = [plural_of(noun) for noun in nouns]
    several = verb.form == "base" or (word.plural and verb.form == "ing")
    return plurals if several else nouns if verb.form == "s" else plurals + nouns


def _meant_animal(word: Word, verb: Word) -> str | None:
    """Few animals make any one cry, so the word may be further off: "a pink oinks"."""
    animals = [noun for noun in _doers(word, verb) if look_up(noun).kind in ("animal", "bird")]
    if word.kind or word.text in tables.LISTED_NOUNS:
        return nearest(word.text, animals, _ONE_SLIP)
    jumbled = (noun for noun in animals if sorted(noun) == sorted(word.text))
    alike = (noun for noun in animals if noun[0] == word.text[0])
    return (
        next(jumbled, None)
        or nearest(word.text, alike, 1.9)
        or nearest(word.text, animals, _ONE_SLIP)
    )


def _meant_subject(word: Word, verb: Word) -> str | None:
    """ "A car meows" is a cat, and in "waver crashing" it is waves."""
    known = _subjects_of(verb.verb)
    if _name(word) in known or word.text in tables.ADJECTIVES or word.text in tables.DEFINING:
        return None
    if word.kind in ANIMATE or word.sound:
        return None
    if word.group and (word.group != "handle" or word.form != "base" or not _is_voice(verb)):
        return None  # but "a dig barks"
    if word.form == verb.form == "ing" and _name(look_up(word.verb)) in known:
        return word.verb  # "ducking quacking"
    if tables.GROUP_MAKER.get(verb.group) == "animal" and len(known) < 6:
        return _meant_animal(word, verb)
    if word.kind or word.noun in tables.LISTED_NOUNS or (verb.form == "base" and verb.noun):
        return None  # "hair spray"
    # A verb that many things do is no evidence against one more: "a hook hits", "a dock squeaks".
    doubtful = word.adjective or len(word.text) < 4
    limit = _CHEAP_SLIP if len(known) > _FEW else 0.95 if doubtful else _ONE_SLIP
    return nearest(word.text, _doers(word, verb), limit)


@lru_cache(maxsize=1 << 15)
def _meant_clause(subject: Word, verb: Word) -> tuple[str, str] | None:
    """The subject and verb that two neighbours were meant to be, if they are not that already."""
    if " " in subject.text or "'" in subject.text or len(subject.text) < 3 or len(verb.text) < 4:
        return None
    if subject.text == "crow" and verb.group in ("clap", "cheer", "laugh"):
        return "crowd", verb.text
    source = (subject.kind or subject.noun in tables.ACTIVE) and not subject.adjective
    if source and (meant := _meant_verb(subject, verb)):
        return subject.text, meant
    heard = verb.group not in VAGUE or verb.verb in ("blow", "fall", "run")
    if heard and verb.form != "past" and (meant := _meant_subject(subject, verb)):
        return meant, verb.text
    return None


@lru_cache(maxsize=1 << 12)
def _meant_sound(word: Word) -> str | None:
    """For a word that stands where the name of a sound should: "a crooking sound"."""
    if word.form == "ing":
        return nearest(word.text, _verbs_of("", "ing"), 1.0)
    if len(word.text) < 4 or not word.noun or word.adjective or word.noun in tables.LISTED_NOUNS:
        return None
    names = (with_s(noun) if word.plural else noun for noun in sorted(tables.COUNTABLE))
    return nearest(word.text, names, 1.0)


def _opens_clause(tokens: Tokens, at: int) -> bool:
    """Whether only modifiers stand between a connective and this word."""
    at -= 1
    while (word := word_at(tokens, at)).role == "determiner" or (word.adjective and not word.role):
        at -= 1
    return word.role in _OPENERS


def _ends_phrase(tokens: Tokens, at: int) -> bool:
    after = word_at(tokens, at + 1)
    return after.sound == "noise" or after.group == "occur" or after.role not in ("", "determiner")


def _stands_for_sound(tokens: Tokens, at: int) -> bool:
    """Whether the words around it say that it is heard."""
    if tokens[at].word.text in tables.ADJECTIVES or not _opens_clause(tokens, at):
        return False
    before, after = word_at(tokens, at - 1), word_at(tokens, at + 1)
    if before.text == "the":
        return False
    if after.sound == "noise" or after.group == "occur" or after.role == "heard":
        return True
    if tokens[at].word.form == "ing" and after.text == "of":
        return True
    return before.text in _LOUDNESS and after.role in CONNECTIVES


def _is_completed(tokens: Tokens, at: int) -> bool:
    """Whether the next word shows that it was meant, as in "takes off" and "tries to"."""
    word, after = tokens[at].word, word_at(tokens, at + 1)
    if word.verb in ("take", "try", "grow", "fail", "wait", "clip"):
        return after.text in tables.PARTICLES or after.text in ("to", "for", "away", "apart")
    return after.role == "auxiliary"


def _mend_clause(tokens: Tokens, first: int, second: int, meant: tuple[str, str]) -> None:
    before = word_at(tokens, first - 1)
    if meant[0] != tokens[first].word.text:
        if _opens_clause(tokens, first) and before.text not in ("its", "his", "her", "their"):
            tokens[first] = read_as(tokens[first], meant[0])
    elif _ends_phrase(tokens, second) and not _is_completed(tokens, second):
        compound = before.noun and not before.role and _opens_clause(tokens, first - 1)
        if compound or _opens_clause(tokens, first):
            tokens[second] = read_as(tokens[second], meant[1])


def _mend_sound(tokens: Tokens, at: int) -> None:
    word, after = tokens[at].word, word_at(tokens, at + 1)
    meant = None
    if _stands_for_sound(tokens, at):
        meant = _meant_sound(word)
    elif word.form == "ing" and after.kind not in ("", "human") and _opens_clause(tokens, at):
        meant = nearest(word.text, _verbs_of(after.noun, "ing"), 1.0)  # "tickling water"
    if meant:
        tokens[at] = read_as(tokens[at], meant)


@lru_cache(maxsize=1 << 12)
def _meant_deed(word: Word, thing: Word) -> str | None:
    """What is known to be done to the thing: "shacking a can", "a door is slummed"."""
    verbs = [verb for verb, things in tables.USAGE["objects"].items() if thing.noun in things]
    forms = (with_ed(v) if word.form == "past" else inflected(v, word.form) for v in verbs)
    return nearest(word.text, forms, 1.0)


def _mend_deed(tokens: Tokens, at: int) -> None:
    word = tokens[at].word
    passive = word.form == "past" and stands_in(tokens, at, "THING|WATER AUXILIARY _")
    if passive or (word.form in ("s", "ing") and stands_in(tokens, at, "HUMAN HELPER* _")):
        thing = word_at(tokens, at - 2 if passive else past_modifiers(tokens, at + 1))
        if meant := _meant_deed(word, thing):
            tokens[at] = read_as(tokens[at], meant)


def _drop_if_needless(tokens: Tokens, at: int) -> None:
    """A word past mending would stand in for the source before it: "a mule xqzt brays"."""
    after = word_at(tokens, at + 1)
    acts = after.role == "auxiliary" or (after.form in ("s", "ing") and not after.kind)
    if acts and word_at(tokens, at - 1).kind not in ("", "thing"):
        del tokens[at]


def _read_as_verb(tokens: Tokens, at: int) -> None:
    """A source between a subject and an object is a verb: "a waiter oils a hinge"."""
    word = tokens[at].word
    agrees = word.plural != word_at(tokens, at - 1).plural
    if agrees and any(stands_in(tokens, at, where) for where in _WHERE_A_VERB_STANDS):
        tokens[at] = tokens[at]._replace(word=as_verb(word.text) or word)


def mend_near_misses(tokens: Tokens) -> None:
    last = -1  # the place of the word that may be this one's subject
    garbled = []
    for at, token in enumerate(tokens):
        word = token.word
        if word.role:
            last = last if word.role in _BETWEEN else -1
            continue
        if last >= 0 and (meant := _meant_clause(tokens[last].word, word)):
            _mend_clause(tokens, last, at, meant)
        elif last >= 0 and not word.verb and word.kind in ("thing", "water"):
            _read_as_verb(tokens, at)
        elif not word.known:
            garbled.append(at)
        elif not (word.kind or word.sound or word.group or word.verb in tables.DEEDS):
            _mend_deed(tokens, at)
            _mend_sound(tokens, at)
        last = at
    for at in reversed(garbled):
        _drop_if_needless(tokens, at)
