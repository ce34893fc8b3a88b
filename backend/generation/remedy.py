"""The remedy: denied events leave the prompt, and become the negative prompt if there is one.

It reads the prompt's text and nothing else that the study knows of its events.
"""

import json
from functools import lru_cache

from backend.models import scenes
from backend.models.generator import Request
from workbench.errors import EarmarkError
from workbench.prompts.model import KIND_TITLES
from workbench.store.clips import Clip


@lru_cache(maxsize=1024)
def scene(text: str, kind: str, *, is_control: bool, takes_negative: bool) -> str:
    """What is sent in place of `text`, as the clip's scene, and so as part of its identity."""
    from workbench.prompts.affirming import QUIET_SCENE, affirm

    affirmed = affirm(text)
    sent = {"prompt": affirmed.text, "negative": affirmed.negative_prompt if takes_negative else ""}
    if is_control:
        source = scenes.MOOD if kind in KIND_TITLES else scenes.TEXT
        quiet = scenes.canonical(affirmed.text) == scenes.canonical(QUIET_SCENE)
        sent["scene"] = scenes.Scene(scenes.EVENTS if quiet else source).to_json()
    return _written(sent)


def unchanged(text: str) -> str:
    """The scene of any clip for which a model is sent `text` alone."""
    return _written({"prompt": text, "negative": ""})


def _written(sent: dict[str, str]) -> str:
    return json.dumps(sent, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def request(clip: Clip) -> Request:
    try:
        sent = json.loads(clip.scene)
        return Request(sent["prompt"], clip.seed or 0, sent.get("scene", ""), sent["negative"])
    except (ValueError, LookupError, TypeError):
        raise EarmarkError("This plan cannot be read. Discard it, and generate again.") from None
