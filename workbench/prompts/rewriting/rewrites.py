"""Turns constructions that the grammar lacks into plainer ones that mean the same sounds."""

from collections.abc import Mapping

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting import (
    causatives,
    ellipses,
    grammar_slips,
    hidden_sounds,
    hyphens,
    roundabout,
    similes,
    unheard,
)
from workbench.prompts.rewriting.adjectives import drop_unsuited_adjectives
from workbench.prompts.rewriting.agreement import mend_agreement
from workbench.prompts.rewriting.hidden_sounds import (
    drowns,
    hears,
    including,
    is_noisy,
    relative,
    watches,
)
from workbench.prompts.rewriting.near_misses import mend_near_misses
from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    clause_start,
    in_each_form,
    past_modifiers,
    read_as,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word, inflected

_UP_AND_DOWN = Word("up and down", "preposition")


def _two_prepositions(tokens: Tokens, at: int) -> None:
    """ "Into and out of a jar" keeps the second, so that the first is not left without a noun."""
    before, after, noun = word_at(tokens, at - 1), word_at(tokens, at + 1), word_at(tokens, at + 2)
    if before.role != "preposition" or after.role != "preposition":
        return
    if before.text not in ("in", "into", "to", "onto", "from", "through", "under", "inside"):
        return
    if noun.role in ("", "determiner"):
        del tokens[at - 1 : at + 1]


def _both_sexes(tokens: Tokens, at: int) -> None:
    """In "people, male and female, talk" the aside names no further source."""
    start = at - (word_at(tokens, at - 1).text == "both")
    comma = word_at(tokens, start - 1).text == ","
    if not word_at(tokens, start - 1 - comma).plural or (not comma and start == at):
        return
    other, after = word_at(tokens, at + 2), word_at(tokens, at + 3)
    if word_at(tokens, at + 1).text != "and" or other.text not in ("male", "female"):
        return
    if (
        word_at(tokens, start - 1 - comma).kind != "human"
        and word_at(tokens, start - 1 - comma).noun != "voice"
    ):
        return
    if after.text != "," and (comma and start == at):
        return
    del tokens[start - comma : at + 3 + (after.text == ",")]


def _tries_to(tokens: Tokens, at: int) -> None:
    """Whoever tries to talk is heard talking, which is not so of an engine that tries to start."""
    verb = word_at(tokens, at + 2)
    if word_at(tokens, at + 1).text != "to" or verb.form != "base":
        return
    feigned = tokens[at].word.verb == "pretend" and verb.group not in VAGUE
    if not feigned and verb.group not in ("speech", "sing", "whistle", "shout", "breath", "call"):
        return
    form = tokens[at].word.form
    text = inflected(verb.verb, form) if form in ("s", "ing") else verb.text
    tokens[at : at + 3] = [read_as(tokens[at + 2], text)._replace(start=tokens[at].start)]


def _bursts_into(tokens: Tokens, at: int) -> None:
    """A crowd that "bursts into laughter" laughs."""
    into = at + 1 + (word_at(tokens, at + 1).text == "out")
    sound = past_modifiers(tokens, into + 1)
    noun = word_at(tokens, sound)
    if word_at(tokens, into).text not in ("into", "in", "with") or noun.sound not in (
        "clap",
        "laugh",
        "cheer",
        "shout",
    ):
        return
    verb, form = tables.VERB_OF.get(noun.noun) or noun.verb, tokens[at].word.form
    if verb:
        text = verb if form == "base" else inflected(verb, form)
        tokens[at : sound + 1] = [read_as(tokens[sound], text)._replace(start=tokens[at].start)]


def _responds(tokens: Tokens, at: int) -> None:
    """A crowd that "responds by cheering" or "with cheers" cheers."""
    verb = at + 2 + (word_at(tokens, at + 2).role == "adverb")
    how, form = word_at(tokens, verb), tokens[at].word.form
    if word_at(tokens, at + 1).text == "by" and how.form == "ing":
        tokens[verb] = read_as(
            tokens[verb], how.verb if form == "base" else inflected(how.verb, form)
        )
        del tokens[at : at + 2]
    else:
        _bursts_into(tokens, at)


def _goes(tokens: Tokens, at: int) -> None:
    """A sheep that "goes baa" baas."""
    sound, form = word_at(tokens, at + 1), tokens[at].word.form
    named = sound.form == "base" and sound.sound and not sound.adjective and not sound.kind
    subject = word_at(tokens, at - 1 - (word_at(tokens, at - 1).role == "auxiliary"))
    if named and word_at(tokens, at + 2).role and subject.kind:
        text = sound.text if form == "base" else inflected(sound.verb, form)
        tokens[at : at + 2] = [read_as(tokens[at + 1], text)._replace(start=tokens[at].start)]


def _subject_without(tokens: Tokens, at: int) -> None:
    """In "a van without a muffler passes" only the muffler is denied."""
    start = at - (tokens[at].word.text == "no")
    if start < at and word_at(tokens, start).text != "with":
        return
    owner = word_at(tokens, start - 1)
    if not (owner.kind or owner.noun in tables.SETTINGS) or clause_start(tokens, start) is None:
        return
    words = [token.word for token in tokens]
    noun, end = read_noun(words, at + 1, outer_plural=owner.plural)
    verb = word_at(tokens, end)
    if noun and (verb.role == "auxiliary" or (verb.verb and verb.form != "ing")):
        del tokens[start:end]


def _carries_on(tokens: Tokens, at: int) -> None:
    talk = word_at(tokens, past_modifiers(tokens, at + 2))
    if word_at(tokens, at + 1).text in ("on", "in", "out") and talk.sound == "speech":
        form = tokens[at].word.form
        tokens[at : at + 2] = [
            read_as(tokens[at], "have" if form == "base" else inflected("have", form))
        ]


def _has_trouble(tokens: Tokens, at: int) -> None:
    """An engine that "has trouble starting" tries to start."""
    verb = word_at(tokens, at + 2)
    if word_at(tokens, at + 1).text in ("trouble", "difficulty") and verb.form == "ing":
        form = tokens[at].word.form
        texts = ("try" if form == "base" else inflected("try", form), "to", verb.verb)
        tokens[at : at + 3] = map(read_as, tokens[at : at + 3], texts)


def _doing(tokens: Tokens, at: int) -> None:
    """A horse that "moves doing clip-clop" moves and clip-clops."""
    before, sound = word_at(tokens, at - 1), word_at(tokens, at + 1)
    named = sound.form == "base" and sound.sound and not sound.kind
    if named and word_at(tokens, at + 2).role and not before.role and not before.kind:
        tokens[at : at + 2] = [read_as(tokens[at + 1], inflected(sound.verb, "ing"))]


def _as_a(tokens: Tokens, at: int) -> None:
    """A pot that is "used as a drum" or a bell that rings "as a warning" is the only sound."""
    if word_at(tokens, at + 1).text not in ("a", "an"):
        return
    noun = past_modifiers(tokens, at + 1)
    if word_at(tokens, noun + 1).role not in CONNECTIVES:
        return
    used = any(word_at(tokens, at - back).verb in ("use", "serve", "act") for back in (1, 2, 3))
    if used or word_at(tokens, noun).noun in ("warning", "alert", "signal", "greeting", "response"):
        del tokens[at : noun + 1]


def _x_by_x(tokens: Tokens, at: int) -> None:
    """ "Page by page" names no pages."""
    if word_at(tokens, at - 1).noun and word_at(tokens, at - 1) is word_at(tokens, at + 1):
        del tokens[at - 1 : at + 2]


def _up_and_down(tokens: Tokens, at: int) -> None:
    if word_at(tokens, at + 1).role == "determiner":  # "up and down the stairs"
        tokens[at] = tokens[at]._replace(word=_UP_AND_DOWN)


def _on_and_off(tokens: Tokens, at: int) -> None:
    """ "Turns on and off a lamp" has its object last."""
    end = past_modifiers(tokens, at + 1)
    if word_at(tokens, at - 1).verb in ("turn", "switch") and word_at(tokens, end).kind:
        while not word_at(tokens, end).role:
            end += 1
        if word_at(tokens, end - 1).form != "ing":
            tokens.insert(end - 1, tokens.pop(at))


_BY_VERB: dict[str, Rule] = {
    "try": _tries_to,
    **dict.fromkeys(("watch", "see", "observe", "film"), watches),
    "have": _has_trouble,
    "hear": hears,
    "listen": hears,
    **dict.fromkeys(("drown", "mask", "overpower", "obscure", "cover", "deafen"), drowns),
    "carry": _carries_on,
    "engage": _carries_on,
    "go": _goes,
    **dict.fromkeys(("burst", "break", "erupt", "explode"), _bursts_into),
    **dict.fromkeys(("respond", "react", "reply", "answer"), _responds),
    "pretend": _tries_to,
    "attempt": _tries_to,
}
_RULES = in_each_form(_BY_VERB)
del _RULES["hear"]  # as in "you hear a bang", which the grammar reads
_RULES |= {"that": relative, "which": relative}
_RULES |= {
    "including": including,
}
_RULES |= {"up and down": _up_and_down, "on and off": _on_and_off}
_RULES |= {"noisy": is_noisy, "loud": is_noisy}
_RULES |= {"without": _subject_without, "no": _subject_without}
_RULES |= {
    "and": _two_prepositions,
    "male": _both_sexes,
    "female": _both_sexes,
}
_RULES |= {"doing": _doing, "as": _as_a, "by": _x_by_x}


def _merged(*rule_sets: Mapping[str, Rule]) -> dict[str, list[Rule]]:
    merged: dict[str, list[Rule]] = {}
    for rules in rule_sets:
        for text, rule in rules.items():
            merged.setdefault(text, []).append(rule)
    return merged


_SLIPS = _merged(grammar_slips.RULES, hyphens.RULES)
_REWRITES = _merged(
    unheard.RULES,
    hidden_sounds.RULES,
    similes.RULES,
    ellipses.RULES,
    roundabout.RULES,
    causatives.RULES,
    _RULES,
)


def _apply(rules: Mapping[str, list[Rule]], tokens: Tokens) -> None:
    """Works from the end, so that a change shifts nothing still to be read."""
    found = [(at, token) for at, token in enumerate(tokens) if token.word.text in rules]
    for at, token in reversed(found):
        for rule in rules[token.word.text]:
            if at < len(tokens) and tokens[at] is token:
                rule(tokens, at)


def rewritten(tokens: Tokens) -> Tokens:
    """Changes the list in place. Slips go first, since the other rules take words as read."""
    _apply(_SLIPS, tokens)
    mend_near_misses(tokens)
    mend_agreement(tokens)
    _apply(_REWRITES, tokens)
    drop_unsuited_adjectives(tokens)
    return tokens
