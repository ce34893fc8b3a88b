"""A campaign's names. It keeps each one that it has had, since tables sent out carry only that.

Item ids follow from content, so two campaigns can share them. If a former name passed to another
campaign, answers that came back under it would be filed there, and nothing would show it.
"""

import json

from workbench.errors import EarmarkError
from workbench.store.study import Study
from workbench.tables.cells import clean_label, clean_text

FORMER = "former_names"  # the one key of a stored design that may change


def former(study: Study) -> list[tuple[str, str]]:
    """Each name that a campaign had, with the name that it has now. The oldest campaign is last."""
    return study.rows(
        f"SELECT value, name FROM campaigns c, json_each(design, '$.{FORMER}') ORDER BY -c.id, key"
    )


def owners(study: Study) -> dict[str, str]:
    """Each name that a campaign has or had, with the name that it has now.

    A release that knows no former names can give one to a new campaign. It is then that one's
    until it is renamed too, when it goes back to the first.
    """
    present = study.column("SELECT name FROM campaigns")
    return dict(former(study)) | {name: name for name in present}


def refuse_former(study: Study, name: str, own: str | None = None) -> None:
    """`own` is the present name of the campaign that wants it."""
    for had, owner in owners(study).items():
        if owner not in (had, own) and clean_label(had) == clean_label(name):
            raise EarmarkError(
                f"“{owner}” was called “{had}”, and answers may still come back under that "
                "name. Choose another name."
            )


def checked(study: Study, present: str, typed: str) -> str:
    """A campaign's new name. Tables of answers do not tell names apart by case, so nor does it."""
    if not (name := clean_text(typed)):
        raise EarmarkError("The new name is empty. Give the campaign one.")
    refuse_former(study, name, present)
    for owner in set(owners(study).values()) - {present}:
        if clean_label(owner) == clean_label(name):
            raise EarmarkError(f"This study has a campaign called “{owner}”. Choose another name.")
    return name


def rename(study: Study, campaign_id: int, typed: str) -> str:
    """Returns the name as it is stored."""
    with study.writing():
        present = study.value("SELECT name FROM campaigns WHERE id = ?", [campaign_id])
        name = checked(study, present, typed)
        earlier = [each for each, owner in former(study) if owner == present]
        had = [each for each in (*earlier, present) if each != name]
        study.run(
            f"UPDATE campaigns SET name = ?, design = json_set(design, '$.{FORMER}', json(?)) "
            "WHERE id = ?",
            [name, json.dumps(had), campaign_id],
        )
    return name
