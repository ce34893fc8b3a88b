"""People's counted answers by clip, event and pair, for comparing a metric with them.

Campaigns are pooled. Practice, checks, excluded raters, scripts and "cannot tell" are left out.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import PAIRS, PRESENCE
from workbench.campaigns.ledger import Ledger
from workbench.campaigns.presence import HEARD
from workbench.store import campaigns
from workbench.store.campaigns import PERSON, Item
from workbench.store.study import Study

ByRater = dict[str, float]


def _scores(
    study: Study, kind: str, key: Callable[[Item], Any], score: Callable[[str], float]
) -> dict[Any, ByRater]:
    found: dict[Any, ByRater] = defaultdict(dict)
    for ledger in (Ledger(study, c) for c in campaigns.every(study) if c.kind == kind):
        for item_id, said in ledger.counted.get(PERSON, {}).items():
            for answer in (each for each in said if each.answer != CANNOT_TELL):
                found[key(ledger.items[item_id])][answer.rater] = score(answer.answer)
    return dict(found)


def presence(study: Study) -> dict[tuple[int, str], ByRater]:
    """By (clip id, event phrase): 1 if heard, even faintly, and else 0."""
    return _scores(study, PRESENCE, lambda i: (i.clip_id, i.facts["phrase"]), HEARD.__getitem__)


def similarity(study: Study) -> dict[tuple[int, int], ByRater]:
    """By (clip A, clip B): from 1, completely different, to 5, the same."""
    return _scores(study, PAIRS, lambda item: (item.clip_id, item.other_clip_id), float)
