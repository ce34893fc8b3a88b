"""Parses the words between two connectives into clauses."""

from functools import lru_cache

from workbench.prompts.grammar.complements import read_parts
from workbench.prompts.grammar.main_verbs import MAIN, lacks_tense, with_main_verb
from workbench.prompts.grammar.nouns import (
    Words,
    is_led_to,
    is_source,
    read_noun,
    skip_adverbs,
    starts_noun,
    starts_predicate,
    with_forced_verbs,
)
from workbench.prompts.grammar.openings import hidden_subject
from workbench.prompts.grammar.phrases import Clause, NounPhrase, Part, Predicate
from workbench.prompts.grammar.predicates import PHASES, read_predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does, often_undergoes
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, Word, look_up
from workbench.prompts.vocabulary.repertoire import is_known

_NEVER_DESCRIBING = frozenset({"make", "create", "produce", "imitate", "mimic", "use", "do"})
# The sound says more than the verb: "the click of heels walking", "the hum of a motor speeding".
_SAYS_LESS = frozenset({("thing", "walk"), ("engine", "move"), ("machine", "move")})
_SELF_MOVING = ANIMATE | POWERED
_BEFORE_A_SUBJECT = frozenset({"outside", "inside", "about", "around", "of"})
_COMPLETING = frozenset({"open", "shut", "closed", "making", "creating", "producing"})


@lru_cache(maxsize=1 << 15)
def parse_segment(words: tuple[Word, ...], verb_first: bool = False) -> tuple[Clause, ...]:
    """The clauses of a segment: usually one, but captions run on. Stray words are skipped."""
    clauses: list[Clause] = []
    at, words = 0, with_forced_verbs(words)
    while at < len(words):
        clause, end = _clause(words, at, verb_first, clauses[-1] if clauses else None)
        marked = _with_awaited_verb(words, clause, at) if clause else words
        if marked is not words:
            words = marked
            continue
        if clause:
            clauses.append(clause.covering(at, end))
        at, verb_first = max(end, at + 1), False
    return tuple(clauses)


def _with_awaited_verb(words: tuple[Word, ...], clause: Clause, at: int) -> tuple[Word, ...]:
    """The words with the main verb marked, if the clause has found no more than a participle."""
    subject, predicate = clause.subject, clause.predicate
    if subject is None or clause.stated or clause.audible or subject.head.role:
        return words
    if len(words) - at < 3 or (predicate and predicate.finite and not lacks_tense(words)):
        return words
    last = (subject.owner or subject).head
    if last not in words[at:-2] or any(word.role == MAIN for word in words):
        return words
    return with_main_verb(words, subject, words.index(last, at) + 1)


@lru_cache(maxsize=1 << 15)
def opens_with_verb(words: tuple[Word, ...]) -> Word | None:
    """The verb that a segment starts with, if it could be the predicate of an earlier subject."""
    at = 0
    while at < len(words) and (
        words[at].role in ("adverb", "auxiliary") or words[at].text in tables.DEGREE
    ):
        at += 1
    if at == len(words) or words[at].role or not words[at].verb:
        return None
    word = words[at]
    if any(earlier.role == "auxiliary" for earlier in words[:at]):
        return word
    after = words[at + 1] if at + 1 < len(words) else None
    if after is None:
        return word
    if at + 2 == len(words) and word.form == "ing" and after.adjective and not after.noun:
        return word  # "cawing soft"
    if word.text in tables.ADJECTIVES and not after.role and after.text not in tables.PARTICLES:
        return None
    tensed = word.form in ("s", "base") and (not word.kind or word.verb in ("slide", "swing"))
    if after.text in ("shut", "open", "closed") and tensed:
        return word  # "and slams shut"
    passes = tensed and after.text == "by" and word.group in ("rumble", "roar", "whoosh", "buzz")
    if passes or (word.text in ("goes", "comes") and after.form == "ing"):
        return word  # "and goes screaming through a plank", "and rumbles by a bell"
    noun, end = read_noun(words, at)
    if (word.form == "ing" and word.verb in _NEVER_DESCRIBING) or _is_next_in_list(word, after):
        return word
    if noun and starts_predicate(words, skip_adverbs(words, end)):
        acts = word.verb in tables.TRANSITIVE and word.form != "ing" and at + 2 == len(words)
        if _is_completed_by(word, after) or (acts and after.text in tables.CLASSES["products"]):
            return word  # "and drill holes"
        catenative = word.verb in PHASES or word.group in ("move", "run", "change")
        leads = catenative and end == at + 1 and after.role != "auxiliary"
        return word if leads and not word.kind else None
    if after.text == "of" or after.role == "heard" or (noun and noun.owner):
        return None
    if after.text == "something" and word.group == "speech":
        return word
    if after.role or after.text in tables.FLAT_ADVERBS or after.text in tables.PARTICLES:
        return word
    if after.sound == "noise" and word.group != "emit":
        return None
    handled = word.form == "ing" and after.kind == "thing"
    unlisted = not (word.group or word.kind or word.sound) and (word.form == "s" or handled)
    takes_object = (
        (word.group == "beep" and after.sound == "honk")
        or (word.group == "squeal" and word.form != "ing" and after.noun == "tire")
        or word.verb in tables.TRANSITIVE
        or (word.form == "s" and not (word.kind or after.sound or after.kind in _SELF_MOVING))
        or word.group == "change"
        or unlisted
    )
    source = word.noun in tables.SOURCE_KIND and word.form == "base"
    return word if takes_object and not source else None


def _is_next_in_list(verb: Word, after: Word) -> bool:
    """Whether a comma is missing, as in "laughing clapping"."""
    makers = {tables.GROUP_MAKER.get(verb.group), tables.GROUP_MAKER.get(after.group)}
    alike = after.form == verb.form and not (verb.kind or after.kind)
    return alike and makers in ({"human"}, {"animal"})


def _is_completed_by(verb: Word, after: Word) -> bool:
    """Whether what looks like the verb of a gerund only completes it: "creaking open"."""
    return verb.form == "ing" and not verb.kind and after.text in _COMPLETING


def _may_go_on(earlier: Clause, word: Word) -> bool:
    """Whether a word straight after a clause has the form of a further verb of its subject."""
    if earlier.predicate and earlier.predicate.word.verb in ("follow", "precede", "interrupt"):
        return False  # "a hiss follows knocking"
    if word.form == "past":  # "a van with its siren blaring passed"
        waits = earlier.predicate is not None and earlier.predicate.word.form == "ing"
        return waits and word.group == "move" and word.verb not in tables.TRANSITIVE
    if word.form != "base":
        return word.form == "ing" or (word.form == "s" and not word.kind)
    subject, predicate = earlier.subject, earlier.predicate
    if predicate is None:
        return False
    if subject is None or not subject.plural:
        return subject is None and not predicate.parts and _is_next_in_list(predicate.word, word)
    # "gulls sitting on a mast cry", or "guests talk laugh" with no comma
    if not predicate.finite and word.verb in tables.TRANSITIVE and not word.kind:
        return bool(predicate.parts) or often_does(subject.head, word)
    return not (predicate.finite and predicate.parts) and often_does(subject.head, word)


def _clause(
    words: Words, at: int, verb_first: bool, earlier: Clause | None
) -> tuple[Clause | None, int]:
    first, runs_on = words[at], earlier is not None
    if earlier and _may_go_on(earlier, first):
        verb_first = opens_with_verb(tuple(words[at:])) is not None
    means = skip_adverbs(words, at + 1)
    if runs_on and first.text == "by" and means < len(words) and words[means].form == "ing":
        done_to = words[at - 1].form == "past" and any(w.role == "auxiliary" for w in words[:at])
        if done_to and not words[means].sound and starts_noun(words, means + 1):
            _, end = read_parts(words, means + 1, words[means])
            return None, end  # "is worked by turning a handle"
        doers = any(word.kind in ANIMATE for word in words[means + 1 :][:1])  # "by shouting men"
        if not (done_to or doers) and opens_with_verb(tuple(words[at + 1 :])):
            return read_predicate(None, words, at + 1, ())  # "answers by whistling"
    makes = first.form == "ing" and first.verb in _NEVER_DESCRIBING and starts_noun(words, at + 1)
    makes = makes and words[-1].form != "ing"
    if verb_first or makes or first.role in ("auxiliary", MAIN) or (at == 0 and _is_order(words)):
        return read_predicate(None, words, at, ())
    lead: list[Part] = []
    while at < len(words) and words[at].role == "adverb" and not starts_noun(words, at):
        lead.append(Part("adverb", words[at].text))
        at += 1
    if at < len(words) and words[at].role == "preposition":
        if not runs_on and (start := hidden_subject(words, at)):
            return Clause(None, None, (*lead, *read_parts(words[:start], at, None)[0])), start
        parts, end = read_parts(words, at, None) if not runs_on else ((), at)
        only = parts[0].noun if parts and not any(part.noun for part in parts[1:]) else None
        if end > at and not (only and _is_subject(only, words[at], words[end:])):
            return Clause(None, None, (*lead, *parts)), end
        at += 1
    audible = at < len(words) and words[at].role == "existential"
    subject, end = read_noun(words, at + audible)
    if subject and at and words[at - 1].text == "over" and runs_on:
        loud = subject.head.kind in POWERED  # "talks over an engine"
        audible = audible or (loud and subject.head.noun not in ("device", "equipment", "machine"))
    if subject is None:
        return (Clause(None, None, tuple(lead)) if lead else None), end
    waiting = not starts_predicate(words, skip_adverbs(words, end))
    while (owner := subject.owner) and not subject.head.kind:
        head = subject.head
        if head.sound == "noise" and any(w.sound not in ("", "noise") for w in subject.words):
            subject = subject._replace(words=subject.words[:-1], plural=False, determiner="")
            break
        acts = head.form == "ing" and not head.sound and head.group in ("move", "run", "emit")
        if acts and is_source(owner) and waiting:
            parts, end = read_parts(words, end, head)  # "the moving of objects"
            return Clause(owner, Predicate(head, False, (*parts, *lead))), end
        many = owner.plural and owner.head.kind in ANIMATE and not owner.determiner  # "a mass of"
        abstract = waiting or many or head.noun in tables.SETTINGS or bool(head.group)
        abstract = abstract and not (head.group == "handle" and often_undergoes(owner.head, head))
        if head.sound != "noise" and not (not head.sound and is_source(owner) and abstract):
            break
        subject, audible = owner, True  # "the sound of a dog" is a dog
    return _after_subject(subject, words, end, lead, audible)


def _is_subject(noun: NounPhrase, preposition: Word, rest: Words) -> bool:
    """Whether an opening phrase holds the subject, as in "more than ten owls are hooting"."""
    if not is_source(noun) or not starts_predicate(rest, skip_adverbs(rest, 0)):
        return False
    verb = next((word for word in rest if word.role not in ("auxiliary", "adverb")), rest[0])
    usual = bool(verb.group) and often_does(noun.head, verb)
    return usual or preposition.text in _BEFORE_A_SUBJECT


def _is_order(words: Words) -> bool:
    """As in "crack an egg into a pan"."""
    verb = words[0]
    acts = verb.form == "base" and verb.verb in tables.TRANSITIVE and not verb.kind
    if not acts or len(words) < 3 or words[1].text not in ("a", "an", "the"):
        return False
    return not starts_predicate(words, read_noun(words, 1, inside=True)[1])


def _after_subject(
    subject: NounPhrase, words: Words, at: int, lead: list[Part], audible: bool
) -> tuple[Clause | None, int]:
    at += is_led_to(subject, words, at, lifeless=not starts_noun(words, at + 2))
    verb_at = skip_adverbs(words, at)
    if at + 1 == len(words) and words[at].text == "on" and subject.determiner:
        for deed in ("playing", "running"):  # "with the radio on"
            if subject.head.noun in tables.CLASSES[f"left_{deed}"]:
                return Clause(subject, Predicate(look_up(deed))), at + 1
    if not starts_predicate(words, verb_at):
        if subject.head.form == "ing" and starts_noun(words, at) and not subject.determiner:
            # "opening a door": someone does it.
            done, end = read_parts(words, at, subject.head)
            unaided = subject.head.verb in ("drip", "gush")
            acts = subject.head.verb in tables.TRANSITIVE or words[at].role == "determiner"
            if acts and not unaided and done and done[0].role == "object":
                return Clause(None, Predicate(subject.head, False, done)), end
        parts, at = read_parts(words, at, None, subject)
        if parts and (whole := _whole_of(subject, parts[0])):
            subject, parts = subject._replace(owner=whole, owner_link="of"), parts[1:]
        if not starts_predicate(words, at):
            return Clause(subject, None, (*lead, *parts), audible, placed=bool(parts)), at
        if _said_of_bystander(subject, parts, words[at]):
            _, end = read_parts(words, at + 1, words[at])
            return Clause(subject, None, tuple(lead), audible), end
        lead += [part for part in parts if part.role == "adverb"]
    owner = subject.owner
    following = words[skip_adverbs(words, at)]
    if subject.head.sound == "noise" and following.form == "ing":
        subject = _without_noise(subject, following)
    heard_of = (subject.is_sound or subject.head.sound == "traffic") and following.form == "ing"
    heard_of = heard_of and following.group not in ("silent", "change")
    says_less = owner and (owner.head.kind, following.group) in _SAYS_LESS
    if says_less and heard_of and subject.head.sound != "noise" and following.verb != "pass":
        _, end = read_predicate(subject, words, at, ())
        return Clause(subject, None, tuple(lead), audible), end
    if owner and following.text == "being" and subject.owner_link == "of":
        handled = owner.head.kind == "thing" and owner.head.text != "something"
        heard_of = subject.is_sound and handled
    maker = tables.GROUP_MAKER.get(following.group)
    lifeless = subject.head.kind not in ANIMATE and subject.head.noun != "wing"
    theirs = following.form == "ing" or subject.head.noun in ("voice", "foot", "hand", "mouth")
    speaks = owner and owner.head.kind in ANIMATE and maker in ("human", "animal")
    if owner and (heard_of or (speaks and lifeless and theirs)):
        audible = audible or is_source(owner)
        subject = owner if is_source(owner) else subject  # "the hum of an engine running"
    clause, end = read_predicate(subject, words, at, tuple(lead))
    if owner and subject.is_sound and clause and _is_makers_deed(owner, clause.predicate):
        clause, audible = clause._replace(subject=owner), True
    return (clause._replace(audible=True) if clause and audible else clause), end


def _whole_of(subject: NounPhrase, part: Part) -> NounPhrase | None:
    """The clock of "the hands on a clock"."""
    fitted = subject.head.noun in tables.CLASSES["fittings"] and part.text in ("on", "in")
    if not fitted or subject.owner or subject.determiner != "the" or part.noun is None:
        return None
    whole = part.noun.head
    built = whole.kind in POWERED or whole.noun in tables.NOISY or whole.noun in tables.INSTRUMENTS
    return part.noun if built else None


def _is_makers_deed(maker: NounPhrase, predicate: Predicate | None) -> bool:
    """As in "the whine of a saw is cutting a plank", which no sound can do."""
    if predicate is None or predicate.group not in tables.CLASSES["of_no_sound"]:
        return False
    return predicate.finite and maker.head.kind != "vehicle" and is_known(maker.head, predicate)


def _without_noise(subject: NounPhrase, verb: Word) -> NounPhrase:
    """It is the van that drives in "a van sound driving by"."""
    if len(subject.words) < 2 or subject.owner or subject.words[-2].kind not in POWERED:
        return subject
    works = verb.group in ("move", "run", "rev", "idle") and verb.verb not in ("come", "go")
    return subject._replace(words=subject.words[:-1], plural=False) if works else subject


def _said_of_bystander(subject: NounPhrase, parts: tuple[Part, ...], verb: Word) -> bool:
    """Whether it is the boy, and not the music, in "music from a boy carrying a radio"."""
    nearer = parts[-1].noun if parts else None
    if nearer is None or not subject.head.sound:
        return False
    if (nearer.owner or nearer).head.kind == "vehicle" and subject.head.sound in ("wind", "rain"):
        return verb.form == "ing" and verb.verb in ("fly", "drive", "travel", "speed")
    if (nearer.owner or nearer).head.kind != "human":
        return verb.form == "ing" and verb.group == "door"
    moves = verb.group == "move" and nearer.owner is not None
    return verb.form == "ing" and (moves or verb.group in ("handle", "silent"))
