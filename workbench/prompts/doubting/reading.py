"""All that the parser made of a caption, for the stage that doubts it."""

from typing import NamedTuple

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.phrasing.forms import Forms
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.sameness.joins import Join
from workbench.prompts.vocabulary.lexicon import Word


class Parse(NamedTuple):
    mentions: list[Mention]
    kept: list[Mention]  # those that are sounds
    words: list[Word]
    joins: list[Join]


class Reading(NamedTuple):
    parse: Parse
    groups: list[Group]
    forms: tuple[Forms, ...]
