"""Swaps a name that would read oddly, kept or denied, for the plain one of the same source."""

from functools import lru_cache

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.noun_wording import (
    SECOND,
    bare_noun,
    introduced,
    is_countable,
    keeps_the,
)
from workbench.prompts.phrasing.plain_modifiers import SIZES, plain_words
from workbench.prompts.phrasing.plain_owners import with_plain_owner, without_owner
from workbench.prompts.phrasing.word_lists import IMPLIED, LISTS, NAMES, PORTIONS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import plural_of, with_article, with_ing, with_s
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, PRONOUNS, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import SWAPS, WORDS, is_in, is_known
from workbench.prompts.vocabulary.tables import word_set

_OWNED = word_set("his her their")
_PEOPLE = WORDS["people"]
_OF_A_VOICE = word_set("speech sing shout laugh")

FOOTSTEPS = NounPhrase((look_up("footsteps"),), plural=True)


@lru_cache(maxsize=1 << 14)
def plain_noun(noun: NounPhrase) -> NounPhrase:
    if noun.partners:
        noun = noun._replace(partners=tuple(map(plain_noun, noun.partners)))
    if noun.owner and (name := NAMES.get(f"{noun.head.noun} of {noun.owner.head.noun}")):
        noun = _renamed(without_owner(noun), 1, name)
    if noun.owner:
        owner = plain_noun(noun.owner)
        faucet = owner.head.noun == "tap" and noun.head.group in ("water", "bubble", "hiss")
        noun = with_plain_owner(noun, _as_faucet(owner) if faucet else owner)
    if noun.partners and noun.determiner == "other":  # "cups and other dishes"
        noun = noun._replace(determiner=SECOND)
    elif noun.determiner == "much":
        noun = noun._replace(determiner="", portion="a lot of")
    elif noun.determiner == "some" and noun.head.kind and is_countable(noun):
        noun = noun._replace(determiner="a")
    if len(noun.words) > 1:
        noun = noun._replace(words=plain_words(noun))
    if len(noun.words) > 1 and (name := NAMES.get(f"{noun.words[-2].text} {noun.head.noun}")):
        # A "coffee machine motor" is no "coffee motor".
        splits = name == noun.head.noun and any(map(_is_of_the_source, noun.words[-3:-2]))
        noun = noun if splits and noun.words[-2].kind in POWERED else _renamed(noun, 2, name)
    if noun.portion:
        noun = _with_plain_portion(noun)
    if (plainer := SWAPS["heads"].get(noun.head.text)) and noun.determiner not in _OWNED:
        noun = _with_head(noun, look_up(plainer))
    if noun.determiner and (noun.head.text in PRONOUNS or _is_miscounted(noun)):
        noun = noun._replace(determiner="")
    if noun.head.noun == "voice" and noun.words[0].kind in ("bird", "animal"):
        noun = _with_head(noun, look_up("calls" if noun.head.plural else "call"))
    if noun.head.noun == "tap" and any(word.text in WORDS["of_a_faucet"] for word in noun.words):
        noun = _as_faucet(noun)
    return noun


@lru_cache(maxsize=1 << 14)
def plain_sound(noun: NounPhrase) -> NounPhrase:
    """For a noun that has no verb."""
    gerunds = list(filter(_is_gerund, noun.words)) if noun.head.sound == "noise" else []
    if len(gerunds) > 1 and not (noun.owner or noun.partners):  # "a rasping, rubbing sound"
        return NounPhrase((gerunds[-1],), partners=(NounPhrase((gerunds[0],)),))
    noun = _plain_source(noun)
    head = noun.head
    if noun.owner or noun.partners:
        return noun
    whose = next((at for at, word in enumerate(noun.words) if word.text.endswith("'s")), None)
    if whose is not None and (head.form == "ing" or noun.is_sound):  # "a girl's muffled gasp"
        maker = look_up(noun.words[whose].text[:-2])
        owner = NounPhrase((*noun.words[:whose], maker), plural=maker.plural)
        return NounPhrase(noun.words[whose + 1 :], "", "", noun.plural, owner, "of")
    if head.text in _PEOPLE and not head.plural:  # "the sound of a woman"
        owner = noun._replace(determiner="a")
        return NounPhrase((look_up("voice"),), "the", owner=owner, owner_link="of")
    if head.text in ("male", "female"):
        return NounPhrase((*noun.words, look_up("voice")), "a")
    if head.text in LISTS["instants"] and noun.words[0].text in LISTS["lasting"]:
        return _with_head(noun, look_up(with_ing(head.verb)))  # "a constant bang"
    if head.text == "language":
        return NounPhrase((*noun.words[:-1], look_up("speech")))
    if len(noun.words) == 1:
        plainer = SWAPS["alone"].get(head.text) or tables.RENAMED.get(head.text)
        return _with_head(noun, look_up(plainer)) if plainer else noun
    before = noun.words[-2]
    if head.noun in ("echo", "reverberation", "resonance") and before.sound:
        return plain_sound(noun._replace(words=noun.words[:-1], plural=before.plural))
    if before.form == head.form == "ing" and before.sound and head.sound:  # "hissing spraying"
        return NounPhrase((head,), partners=(NounPhrase(noun.words[:-1]),))
    if head.noun in ("sound", "noise") and before.text in SWAPS["sounds"]:
        return NounPhrase((*noun.words[:-2], look_up(SWAPS["sounds"][before.text])))
    if head.text in ("sound", "noise") and before.noun in tables.NOUN_GROUP and not before.plural:
        counted = before.sound in LISTS["one_signal"]  # "a siren noise"
        counted = counted and before.text not in LISTS["messages"]
        return NounPhrase(noun.words[:-1], "a") if counted else noun
    if head.text in ("sound", "noise") and before.kind in ANIMATE and not before.adjective:
        return NounPhrase((before,), plural=before.plural) if before.noun != "crowd" else noun
    one = not (before.noun in tables.MASS or before.plural or before.adjective)
    if head.text == "sound" and one and before.kind not in ("", "vehicle"):  # "a soft lathe sound"
        return plain_noun(NounPhrase(noun.words[:-1], "a"))
    handled = _is_gerund(head) and head.group not in ("type", "muffle", "walk")
    if one and handled and before.kind == "thing":
        return _as_owned(noun)  # "brush scrubbing"
    verbal = head.form == "base" and head.verb in tables.COUNTABLE - WORDS["named_as_they_are"]
    verbal = verbal and head.noun not in tables.NOUN_GROUP and head.noun != "beat"
    if verbal and _is_one_source(before):
        return _as_owned(noun)
    return noun


@lru_cache(maxsize=1 << 14)
def plain_subject(noun: NounPhrase, first: Predicate) -> NounPhrase:
    """For a noun whose first verb is `first`."""
    noun = _implied(_plain_source(noun), first)
    if not noun.determiner and is_countable(noun) and keeps_the(noun._replace(determiner="the")):
        noun = noun._replace(determiner="the")  # right for "kombucha" as well as for "trowel"
    if "burst" in noun.portion or first.word.verb in noun.portion.split():  # "a stream streams"
        noun = noun._replace(portion="", plural=noun.head.plural)
    if len(noun.words) == 1:
        return noun
    head, before = noun.head, noun.words[-2]
    voiced = tables.GROUP_MAKER.get(first.group) == "human"
    if voiced and head.noun == "voice" and not noun.partners:
        name = before.text.removesuffix("'s")
        bodily = name in ("male", "female") and first.group not in _OF_A_VOICE
        if name in _PEOPLE or name == "people" or bodily:  # "a man's voice talks"
            speaker = look_up(f"{name}s" if bodily and head.plural else name)
            return NounPhrase((speaker,), plural=speaker.plural)
    horn = first.object is not None and first.object.head.noun in ("horn", "alarm", "siren")
    driven = horn or first.word.verb in WORDS["driving"]
    if driven and (before.kind, head.kind) == ("vehicle", "engine"):
        vehicle = before if before.plural or not head.plural else look_up(with_s(before.text))
        return noun._replace(words=(*noun.words[:-2], vehicle))  # it is the van that drives
    implied = "run" if head.kind in POWERED else "fall" if head.noun.startswith("rain") else ""
    said = [first.word.verb, implied, "idle" if first.word.verb == "run" else ""]
    flows = head.kind == "water" and first.word.verb in ("run", "flow")
    said += ("run", "flow") if flows else ()
    words: list[Word] = []
    for word in noun.words[:-1]:
        works = head.kind in POWERED and word.verb in LISTS["workings"] and not words
        if word.form != "ing" or not (word.verb in said or works):
            words.append(word)
        elif words and (words[-1].noun or words[-1].role) and not words[-1].adjective:
            del words[-1]  # the "hair" of "hair cutting scissors", or an adverb
    return noun._replace(words=(*words, head))


def as_clause(noun: NounPhrase) -> tuple[NounPhrase, Predicate] | None:
    """The source and verb that are packed into "a frying food sound" or "a thunder roar"."""
    if len(noun.words) < 2 or noun.owner or noun.partners:
        return None
    stuff = noun.words[-2]
    counted = noun.head.plural and (noun.portion or noun.determiner not in ("", "a"))
    does = noun.head.form == "ing" or not (counted or noun.head.verb in LISTS["bursts"])
    if does and stuff.text in LISTS["sounding_stuff"] and is_known(stuff, Predicate(noun.head)):
        return NounPhrase(noun.words[:-1]), Predicate(noun.head)
    if len(noun.words) < 3 or noun.head.sound != "noise":
        return None
    verb, source = noun.words[-3:-1]
    if verb.form != "ing" or not verb.sound or source.text not in tables.SOURCE_KIND:
        return None
    if noun.head.plural and is_countable(NounPhrase((source,))):
        source = look_up(plural_of(source.text))
    return NounPhrase((source,), plural=source.plural), Predicate(verb)


def is_footsteps(noun: NounPhrase, predicates: list[Predicate]) -> bool:
    """Feet and shoes do not "walk"."""
    walks = all(
        one.word.verb in ("walk", "step", "run", "move", "travel", "stroll") for one in predicates
    )
    return noun.head.noun in ("foot", "shoe", "boot") and walks


def _is_miscounted(noun: NounPhrase) -> bool:
    """As "many camera" and "multiple livestock" are."""
    stuff = not noun.head.plural or noun.head.text in LISTS["uncounted"]
    counts = stuff and noun.determiner in LISTS["counts"] and not (noun.portion or noun.partners)
    return counts or noun.determiner in LISTS["muddled_counts"]


def _is_gerund(word: Word) -> bool:
    return word.form == "ing" and bool(word.sound) and word.group not in VAGUE


def _with_head(noun: NounPhrase, head: Word) -> NounPhrase:
    plural = head.plural or (noun.plural and not noun.head.plural)
    single = noun.determiner in ("a", "an") and (plural or head.form == "ing")
    determiner = "" if single else noun.determiner
    return noun._replace(words=(*noun.words[:-1], head), plural=plural, determiner=determiner)


def _plain_source(noun: NounPhrase) -> NounPhrase:
    noun = plain_noun(noun)
    name = NAMES.get(noun.head.text)
    alone = name and not noun.owner and all(w.adjective or w.role for w in noun.words[:-1])
    return _renamed(noun, 1, name) if name and alone else noun


def _implied(noun: NounPhrase, first: Predicate) -> NounPhrase:
    """What its verb shows it to be: a hand that ticks is a clock's."""
    head = noun.head
    if noun.partners:
        return noun._replace(partners=tuple(map(introduced, noun.partners)))
    keys = (f"{head.noun} {one}" for one in (first.word.verb, first.group.capitalize()))
    name = next(filter(None, map(IMPLIED.get, keys)), "")
    if name and " " not in bare_noun(noun):
        return _renamed(noun, 1, name)
    return introduced(noun) if head.kind == "water" and head.noun != "tide" else noun


def _renamed(noun: NounPhrase, count: int, name: str) -> NounPhrase:
    """With `name` in place of its last `count` words."""
    *words, head = map(look_up, name.split())
    if noun.head.plural and is_countable(NounPhrase((head,), "a")):
        head = look_up(plural_of(head.text))
    # The size of "a huge flock" is not that of its birds.
    unsaid = (*words, *map(look_up, SIZES)) if head.plural and not noun.head.plural else words
    before = (word for word in noun.words[:-count] if word not in unsaid)
    named = _with_head(noun._replace(words=(*before, *words, head)), head)
    return named._replace(plural=noun.plural if noun.portion or noun.partners else head.plural)


def _as_faucet(noun: NounPhrase) -> NounPhrase:
    """ "No tap" would deny a light knock."""
    words = (word for word in noun.words[:-1] if word.text != "water")
    return noun._replace(words=(*words, look_up("faucets" if noun.head.plural else "faucet")))


def _is_one_source(word: Word) -> bool:
    named = word.kind in POWERED | ANIMATE or word.noun in tables.NOISY | tables.ACTIVE
    named = (named or word.noun == "object") and word.sound != "alarm"
    return named and not (word.adjective or word.plural or word.noun in tables.MASS)


def _is_of_the_source(word: Word) -> bool:
    return word.text in tables.DEFINING or bool(word.noun and not word.adjective)


def _as_owned(noun: NounPhrase) -> NounPhrase:
    """ "The ticking of a clock" for "a clock tick"."""
    *words, head = noun.words
    start = next(at for at, word in enumerate(words) if _is_of_the_source(word))
    gerund = look_up(with_ing(head.verb))
    sizes = [word for word in words[:start] if word.text in SIZES]
    described = (word for word in words[:start] if word.text != "single" and word not in sizes)
    owner = NounPhrase((*sizes, *words[start:]), "a")
    return NounPhrase((*described, gerund), owner=owner, owner_link="of")


def _with_plain_portion(noun: NounPhrase) -> NounPhrase:
    words = noun.portion.split()
    if words[-2:-1] == ["pieces"] and noun.determiner in ("a", "an"):
        whole = noun._replace(portion="", plural=False)  # "no plate" would be another sound
        return NounPhrase((look_up("pieces"),), plural=True, owner=whole, owner_link="of")
    many = len(words) > 2 and (words[-2] == "plenty" or look_up(words[-2]).plural)
    if many and words[1] not in ("few", "couple", "dozen"):
        words = words[1:] if words[0] in ("a", "an", "the") and words[-2] != "series" else words
        noun = noun._replace(portion=" ".join(words))  # "a groups of"
    elif len(words) == 3 and words[0] in ("my", "our", "your", "his", "her"):
        words = ["a", *words[1:]]
        noun = noun._replace(portion=" ".join(words))
    odd = len(words) > 3 and (words[-3] not in LISTS["portion_sizes"] or "couple" in words)
    if odd and words[0] in ("a", "an", "the"):  # "a happy group of"
        noun = noun._replace(portion=with_article(" ".join(words[-2:])))
    if not _measures(words, noun):
        return noun._replace(portion="", plural=noun.head.plural)
    one = words[0] == "series" or (words[0] in ("the", "one") and len(words) == 3)
    if one and (words[-2] == "series" or not words[-2].endswith("s")):
        return noun._replace(portion=with_article(f"{words[-2]} of"))
    return noun


def _measures(portion: list[str], noun: NounPhrase) -> bool:
    """There is no "bunch of rainfall", "burst of bang" or "crowd of sheep"."""
    head = noun.head
    measured = PORTIONS.get(portion[-2].removesuffix("s")) if len(portion) > 1 else None
    if measured and not is_in(head, *measured):
        return False
    if "set" in portion and head.form == "ing":
        return False
    if "piece" in portion and head.sound and head.noun != "music":
        return bool(head.kind)
    if "sequence" in portion or "series" in portion:
        return (head.plural or bool(noun.partners)) and not head.kind
    if not (head.plural or noun.partners or WORDS["counted_portions"].isdisjoint(portion)):
        return False
    return not (("burst" in portion or "lot" in portion) and head.sound and is_countable(noun))
