"""Groups mentions into events: what the ear cannot deny separately is one event."""

from dataclasses import dataclass, field
from itertools import combinations, product, starmap

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.folding import share_object
from workbench.prompts.sameness.identity import (
    Identity,
    covers,
    differ_by_name,
    identify,
    is_implied_by,
    is_unrelated,
)
from workbench.prompts.sameness.joins import Join, join_of
from workbench.prompts.sameness.kinship import STUFF, WORDS
from workbench.prompts.sameness.near_names import is_one_sound, may_be_one
from workbench.prompts.sameness.one_source import goes_with, is_the_next_deed, one_sound, stands_out
from workbench.prompts.sameness.pairs import (
    Pair,
    are_apart,
    differ_in_age,
    differ_in_size,
    is_far,
    is_other,
    object_of,
    place_of,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, WEATHER


@dataclass(slots=True, eq=False)
class Group:
    """The mentions of one event. The first one names it."""

    mentions: list[Mention]
    identities: list[Identity]
    covers_another: bool = False  # a denial must say "other", or it denies an event that stays
    twin: "Group | None" = None  # the same sound from an earlier source of the same name
    place: str = ""  # "near" or "far", if only that tells it from another source of its sound
    is_another: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_another = _is_another(self.mentions[0])


def _is_another(mention: Mention) -> bool:
    """Whether it is set apart from an earlier source of its name, as "another man" is."""
    subject = mention.subject
    if subject.plural or not mention.predicates or subject.head.kind not in (*ANIMATE, *POWERED):
        return False
    return subject.determiner == "another" or subject.words[0].text in ("second", "different")


def _same_source(a: Identity, b: Identity) -> bool:
    if not a.source or a.source != b.source:
        return False
    if a.kind == "human":
        return a.plural == b.plural and a.details == b.details
    return a.details <= b.details or b.details <= a.details


def _belongs(mention: Mention, a: Identity, group: Group, previous: Mention | None) -> bool:
    beside, subject = previous is group.mentions[-1], mention.subject
    continues = mention.shares_subject and beside and a.kind == group.identities[-1].kind
    if continues:
        if subject.head.sound in WEATHER and (a.group == "rain" or not object_of(mention)):
            return True  # unless it "rattles a shutter"
        last = next((b for b in reversed(group.identities) if b.group), group.identities[-1])
        again = a.kind != "human" and any(a.verb == b.verb for b in group.identities)
        if not again and is_the_next_deed(mention, a, group.mentions[-1], last):
            share_object(mention, group.mentions[-1])
            return False
        if goes_with(mention, a, group.mentions[-1], last):
            return True
    same = [b for b in group.identities if _same_source(a, b)]
    if not same and a.kind == "human" and subject.determiner == "the":
        same = [b for b in group.identities if (b.source, b.plural) == (a.source, a.plural)]
        same = [b for b in same if a.details <= b.details]
    if a.kind == "machine" and a.details and subject.determiner in ("a", "an"):
        same = [b for b in same if b.details or a.group == b.group]  # "machinery, then a drill"
    if same and not continues and _is_a_new_one(mention, a, group):
        return False
    alike = any(a.group == b.group or {a.group, b.group} == {"rub", "scrape"} for b in same)
    if a.group == "music" and a.kind == "human" and _plays_another_instrument(mention, group):
        return False
    if alike and not (a.group in VAGUE and _handles_another_thing(mention, group)):
        return True
    other = not continues and a.group and is_other(mention)
    if same and (other or (a.kind == "human" and _handles_another_thing(mention, group))):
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


def _is_a_new_one(mention: Mention, a: Identity, group: Group) -> bool:
    """ "Large birds squawk while small birds chirp" and "a young man and an adult man talk"."""
    first, b = group.mentions[0], group.identities[0]
    if a.kind == "human":
        return a.stated and all(differ_in_age(mention, other) for other in group.mentions)
    if a.kind not in ("animal", "bird"):
        unlike = all(one.group != a.group for one in group.identities) and a.group != "change"
        return unlike and mention.subject.determiner == "a" and differ_in_size(mention, first)
    if is_other(mention) and a.plural != b.plural:
        return a.verb != b.verb
    new = differ_in_size(mention, first) and mention.subject.determiner != "the"
    return new and all(one.group != a.group for one in group.identities)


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


def _inseparable(
    mention: Mention, a: Identity, earlier: Mention, b: Identity, beside: bool
) -> bool:
    """Whether mentions with differently named sources are still one sound."""
    if a.group != b.group and a.group and b.group and "human" in (a.kind, b.kind):
        return False
    forward, backward = covers(a, b), covers(b, a)
    wide, narrow = (a, b) if forward else (b, a)
    if "wave" in (a.source, b.source) and {a.kind, b.kind} != {"water"} and a.source and b.source:
        return False  # waves go on without whoever splashes in them
    if b.kind == "human" and a.kind == "water" and b.group == "water" and beside:
        return mention.subject.determiner == "the" and mention.link != "then"  # what is poured
    if "human" in (a.kind, b.kind):
        if (forward or backward) and _are_other_people(mention, a, earlier, b):
            return False
        repeats = "more" in mention.subject.determiner or a.group == "walk"
        repeats = repeats or (forward and backward and a.group != "speech")
        repeats = repeats or (mention.subject.determiner == "the" and not a.source)
        repeats = repeats and a.group == b.group and not (a.source and b.source)
        return repeats or ((forward or backward) and not wide.group)
    if "announcement" in a.details ^ b.details:
        return False
    if a.kind == b.kind == "water" and {a.group, b.group} == {"water", "spray"}:
        return beside and not {a.source, b.source}.isdisjoint(WORDS["jets"])
    if a.group == b.group == "water":
        for waves, other in ((a, b), (b, a)):
            if waves.source == "wave" and other.verb in ("drip", "trickle", "pour", "dribble"):
                return False
            if (
                waves.verb == "drip"
                and a.source != b.source
                and (are_apart(mention, earlier) or other.verb in WORDS["running_off"])
            ):
                return False
            if "drain" in (waves.verb, waves.source) and other.source in WORDS["jets"]:
                return False
        one_splashes = (a.verb == "splash") != (b.verb == "splash")
        if mention.link == "then" and one_splashes and not (a.source and b.source):
            return False
        return beside or not (differ_by_name(a, b) or differ_by_name(b, a))
    if a.kind == "engine" and b.kind in ("vehicle", "machine") and not stands_out(b.group):
        its = mention.subject.determiner in ("the", "its") or (beside and mention.link == "with")
        if (its and not a.details) or b.source in a.details:
            return True
    driven = a.kind == "vehicle" and a.group in (*VAGUE, "rev") and b.kind == "engine"
    if driven and mention.subject.determiner == "the" and b.details <= {a.source, *WORDS["fuels"]}:
        return True
    if not (forward or backward) or ("noise" in (a.group, b.group) and a.group != b.group):
        return False
    if wide.kind == "engine" and narrow.kind == "vehicle" and narrow.group == "honk":
        return False
    if wide.group == "traffic":
        return narrow.plural
    if wide.group == "music":
        return narrow.group == "music" and not _plays_apart(wide, narrow, mention, beside)
    if (forward and backward) or (not wide.source and wide.group == narrow.group):
        return True
    return {a.kind, b.kind} == {"engine", "vehicle"} and not _is_next_one(mention, a, earlier, b)


def _plays_apart(music: Identity, part: Identity, later: Mention, beside: bool) -> bool:
    """Whether an instrument is heard beside the music, and is not what it is played on."""
    if music.source or later.subject.head.noun in ("chord", "note"):
        return music.stated and part.stated
    named = part.source not in ("", "instrument", *music.details) and part.kind != "human"
    return named and (later.link == "then" or not beside or (later.link == "and" and part.stated))


def _are_other_people(mention: Mention, a: Identity, earlier: Mention, b: Identity) -> bool:
    """ "A man talks, with people in the background" and "a man talks and more voices answer"."""
    if a.source == "person" and not a.group and is_far(mention) and not is_far(earlier):
        return b.source not in ("person", "crowd") or is_other(mention)
    apart = are_apart(mention, earlier) or (bool(mention.subject.portion) and not a.stated)
    return a.plural != b.plural and (a.stated or b.stated) and apart


def _is_next_one(mention: Mention, a: Identity, earlier: Mention, b: Identity) -> bool:
    """Whether it is a vehicle that the caption brings in apart from an engine, or the reverse."""
    determiner = mention.subject.determiner
    if a.kind == "engine":  # "vans pass as a motor starts"
        flies = b.source == "vehicle" and not a.details.isdisjoint(("airplane", "helicopter"))
        new = determiner in ("a", "an") and (b.plural or flies or place_of(earlier) == "far")
        return a.stated and new
    if determiner == "the":
        return False
    if _passes_an_idler(mention, a, b):
        return True
    if a.source in b.details or a.group == b.group:
        return False
    return a.plural or mention.link not in ("while", "with") or bool(determiner and b.stated)


def _passes_an_idler(mention: Mention, a: Identity, b: Identity) -> bool:
    """ "A van engine idles while a van goes past"."""
    if a.group != "move" or b.kind != "engine":
        return False
    parts = {part.text for predicate in mention.predicates for part in predicate.parts}
    passes = a.verb == "pass" or not parts.isdisjoint(("by", "past"))
    return passes and (b.group == "idle" or is_other(mention))


def _is_at_another_distance(mention: Mention, a: Identity, group: Group) -> bool:
    """ "A hen clucks while other hens cluck in the distance"."""
    b = group.identities[0]
    if not (a.stated and b.stated and a.kind in (*ANIMATE, *POWERED) and a.source == b.source):
        return False
    if mention.shares_subject or mention.subject.determiner == "the" or a.group != b.group:
        return False
    here, there = place_of(mention), {place_of(one) for one in group.mentions}
    if (here == "far") == ("far" in there) or len(there) > 1:
        return False
    return is_other(mention) or a.plural != b.plural or "near" in (here, *there)


def group_mentions(mentions: list[Mention], joins: list[Join]) -> list[Group]:
    groups: list[Group] = []
    previous = None
    for mention in mentions:
        identity = identify(mention)
        twin = placed = None
        for group in reversed(groups):
            unrelated = len(group.mentions) == 1 and is_unrelated(identity, group.identities[0])
            if unrelated or not _belongs(mention, identity, group, previous):
                continue
            lead = group.identities[0]
            named_alike = (lead.source, lead.plural) == (identity.source, False) and lead.stated
            counted = identity.kind in ("human", "machine", "engine")  # beasts are heard as one
            if named_alike and counted and _is_another(mention) and not group.is_another:
                twin = twin or (group if lead.group == identity.group else None)
                continue
            if _is_at_another_distance(mention, identity, group):
                placed = group
                continue
            last = group.mentions[-1], group.identities[-1]
            joins.append(join_of("belongs", Pair(mention, identity, *last, 1)))
            group.mentions.append(mention)
            group.identities.append(identity)
            break
        else:
            groups.append(Group([mention], [identity], twin=twin))
            if placed:
                far = place_of(mention) == "far"
                placed.place, groups[-1].place = ("near", "far") if far else ("far", "near")
        previous = mention
    if len(groups) > 1:
        _join_inseparable(groups, mentions, joins)
        mark_overlaps(groups)
    return groups


def _join_inseparable(groups: list[Group], mentions: list[Mention], joins: list[Join]) -> None:
    """Joins the events that nothing in the caption tells apart."""
    for first, second in combinations(groups[:], 2):
        if _are_one(first, second, mentions) and first in groups and second in groups:
            joins.append(join_groups("inseparable", first, second))
            groups.remove(second)


def join_groups(rule: str, first: Group, second: Group) -> Join:
    """Gives the second's mentions to the first, and returns the record of it."""
    later, earlier = second.mentions[0], first.mentions[-1]
    join = join_of(rule, Pair(later, second.identities[0], earlier, first.identities[-1], 1))
    first.mentions += second.mentions
    first.identities += second.identities
    return join


def _are_one(first: Group, second: Group, mentions: list[Mention]) -> bool:
    pairs = product(second.identities, first.identities)
    if second.twin or second.place or not any(starmap(may_be_one, pairs)):
        return False
    return any(
        is_one_sound(Pair(later, a, earlier, b, mentions.index(later) - mentions.index(earlier)))
        for earlier, b in zip(first.mentions, first.identities, strict=True)
        for later, a in zip(second.mentions, second.identities, strict=True)
        if may_be_one(a, b)
        and not (later.shares_subject and is_the_next_deed(later, a, earlier, b))
    )


def _takes_in(a: Identity, b: Identity, one_source: bool) -> bool:
    """A microwave that whirs and beeps is one microwave, so its denial says no "other"."""
    unspecific = ("", "emit") if a.kind == "vehicle" else ("", "emit", "change")
    its_own = one_source and a.source == b.source and a.group not in (b.group, *unspecific)
    return (not (its_own and a.stated) and covers(a, b)) or is_implied_by(a, b)


def mark_overlaps(groups: list[Group]) -> None:
    """ "No adult female" leaves a young one standing without any "other"."""
    for group in groups:
        first = group.mentions[0]
        aged = first.subject.head.kind == "human" and len(first.subject.words) > 1
        group.covers_another = any(
            _takes_in(a, b, group.is_another == other.is_another)
            for other in groups
            if other is not group and not (aged and differ_in_age(first, other.mentions[0]))
            for a in group.identities
            if a.group != "change" or len(group.identities) == 1
            for b in other.identities
            if not is_unrelated(a, b)
        )
