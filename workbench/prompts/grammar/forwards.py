"""Fits a second verb to what came before it: a list of subjects, or a verb with no object."""

from dataclasses import replace

from workbench.prompts.grammar.coordination import ONE_OF, VOICED, unadorned
from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Part
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import kind_of
from workbench.prompts.vocabulary.habits import is_own_sound, often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import is_known

_SWITCHING = ("turn", "switch", "power")


def share_forwards(mentions: list[Mention], mention: Mention) -> None:
    """Gives the second verb of "a man and a girl talk and laugh" to each, or to both as one."""
    others = mentions[-1].co_subjects if mentions[-1].predicates else ()
    verb = mention.predicates[0].word
    if not others or (verb.verb == "play" and not mention.predicates[0].object):
        return  # "talk and play" has no second sound to share
    if len(others) == 1 and _are_in_turn(others[0], mentions[-1], verb):
        others[0].spans = [(others[0].spans[0][0], mentions.pop().spans[-1][1])]
        mention.shares_subject = False
        return
    if len(others) == 1 and _is_cry_of_first(others[0], mentions[-1], verb):
        mention.subject, mention.shares_subject = others[0].subject, False
        return
    if len(others) == 1 and _is_cry_of_first(mentions[-1], others[0], verb):
        return
    if len(others) == 1 and _is_told_apart(others[0].subject, verb):
        predicates = [unadorned(mention.predicates[0])]
        copy = replace(mention, subject=others[0].subject, predicates=predicates)
        copy.spans = list(mention.spans)
        mentions.insert(mentions.index(others[0]) + 1, copy)
        mention.co_subjects = (copy,)
        return
    kinds = {kind_of(one.subject) for one in (*others, mention)}
    if len(kinds) == 1 and (names := ONE_OF.get(kinds.pop())):
        mention.subject = NounPhrase((look_up(names[1]),), plural=True)
        mention.shares_subject = False


def _are_in_turn(first: Mention, second: Mention, verb: Word) -> bool:
    """Whether each has its own cry, as in "cows and sheep moo and bleat"."""
    one, other, earlier = first.subject.head, second.subject.head, second.predicates[0].word
    if tables.GROUP_MAKER.get(verb.group) != "animal" or earlier.group in VAGUE:
        return False
    own = often_does(one, earlier) and often_does(other, verb)
    return own and not (often_does(one, verb) and often_does(other, earlier))


def _is_cry_of_first(first: Mention, second: Mention, verb: Word) -> bool:
    """As buzzing is in "flies and finches chirp and buzz"."""
    one, other = first.subject.head, second.subject.head
    if one.kind == other.kind or "human" in (one.kind, other.kind) or other.noun == "animal":
        return False
    cry = verb.group == "buzz" or tables.GROUP_MAKER.get(verb.group) == "animal"
    return cry and often_does(one, verb) and not often_does(other, verb)


def _is_told_apart(subject: NounPhrase, verb: Word) -> bool:
    """Whether the ear can tell who does it: one person's laugh, but not a group's, or a step."""
    source = subject.head
    if source.kind == "human":
        return verb.group in VOICED and not subject.plural
    return source.kind in ANIMATE and bool(verb.sound) and is_own_sound(source, verb)


def share_object(previous: Mention, mention: Mention) -> None:
    """Gives the first verb of "turns on and runs a drill" the drill."""
    if not previous.predicates:
        return
    first, second = previous.predicates[-1], mention.predicates[0]
    if first.passive or first.word.form != second.word.form:
        return
    noun = next((part.noun for part in second.parts[:2] if part.noun), None)
    if noun is None or noun.head.role or any(part.noun for part in first.parts):
        return
    if previous.subject.head.kind != "human" or first.word.verb not in tables.TRANSITIVE:
        return
    ending = " ".join(part.text for part in first.parts)
    parts = (*first.parts, Part("object", "", noun))
    doer, adorned = (
        previous.subject.head,
        first.parts and ending != "through" and first.word.verb != "pick",
    )
    adorned = adorned or (not first.parts and second.parts[0].text == "around")
    shifted = not first.parts and first.word.verb == "move" and noun.head.kind == "thing"
    shifted = shifted and noun.head.text != "something" and second.word.group != "door"
    needs = adorned and not is_known(doer, first) and is_known(doer, first._replace(parts=parts))
    if second.object and (needs or shifted or (ending == "on" and first.word.verb in _SWITCHING)):
        pronoun = NounPhrase((look_up("them" if noun.plural else "it"),))
        mention.predicates[0] = second.with_object(pronoun)
    elif second.object and ending in ("on", "through", "at", "into"):
        parts = (Part("place", ending, noun),)
    elif not (ending or second.object) and first.word.group == "door" and noun.head.kind == "thing":
        parts = (Part("object", "", noun),)  # "opens and looks through a drawer"
    else:
        return
    previous.predicates[-1] = first._replace(parts=parts)
