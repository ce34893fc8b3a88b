"""Slips that are words themselves, and so are told only by their neighbours."""

from collections.abc import Callable

from workbench.prompts import tables
from workbench.prompts.lexicon import ANIMATE, POWERED, Word

Test = Callable[[Word, Word], object]  # of the words before and after


_PASSING = frozenset({"move", "roar", "rumble", "whoosh"})
_TRAVELING = frozenset({"drive", "go", "speed", "zoom", "rush", "walk", "run", "move", "roll"})
_GO_OFF = frozenset({"go", "turn", "take", "shut", "drive", "switch"})
_NEVER_AFTER_THE = frozenset({"idle", "accelerate", "decelerate", "speak", "slow", "fade"})


def opens(before: Word) -> bool:
    """Whether a noun phrase may begin after this word."""
    return before.role in ("determiner", "and", "then", "while", "with", "existential")


def _is_verb(word: Word) -> bool:
    return word.form in ("s", "ing") and not word.kind


def _is_vocal(word: Word) -> bool:
    return _is_verb(word) and word.group in ("speech", "shout", "laugh")


def _brakes(before: Word, after: Word) -> bool:
    owned = before.text in ("air", "squeaky") or before.group in ("squeak", "squeal")
    squeals = after.group in ("squeak", "squeal", "hiss")
    return owned or (squeals and (opens(before) or before.kind == "vehicle"))


def _after_one_speaker(before: Word, _: Word) -> bool:
    speaker = before.kind in ANIMATE or before.noun == "voice"
    return speaker and not before.plural and before.text not in ("male", "female")


def _applauds(before: Word, after: Word) -> bool:
    described = before.text.endswith("ly") or (after.text.endswith("ly") and bool(before.kind))
    return before.plural or described


def _bleats(before: Word, _: Word) -> bool:
    return before.noun in ("goat", "sheep", "lamb")


def _wails(before: Word, _: Word) -> bool:
    one = before.kind in ("human", "engine", "vehicle") and not before.plural
    return one or before.sound == "siren"


def _sighs(before: Word, _: Word) -> bool:
    return before.kind == "human" or before.text in ("loud", "deep", "soft", "heavy", "long")


def _goes_past(before: Word, after: Word) -> bool:
    moves = _is_verb(before) and bool(before.group) and (before.form == "ing" or not before.sound)
    return (moves or (before.verb in _TRAVELING and not before.kind)) and bool(after.role)


def _blows(before: Word, after: Word) -> bool:
    strong = before.text in ("heavy", "strong") and after.group != "flap"
    return strong or after.verb in ("blow", "gust", "howl")


def _owns(before: Word, after: Word) -> bool:
    part = after.noun in ("wing", "horn", "engine", "siren") or after.text in ("speed", "tires")
    return part or (before.text == "with" and bool(after.kind))


def _only_likens(before: Word, after: Word) -> bool:
    """As in "a whirring type sound"."""
    types = bool(before.role) or before.kind == "human" or before.plural
    return not types and (after.sound == "noise" or after.kind in POWERED)


def _compares_nothing(before: Word, _: Word) -> bool:
    compares = before.text.endswith("er") and not before.kind
    compares = compares or before.text.endswith("ly") or before.text in ("more", "less", "other")
    return not compares


def _is_verb_of(*kinds: str) -> Test:
    return lambda before, _: before.kind in kinds


def _modifies(before: Word, after: Word) -> bool:
    """Whether it stands where an adjective would, before a source or a sound."""
    placed = after.noun in tables.SETTINGS and before.role in ("and", "then", "while", "with")
    heads = not after.role and (after.kind or after.sound or placed)
    return bool(heads) and before.text != "the" and (bool(before.role) or before.adjective)


def _grades(_: Word, after: Word) -> bool:
    return after.text in tables.FLAT_ADVERBS or after.text.endswith("ly")


def _moves(before: Word, _: Word) -> bool:
    return bool(before.verb) and before.group in _PASSING and not before.kind


def _ends_clause(after: Word) -> bool:
    return after.role in ("and", "then", "while", "with", "adverb")


def _vehicle_brakes(before: Word, after: Word) -> bool:
    return before.kind == "vehicle" and _ends_clause(after)


def _is_continuous(before: Word, after: Word) -> bool:
    goes_on = before.role in ("and", "then") and before.text != "." and after.form == "ing"
    return (
        (opens(before) or before.adjective) and bool(after.noun) and not after.role and not goes_on
    )


def _is_flowing(before: Word, after: Word) -> bool:
    return before.kind == "water" and after.role in ("preposition", "adverb", "and", "while")


def _leads_on(_: Word, after: Word) -> bool:
    return after.form == "ing" and bool(after.group)


def _before_participle(before: Word, after: Word) -> bool:
    return (
        after.form == "past" and not after.noun and bool(before.noun or before.role == "auxiliary")
    )


def _is_a_speaker(before: Word, after: Word) -> bool:
    return before.text == "a" and (_is_vocal(after) or after.text in ("is", "makes"))


def _parts_clauses(before: Word, after: Word) -> bool:
    ended = before.text == "and" or (_is_verb(before) and not before.adjective) or before.sound
    return bool(ended) and after.text in ("a", "an", "the", "another")


def _cheers(_: Word, after: Word) -> bool:
    return after.group in ("cheer", "clap", "shout", "sing", "boo", "laugh", "speech")


def _counts(before: Word, after: Word) -> bool:
    return after.text == "times" or (before.text == "." and after.plural and bool(after.kind))


# The word as written: what was meant, and when.
SLIPS: dict[str, tuple[str, Test]] = {
    "an": ("on", lambda before, after: before.kind == "thing" and after.text in ("a", "the")),
    "applause": ("applaud", _applauds),
    "base": ("bass", lambda _, after: after.sound),
    "bass": ("baas", _bleats),
    **{f"bleep{ending}": (f"bleat{ending}", _bleats) for ending in ("", "s", "ing")},
    "braking": ("breaking", lambda before, _: before.kind in ("human", "thing", "water")),
    "break": ("brake", _brakes),
    "breaks": (
        "brakes",
        lambda before, after: _brakes(before, after) or _vehicle_brakes(before, after),
    ),
    "breathes": (
        "breaths",
        lambda before, after: (
            before.role == "determiner" or before.text in ("deep", "heavy") or after.text == "of"
        ),
    ),
    "breaths": ("breathes", _after_one_speaker),
    "care": (
        "car",
        lambda _, after: after.kind == "engine" or after.sound or after.group == "move",
    ),
    "coo": ("cuckoo", lambda _, after: after.noun == "clock"),
    "bids": ("birds", lambda _, after: after.sound),
    "chipping": (
        "chirping",
        lambda before, after: (
            before.kind != "human" and after.text not in ("away", "at", "wood", "ice")
        ),
    ),
    "continues": ("continuous", _is_continuous),
    "cock": ("rooster", lambda _, after: after.verb == "crow"),
    "cords": ("chords", lambda before, _: before.sound == "music" or before.group == "play"),
    "difference": ("different", _modifies),
    "distance": ("distant", _modifies),
    "fake": ("just", lambda _, after: tables.GROUP_MAKER.get(after.group) == "human"),
    "following": ("flowing", _is_flowing),
    "form": ("from", lambda before, after: not before.role and after.role == "determiner"),
    "ideal": ("idle", lambda before, after: "engine" in (before.kind, after.kind)),
    "muffle": ("muffled", _modifies),
    "of": ("off", lambda before, after: before.verb in _GO_OFF and _ends_clause(after)),
    "overheard": ("overhead", _moves),
    "patterns": ("patters", lambda before, _: before.sound == "rain"),
    "peaking": ("speaking", _is_verb_of("human")),
    "peaks": ("speaks", _is_verb_of("human")),
    "plain": ("plane", lambda _, after: after.verb == "fly" or after.kind == "engine"),
    "quiet": (
        "quite",
        lambda before, after: after.text in ("loud", "loudly", "fast") and not opens(before),
    ),
    "quite": (
        "quiet",
        lambda before, after: (
            before.role != "auxiliary" and not after.adjective and (after.kind or after.sound)
        ),
    ),
    "real": ("very", _grades),
    "rooms": ("vrooms", _is_verb_of("engine", "vehicle")),
    "round": (
        "around",
        lambda before, after: (
            not before.role and not before.adjective and after.role and after.text != "of"
        ),
    ),
    "scrap": ("scrape", lambda _, after: after.role or after.sound == "noise"),
    "squeezing": (
        "squealing",
        lambda before, after: (
            (before.noun in ("tire", "brake") or before.kind == "animal")
            and after.role != "determiner"
        ),
    ),
    "stars": (
        "starts",
        lambda before, after: before.kind and (after.form == "ing" or after.text in ("to", "up")),
    ),
    "stretching": ("screeching", lambda before, _: before.noun in ("tire", "brake")),
    "though": (
        "through",
        lambda before, after: (
            _is_verb(before)
            and after.text in ("a", "the")
            and before.group in ("move", "walk", "water", "run", "emit", "cut")
        ),
    ),
    "trough": ("through", lambda before, _: _is_verb(before)),
    "walls": (
        "walks",
        lambda before, after: before.kind == "human" or before.noun in ("shoe", "boot"),
    ),
    "where": (
        "were",
        lambda before, after: (
            before.plural and after.form == "ing" and after.sound and not after.kind
        ),
    ),
    "wrestling": ("rustling", lambda before, _: before.kind not in ANIMATE),
    "breaking": ("braking", _vehicle_brakes),
    "breath": (
        "breathe",
        lambda before, _: before.text == "to" or (before.kind == "human" and before.plural),
    ),
    "buy": ("by", _moves),
    "bye": ("by", _moves),
    "balling": ("bawling", lambda before, after: before.kind == "human" and after.text != "up"),
    "whiny": ("whinny", lambda before, _: before.noun == "horse"),
    "dark": ("dog", lambda before, after: opens(before) and after.group in ("bark", "growl")),
    "creeks": ("creaks", lambda before, _: before.kind == "thing"),
    "flashed": ("flushed", lambda before, _: before.text == "toilet"),
    "fleets": ("bleats", lambda before, _: before.kind == "animal"),
    "is": (
        "its",
        lambda before, after: after.noun in ("horn", "engine", "siren") and _is_verb(before),
    ),
    "it": ("its", _owns),
    "leave": ("leaves", lambda _, after: after.text == "are" or after.group == "rustle"),
    "load": (
        "loud",
        lambda before, after: (
            opens(before)
            and after.form != "s"
            and (after.sound or after.kind == "engine" or after.text == "uproar")
        ),
    ),
    "lowing": ("blowing", lambda before, after: "wind" in (before.sound, after.sound)),
    "main": ("man", lambda before, after: before.text == "a" and (after.role or _is_vocal(after))),
    "make": (
        "male",
        lambda before, after: (
            opens(before)
            and "speech" in (after.group, after.sound)
            and (before.role != "and" or not after.sound)
        ),
    ),
    "makes": ("males", lambda before, after: before.text == "adult" and after.group == "speech"),
    "marking": ("making", lambda _, after: after.sound),
    **dict.fromkeys(
        ("metal", "metallic", "plastic", "mechanic", "mechanical"),
        ("just", lambda before, _: before.text == "something"),
    ),
    "nose": ("noise", lambda before, _: before.text in ("background", "loud", "white")),
    "pass": ("past", _goes_past),
    "passed": (
        "past",
        lambda before, after: (
            _is_verb(before) and (before.group in _PASSING or after.role == "determiner")
        ),
    ),
    "ran": (
        "rain",
        lambda before, after: (
            (after.verb in ("fall", "pour") or after.text == "is") and not before.kind
        ),
    ),
    "annoy": ("tannoy", lambda before, _: before.role == "determiner"),
    "aw": ("as", lambda before, after: _is_verb(before) and after.role in ("", "determiner")),
    "beings": ("begins", lambda before, after: before.text != "human" and _leads_on(before, after)),
    **dict.fromkeys(("bring", "brought"), ("being", _before_participle)),
    **dict.fromkeys(("fakes", "feigns"), ("is", _leads_on)),
    **dict.fromkeys(("many", "mad", "map", "may"), ("man", _is_a_speaker)),
    "muffles": ("muffled", lambda before, _: before.group == "speech"),
    "own": ("down", lambda before, _: before.verb in ("come", "go", "fall", "pour", "slow")),
    "peace": ("piece", lambda _, after: after.text == "of"),
    "repeat": ("repeated", lambda before, after: opens(before) and _modifies(before, after)),
    "scraps": ("scrapes", lambda before, after: before.noun != "food" and after.text != "of"),
    "strain": (
        "train",
        lambda before, after: (
            before.text == "a" and after.text != "of" and (after.role or after.group)
        ),
    ),
    "fans": ("spectators", _cheers),
    **dict.fromkeys(("hen", "ten"), ("then", _parts_clauses)),
    "sand": ("and", lambda before, after: before.sound and _parts_clauses(before, after)),
    "ate": ("are", lambda before, after: before.plural and after.form == "ing" and after.sound),
    "no": ("on", lambda before, after: _is_verb(before) and after.text in ("a", "the")),
    "vice": ("voice", lambda before, _: before.role == "determiner" or before.kind == "human"),
    "win": ("wind", lambda before, after: after.sound == "noise" or _blows(before, after)),
    "thinking": ("thunking", lambda before, after: before.text == "loud" or after.group == "occur"),
    "commercial": ("just", lambda _, after: after.kind),
    "winning": ("whining", lambda before, _: before.kind in ("animal", "engine", "machine")),
    "such": ("like", lambda before, after: before.noun and after.text in ("a", "an")),
    "window": (
        "wind",
        lambda before, after: opens(before) and after.verb in ("blow", "gust", "howl"),
    ),
    **dict.fromkeys(("to", "too", "tow"), ("two", _counts)),
    "right": ("just", lambda _, after: after.text in ("before", "after", "as")),
    "sign": ("sigh", _sighs),
    "signs": ("sighs", _sighs),
    "slowing": ("slowly", lambda before, after: before.role == "auxiliary" and after.form == "ing"),
    "speeches": ("speaks", _after_one_speaker),
    "staring": ("starting", lambda before, _: before.kind in ("engine", "vehicle", "machine")),
    "than": ("then", _compares_nothing),
    "the": ("then", lambda _, after: after.form == "s" and after.verb in _NEVER_AFTER_THE),
    "there": ("their", lambda _, after: after.noun and not after.role and after.form != "ing"),
    "throughout": ("during", lambda before, after: after.text in ("a", "an") and not before.role),
    "threw": ("through", lambda before, _: _is_verb(before)),
    "type": ("just", _only_likens),
    "whale": ("wail", lambda before, _: before.sound == "siren"),
    "whales": ("wails", _wails),
    "wing": ("wind", _blows),
    "wins": ("wind", _blows),
}
