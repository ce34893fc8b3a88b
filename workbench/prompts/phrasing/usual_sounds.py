"""Names the sound that a source is known for: "crickets chirp" for "the sound of crickets"."""

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.leaning import introduced_subject
from workbench.prompts.phrasing.plain_nouns import plain_subject
from workbench.prompts.phrasing.word_lists import LISTS, USUAL_SOUNDS
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.vocabulary.lexicon import VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import is_known


def usual_clause(
    subject: NounPhrase, predicates: tuple[Predicate, ...], parts: tuple[Part, ...]
) -> tuple[NounPhrase, Predicate] | None:
    """For a source that only makes a noise, and for a gerund that means little without one."""
    head = subject.head
    usual = USUAL_SOUNDS.get(head.text) or USUAL_SOUNDS.get(head.noun)
    if not usual or subject.partners or subject.owner or not all(map(_names_no_sound, predicates)):
        return None
    *source, verb = map(look_up, usual.split())
    described = subject.words[:-1]
    lost = source and any(is_faint(word.text) or not word.adjective for word in described)
    if lost or any(word.text in LISTS["only_likenesses"] for word in described):
        return None
    heard = (word for word in described if word.form == "ing" and word.sound)
    verb = next((word for word in heard if is_known(head, Predicate(word))), verb)
    first = predicates[0] if predicates else Predicate(verb, parts=parts)
    rest = tuple(part for part in first.parts if part.role != "object")
    predicate = Predicate(verb, verb.form == "past", rest, first.before)
    if source:
        return NounPhrase(tuple(source), plural=source[-1].plural), predicate
    return plain_subject(introduced_subject(subject, ()), predicate), predicate


def is_free(predicate: Predicate, group: Group, groups: list[Group]) -> bool:
    """Whether the caption gives its source no other sound, and no other event this one."""
    own = (one for mention in group.mentions for one in mention.predicates)
    taken = {one.group for other in groups if other is not group for one in other.identities}
    unnamed = all(one.group in VAGUE or one.word.verb == "vocalize" for one in own)
    return unnamed and predicate.group not in taken - VAGUE


def _names_no_sound(predicate: Predicate) -> bool:
    target = predicate.object
    if target is None:
        return predicate.word.verb in ("sound", "vocalize", "communicate")
    plain = all(word.text in LISTS["mere_noises"] for word in target.words)
    return plain and predicate.word.group == "emit"
