"""Keeps, of what follows a verb, only what is sure to read well, in the order that reads best."""

import re
from functools import lru_cache

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.phrasing.places import RATES, names_a_place
from workbench.prompts.phrasing.wording import needs_more, part_text
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE
from workbench.prompts.vocabulary.tables import phrase_set

_PLAIN_LINKS = phrase_set(
    """on in into onto through down up out against over across along around near off inside outside
    under within upon past beside out_of inside_of outside_of off_of next_to close_to on_top_of
    in_front_of in_the_middle_of up_and_down"""
)
_WITH_A_TOOL = phrase_set(
    """cut hit tap bang rub scrape stir write saw hammer drill spray handle door knock slap grind
    drink tear thump"""
)
_WAYS_TO_SPEAK = phrase_set("accent voice")
_VOICED = phrase_set("speech shout sing laugh call chirp bark growl whistle emit")
_FROM_A_PLACE = phrase_set("water move run handle drink eat spray hiss")
_ENDS_OF_A_FALL = phrase_set("ground floor stop halt")
_SIDES = phrase_set("side top bottom end middle")
_SCENES = tables.SETTINGS - tables.ABSTRACT
_PLACED_WITH_A_WORD = phrase_set("day night tone setting")  # "on a calm day"
_WITH_A_PURPOSE = phrase_set("use try attempt struggle gather")
_LOOSE_PARTICLES = phrase_set("on through along about in over back")
_SURE_PARTICLES = phrase_set(
    """turn_on switch_on power_on come_on leave_on turn_over fly_over fall_over knock_over tip_over
    pass_through flip_through come_through roll_in move_in rush_in walk_in come_in
    pull_in breathe_in suck_in reel_in
    move_along walk_along speed_along cruise_along drive_along chug_along move_about mill_about
    shuffle_about put_back pull_back turn_back come_back"""
)

_WAY_RANK, _HOW_RANK, _OTHER_RANK, _OFTEN_RANK, _WHERE_RANK = range(5)
_WHERE = re.compile(
    r"(?:ground|distance|nearby|outside|outdoors|indoors|(?<=\w )away|far off|afar|overhead"
    r"|close by|up close)$"
)
_HOW_OFTEN = re.compile(r"\b(?:times?|once|twice|thrice|again|over and over|in a row)$")
_HOW = re.compile(r"(?:ly|hard|fast|aloud|out loud|nonstop)$")
_WHICH_WAY = phrase_set(
    "together closer forward ashore underwater back_and_forth up_and_down in_and_out on_and_off"
)
_STRAY_ADVERBS = phrase_set(
    """supply far quite almost very otherwise slow forth tightly vocally below inside beforehand
    higher predominantly sequentially formally very_closely very_high very_low few_times
    verbally publicly partially partly awhile very_close close back individually electronically
    manually contentiously instructively informatively uninterruptedly thoroughly at_once
    sometimes barely"""
)
_PLAINER_ADVERBS = {
    "above": "overhead",
    "afar": "far away",
    "nearer": "closer",
    "distantly": "in the distance",
    "in near distance": "in the distance",
    "from a near distance": "nearby",
    "from the distance": "from a distance",
    "from the background": "in the background",
    "in the distant background": "in the background",
    "a couple times": "a couple of times",
    "several different times": "several times",
    "from a background": "in the background",
    "from the foreground": "in the foreground",
    "into distance": "into the distance",
    "among each other": "among themselves",
    "among one another": "among themselves",
    "one time": "once",
    "two times": "twice",
}
_AMOUNTS = phrase_set("a_little a_bit a_lot a_little_bit")
_SPEEDS = ("fast", "quickly", "rapidly", "steadily")
_HEDGE = re.compile(r"^(?:so|rather|pretty|somewhat|increasingly|incredibly|highly|mildly) ")
_WEAK = phrase_set("softly slowly quietly lightly gently")
_STRONG = phrase_set("heavily loudly quickly hard rapidly fast")
# "Talks faintly in the distance" reads better than "faintly talks in the distance".
_AFTER_THE_VERB = phrase_set(
    """loudly faintly softly quietly lightly heavily briefly continuously constantly steadily
    gently deeply noisily rapidly rhythmically sharply slowly"""
)


@lru_cache(maxsize=1 << 14)
def tidied(subject: NounPhrase, predicate: Predicate, is_last: bool) -> Predicate:
    """An adverb in front of a verb that is not the last may describe them all, so it stays."""
    anchor, before = _anchor(predicate), predicate.before
    before = "" if before in ("barely", "verbally", "vocally") else before
    core: list[Part] = []
    places: list[Part] = []
    adverbs: dict[int, Part] = {}
    if before in _AFTER_THE_VERB and is_last and not (predicate.passive or predicate.object):
        adverbs[_HOW_RANK], before = Part("adverb", before), ""
    for at, part in enumerate(predicate.parts):
        if part.role == "object":
            core.append(part)
        elif part is anchor:
            places.insert(0, part)
        elif part.role == "adverb":
            _add_adverb(adverbs, part, subject, predicate)
        elif part.role == "particle":
            stray = part.text == "away" and at > len(core) and predicate.word.group != "move"
            core += (
                [part] if not (places or stray) and _particle_fits(part, predicate, core) else []
            )
        elif (
            part.text in ("by", "past") and predicate.word.group == "move" and not predicate.passive
        ):
            # What it passes adds nothing to its sound.
            core += [] if core or places else [Part("particle", part.text)]
        elif _phrase_fits(part, subject, predicate) and _can_follow(part, places):
            into = part.text == "in" and part.noun and part.noun.head.noun == "microphone"
            places.append(part._replace(text="into") if into else part)
    if adverbs and len(adverbs) + len(places) > 1:
        places = _without_echoes(places, adverbs, anchor)
    ordered = sorted(adverbs.items())
    early = [part for rank, part in ordered if rank < _OFTEN_RANK]
    middle = [*places, *early] if predicate.object else [*early, *places]
    late = [part for rank, part in ordered if rank >= _OFTEN_RANK]
    return predicate._replace(parts=(*core, *middle, *late), before=before)


def _without_echoes(
    places: list[Part], adverbs: dict[int, Part], anchor: Part | None
) -> list[Part]:
    """Not "fast at a fast pace", "loudly a little", "quickly twice" or "in a hall outside"."""
    texts = {rank: part.text for rank, part in adverbs.items()}
    how, where = texts.get(_HOW_RANK, ""), texts.get(_WHERE_RANK, "")
    if how.endswith(_SPEEDS) or len(adverbs) > 1:
        places = [part for part in places if part is anchor or not _is_rate(part)]
    if how and texts.get(_OTHER_RANK) in _AMOUNTS:
        del adverbs[_OTHER_RANK]
    if how.endswith(_SPEEDS) and texts.get(_OFTEN_RANK) in ("once", "twice"):
        del adverbs[_HOW_RANK]
    scenes = [part for part in places if part is not anchor and _sets_the_scene(part)]
    if where and scenes and not is_faint(where):
        del adverbs[_WHERE_RANK]
    elif where:
        places = [part for part in places if part not in scenes]
    return places


def _sets_the_scene(part: Part) -> bool:
    inside = part.text in ("in", "inside", "inside of", "within", "at")
    return (
        inside and part.noun is not None and part.noun.head.noun in _SCENES and not _is_rate(part)
    )


def tidied_parts(noun: NounPhrase, parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """The same for a sound that has no verb: "footsteps on gravel"."""
    if not parts:
        return parts
    placed = [part for part in parts if part.noun and _is_plain(part, noun)]
    places = [part for part in placed if part.text in _PLAIN_LINKS or part.text == "from"]
    where = [part for part in parts if part.role == "adverb" and not part.text.startswith("into ")]
    return (*places[:1], *where[:1])


def _anchor(predicate: Predicate) -> Part | None:
    """The phrase that the verb cannot do without."""
    phrases = [part for part in predicate.parts if part.role in ("place", "purpose")]
    if not phrases or not needs_more(predicate):
        return None
    leans = predicate.word.group in (*VAGUE, "hit")  # any other can stand alone, if it must
    phrases = [
        part
        for part in phrases
        if not part.noun or (leans and not _is_rate(part)) or names_a_place(part, part.noun)
    ]
    needed = [part for part in phrases if part.needed]
    return next(iter(needed or filter(part_text, phrases)), None)


def _add_adverb(
    adverbs: dict[int, Part], part: Part, subject: NounPhrase, predicate: Predicate
) -> None:
    """One of each rank: which way, how, anything else, how often and where."""
    text = _plain_adverb(part.text)
    moves = predicate.word.group in ("move", "run", "handle", "walk", "water")
    if text in _STRAY_ADVERBS or (text in ("forward", "fast forward") and not moves):
        return
    if text == "idle" and predicate.word.verb != "run":
        return
    if text.startswith("to ") and predicate.word.group == "laugh":
        return
    if text == "together" and any(p.text.endswith(("other", "another")) for p in predicate.parts):
        return
    if text == "back and forth" and predicate.word.group == "speech" and not subject.plural:
        return
    if _WHERE.search(text):
        rank = _WHERE_RANK
    elif _HOW_OFTEN.search(text):
        rank = _OFTEN_RANK
    else:
        rank = _HOW_RANK if _HOW.search(text) else _WAY_RANK if text in _WHICH_WAY else _OTHER_RANK
    if rank not in adverbs or (is_faint(text) and not is_faint(adverbs[rank].text)):
        adverbs[rank] = part._replace(text=text)


def _plain_adverb(text: str) -> str:
    if " " in text:
        text = _HEDGE.sub("", text)
        words = text.split()
        if "," in words or not (_WEAK.isdisjoint(words) or _STRONG.isdisjoint(words)):
            text = words[0] if words[0] not in tables.DEGREE else words[-1]
    return _PLAINER_ADVERBS.get(text, text)


def _particle_fits(part: Part, predicate: Predicate, earlier: list[Part]) -> bool:
    verb = predicate.word
    if particles := [one.text for one in earlier if one.role == "particle"]:
        return particles == ["back"] and part.text in ("on", "up")
    if part.text in _LOOSE_PARTICLES:
        stranded = predicate.passive and part.text in ("on", "through")  # "is typed on"
        lone = not (predicate.object or predicate.passive) and verb.verb in tables.NEEDS_COMPLEMENT
        sure = (
            f"{verb.verb} {part.text}" in _SURE_PARTICLES
            or (verb.verb, part.text) in tables.PHRASAL
        )
        with_object = predicate.object is not None and part.text not in ("through", "along")
        return sure or stranded or lone or with_object or not verb.group
    if verb.group == "idle":
        return False
    return not (verb.verb in ("rev", "slow") and part.text in ("by", "past", "off"))


def _is_plain(part: Part, subject: NounPhrase) -> bool:
    """Whether its noun stands by itself, and says something new."""
    noun = part.noun
    if noun is None or not names_a_place(part, noun) or not part_text(part):
        return False
    head = noun.head
    if noun.determiner in ("his", "her", "their", "our", "my", "your", "this", "each"):
        return False
    if head.noun == subject.head.noun and not noun.determiner.endswith("second"):
        return head.kind in ("human", "thing")
    if noun.partners and part.text not in ("on", "onto", "against"):
        # "In a river and a stream" is seldom what was meant.
        return not any(map(is_countable, (*noun.partners, noun)))
    abstract = head.noun in tables.ABSTRACT - _SIDES
    if abstract and (noun.partners or any(word.text in tables.RELATIVE for word in noun.words)):
        return False
    if noun.owner and (noun.owner.owner or abstract or len(noun.words) > 2):
        return head.noun == "rate" and noun.owner.head.noun == "speed"
    if head.noun in _PLACED_WITH_A_WORD:
        return len(noun.words) > 1 or part_text(part) in ("at night", "in the night")
    return (head.noun, noun.determiner) != ("nature", "the")


def _phrase_fits(part: Part, subject: NounPhrase, predicate: Predicate) -> bool:
    noun, verb = part.noun, predicate.word
    if part.role == "purpose":
        return verb.verb in _WITH_A_PURPOSE
    if noun is None or not _is_plain(part, subject):
        return False
    head = noun.head
    if part.text == "with":
        if verb.group == "speech" or predicate.group == "speech":
            return head.kind == "human" or head.noun in _WAYS_TO_SPEAK
        by_hand = predicate.passive or subject.head.kind == "human"
        if verb.verb in ("fill", "refill", "collide"):
            return bool(head.kind)
        tool = head.kind in ("thing", "machine") or (
            not head.kind and noun.determiner in ("a", "an")
        )
        return by_hand and tool and verb.group in _WITH_A_TOOL and head.noun not in tables.SETTINGS
    if head.noun == verb.verb:
        return False  # "races in a race"
    if part.text in ("in", "inside") and head.noun in ("person", "man", "woman"):
        return False
    if part.text == "to":
        addressed = verb.group in _VOICED and head.kind in ANIMATE
        return addressed or head.noun in _ENDS_OF_A_FALL or verb.group == "walk"
    if part.text == "from":
        return verb.group in _FROM_A_PLACE
    if part.text == "at":
        if head.noun in RATES:
            described = any(word.text not in tables.RELATIVE for word in noun.words[:-1])
            described = described or head.text == "intervals"
            return described and all(word.role != "list" for word in noun.words[2:-2])
        return head.noun not in tables.ABSTRACT
    if part.text == "by":
        return predicate.passive and head.kind in ("thing", "machine")
    return part.text in _PLAIN_LINKS


def _is_rate(part: Part) -> bool:
    return part.noun is not None and part.noun.head.noun in RATES


def _can_follow(part: Part, earlier: list[Part]) -> bool:
    """A second phrase must finish the first, as in "from a tap into a sink", or set the scene."""
    if not earlier:
        return True
    first = earlier[0]
    if len(earlier) > 1 or part.noun is None or part.text == first.text or _is_rate(first):
        return False
    if first.text in ("from", "out of", "off", "off of") and part.text in ("into", "onto", "to"):
        return True
    scene = part.text == "in" and part.noun.head.noun in _SCENES
    return (
        scene
        or _is_rate(part)
        or part.text == "with"
        or (first.text, part.text) == ("into", "from")
    )
