"""Places in a study that can be listened to."""

from typing import NamedTuple


class Stop(NamedTuple):
    """A family, narrowed as far as is known: to a system, a prompt, a clip (B) or a pair."""

    family_id: int
    system: str | None = None
    prompt_id: int | None = None
    clip_a: int | None = None
    clip_b: int | None = None
    seed: int | None = None
