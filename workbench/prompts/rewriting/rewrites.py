"""Turns constructions that the grammar lacks into plainer ones that mean the same sounds."""

from collections.abc import Mapping

from workbench.prompts.rewriting import (
    asides,
    causatives,
    ellipses,
    grammar_slips,
    hidden_sounds,
    hyphens,
    light_verbs,
    remarks,
    roundabout,
    similes,
    unheard,
)
from workbench.prompts.rewriting.adjectives import drop_unsuited_adjectives
from workbench.prompts.rewriting.agreement import mend_agreement
from workbench.prompts.rewriting.near_misses import mend_near_misses
from workbench.prompts.rewriting.token_edits import Rule, Tokens


def _merged(*rule_sets: Mapping[str, Rule]) -> dict[str, list[Rule]]:
    merged: dict[str, list[Rule]] = {}
    for rules in rule_sets:
        for text, rule in rules.items():
            merged.setdefault(text, []).append(rule)
    return merged


_SLIPS = _merged(grammar_slips.RULES, hyphens.RULES)
_REWRITES = _merged(
    remarks.RULES,
    unheard.RULES,
    hidden_sounds.RULES,
    similes.RULES,
    ellipses.RULES,
    roundabout.RULES,
    causatives.RULES,
    light_verbs.RULES,
    asides.RULES,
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
