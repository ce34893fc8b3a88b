"""Shares one verb or one source among the nouns of a list."""

from workbench.prompts.grammar.mentions import SOMEONE, THEY, Mention, extend, is_distance
from workbench.prompts.grammar.nouns import is_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, kind_of
from workbench.prompts.vocabulary.habits import is_foreign_cry, is_own_sound, often_does
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    POWERED,
    SIGNALS,
    SINGULAR,
    Word,
    look_up,
)
from workbench.prompts.vocabulary.repertoire import is_known

DISTINCT = ANIMATE | {"vehicle", "machine"}  # kinds whose members the ear tells apart
ONE_OF = {kind: (kind, f"{kind}s") for kind in ("animal", "bird", "insect", "vehicle")}
ONE_OF["human"] = ("person", "people")
VOICED = frozenset({"speech", "shout", "sing", "laugh", "cry", "cheer", "groan", "cough", "gasp"})
# Sounds that are listed beside a cry far more often than its creature is said to make them.
INCIDENTAL = frozenset({"rustle", "scrape", "click", "rattle", "crinkle", "tap", "thump", "hum"})
_OF_VOICES = tables.CLASSES["of_voices"]
_DRIVEN = {"engine", "machine"}
_BY_HAND = frozenset({"handle", "move", "door", "stir", "cut", "crinkle", "tear", "zip"})
_OF_ANIMALS_TOO = frozenset({"male", "female", "adult", "mother", "baby", "young"})


def share_backwards(mentions: list[Mention], mention: Mention, several: bool) -> None:
    """Gives "a man and a girl talk" its first verb, and "hums and clicks of a fan" its fan.

    `several` says that the verb agrees with more than the nearest noun.
    """
    at = len(mentions)
    while at and mentions[at - 1].open_ended:
        at -= 1
        earlier, subject = mentions[at], mention.subject
        noun = earlier.subject
        if len(subject.words) > 1 and _are_two_sorts(noun, subject):
            _share_head(earlier, mention)
        elif _is_made(subject) and subject.owner and _says_little(mention):
            if not _has_same_owner(noun, subject, subject.owner):
                return
            earlier.subject = noun._replace(owner=subject.owner, owner_link=subject.owner_link)
        elif noun.is_sound and not noun.owner and (maker := _comes_from(mention)):
            if not _has_same_owner(noun, subject, maker):
                return
            earlier.subject = noun._replace(owner=maker, owner_link="from")
        elif noun.owner and _are_their_voices(noun, mention):
            if mention.predicates[0].group in VOICED:
                earlier.subject = noun.owner
                _share_verb(earlier, mention)
            else:
                mention.subject = noun._replace(owner=subject)
        elif mention.audible and mention.predicates and _is_its_noise(noun, subject):
            del mentions[at]  # "the bang and clang of a lid being slammed"
        elif mention.predicates and _does_the_same(noun, mention, several):
            sounds = {noun.head.sound, subject.head.sound}
            told = kind_of(noun) in DISTINCT or {noun.head.kind, subject.head.kind} == _DRIVEN
            if (
                told
                or sounds not in ({""}, {"rain"})
                or "hail" in (noun.head.noun, subject.head.noun)
            ):
                _share_verb(earlier, mention)
            else:
                partners = (noun, *subject.partners)
                mention.subject = subject._replace(partners=partners, plural=True)
                mention.spans[0] = (earlier.spans[0][0], mention.spans[0][1])
                mention.link = earlier.link
                del mentions[at]
        else:
            return
        earlier.open_ended = False
        unpunctuated = earlier.link == "run-on" and (noun.plural or noun.head.kind == "human")
        if earlier.link != "and" and not unpunctuated:
            return


def share_with_backdrop(mentions: list[Mention], mention: Mention) -> None:
    """Makes a subject of the boy in "a bell rings over a boy and a girl singing"."""
    host = mentions[-1]
    parts = host.predicates[-1].parts if host.predicates else host.parts
    noun = parts[-1].noun if parts and parts[-1].text in ("over", "under", "behind") else None
    alike = noun and noun.head.kind == mention.subject.head.kind
    if not (noun and alike and (noun.head.kind in ANIMATE or noun.head.kind == "vehicle")):
        return
    if host.predicates:
        host.predicates[-1] = host.predicates[-1]._replace(parts=parts[:-1])
    else:
        host.parts = parts[:-1]
    mentions.append(Mention(noun, [], (), list(mention.spans), "while", open_ended=True))


def with_maker_of(previous: Mention, noun: NounPhrase) -> NounPhrase:
    """The calls of "bird songs and calls" are the birds' too."""
    first = previous.subject
    if noun != NounPhrase((noun.head,), plural=noun.plural) or not _is_made(noun):
        return noun
    if previous.open_ended and _is_made(first) and len(first.words) > 1:
        maker = first.words[-2]
    elif [one.word.form for one in previous.predicates] == ["s"] and not first.determiner:
        maker = first.head  # "bird calls" may as well be a noun
    else:
        return noun
    own = maker.kind in CREATURES and often_does(maker, _as_verb(noun.head))
    return noun._replace(words=(maker, noun.head)) if own else noun


def _are_two_sorts(first: NounPhrase, second: NounPhrase) -> bool:
    """As in "male and female voices", "a mother and baby seal" and "bus and tram bells"."""
    sorts = {first.head.text, second.words[0].text}
    if second.head.kind in ("animal", "bird") and not second.determiner:
        return sorts <= _OF_ANIMALS_TOO
    one, other, head = first.head, second.words[0], second.head
    whole = first.plural or first.owner or first.determiner in SINGULAR or second.determiner
    shared = head.plural and is_source(second) and head.kind not in DISTINCT and not whole
    alike = {one.kind, other.kind} <= ANIMATE or one.kind == other.kind == "vehicle"
    return sorts == {"male", "female"} or (shared and alike and not (one.sound or other.adjective))


def _are_their_voices(sound: NounPhrase, mention: Mention) -> bool:
    """As in "the voices of boys and girls singing"."""
    assert sound.owner is not None
    people = sound.owner.head.kind == mention.subject.head.kind == "human"
    if not people or sound.head.sound != "speech" or mention.subject.determiner:
        return False
    return any(one.group in VOICED or one.word.verb in _OF_VOICES for one in mention.predicates)


def _says_little(mention: Mention) -> bool:
    vague = ("silent", "occur", "change", "", "stir")  # "mix with" is no stirring
    return all(one.word.group in vague for one in mention.predicates)


def _share_head(earlier: Mention, mention: Mention) -> None:
    """For "male and female voices"."""
    first, subject = earlier.subject.head, mention.subject
    earlier.subject = subject._replace(words=(first, *subject.words[1:]))
    earlier.predicates = [unadorned(one) for one in mention.predicates]
    mention.co_subjects = (earlier, *mention.co_subjects)


def _share_verb(earlier: Mention, mention: Mention) -> None:
    target = mention.predicates[0].object
    if target and target.head.noun in ("conversation", "discussion"):
        mention.predicates = [Predicate(look_up("talk"))]  # it takes two
    earlier.predicates, lead = [unadorned(mention.predicates[0])], earlier.parts
    earlier.parts = ()
    for one in (earlier, mention):  # "in the distance a man and a girl talk"
        extend(one, tuple(p for p in lead if is_distance(p) and p not in one.predicates[0].parts))
    mention.co_subjects = (earlier, *mention.co_subjects)


def _has_same_owner(noun: NounPhrase, sound: NounPhrase, owner: NounPhrase) -> bool:
    """Whether the first sound of "hums and clicks of a fan" is the fan's too."""
    if noun.determiner and sound.determiner not in ("", noun.determiner):
        return False  # "a tap and the rustling of papers"
    if not _is_made(noun) or noun.owner or any(word.kind for word in noun.words[:-1]):
        return False
    if any(word.text in tables.DEFINING for word in noun.words):
        return False
    head, verb = owner.head, _as_verb(noun.head)
    if head.kind != "human" and not noun.determiner and often_does(head, verb):
        return True
    if sound.determiner not in ("", "some", "the") or not verb.group:
        return False  # "a crash, a trickle of water"
    if not can_do(owner, verb, False):
        return False
    if head.kind in ANIMATE:
        return is_own_sound(head, verb) or head.noun in tables.CLASSES["noisy_people"]
    if head.sound in SIGNALS:
        return verb.group in SIGNALS or verb.group == "beep"
    if head.kind in POWERED:
        return verb.group not in ("rustle", "crinkle", "shot")
    return verb.group not in ("shot", "honk", "siren", "beep") and (
        head.kind == "thing" or verb.group not in ("rustle", "crinkle")
    )


def _comes_from(mention: Mention) -> NounPhrase | None:
    """The fan of "a buzzing comes from a fan"."""
    if not mention.subject.is_sound or not mention.predicates:
        return None
    nouns = (part.noun for part in mention.predicates[0].parts if part.text == "from")
    return next((noun for noun in nouns if noun and noun.head.kind), None)


def _is_its_noise(sound: NounPhrase, source: NounPhrase) -> bool:
    named = sound.determiner == "the" or _is_its_drone(sound, source)
    return named and sound.is_sound and not sound.owner


def _is_its_drone(sound: NounPhrase, source: NounPhrase) -> bool:
    """As in "humming and rattling of a tractor idling"."""
    return sound.head.sound in ("hum", "vibrate") and source.head.kind in POWERED


def share_speech(previous: Mention, mention: Mention) -> None:
    """Both speak in "a man and then a girl talk" and in "a man talks, then a girl"."""
    if not previous.subject.head.kind == mention.subject.head.kind == "human":
        return
    for bare, other in ((previous, mention), (mention, previous)):
        single = (
            not bare.subject.plural and bare.subject.head.noun not in tables.CLASSES["noisy_people"]
        )
        if bare.open_ended and single and other.predicates[:1] and not other.shares_subject:
            if other.predicates[0].word.group == "speech":
                bare.predicates, bare.open_ended = [Predicate(other.predicates[0].word)], False
            return


def claim_opening(mentions: list[Mention], mention: Mention, after_comma: bool) -> None:
    """Gives "after idling, a van leaves" and "using a saw, a man cuts wood" their subject."""
    if not mentions or len(mentions) > 2 or not mention.predicates:
        return
    first, subject = mentions[0], mention.subject
    led = first.link in ("while", "then")
    if not (led or after_comma):
        return
    if led and first.subject == THEY and subject.plural and is_source(subject):
        first.subject = subject  # "as they fall, coins clink"
        return
    unnamed = all(one.subject == SOMEONE and one.predicates for one in mentions)
    if unnamed:
        for one in mentions:
            person = kind_of(subject) == "human" and (led or not subject.plural)
            verb = one.predicates[0].word
            its = any(
                part.noun and part.noun.determiner == "its" for part in one.predicates[0].parts
            )
            feeds = led and subject.head.kind in ANIMATE and verb.group in ("eat", "drink")
            if person or its or feeds or (verb.sound and often_does(subject.head, verb)):
                one.subject = subject
        return
    verb = first.subject.head
    alone = first.subject == NounPhrase((verb,)) and verb.form == "ing" and not first.predicates
    says_how = any(p.role == "adverb" or (p.noun and verb.group == "move") for p in first.parts)
    opens = led or (
        after_comma and len(mentions) == 1 and (says_how or subject.determiner == "the")
    )
    if alone and opens and often_does(subject.head, verb) and can_do(subject, verb, False):
        first.subject, first.predicates = subject, [Predicate(verb, False, first.parts)]
        first.parts, first.open_ended = (), False


def either(first: NounPhrase, second: NounPhrase) -> NounPhrase:
    """One name for "a man or a woman", whose denial must deny both."""
    kind = first.head.kind
    if kind == second.head.kind and kind in ANIMATE and not second.owner:
        plural = first.plural or second.plural
        return NounPhrase((look_up(ONE_OF[kind][plural]),), plural=plural)
    if kind == "human" != second.head.kind and second.head.kind in ANIMATE:
        return NounPhrase((look_up("something"),))
    return second if is_source(second) and second.head.text != "something" else first


def give_doer(first: Mention) -> None:
    """In "dragging and dropping a crate", someone does the first thing too."""
    if deed := as_deed(first):
        first.subject, first.predicates, first.parts = SOMEONE, [deed], ()
        first.open_ended = False


def as_deed(mention: Mention) -> Predicate | None:
    """The reading of "dragging" or "stacking chairs" as something done by hand."""
    noun = mention.subject
    verb, rest = noun.words[0], noun.words[1:]
    if mention.predicates or mention.stated or noun.determiner or noun.owner or verb.form != "ing":
        return None
    if verb.verb not in tables.TRANSITIVE or verb.group not in _BY_HAND:
        return None
    if not rest:
        return Predicate(verb, False, mention.parts)
    target = Part("object", "", noun._replace(words=rest))
    return Predicate(verb, False, (target, *mention.parts)) if noun.head.kind else None


def unadorned(predicate: Predicate) -> Predicate:
    """A copy for a second subject, so that a long phrase is not said twice."""
    parts = [p for p in predicate.parts if p.role in ("object", "particle") or is_distance(p)]
    first = predicate.parts[0] if predicate.parts else None
    if first and first.noun and first.text in ("past", "by") and predicate.word.group == "move":
        parts.insert(0, Part("particle", first.text))  # "drive past a school"
    return predicate._replace(parts=tuple(parts))


def _is_made(noun: NounPhrase) -> bool:
    return noun.is_sound or noun.head.noun == "song"


def _as_verb(noun: Word) -> Word:
    if noun.noun == "song":
        return look_up("sing")
    return Word(noun.text, verb=noun.verb, group=noun.sound if noun.sound != "noise" else "")


def _is_anothers_cry(first: Word, second: Word, verb: Word) -> bool:
    """Whether only the second can make the sound, as in "finches and dogs barking"."""
    if first.kind not in CREATURES or first.noun in ("animal", "wildlife"):
        return False
    if verb.group == "buzz":
        return first.kind != second.kind == "insect"
    if tables.GROUP_MAKER.get(verb.group) != "animal" or verb.group in ("call", "howl"):
        return False
    apart = first.kind != second.kind or first.noun in tables.TYPICAL
    return is_foreign_cry(first, verb) or (apart and not often_does(first, verb))


def _does_the_same(noun: NounPhrase, mention: Mention, several: bool) -> bool:
    predicate, other = mention.predicates[0], mention.subject
    if noun.is_sound or other.is_sound or predicate.word.group == "occur":
        return False
    if _is_anothers_cry(noun.head, other.head, predicate.word):
        return False
    if any(word.form == "ing" for word in noun.words) or noun.head.noun in tables.SETTINGS:
        return False
    if noun.head.kind in CREATURES and other.head.kind in POWERED and noun.head.noun != "horse":
        return predicate.word.verb == "fly"  # not "frogs and vans going by"
    if noun.head.sound in SIGNALS and predicate.group == "move" and other.head.sound not in SIGNALS:
        return False  # "horns and traffic pass"
    able = often_does(noun.head, predicate.word) if noun.head.sound else bool(noun.head.kind)
    if several and able and can_do(noun, predicate.word, False):
        return True
    if noun.plural and other.plural and predicate.group == "move" and able:
        return noun.head.kind == other.head.kind == "human" or is_known(noun.head, predicate)
    if noun.head.sound == other.head.sound and noun.head.sound in ("music", "rain"):
        return True
    if {one.head.kind or one.head.sound for one in (noun, other)} == {"vehicle", "traffic"}:
        return predicate.word.group == "move"
    if noun.head.sound or other.head.sound:
        alike = {noun.head.sound, other.head.sound} <= SIGNALS
        blown = predicate.word.verb == "blow" and noun.head.sound in ("ring", "alarm")
        return alike and predicate.word.group in ("emit", "run") and not blown
    kinds = {kind_of(noun), kind_of(other)}
    if kinds <= ANIMATE:
        maker = tables.GROUP_MAKER.get(predicate.group, "general")
        mimics = noun.head.kind == "human" and maker == "animal"  # "a boy and a goat bleating"
        usual = maker == "general" or (often_does(noun.head, predicate.word) and not mimics)
        return len(kinds) == 1 or "human" not in kinds or usual
    if len(kinds) == 2 and kinds - POWERED == {"thing"} and predicate.word.form == "base":
        return often_does(noun.head, predicate.word)  # "a motor and fans hum"
    return len(kinds) == 1 or kinds <= {"", "thing"} or kinds <= POWERED
