"""Swaps a verb that would read oddly, kept or denied, for the plain one of the same sound."""

from functools import lru_cache

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.noun_wording import SECOND, UNIQUE, is_countable, keeps_the
from workbench.prompts.phrasing.plain_nouns import plain_noun
from workbench.prompts.phrasing.plain_purposes import with_its_purpose
from workbench.prompts.phrasing.plain_speech import is_said, spoken
from workbench.prompts.phrasing.possessives import with_own_possessive
from workbench.prompts.phrasing.rewording import as_passive, with_verb
from workbench.prompts.phrasing.set_phrases import as_linked_phrase, as_set_phrase
from workbench.prompts.phrasing.tails import tidied
from workbench.prompts.phrasing.verb_lists import known_verbs
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, kind_of, verb_of
from workbench.prompts.vocabulary.lexicon import VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import WORDS, better_verbs, is_in, is_known

_UNCOUNTED = ("tion", "ment", "ness", "age", "ware", "ry", "ce", "ty")  # or may be
_KEPT_WAYS = ("by", "past", "away", "open", "shut")


def made_plain(
    subject: NounPhrase, predicates: list[Predicate], shares_source: bool = False
) -> list[Predicate]:
    """None may be left, and the source is then named by itself."""
    if not predicates:
        return []
    plain = [_plain(subject, one, n == len(predicates)) for n, one in enumerate(predicates, 1)]
    known = known_verbs(subject, plain, shares_source)
    if known and known[-1] != plain[-1]:  # it has no later verb to borrow an object from
        last, lent = known[-1], tuple(part for part in plain[-1].parts if part.role == "object")
        borrows = not (last.parts or last.passive or is_known(subject.head, last))
        known[-1] = as_set_phrase(subject, last._replace(parts=lent) if borrows else last)
    if len(known) == 1 and subject.head.sound == "music" and known[0].word.verb == "play":
        on = (part.noun.head for part in known[0].parts if part.noun and part.text == "on")
        played = any(is_in(head, "Instrument") for head in on)
        return [as_passive(known[0])] if played and not known[0].object else known
    return known


@lru_cache(maxsize=1 << 14)
def _plain(subject: NounPhrase, predicate: Predicate, is_last: bool) -> Predicate:
    plain = _reworded(subject, predicate)
    if not plain.passive and (better := better_verbs(subject.head).get(plain.word.verb)):
        slides = better == "swings" and subject.words[0].text == "sliding"
        plain = _with_better_verb(plain, "slides" if slides else better)
    if plain.parts or plain.before:
        plain = tidied(subject, plain, is_last)
    borrows = not (is_last or plain.parts or plain.passive) and subject.head.kind == "human"
    return plain if borrows and plain.word.verb in tables.TRANSITIVE else _finished(subject, plain)


def _finished(subject: NounPhrase, plain: Predicate) -> Predicate:
    """For a verb that is left with no phrase or particle, and cannot do without."""
    placed = any(p.role in ("place", "particle") or p.text == "together" for p in plain.parts)
    adjusted = plain.word.verb == "set" and is_in((plain.object or subject).head, "Set")
    if plain.word.verb in WORDS["putting"] and not (placed or adjusted):
        at = bool(plain.object)
        parts = (*plain.parts[:at], Part("particle", "down"), *plain.parts[at:])
        return plain._replace(word=look_up("set"), parts=parts)
    return as_set_phrase(subject, plain)


def with_shared_object(predicates: list[Predicate]) -> list[Predicate]:
    """ "Opens and closes a gate" for "opens a gate and closes it"."""
    result = list(predicates)
    for at in range(len(result) - 1):
        one, after = result[at : at + 2]
        first, second = one.object, after.object
        alone = all(p.role in ("object", "adverb") for p in (*one.parts, *after.parts))
        if not (alone and first and second) or first.head.role:
            continue
        if second.head is first.head or second.head.text in ("it", "them"):
            parts = (*one.parts, *(part for part in after.parts if part.role == "adverb"))
            result[at : at + 2] = one._replace(parts=()), after._replace(parts=parts)
    return result


def _reworded(subject: NounPhrase, predicate: Predicate) -> Predicate:
    if predicate.parts:
        parts = (p._replace(noun=plain_noun(p.noun)) if p.noun else p for p in predicate.parts)
        parts = (_first_named(with_own_possessive(part, subject)) for part in parts)
        predicate = predicate._replace(parts=tuple(parts))
    verb, target = predicate.word, predicate.object
    if predicate.passive:
        return as_linked_phrase(subject, predicate)
    says = verb.group == "speech" or (target is not None and is_said(predicate, target))
    if says and kind_of(subject) == "human":
        return spoken(subject, predicate)
    if verb.verb in WORDS["with_a_purpose"]:
        return with_its_purpose(subject, predicate)
    if target:
        return _with_plain_object(subject, predicate, target)
    if verb.verb in ("move", "go") and any(part.text.endswith(" away") for part in predicate.parts):
        return predicate._replace(parts=(Part("particle", "away"),))
    return as_linked_phrase(subject, predicate)


def _first_named(part: Part) -> Part:
    """Without a "the" that has nothing to point at. Places and fittings are known to be there."""
    noun = part.noun
    if noun is None or noun.determiner != "the" or noun.owner or noun.portion:
        return part
    head = noun.head
    stays = part.role != "object" or head.noun in tables.INSTRUMENTS or is_in(head, *WORDS["given"])
    stays = (stays or head.text.endswith(_UNCOUNTED)) and head.noun not in WORDS["never_the"]
    if (
        stays
        or (head.noun not in WORDS["never_the"] and keeps_the(noun))
        or any(word.noun in UNIQUE or is_in(word, "Waters") for word in noun.words)
    ):
        return part
    counted = is_countable(noun) or head.text == "glass"
    return part._replace(noun=noun._replace(determiner="a" if counted else ""))


def _with_better_verb(predicate: Predicate, verb: str) -> Predicate:
    parts = [part for part in predicate.parts if part.role != "particle" or part.text in _KEPT_WAYS]
    if verb == "cuts" and not any(p.noun and p.text not in ("in", "at") for p in parts):
        verb = "runs"
    elif verb == "passes" and not any(part.text in ("by", "past") for part in parts):
        leaves = any(part.text == "away" for part in parts)
        verb = "moves" if leaves else "runs"  # it is not the engine that crosses a road
        parts = [part for part in parts if leaves or part.role == "adverb"]
    elif verb == "passes":
        parts = [part._replace(text="by") if part.text == "past" else part for part in parts]
    elif verb == "runs":
        parts = [part for part in parts if part.role != "object"]
    elif verb == "flows":
        parts = [part._replace(needed=False) for part in parts]
    return predicate._replace(word=look_up(verb), parts=tuple(parts))


def _with_plain_object(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> Predicate:
    verb, head = predicate.word, target.head
    if head.kind == "water" == subject.head.kind and verb.group in ("water", "run", "spray"):
        return with_verb(predicate, verb.text)  # "a faucet runs water"
    if head.sound == "noise" and (owner := target.owner):  # a denial would pare it to "noise"
        played = verb.verb == "play" and is_in(owner.head, "Instrument")
        if played or verb.verb in WORDS["imitating"]:
            return predicate.with_object(owner)
    if verb.verb in WORDS["making"] and target.is_sound and head.sound not in ("speech", "music"):
        return _made(subject, predicate, target)
    if head.text in ("something", "it", "them") and verb.verb in WORDS["whole_without_object"]:
        return with_verb(predicate, verb.text)
    alone = not target.owner and all(word.text in tables.RELATIVE for word in target.words[:-1])
    if head.noun in WORDS["belonging"] and alone:
        whole = is_known(subject.head, Predicate(verb)) and verb.group not in VAGUE
        return with_verb(predicate, verb.text) if whole else predicate.with_object(SOMETHING)
    if head.noun == subject.head.noun and head.kind == "thing" and is_countable(target):
        alike = set(target.words) <= set(subject.words)  # "another" says so
        return predicate.with_object(target._replace(determiner=SECOND if alike else "a"))
    return predicate


def _made(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> Predicate:
    """ "Crackles" for "produces crackling", and "makes a noise" for "causes a noise"."""
    head, verb = target.head, verb_of(target.head)
    if head.noun == "movement":
        heard = target.words[-2:][0]
        return with_verb(predicate, heard.verb if heard.form == "ing" and heard.sound else "moves")
    phrasal = any(part.role == "particle" for part in predicate.parts)  # "lets out a yell"
    # In "lets the water flow", the object is really a clause.
    stiff = head.form == "ing" or head.noun in tables.MASS or bool(subject.head.sound)
    stiff = stiff or (predicate.word.verb in ("let", "give", "release") and not phrasal)
    stiff = stiff or target.words[0].noun == subject.head.noun  # "a bird makes a bird call"
    stiff = stiff or (head.plural and head.noun in WORDS["never_made"])
    stiff = stiff or (len(target.words) == 1 and not phrasal and head.sound != "noise")
    if verb and stiff and can_do(subject, verb, False):
        return as_linked_phrase(subject, with_verb(predicate, verb.text))
    if head.form == "ing":
        predicate = predicate.with_object(NounPhrase((*target.words, look_up("sound")), "a"))
    caused = predicate.word.verb in ("cause", "create", "generate", "release", "produce")
    counted = head.noun not in tables.MASS or head.noun in ("sound", "noise")
    plain = head.form == "ing" or (caused and counted)
    return predicate._replace(word=look_up("makes")) if plain and not phrasal else predicate
