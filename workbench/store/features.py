"""Cached features and embeddings, by what they were computed from. All can be computed again."""

import json
from collections.abc import Iterable, Mapping

from workbench.store import spill
from workbench.store.study import Study

SPECTRAL = "spectral/1"  # the kind of the bulky ones, whose keys begin with their audio's hash


def get(study: Study, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
    """`kind` names the feature with its version and model; a key is a hash of the content."""
    rows = study.rows(
        "SELECT key, volume, data FROM features WHERE kind = ? "
        "AND key IN (SELECT value FROM json_each(?))",
        [kind, json.dumps(list(keys))],
    )
    return {
        key: data if volume is None else study.volumes.get(volume, data)
        for key, volume, data in rows
    }


def known(study: Study, kind: str, keys: Iterable[str]) -> set[str]:
    sql = "SELECT key FROM features WHERE kind = ? AND key IN (SELECT value FROM json_each(?))"
    return set(study.column(sql, [kind, json.dumps(list(keys))]))


def put(study: Study, kind: str, values: Mapping[str, bytes]) -> None:
    with study.writing():
        study.run_many(
            "INSERT OR IGNORE INTO features VALUES (?, ?, ?, ?)",
            [(kind, key, *spill.place(study, data)) for key, data in values.items()],
        )
