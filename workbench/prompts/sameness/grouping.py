"""Groups mentions into events: what the ear cannot deny separately is one event."""

from dataclasses import dataclass, field
from itertools import combinations

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import (
    NAMED_APART,
    Identity,
    covers,
    differ_by_name,
    identify,
    is_implied_by,
)
from workbench.prompts.sameness.kinship import STUFF, sound_alike
from workbench.prompts.sameness.near_names import is_one_sound, may_be_one
from workbench.prompts.sameness.one_source import happens_in_it, one_sound, stands_out
from workbench.prompts.sameness.pairs import (
    Pair,
    are_apart,
    differ_in_age,
    differ_in_size,
    is_other,
    is_vocal,
    object_of,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

_TOOL_WORK = frozenset({"hammer", "saw", "drill", "rub", "spray"})


@dataclass(slots=True, eq=False)
class Group:
    """The mentions of one event. The first one names it."""

    mentions: list[Mention]
    identities: list[Identity]
    covers_another: bool = False  # a denial must say "other", or it denies an event that stays
    twin: "Group | None" = None  # the same sound from an earlier source of the same name
    is_another: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_another = _is_another(self.mentions[0])


def _is_another(mention: Mention) -> bool:
    """Whether it is set apart from an earlier source of its name, as "another man" is."""
    subject = mention.subject
    if subject.plural or not mention.predicates or subject.head.kind not in (*ANIMATE, "vehicle"):
        return False
    return subject.determiner == "another" or subject.words[0].text in ("second", "different")


def _same_source(a: Identity, b: Identity) -> bool:
    if not a.source or a.source != b.source:
        return False
    if a.kind == "human":
        return a.plural == b.plural and a.details == b.details
    return a.details <= b.details or b.details <= a.details


def _belongs(mention: Mention, a: Identity, group: Group, previous: Mention | None) -> bool:
    beside = previous is group.mentions[-1]
    continues = mention.shares_subject and beside
    if continues and _goes_with(mention, a, group.mentions[-1], group.identities[-1]):
        return True
    same = [b for b in group.identities if _same_source(a, b)]
    if not same and a.kind == "human" and mention.subject.determiner == "the":
        same = [b for b in group.identities if (b.source, b.plural) == (a.source, a.plural)]
        same = [b for b in same if a.details <= b.details]
    if a.kind == "machine" and a.details and mention.subject.determiner in ("a", "an"):
        same = [b for b in same if b.details or a.group == b.group]  # "machinery, then a drill"
    if same and not continues and _is_a_new_one(mention, a, group):
        return False
    if continues and _is_the_next_deed(mention, a, group.mentions[-1], group.identities[-1]):
        return False
    alike = any(a.group == b.group or {a.group, b.group} == {"rub", "scrape"} for b in same)
    if a.group == "music" and a.kind == "human" and _plays_another_instrument(mention, group):
        return False
    if alike and not (a.group in VAGUE and _handles_another_thing(mention, group)):
        return True
    if same and not continues and a.group and "other" in _whose(mention):
        return False
    if a.kind == "human" and same and _handles_another_thing(mention, group):
        return False
    # Each "something", or "metal", may be another thing.
    anonymous = a.source == "something" or a.source in STUFF
    if same and (continues or not anonymous or not a.group) and all(one_sound(a, b) for b in same):
        return True
    return any(
        _inseparable(mention, a, earlier, b, beside)
        for earlier, b in zip(group.mentions, group.identities, strict=True)
        if b not in same
    )


def _goes_with(mention: Mention, a: Identity, previous: Mention, b: Identity) -> bool:
    """Whether a further verb of one subject only adds to the one before it."""
    if mention.alternative or a.group == "change" or _refers_back(mention, previous):
        return True
    return _says_how_it_sounds(mention, previous, b) or happens_in_it(mention, a, b)


def _is_a_new_one(mention: Mention, a: Identity, group: Group) -> bool:
    """ "Large birds squawk while small birds chirp" and "a young man and an adult man talk"."""
    if a.kind == "human":
        return a.stated and all(differ_in_age(mention, other) for other in group.mentions)
    if a.kind not in ("animal", "bird") or not differ_in_size(mention, group.mentions[0]):
        return False
    new = a.stated and mention.subject.determiner != "the"
    return new and all(b.stated and b.group != a.group for b in group.identities)


def _is_the_next_deed(mention: Mention, a: Identity, previous: Mention, b: Identity) -> bool:
    """ "A sheet is torn and then scribbled on" and "a boy empties a bag, then moves plates"."""
    if not (a.stated and previous.predicates):
        return False
    if a.kind == "human":
        moves_on = mention.link == "then" or (mention.link == "and" and a.verb == "move")
        one, other = object_of(mention), object_of(previous)
        things = {noun.head.noun for noun in (one, other) if noun and noun.head.kind != "water"}
        return moves_on and a.group in VAGUE and len(things - tables.GENERAL - {""}) == 2
    done = mention.predicates[0].passive and previous.predicates[0].passive
    unlike = VAGUE.isdisjoint((a.group, b.group)) and a.group != b.group and not sound_alike(a, b)
    return done and unlike and mention.link == "then" and a.kind not in POWERED


def _plays_another_instrument(mention: Mention, group: Group) -> bool:
    played = [p.object for one in (mention, *group.mentions) for p in one.predicates if p.object]
    names = {noun.head.noun for noun in played} - {"music", "song", "melody", "tune", "instrument"}
    return len(names & tables.ACTIVE) > 1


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


def _says_how_it_sounds(mention: Mention, previous: Mention, before: Identity) -> bool:
    """As "making a hiss" does after "sprays paint"."""
    if not (mention.predicates and previous.predicates):
        return False
    verb, target = mention.predicates[0].word, mention.predicates[0].object
    if verb.group != "emit" or not (target and target.is_sound):
        return False
    kind = mention.subject.head.kind
    vocal = tables.GROUP_MAKER.get(previous.predicates[0].group) in ("human", "animal")
    noise = kind in ANIMATE and tables.GROUP_MAKER.get(mention.predicates[0].group) not in (
        "human",
        "animal",
    )
    if noise and not is_vocal(before):
        return True  # "writes and makes a scratching noise"
    return kind == "thing" or (verb.form == "ing" and mention.link == "run-on" and not vocal)


def _whose(mention: Mention) -> str:
    return f"{mention.subject.determiner} {mention.subject.head.text}"


def _inseparable(
    mention: Mention, a: Identity, earlier: Mention, b: Identity, beside: bool
) -> bool:
    """Whether mentions with differently named sources are still one sound."""
    if a.group != b.group and a.group and b.group and "human" in (a.kind, b.kind):
        return False

    forward, backward = covers(a, b), covers(b, a)
    wide, narrow = (a, b) if forward else (b, a)
    if "human" in (a.kind, b.kind):
        if (forward or backward) and _are_other_people(mention, a, earlier, b):
            return False
        repeats = "more" in mention.subject.determiner or a.group == "walk"
        repeats = repeats or (forward and backward and a.group != "speech")
        repeats = repeats or (mention.subject.determiner == "the" and not a.source)
        unnamed = not (a.source and b.source)
        return (unnamed and repeats and a.group == b.group) or (
            (forward or backward) and not wide.group
        )
    if a.group == b.group and a.group in NAMED_APART and differ_by_name(a, b):
        return beside and mention.link == "and"
    if a.group == b.group == "music" and beside and b.stated and b.source and not a.stated:
        return mention.link in ("with", "and")  # "a band plays a song with drums"
    if a.kind == b.kind == "water" and {a.group, b.group} == {"water", "spray"}:
        return beside and not {a.source, b.source}.isdisjoint(("faucet", "hose", "shower"))
    if a.group == b.group == "water":
        if any(one.kind in ANIMATE and one.verb == "gurgle" for one in (a, b)):
            return False  # in its throat
        for waves, other in ((a, b), (b, a)):
            if waves.source == "wave" and other.verb in ("drip", "trickle", "pour", "dribble"):
                return False
        if (
            mention.link == "then"
            and (a.verb == "splash") != (b.verb == "splash")
            and not (a.source and b.source)
        ):
            return False
        return beside or not (differ_by_name(a, b) or differ_by_name(b, a))
    if a.kind == "engine" and b.kind in ("vehicle", "machine") and not stands_out(b.group):
        its = mention.subject.determiner in ("the", "its") or (beside and mention.link == "with")
        if (its and not a.details) or b.source in a.details:
            return True
    if a.source == "machine" and b.kind == "machine" and mention.subject.determiner == "the":
        return one_sound(a, b) and not a.details  # "a drill starts, then the machine hums"
    driven = a.kind == "vehicle" and a.group in (*VAGUE, "rev") and b.kind == "engine"
    if driven and mention.subject.determiner == "the" and b.details <= {a.source}:
        return True
    if not (forward or backward) or ("noise" in (a.group, b.group) and a.group != b.group):
        return False
    if wide.kind == "engine" and narrow.kind == "vehicle" and narrow.group == "honk":
        return False
    if wide.group == "traffic":
        return narrow.plural
    if wide.group == "music":
        return narrow.group == "music" and not (wide.source and wide.stated and narrow.stated)
    return (
        (forward and backward)
        or (not wide.source and wide.group == narrow.group)
        or ({wide.kind, narrow.kind} == {"engine", "vehicle"} and not _is_next_one(mention, a, b))
    )


def _are_other_people(mention: Mention, a: Identity, earlier: Mention, b: Identity) -> bool:
    """ "A man talks, with people in the background" and "a man talks and more voices answer"."""
    apart = are_apart(mention, earlier) or (bool(mention.subject.portion) and not a.stated)
    return a.plural != b.plural and (a.stated or b.stated) and apart


def _is_next_one(mention: Mention, a: Identity, b: Identity) -> bool:
    """Whether it is a vehicle that the caption brings in apart from an engine before it."""
    determiner = mention.subject.determiner
    if a.kind != "vehicle" or determiner == "the":
        return False
    if _passes_an_idler(mention, a, b):
        return True
    if a.source in b.details:
        return False
    if a.group == b.group:
        return False
    return a.plural or mention.link not in ("while", "with") or bool(determiner and b.stated)


def _passes_an_idler(mention: Mention, a: Identity, b: Identity) -> bool:
    """ "A van engine idles while a van goes past"."""
    if a.group != "move" or b.kind != "engine":
        return False
    parts = {part.text for predicate in mention.predicates for part in predicate.parts}
    passes = a.verb == "pass" or not parts.isdisjoint(("by", "past"))
    return passes and (b.group == "idle" or is_other(mention))


def _refers_back(mention: Mention, previous: Mention) -> bool:
    """ "Picks up a cup and drops it" and "cuts and folds paper" each describe one action."""
    if not mention.predicates or not previous.predicates:
        return False
    now, before = mention.predicates[0], previous.predicates[-1]
    if now.object and now.object.head.role == "pronoun" and any(p.noun for p in before.parts):
        tools = len({now.group, before.group} & _TOOL_WORK) == 2  # "drills a plank, then saws it"
        return (before.object is not None or now.group in VAGUE) and not tools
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
            if (
                named_alike
                and identity.kind == "human"
                and _is_another(mention)
                and not group.is_another
            ):
                twin = twin or (group if lead.group == identity.group else None)
                continue
            group.mentions.append(mention)
            group.identities.append(identity)
            break
        else:
            groups.append(Group([mention], [identity], twin=twin))
        previous = mention
    if len(groups) > 1:
        _join_inseparable(groups, mentions)
        mark_overlaps(groups)
    return groups


def _join_inseparable(groups: list[Group], mentions: list[Mention]) -> None:
    """Joins the events that nothing in the caption tells apart."""
    for first, second in combinations(groups[:], 2):
        if first in groups and second in groups and _are_one(first, second, mentions):
            first.mentions += second.mentions
            first.identities += second.identities
            groups.remove(second)


def _are_one(first: Group, second: Group, mentions: list[Mention]) -> bool:
    if second.twin:
        return False
    return any(
        is_one_sound(Pair(later, a, earlier, b, mentions.index(later) - mentions.index(earlier)))
        for earlier, b in zip(first.mentions, first.identities, strict=True)
        for later, a in zip(second.mentions, second.identities, strict=True)
        if may_be_one(a, b)
    )


def _is_its_other_sound(a: Identity, b: Identity) -> bool:
    """A microwave that whirs and beeps is one microwave, so its denial says no "other"."""
    unspecific = ("", "emit") if a.kind == "vehicle" else ("", "emit", "change")
    return a.source == b.source and a.stated and a.group not in (b.group, *unspecific)


def _is_told_by_age(group: Group, other: Group) -> bool:
    """ "No adult female" leaves a young one standing without any "other"."""
    mention = group.mentions[0]
    described = mention.subject.head.kind == "human" and len(mention.subject.words) > 1
    return described and differ_in_age(mention, other.mentions[0])


def mark_overlaps(groups: list[Group]) -> None:
    for group in groups:
        group.covers_another = any(
            (covers(a, b) and not _is_its_other_sound(a, b)) or is_implied_by(a, b)
            for other in groups
            if other is not group and not _is_told_by_age(group, other)
            for a in group.identities
            if a.group != "change" or len(group.identities) == 1
            for b in other.identities
        )
