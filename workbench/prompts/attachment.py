"""Decides whether a noun after "with" or "and" is a sound, or part of the one before it."""

from workbench.prompts import tables
from workbench.prompts.agents import DONE_TO_THINGS, kind_of
from workbench.prompts.coordination import DISTINCT
from workbench.prompts.lexicon import ANIMATE
from workbench.prompts.mentions import Mention, extend, is_distance
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import Clause, NounPhrase, Part, Predicate

_MANNER = frozenset(
    {"voice", "tone", "echo", "note", "reverberation", "language", "word", "effect", "beat"}
)
_SURROUNDING = frozenset({"traffic", "music", "rain", "thunder"})


def attaches(previous: Mention, clause: Clause, link: str, connective: str) -> bool:
    """Adds a noun such as "and a window" or "with a knife" to the mention before it."""
    noun = clause.subject
    assert noun is not None
    head = noun.head
    if (
        noun.determiner == "another"
        and head.noun == previous.subject.head.noun
        and not clause.parts
    ):
        return len(noun.words) == 1  # "followed by another man" does the same
    if connective == "during" and head.sound == "speech" and noun.determiner in ("his", "her"):
        return True
    if clause.audible or link == "then":
        return False
    if connective == "as" and noun.determiner in ("a", "an") and previous.predicates:
        return previous.predicates[-1].word.verb in ("use", "play", "sound")  # "as a drum"
    if connective == "with":
        manner = (
            head.noun in _MANNER
            and not head.plural
            and sum(not word.role for word in noun.words) < 4
        )
        manner = manner and not any(word.kind for word in noun.words) and not noun.owner
        manner = manner and not (_names_a_sound_of_its_own(noun) and head.noun != "voice")
        manner = manner and (head.noun != "voice" or _uses_voice(previous))
        varied = head.noun in ("tone", "tune", "note", "melody", "sound", "call") and (
            noun.determiner == "various" or noun.words[0].text in ("different", "varying", "varied")
        )
        if varied and len(noun.words) < 3 and previous.predicates:
            return True  # "birds chirp with different tones"
        moving = any(word.form == "ing" for word in noun.words) and head.noun != "tool"
        company = head.kind == "human" == kind_of(previous.subject) and head.text != "male"
        company = company and not any(is_distance(part) for part in clause.parts)
        tool = head.kind in ("", "thing") or kind_of(previous.subject) == "human"
        worked = any(p.passive and p.group in DONE_TO_THINGS for p in previous.predicates)
        tool = (
            (tool or worked) and head.kind in ("", "thing", "machine", "water") and not head.sound
        )
        tool = tool or (head.kind == "water" and any(p.passive for p in previous.predicates))
        tool = tool and not any(word.sound in _SURROUNDING for word in noun.words)
        tool = tool and (bool(previous.predicates) or head.kind != "machine")
        tool = tool and not (head.noun in tables.NOISY and kind_of(previous.subject) != "human")
        apart = head.kind not in ("", "thing") or head.noun in tables.NOISY
        tool = tool and not (apart and any(is_distance(part) for part in clause.parts))
        played = head.noun in tables.INSTRUMENTS and kind_of(previous.subject) == "human"
        manner = manner or (played and any(p.word.group == "play" for p in previous.predicates))
        if manner or (not moving and (company or tool)):
            extend(previous, (Part("place", "with", noun), *clause.parts))
            return True
        return False
    parts = previous.predicates[-1].parts if previous.predicates else previous.parts
    target = parts[-1].noun if parts else None
    owner = previous.subject.owner
    if link == "and" and owner and not parts and not previous.predicates and not head.sound:
        if head.kind != owner.head.kind or any(word.form == "ing" for word in noun.words):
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
    if any(word.form == "ing" and word.sound for word in noun.words):
        return False
    if clause.stated or (_is_heard_alone(noun) and any(map(is_distance, clause.parts))):
        return False  # "into a gutter and a radio in the distance"
    if head.sound or target.head.sound:
        alike = head.sound == target.head.sound and parts[-1].role == "object"
        alike = alike and not (head.sound == "noise" and noun.determiner == "the")
        alike = alike and head.noun != "voice"  # "gives a speech and a male voice"
    else:
        alike = head.kind in ("", "thing", target.head.kind) and head.form != "ing"
    if alike and not target.owner:  # in "a box of nuts and bolts" it is no second object
        joined = noun._replace(partners=(*target.partners, target._replace(partners=())))
        parts = (*parts[:-1], parts[-1]._replace(noun=joined))
        if previous.predicates:
            previous.predicates[-1] = previous.predicates[-1]._replace(parts=parts)
        else:
            previous.parts = parts
    return alike


def _names_a_sound_of_its_own(noun: NounPhrase) -> bool:
    """As "a dial tone" and "a whooshing effect" do, where "a low tone" says how."""
    gerunds = (w for w in noun.words[:-1] if w.form == "ing" and noun.head.noun != "beat")
    return " " in noun.head.text or any(
        tables.GROUP_MAKER.get(word.group) in ("other", "signal") for word in gerunds
    )


def _is_heard_alone(noun: NounPhrase) -> bool:
    return bool(noun.head.sound) or noun.head.noun in tables.NOISY or noun.head.kind in DISTINCT


def _uses_voice(mention: Mention) -> bool:
    vocal = all(
        one.group in ("speech", "sing", "shout", "laugh", "cry") for one in mention.predicates
    )
    return vocal and kind_of(mention.subject) == "human"


def awaits(previous: Mention, nearer: NounPhrase, predicate: Predicate) -> bool:
    bare = not previous.predicates and not previous.audible and not previous.subject.head.sound
    if not is_source(previous.subject) and nearer.head.kind not in ("", "thing"):
        return False  # "a workshop with machines being used"
    if nearer.head.sound not in ("", "speech") and predicate.word.group in (
        nearer.head.sound,
        "emit",
        "play",
    ):
        return False  # "a fair with bells being rung"
    if predicate.passive and is_source(nearer) and kind_of(previous.subject) in DISTINCT:
        return False  # "a train with plates being moved"
    if nearer.head.kind in ANIMATE or any(word.form == "ing" for word in previous.subject.words):
        return False
    moves = bool(nearer.head.sound) and predicate.word.verb in ("drive", "pass", "speed", "race")
    human = tables.GROUP_MAKER.get(predicate.word.group) == "human" == kind_of(previous.subject)
    human = human and nearer.head.kind == "thing"
    human = human or (kind_of(previous.subject) in ANIMATE and not is_source(nearer))
    return (
        bare
        and not previous.stated
        and (
            predicate.finite
            or moves
            or human
            or (predicate.word.form == "past" and not predicate.passive)
        )
        and (previous.link == "" or human or not is_source(nearer))
    )


def is_second_material(previous: Mention, noun: NounPhrase) -> bool:
    """Whether it is the "tin" of "toys made of wood and tin are rattling"."""
    made = not previous.predicates and any(part.text.startswith("made") for part in previous.parts)
    return made and not noun.determiner and noun.head.noun in tables.MASS
