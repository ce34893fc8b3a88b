"""Putting the families that a search finds into the shuffled order, no more than it needs."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from workbench.store.segments import Numbers
from workbench.store.study import Study
from workbench.store.textindex import numbers

LAST_KEY = "\U0010ffff"
_MOST_FETCHED = 500  # for more, it is quicker to walk the small index of keys
_WALKED = 2000  # keys at a time
_BETWEEN = "key >= :least AND key < :before"


class Found(NamedTuple):
    families: Numbers
    before: str = ""  # no family that is still to come has a lesser key


def by_key(study: Study, finds: Iterable[Found], at_once: int) -> Iterator[int]:
    """Each family once, as soon as `at_once` are waiting and none can come before it."""
    waiting, done = numbers(None), ""
    for found, before in chain(finds, [Found(waiting, LAST_KEY)]):
        waiting = np.concatenate([waiting, found])
        if before > done and (len(waiting) >= at_once or before == LAST_KEY):
            given = [numbers(None)]
            for portion in _between(study, waiting, done, before):
                given.append(portion)
                yield from portion.tolist()
            waiting, done = waiting[~np.isin(waiting, np.concatenate(given))], before
        if done == LAST_KEY:
            return


def _between(study: Study, ids: Numbers, least: str, before: str) -> Iterator[Numbers]:
    keys = {"least": least, "before": before}
    if len(ids) <= _MOST_FETCHED:
        sql = f"""SELECT id FROM families NOT INDEXED
            WHERE id IN (SELECT value FROM json_each(:ids)) AND {_BETWEEN} ORDER BY key"""
        yield np.array(study.column(sql, keys | {"ids": json.dumps(ids.tolist())}), np.int64)
        return
    sql = f"""SELECT group_concat(id), max(key) || ' ' FROM (
        SELECT id, key FROM families WHERE {_BETWEEN} ORDER BY key LIMIT {_WALKED})"""
    while keys["least"] is not None:
        listed, keys["least"] = study.rows(sql, keys)[0]
        walked = numbers(listed)
        yield walked[np.isin(walked, ids)]
