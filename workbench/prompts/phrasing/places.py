"""Which phrases of place, tool, rate and voice are sure to read well after a verb."""

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.noun_wording import SECOND, introduced
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word
from workbench.prompts.vocabulary.repertoire import GRADES, LINKS, PLACES, WORDS, is_in, swaps_for

_RATES = ("pace", "rate", "speed", "volume", "tempo", "interval")
_CRIERS = ("human", "animal", "signal")
_NO_THINGS = tables.SETTINGS | tables.ABSTRACT
_POINTING = ("our", "my", "your", "this", "each")


def is_idiom(part: Part) -> bool:
    noun = part.noun
    if noun is None or noun.determiner or len(noun.words) > 1:
        return False
    return f"{part.text} {noun.head.text}" in WORDS["idioms"]


def is_rate(part: Part) -> bool:
    return part.noun is not None and part.noun.head.noun in _RATES


def is_scene(part: Part) -> bool:
    """Whether it says where everything is, and so suits any verb."""
    return part.noun is not None and is_in(part.noun.head, *PLACES["scene"].get(part.text, ()))


def leans(predicate: Predicate) -> bool:
    """Whether the verb may need what follows it, as any unlisted one with no sound may."""
    verb = predicate.word
    done = "_done" if predicate.passive or predicate.object else ""
    if verb.group in VAGUE:
        return verb.verb not in WORDS[f"stand_alone{done}"]
    return verb.verb in WORDS[f"cut_short{done}"]


def may_describe_a_noun(part: Part) -> bool:
    """As "in a wall" does after "through a gap", so that it cannot stay when that goes."""
    touched = part.noun is not None and is_in(part.noun.head, "Surface", "Medium", "paper")
    return part.text in ("in", "on", "from") and not (touched or is_scene(part))


def plain_place(part: Part, subject: NounPhrase, predicate: Predicate | None) -> Part | None:
    """The phrase if it is sure to suit the verb, less an owner that adds nothing."""
    noun = part.noun and _plain_name(part.noun)
    if noun is None or noun.determiner in _POINTING or _is_muddled(noun):
        return None
    vague = noun.head.noun in WORDS["any_place"] and not (predicate and leans(predicate))
    if vague and not is_idiom(part) and noun.words[-2:][0].text not in WORDS["sorts_of_place"]:
        return None  # "in the local area"
    better = swaps_for("prepositions", subject.head)
    verb = predicate.word.verb if predicate and not (predicate.object or predicate.passive) else ""
    link = better.get(f"{part.text} {noun.head.noun}", better.get(f"{verb} {part.text}", part.text))
    if not link and (len(noun.words) == 1 or noun.head.noun != "space"):
        return None
    if link == "in" and predicate and predicate.word.verb in WORDS["filling"]:
        link = "into" if is_in(noun.head, "Vessel") else link
    part = Part(part.role, link or part.text, noun, part.needed)
    if predicate and _is_set_phrase(part, noun, predicate.word):
        return part._replace(needed=part.needed or predicate.word.verb in WORDS["cut_short"])
    if (grades := GRADES.get(f"{part.text} {noun.head.noun}")) is not None:
        still = noun.head.noun == "speed" and predicate and predicate.group in WORDS["speedless"]
        return None if still else _graded(part, noun, grades)
    sheltered = is_in(subject.head, "Rain", "Thunder", "Traffic") and part.text.startswith("in")
    if _is_said_again(noun, subject, predicate) or (
        sheltered and is_in(noun.head, "room", "Vehicle")
    ):
        return None
    if noun.head.kind in ANIMATE:
        part = part._replace(noun=(noun := introduced(noun)))
    if noun.owner and not _needs_owner(noun, noun.owner):
        determiner = "the" if noun.head.noun == "ground" else noun.determiner
        noun = noun._replace(owner=None, owner_link="", determiner=determiner)
        part = part._replace(noun=noun)
    return part if is_scene(part) or _suits(part, noun, subject, predicate) else None


def _plain_name(noun: NounPhrase) -> NounPhrase:
    """ "Pebbles" for "a surface of pebbles", and "another room" for "the other room"."""
    owner = noun.owner if noun.owner_link == "of" and is_in(noun.head, "Loose") else None
    if owner and is_in(owner.head, "Medium", "Waters", "Way", "Light", "Engine", "coin"):
        noun = owner
    if noun.head.noun == "room" and noun.determiner.endswith("other"):
        return noun._replace(determiner=SECOND)
    words = [word for word in noun.words[:-1] if word.text not in WORDS["of_no_place"]]
    heard = any((w.group if w.form == "ing" else w.text) in WORDS["of_no_scene"] for w in words)
    words = [] if heard and is_in(noun.head, "Room", "Outdoors", "Way", "Stand") else words
    return noun if len(words) == len(noun.words) - 1 else noun._replace(words=(*words, noun.head))


def _is_set_phrase(part: Part, noun: NounPhrase, verb: Word) -> bool:
    """As "in half" is after "tears"."""
    return not noun.owner and f"{part.text} {noun.head.text}" in LINKS.get(verb.verb, ())


def _graded(part: Part, noun: NounPhrase, grades: frozenset[str]) -> Part | None:
    """A rate or a voice needs a word or two that can describe it: "at a slow and steady pace"."""
    before = [w.text for w in noun.words[:-1] if w.text not in tables.DEGREE and w.role != "list"]
    graded = (
        len(before) < 3 and grades.issuperset(before) if before else noun.head.text == "intervals"
    )
    of_speed = noun.owner is None or (noun.owner.words[0].text == "speed" and not noun.head.plural)
    graded = graded and noun.head.text != "interval"
    return part if graded and of_speed and not noun.partners and noun.determiner != "the" else None


def _is_said_again(noun: NounPhrase, subject: NounPhrase, predicate: Predicate | None) -> bool:
    """As in "scoops water from water" and "something is hit against something"."""
    head, target = noun.head, predicate and predicate.object
    if noun.determiner == SECOND:
        return False
    if target and len(noun.words) == 1:
        unnamed = head.text == "something" and target.head.role
        if unnamed or target.head is head:
            return True
    distinct = head.kind in ("human", "thing") and head.text != "something"
    return head.noun == subject.head.noun and not distinct


def _suits(part: Part, noun: NounPhrase, subject: NounPhrase, predicate: Predicate | None) -> bool:
    if predicate is None:
        made_by = is_in(noun.head, *PLACES["source"].get(part.text, ()))
        unplaced = part.text == "with" or is_in(noun.head, "Feet") or "storm" in subject.head.noun
        return made_by or (not unplaced and _is_touched(part, noun))
    verb, head = predicate.word, noun.head
    if _completes(part, noun, verb) and (part.text != "with" or subject.head.kind in ANIMATE):
        return True
    if _is_path(part, predicate) and _is_a_thing(noun):
        return True
    if _is_voiced(subject, predicate):
        spoken = part.text != "with" or predicate.group == "speech"
        accent = (part.text, head.noun) == ("with", "accent")
        return accent or (spoken and is_in(head, *PLACES["voice"].get(part.text, ())))
    if part.text == "with" and verb.verb not in ("fill", "refill", "collide"):
        by_hand = predicate.passive or (subject.head.kind == "human" and verb.verb != "drive")
        held = is_in(head, "Cutter", "key", "tool") if head.plural else not is_in(head, "Vessel")
        held = held and head.noun != "something"
        if not (by_hand and held and verb.group in WORDS["with_a_tool"]):
            return False
    if part.text == "from":
        carried = is_in(subject.head, "Honk", "Siren", "Whistle", "Gas") and is_in(head, "Vehicle")
        return carried or (verb.group in WORDS["from_a_place"] and _is_touched(part, noun))
    return (part.text != "by" or predicate.passive) and _is_touched(part, noun)


def _is_path(part: Part, predicate: Predicate) -> bool:
    """Whether the verb may need it, or it says where the object is moved."""
    verb, done = predicate.word, predicate.object or predicate.passive
    if predicate.object and part.text in ("down", "up", "from"):
        moved = "Residue" if part.text == "from" else "Wielded"
        if is_in(predicate.object.head, moved) and verb.group in (*VAGUE, "rub", "scrape"):
            return True
    if done and part.text in WORDS["moved_paths"]:
        return verb.group in WORDS["contact"] or verb.verb in WORDS["stroking"] or leans(predicate)
    if part.text == "at" and not done:
        return verb.group in (*WORDS["contact"], "") and not is_scene(part)
    return part.text in WORDS["paths"] and leans(predicate)


def _is_a_thing(noun: NounPhrase) -> bool:
    """A noun that no list has is taken for one only where the caption counts or owns it."""
    head = noun.owner.head if noun.owner and is_in(noun.head, "Side", "Measure") else noun.head
    counted = head.plural or noun.determiner or noun.owner or head.noun in tables.MASS
    unlisted = counted and is_in(head, "Other") and head.noun not in _NO_THINGS
    if is_in(head, "Side"):
        return noun.determiner == "its"
    return bool(unlisted or is_in(head, *WORDS["passed"])) and not is_in(head, "Nowhere")


def _completes(part: Part, noun: NounPhrase, verb: Word) -> bool:
    """Whether it is the phrase that the verb leans on, as in "fiddles with a latch"."""
    if part.text not in LINKS.get(verb.verb, ()):
        return False
    return is_in(noun.head, "Solid", "Water") and not is_in(noun.head, "Nowhere", "Side")


def _is_voiced(subject: NounPhrase, predicate: Predicate) -> bool:
    group = predicate.group
    alive = subject.head.kind in ANIMATE or subject.head.noun == "voice"
    cried = tables.GROUP_MAKER.get(group) in _CRIERS and group not in WORDS["unvoiced"]
    return alive and (cried or (group == "emit" and predicate.word.verb != "blow"))


def _is_touched(part: Part, noun: NounPhrase) -> bool:
    """Whether a sound can be made on, in or with it."""
    head = noun.owner.head if noun.owner and is_in(noun.head, "Side", "Measure") else noun.head
    classes = PLACES["contact"].get(part.text, frozenset())
    if is_in(head, *classes - {"Solid"}):
        return not is_in(head, "Nowhere") or head.noun in classes
    return "Solid" in classes and is_in(head, "Solid") and _is_a_thing(noun)


def _needs_owner(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As "the rim of a glass" and "a bucket of water" do, and "the dock of a beach" does not."""
    if owner.owner or noun.owner_link != "of":
        return False
    if not owner.determiner:
        return not is_in(noun.head, "Room", "Outdoors") and owner.head.kind not in ANIMATE
    whole = owner.head.noun not in tables.ABSTRACT and not owner.is_sound and not owner.head.role
    part = is_in(noun.head, "Side", "Surface", "Fitting") and owner.head.noun != "surface"
    return whole and part and (noun.head.plural or noun.determiner not in ("a", "an"))


def _is_muddled(noun: NounPhrase) -> bool:
    """As "a town church center" is, and "a river and a stream"."""
    named = sum(bool(w.noun) and not w.adjective and w.form != "ing" for w in noun.words[:-1])
    items = (*noun.partners, noun) if noun.partners else ()
    mixed = any(is_in(one.head, "Nowhere", "Outdoors", "Human", "river", "stream") for one in items)
    return mixed or (named > 1 and not noun.head.kind)
