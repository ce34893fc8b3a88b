"""Structural checks of a study file."""

from workbench.store.study import Study


def structural_faults(study: Study) -> list[str]:
    faults = [line for line in study.column("PRAGMA integrity_check(20)") if line != "ok"]
    broken = {(row[0], row[2]) for row in study.stream("PRAGMA foreign_key_check")}
    return faults + [f"{table} refers to missing {parent}" for table, parent in sorted(broken)]
