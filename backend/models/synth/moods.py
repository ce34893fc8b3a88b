"""The mood that a text's words name, and how strongly. The word lists are model-labelled."""

import re
from typing import NamedTuple


class Mood(NamedTuple):
    tonic: int  # MIDI note; each mood has a key of its own
    valence: float  # -1 (dark, minor) to 1 (bright, major)
    energy: float  # -1 (still) to 1 (driving)


# For each mood, the beginnings of its mild, plain and strong words.
_WORDS = {
    Mood(62, 0.9, 0.3): (
        r"pleas|amus|encourag|content|hope(?!less)|optimis|carefree|light-?hearted|good\b|whims",
        r"happ|joy(?!less)|cheer|glad|merr|sunn|bright|upbeat|playful|frolic|festiv|celebrat"
        r"|jolly|fun\b|funny|laugh|hearten|triumph|victor|proud|mischiev",
        r"delight|ecsta|euphori|elat|jubil|exuber|overjoy|bliss|hilari|inspir|uplift",
    ),
    Mood(51, -0.8, -0.55): (
        r"downcast|somb|wistful|nostalg|bittersweet|pensive|left out|regret|remorse|solemn"
        r"|wear[yi]",
        r"sad|sorrow|melanchol|unhapp|mourn|gloom|drear|glum|lone|alone|tearful|weep|longing"
        r"|yearn|joyless|deject|isolat|hopeless|despair",
        r"grie[fv]|heartbr|miser|bleak|desolat|forlorn|forsaken|abandon|depress|anguish|devastat",
    ),
    Mood(53, 0.5, -0.7): (
        r"settle|mild\b|mellow|eas[ey]|warm|co[sz]y|lov[ei]|romanti|sweet|smooth",
        r"calm|seren|tranquil|relax|sooth|comfort|gentle|tender|soft|quiet|placid|rest(?:s|ful)?\b"
        r"|sleep|drows|lull|dream|float|drift|glid|untroubl|unhurr|ethereal|slow|lazy",
        r"peace|still\b|meditat|entranc|hypno",
    ),
    Mood(49, -0.6, 0.15): (
        r"uneas|unsettl|on edge|edgy|worr|myster|apprehens|restless|dark|shadow",
        r"tens[ei]|strain|stress|anxi|nervous|jitter|jumpy|suspens|disturb|eerie|spook|creep|haunt"
        r"|ominous|forebod|sinister|fear|afraid|scar[ey]|frighten|danger",
        r"menac|dread|alarm|panic|terr[io]|horr|nightmar|frantic",
    ),
    Mood(47, -0.8, 0.7): (
        r"irritat|annoy|confront|bitter\b|spite|vindict|defian|rebel|quarrel",
        r"ang(?:r|er)|irate|incens|hostil|antagon|combat|fierce|feroci|tempers?\b|aggress",
        r"furious|fury|rag(?:e|ing)|enrag|wrath|seeth|savage|violen|livid",
    ),
    Mood(57, 0.4, 0.7): (
        r"animated|stirring|firm|brisk|bounc|spring|confiden|eager",
        r"energ|vigor|livel|excit|thrill|exhilarat|power|might|strong\b|whirl|swirl|churn|bold"
        r"|determin|daring|adventur|charge|heroic|epic|dynamic|driving|wild",
        r"explosive|turbul|tempest|forceful|unstoppable|relentless|frenz",
    ),
}
_GRADES = (0.65, 0.9, 1.15)
_ADVERBS = {
    0.7: r"slightly|faintly|barely|mildly|gently|subtly|vaguely|a (?:little|bit|touch)",
    0.85: r"somewhat|fairly|moderately|rather|quite",
    1.15: r"very|really|deeply|highly|strongly|truly",
    1.3: r"extremely|intensely|utterly|overwhelmingly|profoundly|incredibly|completely|totally",
}


def read(text: str) -> Mood | None:
    """The mood with the most words in `text`, its energy scaled by their strength."""
    grades = {
        mood: [
            grade
            for grade, words in zip(_GRADES, lists, strict=True)
            for _ in re.finditer(rf"\b(?:{words})", text)
        ]
        for mood, lists in _WORDS.items()
    }
    mood = max(grades, key=lambda mood: len(grades[mood]))
    if not grades[mood]:
        return None
    adverb = next((s for s, words in _ADVERBS.items() if re.search(rf"\b(?:{words})\b", text)), 1)
    strength = adverb * max(grades[mood])
    return mood._replace(energy=max(-1, min(1, mood.energy * strength)))
