"""Putting the families that a search finds into the shuffled order, no more than it needs."""

import json
from collections.abc import Iterator

from workbench.store.segments import Numbers
from workbench.store.study import Study
from workbench.store.textindex import numbers

_MOST_FETCHED = 300  # for more, it is quicker to walk the small index of keys
_WALKED = 500  # keys at a time
_FETCH = "SELECT id FROM families WHERE id IN (SELECT value FROM json_each(?)) ORDER BY key"
_WALK = """SELECT group_concat(id) FROM (SELECT id FROM families
    WHERE key > ifnull((SELECT key FROM families WHERE id = ?), '') ORDER BY key LIMIT ?)"""


def by_key(study: Study, ids: Numbers | None) -> Iterator[int]:
    """`ids` must be in rising order. None stands for all."""
    if ids is not None and len(ids) <= _MOST_FETCHED:
        yield from study.column(_FETCH, [json.dumps(ids.tolist())])
        return
    last = None
    while len(walked := numbers(study.value(_WALK, [last, _WALKED]))):
        last = int(walked[-1])
        if ids is not None:
            walked = walked[ids.take(ids.searchsorted(walked), mode="clip") == walked]
        yield from walked.tolist()
