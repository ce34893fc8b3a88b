"""Decides whether a bare noun after a connective is a sound, or part of the mention before it."""

from workbench.prompts.grammar.coordination import DISTINCT
from workbench.prompts.grammar.mentions import Mention, extend, is_distance
from workbench.prompts.grammar.phrases import Clause, NounPhrase, Part
from workbench.prompts.hearing.scenes import SCENES, is_clatter, is_heard_afar
from workbench.prompts.hearing.voices import shared_sound
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, VOCAL, kind_of
from workbench.prompts.vocabulary.habits import often_does

_VARIED = frozenset({"different", "varying", "varied"})
_SURROUNDING = frozenset({"traffic", "music", "rain", "thunder"})


def attaches(previous: Mention, clause: Clause, link: str, connective: str) -> bool:
    """Adds a noun such as "and a window" or "with a knife" to the mention before it."""
    noun = clause.subject
    assert noun is not None
    head = noun.head
    again = noun.determiner == "another" and head.noun == previous.subject.head.noun
    if again and not clause.parts:
        return len(noun.words) == 1  # "followed by another man" does the same
    between = any(part.text == "between" for part in previous.parts[-1:])
    if between and connective == "and" and not head.sound:
        return True
    if clause.audible or link == "then":
        return False
    if connective == "as" and noun.determiner in ("a", "an") and previous.predicates:
        meant = head.noun in tables.CLASSES["messages"] and len(noun.words) == 1  # "as a warning"
        return meant or previous.predicates[-1].word.verb in ("use", "play", "sound")
    if connective == "with" and link != "run-on":  # a later noun is not the one after "with"
        far = any(map(is_distance, clause.parts))
        if _only_varies(previous, noun):
            return True
        belongs = _is_manner(previous, noun, far) or _is_company_or_tool(previous, noun, far)
        if belongs and not (far and head.sound):  # or the distance would pass to the other sound
            carrying = tables.CLASSES["carrying"]  # "walks with coins in a pocket"
            kept = (p for p in clause.parts if not (p.noun and p.noun.head.noun in carrying))
            extend(previous, (Part("place", "with", noun), *kept))
        return belongs
    parts = previous.predicates[-1].parts if previous.predicates else previous.parts
    target = parts[-1].noun if parts else None
    owner = previous.subject.owner
    if link == "and" and owner and not parts and not previous.predicates and not head.sound:
        shares = not noun.determiner and often_does(head, previous.subject.head)
        alike = head.kind == owner.head.kind or (shares and head.kind in ("water", "thing"))
        if not alike or any(word.form == "ing" for word in noun.words):
            return False
        joined = noun._replace(partners=(owner,), plural=True)  # "of pots and pans"
        previous.subject = previous.subject._replace(owner=joined)
        return True
    if link != "and" or target is None or target.head.role:
        return False
    if connective == "," and previous.link == "while" and previous.spans[0][0] <= len("whilst "):
        return False  # "while opening a box, paper and tape rustle" has reached its main clause
    if head.noun in ("tone", "tune", "note") and target.head.noun in tables.MEASURES:
        return True  # "with varying volumes and tones"
    if any(word.form == "ing" and (word.sound or word.group == "move") for word in noun.words):
        return False
    if clause.stated or (_is_heard_alone(noun) and any(map(is_distance, clause.parts))):
        return False  # "into a gutter and a radio in the distance"
    if head.sound or target.head.sound:
        alike = head.sound == target.head.sound and parts[-1].role == "object"
        alike = alike and not (head.sound == "noise" and noun.determiner == "the")
        alike = alike and head.noun != "voice"  # "gives a speech and a male voice"
    else:
        alike = head.kind in ("", "thing", target.head.kind) and head.form != "ing"
        alike = alike and (bool(head.kind) or noun.words[0].form != "past")  # "and moved aside"
        alike = alike or (head.kind == "vehicle" and _is_struck_by_water(previous, noun))
    if alike and not target.owner:  # in "a box of nuts and bolts" it is no second object
        joined = noun._replace(partners=(*target.partners, target._replace(partners=())))
        goal = (part for part in clause.parts if part.text in ("into", "onto"))
        parts = (*parts[:-1], parts[-1]._replace(noun=joined), *goal)
        if previous.predicates:
            previous.predicates[-1] = previous.predicates[-1]._replace(parts=parts)
        else:
            previous.parts = parts
    return alike


def take_guess(previous: Mention, noun: NounPhrase, is_bare: bool) -> None:
    """What follows "or" is no further sound, but it shows that the words before it are a guess."""
    parts = previous.predicates[-1].parts if previous.predicates else ()
    if is_bare and parts and (last := parts[-1].noun) and last.partners:  # "a tin, a pot or a pan"
        parts = (*parts[:-1], parts[-1]._replace(noun=last.partners[0]))
        previous.predicates[-1] = previous.predicates[-1]._replace(parts=parts)
    first = previous.subject.head
    modifies = previous.open_ended and first.kind and not first.plural and not noun.determiner
    if modifies and noun.is_sound and noun.head.sound != "noise" and noun.words[0].kind:
        previous.subject = noun._replace(words=noun.words[-1:])  # "phone or radio static"


def _only_varies(previous: Mention, noun: NounPhrase) -> bool:
    """As in "birds chirp with different tones"."""
    varied = noun.determiner == "various" or noun.words[0].text in _VARIED
    named = noun.head.noun in ("tone", "tune", "note", "melody", "sound", "call")
    return varied and named and len(noun.words) < 3 and bool(previous.predicates)


def _is_manner(previous: Mention, noun: NounPhrase, far: bool) -> bool:
    """As in "with a deep voice" and "plays with a flute"."""
    head = noun.head
    played = head.noun in tables.INSTRUMENTS or (head.noun in ("drum", "cymbal") and not far)
    if played and kind_of(previous.subject) == "human":
        return any(one.word.group in ("play", "hit") for one in previous.predicates)
    if head.noun not in tables.CLASSES["manner"] or head.plural or noun.owner:
        return False
    makers = {word.text for word in noun.words if word.kind} - {"human"}
    if makers or head.noun == "voice":
        return not makers and _uses_voice(previous) and not far
    return " " not in head.text and not (far and head.noun == "beat")


def _is_company_or_tool(previous: Mention, noun: NounPhrase, far: bool) -> bool:
    head, predicates = noun.head, previous.predicates
    human = kind_of(previous.subject) == "human"
    if head.noun != "tool" and any(word.form == "ing" for word in noun.words):
        return False
    if head.kind == "human":
        joins = shared_sound(previous) is not None and not head.plural
        return human and head.text != "male" and not (far or joins)
    if any(word.sound in _SURROUNDING for word in noun.words):
        return False
    needs_no_tool = bool(predicates) and all(one.group in VOCAL for one in predicates)
    if needs_no_tool and (is_clatter(noun) or (far and is_heard_afar(noun))):
        return False
    if human and head.kind == "machine" and any(p.group in DONE_TO_THINGS for p in predicates):
        far = False  # "is cutting with a chainsaw far away"
    if far and (head.kind not in ("", "thing") or head.noun in tables.NOISY | SCENES):
        return False
    if head.noun in tables.NOISY and not _is_by_hand(previous):
        return False
    if head.kind == "water" and any(p.passive or p.word.verb.endswith("fill") for p in predicates):
        return True
    if head.sound or head.kind not in ("", "thing", "machine", "water"):
        return False
    worked = human or any(one.passive and one.group in DONE_TO_THINGS for one in predicates)
    return head.kind in ("", "thing") or (worked and (bool(predicates) or head.kind != "machine"))


def _is_by_hand(mention: Mention) -> bool:
    subject = mention.subject
    return kind_of(subject) == "human" or subject.head.text in ("writing", "drawing")


def _is_struck_by_water(previous: Mention, noun: NounPhrase) -> bool:
    """As the boat is in "waves slap the pier and a boat"."""
    wet = kind_of(previous.subject) in ("water", "rain") and len(noun.words) == 1
    return wet and any(p.word.verb in ("hit", "slap", "lap", "pelt") for p in previous.predicates)


def _is_heard_alone(noun: NounPhrase) -> bool:
    return bool(noun.head.sound) or noun.head.noun in tables.NOISY or noun.head.kind in DISTINCT


def _uses_voice(mention: Mention) -> bool:
    if kind_of(mention.subject) in ("animal", "bird"):
        return any(tables.GROUP_MAKER.get(one.group) == "animal" for one in mention.predicates)
    vocal = all(predicate.group in VOCAL for predicate in mention.predicates)
    return vocal and kind_of(mention.subject) == "human"
