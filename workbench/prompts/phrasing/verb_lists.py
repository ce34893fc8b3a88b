"""Keeps, of one source's verbs, those that it is known to do and that add to each other."""

from itertools import pairwise

from workbench.prompts.grammar.mentions import SOMETHING, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.places import is_scene, leans
from workbench.prompts.phrasing.word_lists import USUAL_SOUNDS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import verb_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, PRONOUNS, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import ADVERB_SORT, SWAPS, WORDS, is_in, is_known

_ECHOING = ("echo", "reverberate", "resonate")
_FAR = ("in the distance", "in the background")


def known_verbs(
    subject: NounPhrase, predicates: list[Predicate], shares_source: bool
) -> list[Predicate]:
    """None may be left, and the source is then named by itself."""
    known = []
    for at, predicate in enumerate(predicates):
        fits = is_known(subject.head, predicate) or _is_contact(subject, predicate)
        if fits or _borrows(subject, predicate, predicates[at + 1 :]):
            known.append(predicate)
        elif not (predicate.passive and len(predicates) > 1) and (
            plainer := _plainer(subject, predicate)
        ):
            known.append(plainer)
    if len(known) > 1:
        known = _with_tail_said_once(_telling(subject, known))
    if not known:
        return _last_resort(subject, predicates[0], shares_source)
    return known if len(known) == len(predicates) else _as_distant(known, predicates)


def _is_contact(subject: NounPhrase, predicate: Predicate) -> bool:
    """Any source can strike, rub or break a thing, and the verb is cut short without it."""
    verb, target = predicate.word, predicate.object
    if predicate.passive:
        return verb.group in WORDS["contact"] and verb.group != "handle" and _is_mute(subject)
    if target is None or verb.group not in WORDS["contact"] or is_in(subject.head, "Sound", "Ring"):
        return False
    thing = is_in(target.head, "Solid", "Water", "Music", "Ring") and not target.is_sound
    return thing and verb.verb in tables.TRANSITIVE and not is_in(target.head, "Nowhere", "Gas")


def _is_mute(subject: NounPhrase) -> bool:
    head = subject.head
    return head.kind in ("thing", "") and not head.sound and head.noun not in tables.NOISY


def _as_distant(kept: list[Predicate], predicates: list[Predicate]) -> list[Predicate]:
    """A verb that is left out hands on its "in the distance"."""
    far = [part for one in predicates for part in one.parts if part.text in _FAR]
    if far and not any(is_distance(part) for one in kept for part in one.parts):
        return [*kept[:-1], kept[-1]._replace(parts=(*kept[-1].parts, far[0]))]
    return kept


def _borrows(subject: NounPhrase, predicate: Predicate, later: list[Predicate]) -> bool:
    """As "opens" does the object in "opens and closes a gate"."""
    target = next((part for one in later for part in one.parts if part.role == "object"), None)
    if target is None or any(part.role != "particle" for part in predicate.parts):
        return False
    return is_known(subject.head, predicate._replace(parts=(target, *predicate.parts)))


def _plainer(subject: NounPhrase, predicate: Predicate) -> Predicate | None:
    """The same verb with no object: "bells tinkle" for "bells tinkle a song"."""
    verb = predicate.word
    if predicate.passive and verb.group in ("water", "pop", "squeak"):
        active = predicate._replace(passive=False)
        return active if is_known(subject.head, active) else None
    if predicate.object is None or (verb.group in (*VAGUE, "knock") and verb.verb != "blow"):
        return None
    voiced = tables.GROUP_MAKER.get(verb.group) in ("human", "animal")
    if subject.head.kind in ANIMATE and not voiced:
        return None
    verb = look_up("speaks") if verb.group == "speech" else verb
    bare = Predicate(verb, parts=tuple(part for part in predicate.parts if part.role == "adverb"))
    return bare if is_known(subject.head, bare) else None


def _last_resort(subject: NounPhrase, first: Predicate, shares_source: bool) -> list[Predicate]:
    """For a source that is no sound by itself, or whose bare name would cover another event."""
    head, verb = subject.head, first.word
    if head.kind == "human":
        bare = all(p.role == "adverb" or p.text == "with" or is_scene(p) for p in first.parts)
        bare = bare and not (first.passive or verb.verb in tables.LIGHT or verb.group == "water")
        parts = (Part("object", "", SOMETHING),) if bare and verb.verb in tables.TRANSITIVE else ()
        return [first._replace(parts=parts + first.parts)]
    drink = head.kind == "water" and first.passive and not is_in(head, "Outlet", "Waters")
    whole = first.passive or any(p.noun or p.role == "particle" for p in first.parts)
    noisy = tables.GROUP_MAKER.get(verb.group) in ("water", "other") and verb.group != "door"
    whole = whole or (noisy and verb.group != "hit" and not leans(first))
    whole = whole and (first.passive or verb.group not in VAGUE or head.noun not in USUAL_SOUNDS)
    if (_is_mute(subject) or drink) and whole and verb.group not in WORDS["never_done"]:
        return [first]  # "the sound of wallpaper" says less than "wallpaper is stripped"
    unnamed = head.noun in tables.GENERAL | PRONOUNS and head.kind == "thing"
    return [first] if shares_source or unnamed else []


def _telling(subject: NounPhrase, predicates: list[Predicate]) -> list[Predicate]:
    """One verb for each deed. Nothing "stops and runs", or "clanks and sounds"."""
    said: list[Predicate] = []
    if subject.head.kind not in ANIMATE:
        predicates = [_as_verb(subject, one, predicates) for one in predicates]
    for predicate in [one for one in predicates if not one.passive] or predicates:
        at = next((n for n, one in enumerate(said) if _repeats(predicate, one)), None)
        if at is None:
            said.append(predicate)
        elif any(p.noun for p in predicate.parts) and not any(map(_names, said[at].parts)):
            said[at] = _fuller(said[at], predicate)
    telling = [one for one in said if not _adds_nothing(subject, one, said)]
    if said[0].group != "change" and all(map(_follows_a_sound, telling)):
        return [said[0], *(one for one in telling if one.word.verb in _ECHOING)]
    return _in_order(telling) or said[:1]


def _fuller(first: Predicate, second: Predicate) -> Predicate:
    """ "Jingles keys" for "jingles and handles keys"."""
    verb = first.word
    takes = second.object is None or verb.verb in tables.TRANSITIVE
    if verb.verb == "walk":
        return first
    plain = all(part.role != "particle" for part in (*first.parts, *second.parts))
    heard = verb.group not in VAGUE and (second.word.group in VAGUE or not second.object)
    return first._replace(parts=second.parts) if takes and plain and heard else second


def _as_verb(subject: NounPhrase, predicate: Predicate, said: list[Predicate]) -> Predicate:
    """ "Spins and squeaks" for "spins and makes a squeaking sound", if that adds a sound."""
    target = predicate.object
    told = any(p.object or p.group == predicate.group for p in said if p.word.group != "emit")
    if target and target.is_sound and predicate.word.group == "emit" and not told:
        for verb in (verb_of(word) for word in target.words[::-1] if word.sound):
            if verb and verb.group not in WORDS["harm"] and is_known(subject.head, Predicate(verb)):
                return Predicate(verb, parts=tuple(filter(is_distance, predicate.parts)))
    return predicate


def _repeats(predicate: Predicate, earlier: Predicate) -> bool:
    if f"{earlier.word.verb} {predicate.word.verb}" in WORDS["said_by_the_first"]:
        return True
    objects = {one.object.head.noun for one in (predicate, earlier) if one.object}
    return len(objects) < 2 and _deed(predicate) == _deed(earlier)


def _deed(predicate: Predicate) -> str:
    """A door that "creaks open" opens."""
    verb = "accelerate" if predicate.group == "rev" != predicate.word.group else predicate.word.verb
    ends = ("away", "off") if predicate.group == "move" else ("open", "shut", "closed")
    verb = next((p.text for p in predicate.parts if p.text in ends and not p.noun), verb)
    return SWAPS["deeds"].get(verb, verb)


def _in_order(said: list[Predicate]) -> list[Predicate]:
    """ "Runs and rattles" for "rattles and runs"."""
    if len(said) == 2 and (passing := _as_it_passes(*said) or _as_it_passes(*said[::-1])):
        return [passing]
    if len(said) != 2 or said[0].group in (*VAGUE, "walk") or said[0].passive:
        return said
    causes = said[0].word.verb == "splash" and said[1].group == "hit"
    runs = said[1].word.verb in ("run", "fly", "walk") and not said[1].parts
    return said[::-1] if causes or runs else said


def _as_it_passes(going: Predicate, noise: Predicate) -> Predicate | None:
    """ "Rumbles past" for "passes by and rumbles"."""
    if noise.word.verb not in WORDS["in_passing"] or noise.parts or going.group != "move":
        return None
    rest = [part for part in going.parts if part.text not in ("by", "past")]
    passes = len(rest) < len(going.parts) or (going.word.verb == "pass" and not rest)
    return noise._replace(parts=(Part("particle", "past"), *rest)) if passes else None


def _follows_a_sound(predicate: Predicate) -> bool:
    return predicate.group == "change" or predicate.word.verb in _ECHOING


def _adds_nothing(subject: NounPhrase, predicate: Predicate, said: list[Predicate]) -> bool:
    verb, others = predicate.word, [one for one in said if one != predicate]
    if predicate.group == "change":
        return not _is_heard_change(predicate, said[said.index(predicate) + 1 :])
    if verb.verb in _ECHOING:
        return predicate == said[0] or predicate != said[-1]
    earlier = said[: said.index(predicate)]
    if verb.group == "emit" and predicate.object and predicate.object.head.sound:
        return any(_makes_it(subject, one, predicate) for one in others)
    if subject.head.kind == "human" and _is_unheard(predicate):
        return not all(map(_is_unheard, others))
    if (lost := _has_no_noun(predicate, earlier)) or any(map(_names, predicate.parts)):
        return lost
    if predicate.passive:
        return verb.verb in WORDS["weak_deeds"] and not predicate.parts
    if subject.head.kind in POWERED and verb.verb == "run" and not predicate.parts:
        return any(one.word.verb == "pass" for one in others)
    if subject.head.kind in POWERED and verb.verb in ("drive", "travel", "move", "pass"):
        going = ("move", "run") if verb.verb == "move" else ("move",)
        bare = verb.verb != "pass" and all(part.role == "particle" for part in predicate.parts)
        return any(
            one.group in going and (one.parts or (bare and one in earlier)) for one in others
        )
    return verb.verb in WORDS["weak_deeds" if subject.head.kind == "human" else "weak"]


def _is_unheard(deed: Predicate) -> bool:
    if deed.word.verb == "use" and deed.object:
        return is_in(deed.object.head, "Wielded", "Nowhere") and len(deed.parts) == 1
    return deed.word.verb in WORDS["unheard"]


def _makes_it(subject: NounPhrase, deed: Predicate, noise: Predicate) -> bool:
    """Whether "and makes a scraping sound" says no more than the deed does."""
    if _is_unheard(deed) or (deed.word.group == "emit" and deed.object and deed.object.is_sound):
        return False
    if subject.head.kind not in ANIMATE and deed.group != noise.group:
        return not (deed.word.verb in WORDS["weak"] or _follows_a_sound(deed))
    voiced = tables.GROUP_MAKER.get(noise.group) in ("human", "animal")
    return not voiced or bool(deed.object) or deed.group in (noise.group, *WORDS["unvoiced"])


def _has_no_noun(predicate: Predicate, earlier: list[Predicate]) -> bool:
    """As the "it" of "drops coins into a jar and pours it" has not, once a denial pares it."""
    named = [one.object for one in earlier if one.object and one.object.head.text != "something"]
    wet = predicate.group in ("water", "stir", "eat", "drink") and predicate.word.verb != "wash"
    wet = wet or (predicate.group == "run" and predicate.word.verb in ("switch", "turn"))
    fit = [one for one in named if not (wet and is_in(one.head, "Hard"))]
    pronouns = {"them" if one.head.plural or one.partners else "it" for one in fit}
    target = predicate.object
    return bool(named and target and target.head.text in {"it", "them", "something"} - pronouns)


def _names(part: Part) -> bool:
    if part.role == "particle":
        return part.text != "along"
    return part.noun is not None and not part.noun.head.role


def _is_heard_change(change: Predicate, later: list[Predicate]) -> bool:
    """As in "stops and drives off", but not "stops and runs"."""
    if not later or change.word.verb in ("slow", "decelerate"):
        return True
    goes_on = later[0].group in ("move", "rev") or later[0].word.verb == "start"
    goes_on = goes_on and (later[0].word.verb != "move" or bool(later[0].parts))
    return goes_on and change.word.verb != "fade"


def _with_tail_said_once(predicates: list[Predicate]) -> list[Predicate]:
    """ "Yells and cheers loudly" for "yells loudly and cheers loudly"."""
    where = [p for p in predicates[0].parts if ADVERB_SORT.get(p.text) in ("where", "about")]
    unplaced = where and all(part.text.endswith("ly") for part in predicates[-1].parts)
    if unplaced and all(one.group not in VAGUE for one in predicates):
        predicates = [one._replace(parts=(*one.parts, *where)) for one in predicates]
    result = []
    for one, after in pairwise(predicates):
        said_again = [p for p in after.parts if p.role in ("adverb", "place")]
        tails = [part[:3] for part in said_again]  # whether it is needed or not
        parts = tuple(part for part in one.parts if part[:3] not in tails)
        ends = after.group == "change"  # not "continuously runs and stops"
        before = "" if ends or any(part.text == one.before for part in said_again) else one.before
        result.append(one._replace(parts=parts, before=before))
    return [*result, predicates[-1]]
