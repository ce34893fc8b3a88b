"""Rereads a roundabout deed as the sound that it stands for: "takes a sip" is "sips"."""

from workbench.prompts.grammar.mentions import SOMEONE, SOMETHING, Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.lists import DEEDS, GROUPS, NOUNS, SWAPS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do
from workbench.prompts.vocabulary.inflection import with_s
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, look_up

_DOING = frozenset({"do", "perform"})
_OTHERS = {"use", "get", "board", "perform"}
TRIGGERS = DEEDS["venting"] | DEEDS["light"] | _OTHERS


def reread(mention: Mention) -> None:
    """Changes in place a mention whose verb is one of `TRIGGERS`."""
    subject, predicate = mention.subject, mention.predicates[0]
    kind, verb, target = subject.head.kind, predicate.word.verb, predicate.object
    far = tuple(filter(is_distance, predicate.parts))
    if kind in POWERED and verb in DEEDS["venting"] and (vented := _vented(predicate)):
        mention.subject, mention.shares_subject = NounPhrase((look_up(vented),)), False
        mention.predicates[0] = Predicate(look_up("released"), True, far, finite=True)
    elif kind == "human" and verb in ("get", "board") and (way := _way_aboard(predicate)):
        mention.predicates[0] = Predicate(look_up("climbs"), False, (way,), finite=True)
    elif verb == "use" and predicate.passive and (deed := _its_use(subject, predicate)):
        mention.predicates[0] = deed
        if deed.word.group == "write" or not _is_a_named_tool(subject):
            mention.subject, mention.shares_subject = SOMEONE, False
    elif target is None or predicate.passive:
        return
    elif kind == "human" and far and verb in _DOING and target.head.noun in NOUNS["chores"]:
        parts = (Part("particle", "around"), *far)  # all that is heard of it
        mention.predicates[0] = Predicate(look_up("moves"), False, parts, finite=True)
    elif kind in ANIMATE and verb in DEEDS["light"] and _is_own_sound(subject, target):
        sound = look_up(with_s(target.head.verb))
        mention.predicates[0] = Predicate(sound, False, far, finite=True)


def _its_use(tool: NounPhrase, predicate: Predicate) -> Predicate | None:
    """The deed of "an object is used to scrape a pan"."""
    aim = next((one for one in predicate.parts if one.role == "purpose" or one.text == "for"), None)
    if aim is None or tool.head.kind not in ("thing", "machine", "") or tool.head.sound:
        return None
    verb, target = look_up(aim.text.split()[:2][-1]), aim.noun
    if aim.text == "for" and target and target.head.form == "ing":
        verb, target = target.head, None
    if verb.group == "write":
        return Predicate(verb, False, (Part("place", "with", tool),), finite=True)
    if verb.group in VAGUE or (_is_a_named_tool(tool) and target is None):
        return None
    return Predicate(verb, False, (Part("object", "", target or SOMETHING),), finite=True)


def _is_a_named_tool(tool: NounPhrase) -> bool:
    head = tool.head
    named = head.kind == "machine" or head.noun in tables.NOISY or len(tool.words) > 1
    return named and head.noun not in tables.GENERAL | {"equipment", "tool"}


def _way_aboard(predicate: Predicate) -> Part | None:
    """The "into a van" of "gets into a van"."""
    part = next((part for part in predicate.parts if part.role != "adverb"), None)
    if part is None or part.noun is None or predicate.passive:
        return None
    if part.noun.head.kind != "vehicle" and part.noun.head.noun not in ("tub", "bathtub", "bath"):
        return None
    way = "onto" if predicate.word.verb == "board" else SWAPS["ways"].get(part.text)
    return Part("place", way, part.noun, needed=True) if way else None


def _vented(predicate: Predicate) -> str:
    """What a machine lets out, unless it is a fan that only blows air."""
    noun = next((part.noun for part in predicate.parts if _is_outflow(part)), None)
    outflow = (noun.owner or noun).head.noun if noun and not predicate.passive else ""
    name = SWAPS["vented"].get(outflow, "")
    return "" if name != "steam" and predicate.word.verb in ("blow", "press", "emit") else name


def _is_outflow(part: Part) -> bool:
    return part.role == "object" or (part.role == "place" and part.text in ("off", "out"))


def _is_own_sound(subject: NounPhrase, target: NounPhrase) -> bool:
    head = target.head
    owned = target.owner and head.group not in ("drink", "eat")
    if head.group in VAGUE or head.group in GROUPS["named_by_idiom"] or head.kind or owned:
        return False
    bodily = tables.GROUP_MAKER[head.group] in ("human", "animal") and head.noun != "pace"
    return bodily and can_do(subject, head, False)
