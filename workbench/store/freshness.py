"""Whether the stored pairs still follow from the study's clips, prompts and clusters."""

from workbench.store.study import Study


def note_change(study: Study) -> None:
    study.run("UPDATE freshness SET changes = changes + 1")


def changes(study: Study) -> int:
    return int(study.value("SELECT changes FROM freshness"))


def note_paired(study: Study, changes_seen: int) -> None:
    study.run("UPDATE freshness SET paired = ?", [changes_seen])


def pairs_are_stale(study: Study) -> bool:
    return bool(study.value("SELECT changes > paired FROM freshness"))
