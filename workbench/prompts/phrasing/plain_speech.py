"""Puts the many ways of saying that someone speaks into the few that can stand alone."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.rewording import with_verb
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import WORDS
from workbench.prompts.vocabulary.tables import word_set

_SAID = word_set("say announce read recite tell ask count")
_TALKS = word_set("conversation discussion argument chat debate")
_SPEECHES = word_set("speech monologue presentation lecture talk sermon announcement")
_ANNOUNCEMENT = NounPhrase((look_up("announcement"),), "an")


def is_said(predicate: Predicate, target: NounPhrase) -> bool:
    """As a speech is given, or information exchanged."""
    vague = predicate.word.group in VAGUE or predicate.word.verb in ("alternate", "continue")
    return vague and "speech" in (target.head.sound, predicate.group)


def spoken(subject: NounPhrase, predicate: Predicate) -> Predicate:
    verb, target = predicate.word, predicate.object
    plainest = verb.text if verb.verb in WORDS["whole_speech"] else "speaks"
    if target is None:
        if verb.verb == "converse":
            return predicate if subject.plural else with_verb(predicate, "talks")
        whole = verb.verb in WORDS["whole_speech"] or subject.head.noun in ("crowd", "audience")
        return predicate if whole else with_verb(predicate, "speaks")
    if verb.verb == "announce" and target.head.text == "something":
        return predicate._replace(word=look_up("makes")).with_object(_ANNOUNCEMENT)
    if verb.group == "speech":
        said = verb.verb in _SAID and not target.head.sound
        said = said and target.head.noun not in WORDS["unsaid"] and target.head.kind not in ANIMATE
        said = said and (verb.verb != "tell" or target.head.noun in WORDS["told"])
        return predicate if said else with_verb(predicate, plainest)
    if target.head.noun in _TALKS or (target.head.noun, verb.verb) == ("talk", "have"):
        return predicate._replace(word=look_up("has"))
    if target.head.noun not in _SPEECHES or (subject.plural and target.head.text == "speech"):
        return with_verb(predicate, "talks")
    usual = verb.verb in ("make", "deliver")
    return predicate if usual else predicate._replace(word=look_up("gives"))
