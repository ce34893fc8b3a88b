"""A typed prompt, added and made in the two steps that Listen takes."""

from backend.operations.wanted import add_scratch, generate_family
from workbench.store.study import Study


def generate_scratch(path, text, system, **options):
    with Study(path) as study:
        family_id = add_scratch(study, text)
    return (yield from generate_family(path, family_id, system, **options))
