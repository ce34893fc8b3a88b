"""Keeps, of what follows a verb, only what is sure to read well, in the order that reads best."""

from functools import lru_cache
from itertools import zip_longest

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.phrasing.places import (
    is_rate,
    is_scene,
    leans,
    may_describe_a_noun,
    plain_place,
)
from workbench.prompts.phrasing.plain_adverbs import for_its_verb, plain_adverbs, sorted_adverb
from workbench.prompts.phrasing.wording import part_text
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word
from workbench.prompts.vocabulary.repertoire import PARTICLES, PARTICLES_DONE, WORDS, is_in

_MANNER = ("how", "regularly")
_BEFORE_A_PHRASE = ("way", *_MANNER, "mutual")
_AFTER_A_PHRASE = ("other", "lasting", "often", "where", "about")
_MEETING = ("against", "together")
_UNNAMED = ("it", "them", "another", "one")
_SOURCES = ("from", "out of", "off", "off of")


@lru_cache(maxsize=1 << 14)
def tidied(subject: NounPhrase, predicate: Predicate, is_last: bool) -> Predicate:
    """An adverb in front of a verb that is not the last may describe them all, so it stays."""
    predicate = _with_plain_together(subject, predicate)
    core, places = _core(predicate), _places(subject, predicate)
    before, sort = sorted_adverb(for_its_verb(predicate.before, subject, predicate))
    before = before if sort in _MANNER else ""
    texts = [part.text for part in predicate.parts if part.role == "adverb"]
    done = predicate.passive or predicate.object
    if before in WORDS["after_the_verb"] and is_last and not done:
        texts, before = [before, *texts], ""
    adverbs = plain_adverbs(texts, subject, predicate) if texts else {}
    places = _without_echoes(places, adverbs) if places and adverbs else places
    before = "" if "often" in adverbs and sort == "regularly" else before
    if predicate.object and places:  # "slowly pours tea into a cup"
        manner = adverbs.pop("how", "") or adverbs.pop("regularly", "")
        before = before or (manner if manner.endswith("ly") and " " not in manner else "")
    early = (Part("adverb", adverbs[sort]) for sort in _BEFORE_A_PHRASE if sort in adverbs)
    late = (Part("adverb", adverbs[sort]) for sort in _AFTER_A_PHRASE if sort in adverbs)
    return predicate._replace(parts=(*core, *early, *places, *late), before=before)


def tidied_parts(noun: NounPhrase, parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """The same for a sound that has no verb: "footsteps on gravel"."""
    if not parts:
        return parts
    places = [plain_place(part, noun, None) for part in parts if part.noun][:1]
    adverbs = (sorted_adverb(part.text) for part in parts if part.role == "adverb")
    where = [text for text, sort in adverbs if sort in ("where", "about") and "into" not in text]
    return (*filter(None, places), *(Part("adverb", text) for text in where[:1]))


def _with_plain_together(subject: NounPhrase, predicate: Predicate) -> Predicate:
    """Spoons knock "together" and not "against each other", and one spoon does neither."""
    mutual = [part for part in predicate.parts if part.text in WORDS["in_contact"]]
    if not mutual:
        return predicate
    rest = [part for part in predicate.parts if part not in (*mutual, Part("particle", "on"))]
    met = predicate.object or subject
    single = is_countable(met) and not (met.partners or met.head.plural or met.plural)
    if (single or met.head.text in ("something", "it")) and predicate.word.verb != "put":
        return predicate._replace(parts=tuple(rest))
    if predicate.word.verb not in WORDS["meeting"] and not (
        predicate.passive and predicate.group == "hit"
    ):
        return predicate
    role = "particle" if predicate.object or predicate.passive else "adverb"
    return predicate._replace(parts=(*rest, Part(role, "together")))


def _core(predicate: Predicate) -> list[Part]:
    """The object, and the first particle or a pair such as "back on"."""
    done = predicate.passive or predicate.object is not None
    core: list[Part] = []
    is_open = True
    for part, after in zip_longest(predicate.parts, predicate.parts[1:]):
        if part.role == "object":
            core.append(part)
        elif part.role == "particle" and is_open and _takes(predicate, part, after, core):
            core.append(Part("particle", part.text))
            is_open = done and part.text == "back"
        elif part.role == "place" and is_open:
            is_open = False  # what it passes adds nothing to its sound
            if not done and part.text in ("by", "past") and predicate.word.verb in PARTICLES["by"]:
                core.append(Part("particle", part.text))
    if len(core) > 1 and (target := predicate.object):
        unnamed = target.head.role or (target.head.noun == "something" and not target.portion)
        first = len(core) == 2 and not unnamed and core[1].text == "up"  # "opens up a tin"
        if first or unnamed:
            core.sort(key=lambda part: (part.role == "object") == first)
    return core


def _takes(predicate: Predicate, particle: Part, after: Part | None, core: list[Part]) -> bool:
    """The caption's own particle stays, unless it may be a piece of a phrase."""
    verb, text = predicate.word, particle.text
    done = predicate.passive or predicate.object is not None
    if after and (after.text == "of" or (text == "up" and after.text in _MEETING)):
        return False  # "the back of a van"
    if verb.verb in (PARTICLES_DONE if done else PARTICLES).get(text, ()):
        return True
    if predicate.passive and f"{verb.verb} {text}" in WORDS["stranding"]:
        return after is None or after.role != "adverb" or after.text not in WORDS["in_contact"]
    if text == "back" or (core and core[-1].text == "back"):
        return done and (text != "back" or (after is not None and after.role == "particle"))
    if done:
        return text in WORDS["directions_done"] and verb.verb not in WORDS["no_particle"]
    lost_object = text in ("up", "out") and verb.verb in tables.TRANSITIVE and verb.group != "move"
    loose = verb.group in WORDS["contact"] or leans(predicate)
    return loose and text in WORDS["directions"] and not lost_object


def _places(subject: NounPhrase, predicate: Predicate) -> list[Part]:
    """One phrase, and a second that finishes it."""
    places: list[Part] = []
    is_broken = False
    for part in predicate.parts:
        if part.role == "purpose" and predicate.word.verb in WORDS["with_a_purpose"]:
            return [part]
        if part.role != "place" or (is_broken and may_describe_a_noun(part)):
            continue
        if part.noun and part.noun.head.text in _UNNAMED and _is_only_path(part, predicate):
            part = part._replace(noun=SOMETHING)  # "digs through it"
        if part.text == "from" and part._replace(text="to") in predicate.parts:
            break  # "from stall to stall"
        plain = plain_place(part, subject, predicate)
        if plain and part_text(plain) and _follows(plain, places):
            places.append(plain if places else _as_path(plain, subject, predicate))
        elif part.text not in ("with", "at", "for"):
            is_broken = True
    return places


def _is_only_path(part: Part, predicate: Predicate) -> bool:
    """Whether the verb would be cut short without it."""
    verb = predicate.word.verb
    if len(predicate.parts) == 1 and not predicate.passive:
        return leans(predicate)
    told = [one for one in predicate.parts if one.role in ("place", "particle")]
    stroked = part.text in WORDS["moved_paths"] and verb in WORDS["stroking"]
    needed = part.text in WORDS["paths"] and leans(predicate) and verb not in WORDS["putting"]
    return told == [part] and (stroked or needed)


def _as_path(part: Part, subject: NounPhrase, predicate: Predicate) -> Part:
    """Even a denial keeps the path of "runs a pencil down a pipe" and "takes ice from a tray"."""
    verb, moved = predicate.word.verb, (predicate.object or subject).head
    wet = part.noun is not None and part.noun.head.kind == "water"
    if f"{verb} {part.text}" in WORDS["inseparable"] and (wet or not is_scene(part)):
        return part._replace(needed=not is_in(moved, "Water", "Rain") or verb != "run")
    if _needs_path(predicate, part.text, moved) and not (is_scene(part) or is_rate(part)):
        return part._replace(needed=True)
    passes = not predicate.passive and any(one.text in ("by", "past") for one in predicate.parts)
    passes = passes and verb in PARTICLES["by"] and part.text in ("down", "up")
    return part._replace(text="along") if passes else part


def _needs_path(predicate: Predicate, link: str, moved: Word) -> bool:
    verb = predicate.word.verb
    if verb == "run":
        drawn = predicate.object is not None and link in ("through", "across", "along", "over")
        return not is_in(moved, *(("Vehicle",) if drawn else WORDS["runners"]))
    if predicate.object or predicate.passive:
        taken = link in _SOURCES and (link != "from" or is_in(moved, "Residue"))
        drawn = link in WORDS["strokes"] and is_in(moved, "Wielded") and verb in WORDS["stroking"]
        drawn = drawn or (link == "against" and verb in WORDS["stroking"] and not predicate.passive)
        if (taken and predicate.word.group not in WORDS["whole_groups"]) or drawn:
            return True  # "beats dust out of a rug", "scrapes a coin along a rail"
    if any(part.role == "particle" or part.text in ("by", "past") for part in predicate.parts):
        return verb == "take" and predicate.object is not None
    if verb == "move":
        far = moved.kind == "human" or moved.text == "something"
        return far and link in ("through", "across", "down", "up", "along", "against")
    whole = verb in WORDS["shifting"] and is_in(moved, "Wheeled", "Door", "Dragged")
    return link in WORDS["paths"] and leans(predicate) and not whole


def _follows(part: Part, earlier: list[Part]) -> bool:
    """As in "from a tap into a sink" and "on paper with a pencil"."""
    if not earlier:
        return True
    first = earlier[0]
    if len(earlier) > 1 or part.text == first.text or is_rate(first):
        return False
    onwards = first.text in _SOURCES and part.text in ("into", "onto", "to")
    onwards = onwards or (first.text, part.text) == ("into", "from")
    indoors = part.text == "in" and is_scene(part) and not is_scene(first)
    return onwards or indoors or is_rate(part) or (part.text == "with" and not is_scene(first))


def _without_echoes(places: list[Part], adverbs: dict[str, str]) -> list[Part]:
    """Not "fast at a fast pace" or "in a hall outside". Changes `adverbs` too."""
    how = adverbs.get("how", "").split()
    if adverbs.keys() - {"where", "about", "how"} or not WORDS["speeds"].isdisjoint(how):
        places = [part for part in places if not is_rate(part)]
    where = adverbs.get("where", "")
    if is_faint(where):
        places = [
            part for part in places if part.needed or not (is_scene(part) and part.text != "on")
        ]
    if places:
        adverbs.pop("other", None)
        enclosed = is_scene(places[-1]) and places[-1].text != "on"
        if enclosed or not adverbs.get("about", "").endswith(("doors", "outside")):
            adverbs.pop("about", None)
        if where and " the " not in where and where != "nearby":
            adverbs["where"] = "in the distance"  # "against a shore far off"
    return places[:1] if len(adverbs) > 1 else places
