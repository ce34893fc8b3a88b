"""Putting the families that a search finds into the shuffled order, no more than it needs."""

import json
from collections.abc import Iterator

import numpy as np

from workbench.store.segments import Numbers
from workbench.store.study import Study
from workbench.store.textindex import numbers

_MOST_FETCHED = 300  # for more, it is quicker to walk the small index of keys
_WALKED = 500  # keys at a time
_FETCH = "SELECT id FROM families WHERE id IN (SELECT value FROM json_each(?)) ORDER BY key"
_WALK = """SELECT group_concat(id), max(key) FROM (
    SELECT id, key FROM families WHERE key > ? ORDER BY key LIMIT ?)"""


def by_key(study: Study, ids: Numbers | None) -> Iterator[int]:
    """Each of these families once, or of all."""
    if ids is not None and len(ids) <= _MOST_FETCHED:
        yield from study.column(_FETCH, [json.dumps(ids.tolist())])
        return
    ids, last = None if ids is None else np.sort(ids), ""
    while last is not None:
        listed, last = study.rows(_WALK, [last, _WALKED])[0]
        walked = numbers(listed)
        if ids is not None:
            walked = walked[ids.take(ids.searchsorted(walked), mode="clip") == walked]
        yield from walked.tolist()
