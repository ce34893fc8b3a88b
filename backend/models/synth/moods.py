"""Where a text's mood words lie in valence and energy. The placements are model-labelled."""

import re
from typing import NamedTuple


class Mood(NamedTuple):
    valence: float  # -1 (dark) to 1 (bright)
    energy: float  # -1 (still) to 1 (driving)


_WORDS = {
    Mood(0.8, 0.4): r"happ|joy|cheer|glad|merr|delight|sunn|bright|upbeat|playful|mischiev|whims"
    r"|carefree|light-?hearted|festiv|celebrat|bounc|pleas|jolly|amus|fun\b",
    Mood(0.7, 0.8): r"excit|energ|livel|thrill|exhilarat|ecsta|euphori|elat|jubil|exuber|vibrant"
    r"|spirited|vigor|dynamic|animated|brisk|electri|overjoy|eager|enthusias",
    Mood(0.5, 0.5): r"triumph|victor|heroic|brave|bold|confiden|proud|pride|majest|grand|epic|power"
    r"|might|strong|determin|resolut|courag|assured|soar|driving",
    Mood(0.6, 0.15): r"hope|optimis|uplift|inspir|curious|wonder|awe\b",
    Mood(
        0.5, -0.7
    ): r"calm|peace|seren|tranquil|relax|sooth|still\b|restful|placid|quiet|hush|eas[ey]"
    r"|sleep|drows|mellow|unhurr|leisur|laid-back|meditat|slow|lazy|languid",
    Mood(0.6, -0.4): r"tender|gentl|warm|lov[ei]|romanti|affection|soft|sweet|co[sz]y|comfort"
    r"|content|delica|intimate|grace",
    Mood(0.2, -0.5): r"dream|float|drift|ethereal|airy|weightless|haz[ey]|flow|glid|sway|smooth",
    Mood(-0.25, -0.45): r"nostalg|wistful|longing|yearn|bittersweet|reflect|pensive|thoughtful"
    r"|contempl|solemn|sentiment|reminisc",
    Mood(-0.7, -0.55): r"sad|sorrow|melanchol|unhapp|mourn|grie[fv]|gloom|somb|lone|blue\b|downcast"
    r"|heartbr|despair|hopeless|bleak|desolat|miser|deject|forlorn|depress|isolat|tearful|joyless",
    Mood(-0.35, -0.8): r"tired|wear[yi]|exhaust|sluggish|letharg|drain|listless|heavy|fatigue",
    Mood(-0.5, -0.15): r"myster|eerie|dark|haunt|ominous|forebod|sinister|creep|spook|enigma"
    r"|uncanny|brood|menac|cold|shadow",
    Mood(-0.5, 0.45): r"tens[ei]|anxi|nervous|uneas|restless|worr|suspens|unsettl|edgy|jitter"
    r"|apprehens|agitat|urgen|fear|afraid|scar[ey]|frighten|dread|irritat|annoy|hurried|rush",
    Mood(-0.75, 0.8): r"ang(?:r|er)|furious|fury|rag(?:e|ing)|enrag|aggress|fierce|violen|hostil"
    r"|frantic|frenz|chao|panic|terrif|storm|turbul|feroci|wrath|wild|relentless",
}
_STRENGTHS = {
    0.55: r"slight|faint|barely|mild|a (?:little|bit|touch|hint)|subtl|vague",
    0.8: r"somewhat|fairly|moderate|rather|quite",
    1.2: r"very|really|deeply|highly|strongly|truly",
    1.4: r"extreme|intense|utter|overwhelm|profound|incredibl|complete|total",
}
_MOODS = [(re.compile(rf"\b(?:{words})"), mood) for mood, words in _WORDS.items()]


def read(text: str) -> Mood | None:
    """The mean of the mood words, scaled by an adverb of degree. None without any."""
    found = [mood for pattern, mood in _MOODS for _ in pattern.finditer(text)]
    if not found:
        return None
    scale = next((s for s, words in _STRENGTHS.items() if re.search(rf"\b(?:{words})", text)), 1)
    valence, energy = (scale * sum(axis) / len(found) for axis in zip(*found, strict=True))
    return Mood(max(-1, min(1, valence)), max(-1, min(1, energy)))
