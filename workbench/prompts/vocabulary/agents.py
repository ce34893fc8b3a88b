"""Which sources can make which sounds, and which verb stands behind a sound's name."""

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, look_up

VOCAL = frozenset({"speech", "sing", "shout", "laugh", "cry"})  # groups of the human voice


def kind_of(noun: NounPhrase) -> str:
    head = noun.head
    if head.noun == "voice":
        return "human"
    return head.kind or (head.sound if head.sound in ("wind", "rain") else "")


def is_typical(subject: NounPhrase, verb: Word) -> bool:
    """Whether the verb names one of the source's own sounds, as "crackle" does for a fire."""
    own = tables.TYPICAL.get(subject.head.noun) or tables.TYPICAL.get(kind_of(subject))
    return own is not None and verb.group in own


def can_do(subject: NounPhrase, verb: Word, has_object: bool) -> bool:
    """Whether "a man talking and ..." can go on with this verb, or it is a sound of its own."""
    group, kind = verb.group, kind_of(subject)
    maker = tables.GROUP_MAKER.get(group, "general")
    if maker == "general":
        return True
    if kind == "human":
        baby = subject.head.noun in ("baby", "infant", "child", "kid") and group == "water"
        too = group in tables.CLASSES["of_people_too"] and verb.verb != "sizzle"
        return maker == "human" or too or has_object or baby
    if kind in ANIMATE:
        vocal = (
            maker == "animal" or group in tables.CLASSES["of_animals_too"] or verb.verb == "chatter"
        )
        return vocal or has_object or (group == "honk" and kind == "bird")
    if kind == "water" and verb.verb in ("babble", "tinkle", "murmur"):
        return True
    if verb.verb == "chatter" and subject.head.noun in ("kettle", "whistle", "machine"):
        return True
    if maker in ("human", "animal"):
        return group in ("howl", "growl", "purr", "flap", "groan")
    if kind in ("water", "rain"):
        return maker == "water" or group in ("hit", "crash", "spray", "tap", "roar", "hiss")
    if kind == "wind":
        return group in ("whistle", "roar", "whoosh") or has_object
    return maker != "water" or kind == "thing"


DONE_TO_THINGS = frozenset(
    {"saw", "rub", "cut", "drill", "hammer", "stir", "type", "write", "dial", "muffle"}
)


def verb_of(noun: Word) -> Word | None:
    """The verb that a sound noun comes from: "laughter" from "laugh"."""
    verb = look_up(tables.VERB_OF.get(noun.noun) or noun.verb or noun.noun)
    return verb if verb.group not in VAGUE else None
