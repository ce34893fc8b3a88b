"""Shares one verb or one source among the nouns of a list."""

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of
from workbench.prompts.lexicon import ANIMATE, POWERED, Word, look_up
from workbench.prompts.mentions import SOMEONE, Mention, extend, is_distance
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import NounPhrase, Predicate

DISTINCT = ANIMATE | {"vehicle", "machine"}  # kinds whose members the ear tells apart
_ONE_OF = {kind: (kind, f"{kind}s") for kind in ("animal", "bird", "insect", "vehicle")}
_ONE_OF["human"] = ("person", "people")


def share_backwards(mentions: list[Mention], mention: Mention) -> None:
    """Gives "a man and a girl talk" its first verb, and "hums and clicks of a fan" its fan."""
    subject = mention.subject
    at = len(mentions)
    while at and mentions[at - 1].open_ended:
        at -= 1
        earlier = mentions[at]
        noun = earlier.subject
        if {noun.head.text, subject.words[0].text} == {"male", "female"} and len(subject.words) > 1:
            # "male and female voices"
            if subject.head.text == "people":
                subject = mention.subject = subject._replace(
                    words=(look_up(subject.words[0].text + "s"),)
                )
                earlier.subject = subject._replace(words=(look_up(noun.head.text + "s"),))
            else:
                earlier.subject = subject._replace(words=(noun.head, *subject.words[1:]))
            earlier.predicates = [unadorned(one) for one in mention.predicates]
        elif subject.is_sound and subject.owner and not mention.predicates:
            verb = noun.head
            if subject.determiner not in ("", "some", noun.determiner) and noun.determiner:
                return  # "a tap and the rustling of papers"
            if not noun.is_sound or noun.owner or any(w.kind for w in noun.words[:-1]):
                return
            electronic = any(word.text in tables.DEFINING for word in noun.words)
            soft = verb.sound in ("rustle", "crinkle") and subject.owner.head.kind not in (
                "thing",
                *ANIMATE,
            )
            if electronic or soft or not can_do(subject.owner, _as_verb(verb), False):
                return
            earlier.subject = noun._replace(owner=subject.owner, owner_link=subject.owner_link)
        elif (
            mention.audible
            and (noun.determiner == "the" or _is_its_drone(noun, subject))
            and noun.is_sound
            and not noun.owner
            and mention.predicates
        ):
            del mentions[at]  # "the bang and clang of a lid being slammed"
        elif mention.predicates and _does_the_same(noun, mention):
            sounds = {noun.head.sound, subject.head.sound}
            if kind_of(noun) in DISTINCT or sounds not in ({""}, {"rain"}):
                target = mention.predicates[0].object
                if target and target.head.noun in ("conversation", "discussion"):
                    mention.predicates = [Predicate(look_up("talk"))]  # it takes two
                earlier.predicates, lead = [unadorned(mention.predicates[0])], earlier.parts
                earlier.parts = ()
                for one in (earlier, mention):  # "in the distance a man and a girl talk"
                    extend(
                        one,
                        tuple(
                            p for p in lead if is_distance(p) and p not in one.predicates[0].parts
                        ),
                    )
                mention.co_subjects = (noun, *mention.co_subjects)
            else:
                partners = (noun, *mention.subject.partners)
                mention.subject = mention.subject._replace(partners=partners, plural=True)
                mention.spans[0] = (earlier.spans[0][0], mention.spans[0][1])
                mention.link = earlier.link
                del mentions[at]
        else:
            return
        earlier.open_ended = False
        if earlier.link != "and":
            return


def _is_its_drone(sound: NounPhrase, source: NounPhrase) -> bool:
    """As in "humming and rattling of a tractor idling"."""
    return sound.head.sound in ("hum", "vibrate") and source.head.kind in POWERED


def share_forwards(mentions: list[Mention], mention: Mention) -> None:
    """Makes one event of the second verb in "a man and a girl talk and laugh"."""
    subjects = (*mentions[-1].co_subjects, mention.subject)
    kinds = {kind_of(subject) for subject in subjects}
    if len(subjects) > 1 and len(kinds) == 1 and (names := _ONE_OF.get(kinds.pop())):
        mention.subject = NounPhrase((look_up(names[1]),), plural=True)
        mention.shares_subject = False


def either(first: NounPhrase, second: NounPhrase) -> NounPhrase:
    """One name for "a man or a woman", whose denial must deny both."""
    kind = first.head.kind
    if kind == second.head.kind and kind in ANIMATE and not second.owner:
        plural = first.plural or second.plural
        return NounPhrase((look_up(_ONE_OF[kind][plural]),), plural=plural)
    return second if is_source(second) else first


def give_doer(first: Mention) -> None:
    """In "dragging and dropping a crate", someone does the first thing too."""
    verb = first.subject.head
    alone = first.open_ended and first.subject == NounPhrase((verb,)) and verb.form == "ing"
    if alone and verb.verb in tables.TRANSITIVE and verb.group in ("handle", "move", "door"):
        first.subject, first.predicates, first.open_ended = SOMEONE, [Predicate(verb)], False


def unadorned(predicate: Predicate) -> Predicate:
    """A copy for a second subject, so that a long phrase is not said twice."""
    parts = (p for p in predicate.parts if p.role in ("object", "particle") or is_distance(p))
    return predicate._replace(parts=tuple(parts))


def late_verb(first: NounPhrase, second: NounPhrase) -> tuple[NounPhrase, Predicate | None]:
    """In "food and oil sizzle", the plural verb only looks like a noun."""
    head = second.head
    sources = len(second.words) > 1 and second.words[-2].kind and not first.head.sound
    if sources and head.form == "base" and head.group and not head.kind and not first.is_sound:
        words = second.words[:-1]
        return second._replace(words=words, plural=words[-1].plural), Predicate(head)
    return second, None


def _as_verb(noun: Word) -> Word:
    return Word(noun.text, verb=noun.verb, group=noun.sound if noun.sound != "noise" else "")


def _does_the_same(noun: NounPhrase, mention: Mention) -> bool:
    predicate, other = mention.predicates[0], mention.subject
    if noun.is_sound or other.is_sound or predicate.word.group == "occur":
        return False
    if any(word.form == "ing" for word in noun.words) or noun.head.noun in tables.SETTINGS:
        return False
    if noun.head.sound == other.head.sound and noun.head.sound in ("music", "rain"):
        return True
    if {noun.head.kind or noun.head.sound, other.head.kind or other.head.sound} == {
        "vehicle",
        "traffic",
    }:
        return predicate.word.group == "move"
    if noun.head.sound or other.head.sound:
        alike = {noun.head.sound, other.head.sound} <= {"honk", "siren", "alarm", "ring", "whistle"}
        blown = predicate.word.verb == "blow" and noun.head.sound in ("ring", "alarm")
        return alike and predicate.word.group == "emit" and not blown
    kinds = {kind_of(noun), kind_of(other)}
    if kinds <= ANIMATE:
        maker = tables.GROUP_MAKER.get(predicate.group, "general")
        return len(kinds) == 1 or maker == "general" or "human" not in kinds
    return len(kinds) == 1 or kinds <= {"", "thing"} or kinds <= POWERED
