"""Cached features and embeddings, by what they were computed from. All can be computed again."""

import json
from collections.abc import Iterable, Mapping

from workbench.store.study import Study


def get(study: Study, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
    """`kind` names the feature with its version and model; a key is a hash of the content."""
    return dict(
        study.rows(
            "SELECT key, data FROM features WHERE kind = ? "
            "AND key IN (SELECT value FROM json_each(?))",
            [kind, json.dumps(list(keys))],
        )
    )


def put(study: Study, kind: str, values: Mapping[str, bytes]) -> None:
    study.run_many(
        "INSERT OR IGNORE INTO features (kind, key, data) VALUES (?, ?, ?)",
        [(kind, key, data) for key, data in values.items()],
    )
