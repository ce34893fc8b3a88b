"""The default writer's negations for one truth."""

from workbench.prompts.analysis import analyse
from workbench.prompts.rules import write_family


def negations_of(analysis, truth, variants=30):
    """In lower case. `truth` has each event's first letter, as in "pa"."""
    family = write_family(analysis, range(variants))
    found = [p for p in family if p.kind == "negation" and "".join(s[0] for s in p.truth) == truth]
    assert found
    return [prompt.text.lower() for prompt in found]


def negations(caption, truth, variants=30):
    return negations_of(analyse(caption), truth, variants)
