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
_WALKED = 1000  # keys at a time
_KEYS = "SELECT id, key FROM families WHERE id IN (SELECT value FROM json_each(?))"


class Found(NamedTuple):
    families: Numbers
    before: str = ""  # no family that is still to come has a lesser key


def by_key(study: Study, finds: Iterable[Found], at_once: int) -> Iterator[list[int]]:
    """Each family once, as soon as none can come before it, and if few, `at_once` or more."""
    waiting, done = numbers(None), ""
    keys: dict[int, str] = {}
    for found, before in chain(finds, [Found(waiting, LAST_KEY)]):
        waiting = np.union1d(waiting, found)
        if before <= done or (len(waiting) < at_once and before != LAST_KEY):
            continue
        if len(waiting) > _MOST_FETCHED:
            given = []
            for portion in _walk(study, waiting, done, before):
                given += portion
                yield portion
        else:
            own = set(waiting.tolist())
            keys.update(study.rows(_KEYS, [json.dumps(list(own - keys.keys()))]))
            given = sorted((i for i in own & keys.keys() if keys[i] < before), key=keys.__getitem__)
            if len(given) < at_once and before != LAST_KEY:
                continue
            yield [family_id for family_id in given if keys[family_id] >= done]
        if before == LAST_KEY:
            return
        waiting, done = waiting[~np.isin(waiting, given)], before


def _walk(study: Study, ids: Numbers, least: str | None, before: str) -> Iterator[list[int]]:
    sql = f"""SELECT group_concat(id), max(key) || ' ' FROM (
        SELECT id, key FROM families WHERE key >= ? AND key < ? ORDER BY key LIMIT {_WALKED})"""
    while least is not None:
        listed, least = study.rows(sql, [least, before])[0]
        walked = numbers(listed)
        yield walked[np.isin(walked, ids)].tolist()
