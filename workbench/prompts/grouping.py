"""Groups mentions into events: what the ear cannot deny separately is one event."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts import tables
from workbench.prompts.lexicon import ANIMATE, POWERED, VAGUE, Word
from workbench.prompts.mentions import Mention
from workbench.prompts.phrases import NounPhrase, Predicate

_ENGINE_SOUNDS = frozenset({"idle", "rev", "hum", "roar", "rumble", "sputter", "vibrate"})
_MATERIALS = frozenset({"wood", "metal", "plastic", "paper", "glass"})
_BIRD_SONG = frozenset({"chirp", "sing", "call", "whistle", "speech"})


_BIRD_CRIES = frozenset({"chirp", "caw", "squeal", "squeak", "shout", "crow"})
_WATER_SOUND = {
    **dict.fromkeys(("splash", "slosh", "splatter", "spatter", "plop", "lap"), "splash"),
    **dict.fromkeys(("gurgle", "bubble", "burble", "boil"), "gurgle"),
    **dict.fromkeys(("drip", "dribble"), "drip"),
}
# Within these groups, "squeaking" and "creaking" can each be denied.
_NAMED_APART = frozenset({"hum", "squeak", "rustle", "clank", "rub", "ring", "bang", "tap"})
_UNDERFOOT = frozenset({"snow", "leaf", "gravel", "twig", "stick", "ice", "grass", "ground"})
_FOOTWEAR = frozenset({"shoe", "boot", "heel", "sandal", "sneaker", "slipper"})
# One object's sounds can be denied apart only if they are of different families.
_TIMBRE = {
    group: family
    for family, groups in enumerate(
        (
            "idle rev hum roar rumble sputter vibrate buzz whine",
            "clank clatter bang thump knock tap click clack crash rattle jingle tick",
            "squeak squeal whistle",
            "hiss",
            "ring beep alarm music siren honk coo",
        )
    )
    for group in groups.split()
}


class Identity(NamedTuple):
    """What a denial of a mention would deny."""

    source: str  # one name for all synonyms; empty if the caption names none
    kind: str
    details: frozenset[str]  # the "train" of "a train horn"
    plural: bool
    group: str  # empty for any sound of the source
    said_as: str = ""  # the group of its own verb, as "whistle" for birds that whistle
    verb: str = ""  # its own verb, or the one that its noun comes from
    stated: bool = False  # it has a verb of its own


@dataclass(slots=True, eq=False)
class Group:
    """The mentions of one event. The first one names it."""

    mentions: list[Mention]
    identities: list[Identity]
    covers_another: bool = False  # a denial must say "other", or it denies an event that stays
    twin: "Group | None" = None  # the same sound from an earlier source of the same name

    @property
    def is_another(self) -> bool:
        return _is_another(self.mentions[0])


def _is_another(mention: Mention) -> bool:
    """Whether it is set apart from an earlier source of its name, as "another man" is."""
    subject = mention.subject
    if subject.plural or not mention.predicates or subject.head.kind not in (*ANIMATE, "vehicle"):
        return False
    return subject.determiner == "another" or subject.words[0].text in ("second", "different")


def _source(noun: NounPhrase) -> NounPhrase | None:
    if not noun.is_sound and noun.head.noun != "voice":
        return noun if noun.head.form != "ing" or noun.head.kind else None
    if noun.owner and (noun.owner.head.kind or noun.owner.head.sound):
        return noun.owner
    for at in range(len(noun.words) - 2, -1, -1):
        word = noun.words[at]
        if word.kind or word.noun in tables.ACTIVE:
            return NounPhrase(noun.words[: at + 1], plural=noun.plural)
    return None


def identify(mention: Mention) -> Identity:
    return _identity(mention.subject, tuple(mention.predicates))


@lru_cache(maxsize=1 << 15)
def _identity(subject: NounPhrase, predicates: tuple[Predicate, ...]) -> Identity:
    source = _source(subject)
    named = [word.sound for word in subject.words if word.sound not in ("", "noise")]
    group = predicates[0].group if predicates else ""
    if (
        named
        and (subject.head.sound or not group)
        and (subject.head.noun != "voice" or group in VAGUE)
    ):
        group = "shot" if "shot" in named and named[-1] == "explode" else named[-1]
    elif not group and source is None:
        nouns = [word for word in subject.words[:-1] if word.noun and not word.adjective]
        described = [word.text for word in nouns if word.known and word.noun not in tables.MEASURES]
        group = (described or ["noise"])[-1] if subject.head.sound else subject.head.text
    elif not group and predicates:
        group = "handle"
    if source is None:
        details = frozenset(w.text for w in subject.words[:-1] if w.text in tables.DEFINING)
        return Identity("", "", details, subject.plural, group, verb=subject.head.verb)
    head = source.head
    name, kind = tables.SYNONYM.get(head.noun, head.noun), head.kind
    owners = source.owner.words if source.owner else ()
    details = frozenset(
        tables.SYNONYM.get(word.noun, word.noun) or word.text
        for word in (*source.words[:-1], *owners)
        if (word.kind or word.text in tables.DEFINING)
        and word.text not in ("motor", "adult", "young")
    ) | frozenset(head.text.split()[:-1])
    if kind in ("bird", "insect") and group in _BIRD_SONG:
        group = "chirp"
    elif kind in ("animal", "human") and group in ("whine", "whimper"):
        group = "cry" if kind == "human" else "whimper"
    elif kind == "animal" and group == "speech":
        group = "chatter" if predicates and predicates[0].word.verb == "chatter" else "call"
    elif kind == "human" and group == "emit" and predicates and _imitates(predicates[0]):
        group = "imitate"
    elif kind == "water" and group not in ("flush", "spray", "squeak"):
        group = "water"
    elif kind == "human" and group in ("run", "move") and not any(p.object for p in predicates):
        group = "change" if any(p.word.verb == "start" for p in predicates) else "walk"
    elif kind == "human" and any(p.word.verb in ("ascend", "descend") for p in predicates):
        group = "walk"
    elif name == "horse" and group in ("run", "move", "walk"):
        group = "hooves"
    elif kind == "insect" and group in ("move", "hum"):
        group = "buzz"
    elif head.sound == "shot" and predicates and _readies(predicates[0].word):
        name, group = "gun", "cock"
    elif head.sound:
        name = "" if head.sound in ("wind", "rain", "thunder", "walk", "shot") else name
        name = "" if head.noun in ("music", "song", "melody", "tune") else name
    said_as = predicates[0].word.group if predicates else subject.head.group
    verb = predicates[0].word.verb if predicates else subject.head.verb
    name = "fire" if name in ("flame", "campfire", "fireplace") else name
    stated = bool(predicates)
    return Identity(name, kind, details, source.plural, group, said_as, verb, stated)


def _imitates(predicate: Predicate) -> bool:
    """Whether it names a particular sound, as "makes a goat noise" does and "makes noise" not."""
    target = predicate.object
    if target is None:
        return False
    named = any(word.noun and not word.adjective for word in target.words[:-1])
    return predicate.word.verb in ("imitate", "mimic") or (named and target.head.sound == "noise")


def _readies(verb: Word) -> bool:
    return verb.group in ("cock", "click") or verb.verb == "load"


def _stands_out(group: str) -> bool:
    return tables.GROUP_MAKER.get(group) == "signal" or group in ("siren", "alarm", "music")


def _one_sound(a: Identity, b: Identity) -> bool:
    """Whether two things that one source does are heard as one."""
    if a.group == b.group or not a.group or not b.group:
        return True
    groups = {a.group, b.group}
    if a.kind not in (*ANIMATE, "water") and ((a.stated and b.stated) or "ring" in groups):
        timbres = {_TIMBRE.get(group) for group in groups}
        if len(timbres) == 2 and None not in timbres:
            return False
    if a.kind == "human":
        steps = "walk" in groups and bool(groups & {"crunch", "thump", "move"})
        by_hand = groups == {"imitate", "handle"}
        return steps or by_hand or groups <= VAGUE or bool(groups & {"change", "emit"})
    if a.kind == "insect" or (a.kind == "bird" and a.plural == b.plural and groups <= _BIRD_CRIES):
        return True
    if a.kind in ANIMATE:
        return bool(groups & {"emit", "change", "call", "handle", "sing", "cry"}) or groups == {
            "move",
            "flap",
        }
    if a.kind == "vehicle" or a.kind == "engine":
        if _stands_out(a.group) or _stands_out(b.group):
            signals = groups & {"honk", "whistle", "ring", "beep"}
            return a.kind == "engine" and bool(groups & VAGUE) and not signals
        return groups != {"idle", "rev"}
    return not (a.kind == "machine" and groups & {"beep", "ring"} and not groups & VAGUE)


def _same_source(a: Identity, b: Identity) -> bool:
    if not a.source or a.source != b.source:
        return False
    if a.kind == "human":
        return a.plural == b.plural and a.details == b.details
    return a.details <= b.details or b.details <= a.details


def _includes_source(a: Identity, b: Identity) -> bool:
    if not a.source:
        return a.details <= b.details or bool(b.source and not a.details)
    if a.source == b.source:
        return a.details <= b.details
    if a.source in b.details and not a.details:  # "a car" and "a car engine"
        return b.kind == "engine"
    if a.source == "engine" and a.details == {"vehicle"}:
        return b.kind == "vehicle"
    if a.source == "child":
        return b.source in ("boy", "girl", "toddler")
    if a.source == "adult":
        return b.source in ("man", "woman")
    if a.source not in tables.GENERAL or a.details or a.source == "crowd":
        return False
    if a.source == "something":
        return b.kind != "human"
    if a.source == "engine":
        return b.kind in POWERED
    if a.source == "vehicle" and b.kind == "engine":
        return bool(b.details)
    if a.source == "animal":
        return b.kind in ("animal", "bird")
    return a.kind == b.kind or (a.source == "person" and not b.source)


def _differ_by_name(a: Identity, b: Identity) -> bool:
    """Whether a bare "gurgling" is another sound than "splashing"."""
    named = not a.source and a.group == b.group and bool(a.verb) and bool(b.verb)
    if named and a.group in _NAMED_APART:
        return not b.source and a.verb != b.verb
    unlike = _WATER_SOUND.get(a.verb, "flow") != _WATER_SOUND.get(b.verb, "flow")
    return named and a.group == "water" and unlike and b.said_as not in ("run", "move")


def covers(a: Identity, b: Identity) -> bool:
    """Whether denying `a` in so many words would deny `b` too."""
    if a.group == "noise" and not a.source:
        return not a.details
    if a.group == "traffic" and b.kind == "vehicle" and b.group == "move":
        return True
    if a.group == "music" and b.group == "play":
        return not a.source
    if not _includes_source(a, b) or _differ_by_name(a, b):
        return False
    if (
        a.group == b.group
        or (a.group == b.said_as and a.group not in VAGUE)
        or (a.source and a.group in ("", "emit", "change"))
    ):
        return True
    if a.group == "handle" and a.kind in POWERED:
        return True
    if a.group in ("run", "move") and a.kind in POWERED:
        return b.group in _ENGINE_SOUNDS or b.group in VAGUE or b.kind == "machine"
    if a.group == "handle" and b.kind in POWERED:
        return False  # "something is flipped" says nothing of a machine that runs
    return a.source == "something" and a.group in VAGUE and b.group in VAGUE and bool(b.source)


def _belongs(mention: Mention, a: Identity, group: Group, previous: Mention | None) -> bool:
    continues = mention.shares_subject and previous in group.mentions
    if continues and a.kind == "thing" and any(p.word.verb == "make" for p in mention.predicates):
        return True  # "a fork rings and makes a clinking sound"
    if continues and (
        mention.alternative or a.group == "change" or _refers_back(mention, previous)
    ):
        return True
    same = [b for b in group.identities if _same_source(a, b)]
    if not same and a.kind == "human" and mention.subject.determiner == "the":
        same = [b for b in group.identities if (b.source, b.plural) == (a.source, a.plural)]
        same = [b for b in same if a.details <= b.details]
    if a.kind == "machine" and a.details and mention.subject.determiner in ("a", "an"):
        same = [b for b in same if b.details or a.group == b.group]  # "machinery, then a drill"
    alike = any(a.group == b.group or {a.group, b.group} == {"rub", "scrape"} for b in same)
    if alike and not (a.group in VAGUE and _handles_another_thing(mention, group)):
        return True
    if same and not continues and a.group and "other" in _whose(mention):
        return False
    if a.kind == "human" and same and _handles_another_thing(mention, group):
        return False
    # Each "something", or "metal", may be another thing.
    anonymous = a.source == "something" or a.source in _MATERIALS
    if same and (continues or not anonymous or not a.group) and all(_one_sound(a, b) for b in same):
        return True
    beside = previous in group.mentions
    return any(_inseparable(mention, a, b, beside) for b in group.identities if b not in same)


def _handles_another_thing(mention: Mention, group: Group) -> bool:
    """As "shakes a bottle" does after "tightens a cap"."""
    things = [
        target.head.noun
        for one in (mention, *group.mentions)
        for predicate in one.predicates
        if predicate.word.group == "handle"
        and predicate.word.verb not in ("use", "pick", "put", "set", "place", "grab")
        and (target := predicate.object)
        and target.head.kind
        and target.head.noun not in tables.GENERAL
    ]
    return len(set(things)) == len(things) == len(group.mentions) + 1


def _whose(mention: Mention) -> str:
    return f"{mention.subject.determiner} {mention.subject.head.text}"


def _inseparable(mention: Mention, a: Identity, b: Identity, beside: bool) -> bool:
    """Whether mentions with differently named sources are still one sound."""
    for steps, ground in ((a, b), (b, a)):
        if steps.group == "walk" and ground.group == "crunch" and ground.source in _UNDERFOOT:
            return True
        if steps.group == "walk" and ground.source in _FOOTWEAR and ground.group != "squeak":
            return True

    forward, backward = covers(a, b), covers(b, a)
    wide, narrow = (a, b) if forward else (b, a)
    if "human" in (a.kind, b.kind):
        repeats = "more" in mention.subject.determiner or a.group == "walk"
        repeats = repeats or (forward and backward and a.group != "speech")
        repeats = repeats or (mention.subject.determiner == "the" and not a.source)
        unnamed = not (a.source and b.source)
        return (unnamed and repeats and a.group == b.group) or (
            (forward or backward) and not wide.group
        )
    if beside and not a.source and b.source == "wave" and a.group in ("roar", "crash", "water"):
        return mention.link != "then" and mention.subject.head.form == "ing"
    if beside and mention.subject.determiner == "its" and a.source in ("foot", "hoof"):
        return b.group in ("hooves", "walk")
    if a.group == b.group and a.group in _NAMED_APART and _differ_by_name(a, b):
        return beside and mention.link == "and"
    if a.group == b.group == "music" and beside and b.stated and not a.stated:
        return mention.link in ("with", "and")  # "a band plays a song with drums"
    if a.group == b.group == "water":
        for waves, other in ((a, b), (b, a)):
            if waves.source == "wave" and other.verb in ("drip", "trickle", "pour", "dribble"):
                return False
        return beside or not (_differ_by_name(a, b) or _differ_by_name(b, a))
    if a.kind == "engine" and b.kind in ("vehicle", "machine") and not _stands_out(b.group):
        its = mention.subject.determiner in ("the", "its") and not a.details
        if its or b.source in a.details:
            return True
    if not (forward or backward) or ("noise" in (a.group, b.group) and a.group != b.group):
        return False
    if wide.group == "traffic":
        return narrow.plural
    if wide.group == "music":
        return narrow.group == "music"
    return (
        (forward and backward)
        or (not wide.source and wide.group == narrow.group)
        or ({wide.kind, narrow.kind} == {"engine", "vehicle"} and not _is_next_one(mention, a, b))
    )


def _is_next_one(mention: Mention, a: Identity, b: Identity) -> bool:
    """Whether it is a vehicle that the caption brings in apart from an engine before it."""
    determiner = mention.subject.determiner
    if a.kind != "vehicle" or determiner == "the" or a.source in b.details:
        return False
    if a.group == b.group:
        return mention.link == "then" and a.source != "vehicle"
    return a.plural or mention.link not in ("while", "with") or bool(determiner and b.stated)


def _refers_back(mention: Mention, previous: Mention | None) -> bool:
    """ "Picks up a cup and drops it" and "cuts and folds paper" each describe one action."""
    if previous is None or not mention.predicates or not previous.predicates:
        return False
    now, before = mention.predicates[0], previous.predicates[-1]
    if now.object and now.object.head.role == "pronoun" and any(p.noun for p in before.parts):
        return before.object is not None or now.group in VAGUE
    lacks_object = not before.parts and before.word.verb in tables.TRANSITIVE
    manual = tables.GROUP_MAKER.get(before.word.group) in ("other", "general", "water")
    return bool(now.object) and lacks_object and manual and before.word.group not in ("run", "move")


def group_mentions(mentions: list[Mention]) -> list[Group]:
    groups: list[Group] = []
    previous = None
    for mention in mentions:
        identity = identify(mention)
        twin = None
        for group in reversed(groups):
            if not _belongs(mention, identity, group, previous):
                continue
            lead = group.identities[0]
            named_alike = (lead.source, lead.plural) == (identity.source, False) and lead.stated
            if named_alike and _is_another(mention) and not group.is_another:
                twin = twin or (group if lead.group == identity.group else None)
                continue
            group.mentions.append(mention)
            group.identities.append(identity)
            break
        else:
            groups.append(Group([mention], [identity], twin=twin))
        previous = mention
    mark_overlaps(groups)
    return groups


def _is_its_other_sound(a: Identity, b: Identity) -> bool:
    """A microwave that whirs and beeps is one microwave, so its denial says no "other"."""
    unspecific = ("", "emit") if a.kind == "vehicle" else ("", "emit", "change")
    return a.source == b.source and a.stated and a.group not in (b.group, *unspecific)


def mark_overlaps(groups: list[Group]) -> None:
    for group in groups:
        group.covers_another = any(
            covers(a, b) and not _is_its_other_sound(a, b)
            for other in groups
            if other is not group
            for a in group.identities
            if a.group != "change" or len(group.identities) == 1
            for b in other.identities
        )
