"""A prompt that stands alone, as a family of one."""

from backend.operations.groups import add_free_prompt
from workbench.ids import content_id
from workbench.store import families
from workbench.store.study import Study


def free_family(study: Study, text: str, writer: str) -> int:
    """The id of the free prompt's family, which is added if it is new."""
    with study.writing():
        add_free_prompt(study, text, writer)
        family = families.find(study, content_id("group", "free", text))
    assert family
    return family.id
