"""A typed negation has no stored truth, so control-aware plays what its wording seems to leave.

Only a scratch prompt is guessed at, since it is in no sample, pair or campaign.
"""

import json

from backend.models import scenes

_MARK = "guessed_absent"


def scene(text: str) -> str | None:
    """None if the text denies nothing."""
    from backend.models.synth import keywords
    from workbench.prompts.affirming import QUIET_SCENE, affirm

    left, denied = affirm(text)
    if not denied:
        return None
    present = () if left == QUIET_SCENE else tuple(keywords.split(scenes.canonical(left)))
    # A control never reports a confusable scene as known.
    fields = scenes.Scene(scenes.EVENTS, present, confusable=True)._asdict() | {_MARK: denied}
    return json.dumps(fields, sort_keys=True, separators=(",", ":"))


def absent(scene: str) -> list[str]:
    """What a clip's scene leaves out on a guess; nothing if it is not a guess."""
    return list(json.loads(scene)[_MARK]) if f'"{_MARK}":' in scene else []
