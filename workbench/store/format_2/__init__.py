"""The statements that take a study from format 1 to format 2."""

from workbench.store.format_2 import captioning, generating, keeping, measuring, noting, rating

STATEMENTS = tuple(
    statement
    for part in (generating, measuring, captioning, noting, rating, keeping)
    for statement in part.STATEMENTS
)
