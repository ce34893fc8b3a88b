"""Names the deed that is heard in "uses a brush to scrub" and "tries to get a lid"."""

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.places import plain_place
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import POWERED, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import WORDS, is_in, is_known


def with_its_purpose(subject: NounPhrase, predicate: Predicate) -> Predicate:
    """A purpose stays only if it is whole, and a deed that the subject is known to do."""
    purpose = next((part for part in predicate.parts if part.role == "purpose"), None)
    if purpose is None:
        return predicate
    target = (Part("object", "", purpose.noun),) if purpose.noun else ()
    deed = Predicate(look_up(purpose.text.split()[1]), parts=target)
    adverbs = tuple(part for part in predicate.parts if part.role == "adverb")
    if predicate.object is None:
        heard = deed.word.verb in WORDS["tried"] or deed.word.group not in VAGUE
        whole = heard and (target or deed.word.verb not in tables.TRANSITIVE)
        solid = is_in((purpose.noun or SOMETHING).head, "Thing", "Powered")
        if whole or not (solid or deed.word.verb in WORDS["tried_in_vain"]):
            return predicate._replace(parts=(purpose._replace(needed=True), *adverbs))
        handled = Part("place", "with", (solid and purpose.noun) or SOMETHING, True)
        return Predicate(look_up("struggles"), parts=(handled, *adverbs))
    if done := _done_with(subject, deed, predicate.object):
        return done._replace(parts=(*done.parts, *adverbs))
    stays = target and is_known(subject.head, deed)
    return predicate._replace(parts=tuple(p for p in predicate.parts if stays or p != purpose))


def _done_with(subject: NounPhrase, deed: Predicate, tool: NounPhrase) -> Predicate | None:
    """ "Writes with chalk" for "uses chalk to write". A machine is heard itself, and stays."""
    if tool.head.noun in tables.INSTRUMENTS and deed.word.group == "play":
        return deed._replace(parts=(Part("object", "", tool),))
    loud = tool.head.kind in POWERED and tool.head.noun != "tool"
    if loud or (deed.object and deed.object.head.noun == tool.head.noun):
        return None
    if deed.object and is_in(tool.head, "tongue", "mouth", "lip", "throat", "straw"):
        return deed
    if not (deed.object or is_known(subject.head, deed)):
        deed = deed._replace(parts=(Part("object", "", SOMETHING),))
    means = plain_place(Part("place", "with", tool), subject, deed)
    if means and deed.word.group != "water" and is_known(subject.head, deed):
        return deed._replace(parts=(*deed.parts, means))
    return deed if deed.object and is_in(tool.head, "hand", "finger") else None
