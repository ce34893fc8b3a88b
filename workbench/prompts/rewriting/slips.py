"""Slips that are words themselves, and so are told only by their neighbours."""

from workbench.prompts.rewriting import slip_signs as signs
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE

# The word as written: what was meant, and when.
SLIPS: dict[str, tuple[str, signs.Test]] = {
    "an": ("on", lambda before, after: before.kind == "thing" and after.text in ("a", "the")),
    "applause": ("applaud", signs.applauds),
    "flowed": ("then", lambda before, after: after.text == "by" and before.kind != "water"),
    "any": ("and", lambda _, after: after.text in ("a", "an", "the")),
    "applauses": ("applauds", signs.is_verb_of("human")),
    "along": ("with", lambda _, after: after.sound not in ("", "traffic") and not after.verb),
    **dict.fromkeys(("bath", "bad", "bar"), ("baa", signs.bleats)),
    **dict.fromkeys(("beijing", "baying", "bathing"), ("baaing", signs.is_a_sheep)),
    "blaming": ("slamming", lambda before, _: before.kind != "human"),
    "chips": ("chicks", lambda before, after: before.text == "baby" or after.group == "chirp"),
    "coping": ("cooing", lambda before, after: before.kind in ANIMATE),
    "creek": ("creak", lambda before, _: before.noun in ("door", "floor", "hinge", "chair")),
    "exited": ("excited", lambda before, after: before.role and signs.modifies(before, after)),
    "other": ("others", signs.stands_for_people),
    "stream": ("steam", lambda _, after: after.noun in ("engine", "train", "locomotive")),
    "toll": ("tool", lambda before, _: before.text in ("drill", "power", "electric")),
    "types": ("tires", lambda before, after: "squeal" in (before.group, after.group)),
    "winding": ("wind", lambda _, after: after.verb in ("blow", "gust", "howl")),
    **{
        f"quak{written}": (f"quack{meant}", signs.is_no_tremor)
        for written, meant in (("e", ""), ("es", "s"), ("ing", "ing"))
    },
    "base": ("bass", lambda _, after: after.sound),
    "bass": ("baas", signs.bleats),
    **{f"bleep{ending}": (f"bleat{ending}", signs.bleats) for ending in ("", "s", "ing")},
    "braking": ("breaking", lambda before, _: before.kind in ("human", "thing", "water")),
    "break": ("brake", signs.brakes),
    "breaks": (
        "brakes",
        lambda before, after: signs.brakes(before, after) or signs.vehicle_brakes(before, after),
    ),
    "breathes": (
        "breaths",
        lambda before, after: (
            before.role == "determiner" or before.text in ("deep", "heavy") or after.text == "of"
        ),
    ),
    "breaths": ("breathes", signs.after_one_speaker),
    "care": (
        "car",
        lambda _, after: after.kind == "engine" or after.sound or after.group == "move",
    ),
    "coo": ("cuckoo", lambda _, after: after.noun == "clock"),
    "bids": ("birds", lambda _, after: after.sound),
    "chipping": (
        "chirping",
        lambda before, after: (
            before.kind != "human" and after.text not in ("away", "at", "wood", "ice", "of")
        ),
    ),
    "continues": ("continuous", signs.is_continuous),
    "cock": ("rooster", lambda _, after: after.verb == "crow"),
    "cords": ("chords", lambda before, _: before.sound == "music" or before.group == "play"),
    "difference": ("different", signs.modifies),
    "distance": ("distant", signs.modifies),
    **dict.fromkeys(
        ("fake", "mock"), ("just", lambda _, after: tables.GROUP_MAKER.get(after.group) == "human")
    ),
    "following": ("flowing", signs.is_flowing),
    "form": ("from", lambda before, after: not before.role and after.role == "determiner"),
    "ideal": ("idle", lambda before, after: "engine" in (before.kind, after.kind)),
    "muffle": ("muffled", signs.modifies),
    "of": ("off", lambda before, after: before.verb in signs.GO_OFF and signs.ends_clause(after)),
    "overheard": ("overhead", signs.moves),
    "patterns": ("patters", lambda before, _: before.sound == "rain"),
    "peaking": ("speaking", signs.is_verb_of("human")),
    "peaks": ("speaks", signs.is_verb_of("human")),
    "plain": ("plane", lambda _, after: after.verb == "fly" or after.kind == "engine"),
    "quiet": (
        "quite",
        lambda before, after: after.text in ("loud", "loudly", "fast") and not signs.opens(before),
    ),
    "quite": (
        "quiet",
        lambda before, after: (
            before.role != "auxiliary" and not after.adjective and (after.kind or after.sound)
        ),
    ),
    **dict.fromkeys(("real", "super"), ("very", signs.grades)),
    "rooms": ("vrooms", signs.is_verb_of("engine", "vehicle")),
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
        signs.goes_through,
    ),
    "trough": ("through", lambda before, _: signs.is_verb(before)),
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
    "breaking": ("braking", signs.vehicle_brakes),
    "breath": (
        "breathe",
        lambda before, _: before.text == "to" or (before.kind == "human" and before.plural),
    ),
    "buy": ("by", signs.moves),
    "bye": ("by", signs.moves),
    "balling": ("bawling", lambda before, after: before.kind == "human" and after.text != "up"),
    "whiny": ("whinny", lambda before, _: before.noun == "horse"),
    "dark": ("dog", lambda before, after: signs.opens(before) and after.group in ("bark", "growl")),
    "creeks": ("creaks", lambda before, _: before.kind == "thing"),
    "flashed": ("flushed", lambda before, _: before.text == "toilet"),
    "fleets": ("bleats", lambda before, _: before.kind == "animal"),
    "is": (
        "its",
        lambda before, after: after.noun in ("horn", "engine", "siren") and signs.is_verb(before),
    ),
    "it": ("its", signs.owns),
    "leave": ("leaves", lambda _, after: after.text == "are" or after.group == "rustle"),
    "load": (
        "loud",
        lambda before, after: (
            signs.opens(before)
            and after.form != "s"
            and (after.sound or after.kind == "engine" or after.text == "uproar")
        ),
    ),
    "lowing": ("blowing", lambda before, after: "wind" in (before.sound, after.sound)),
    "main": (
        "man",
        lambda before, after: before.text == "a" and (after.role or signs.is_vocal(after)),
    ),
    "make": (
        "male",
        lambda before, after: (
            signs.opens(before)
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
    "nose": ("noise", signs.is_noise),
    "pass": ("past", signs.goes_past),
    "passed": (
        "past",
        lambda before, after: (
            signs.is_verb(before) and (before.group in signs.PASSING or after.role == "determiner")
        ),
    ),
    "ran": (
        "rain",
        lambda before, after: (
            (after.verb in ("fall", "pour") or after.text == "is") and not before.kind
        ),
    ),
    "annoy": ("tannoy", lambda before, _: before.role == "determiner"),
    "aw": ("as", lambda before, after: signs.is_verb(before) and after.role in ("", "determiner")),
    "beings": ("begins", signs.begins),
    **dict.fromkeys(("bring", "brought"), ("being", signs.before_participle)),
    **dict.fromkeys(("fakes", "feigns"), ("is", signs.leads_on)),
    **dict.fromkeys(("many", "mad", "map", "may"), ("man", signs.is_a_speaker)),
    "muffles": ("muffled", lambda before, _: before.group == "speech"),
    "own": ("down", lambda before, _: before.verb in ("come", "go", "fall", "pour", "slow")),
    "peace": ("piece", lambda _, after: after.text == "of"),
    "repeat": (
        "repeated",
        lambda before, after: signs.opens(before) and signs.modifies(before, after),
    ),
    "scraps": ("scrapes", lambda before, after: before.noun != "food" and after.text != "of"),
    "strain": (
        "train",
        lambda before, after: (
            before.text == "a" and after.text != "of" and (after.role or after.group)
        ),
    ),
    "fans": ("spectators", signs.cheers),
    **dict.fromkeys(("hen", "ten"), ("then", signs.parts_clauses)),
    "sand": ("and", lambda before, after: before.sound and signs.parts_clauses(before, after)),
    "ate": ("are", lambda before, after: before.plural and after.form == "ing" and after.sound),
    "no": ("on", lambda before, after: signs.is_verb(before) and after.text in ("a", "the")),
    "vice": ("voice", lambda before, _: before.role == "determiner" or before.kind == "human"),
    "win": ("wind", lambda before, after: after.sound == "noise" or signs.blows(before, after)),
    "thinking": ("thunking", lambda before, after: before.text == "loud" or after.group == "occur"),
    "commercial": ("just", lambda _, after: after.kind),
    "winning": ("whining", lambda before, _: before.kind in ("animal", "engine", "machine")),
    "such": ("like", lambda before, after: before.noun and after.text in ("a", "an")),
    "window": (
        "wind",
        lambda before, after: signs.opens(before) and after.verb in ("blow", "gust", "howl"),
    ),
    **dict.fromkeys(("to", "too", "tow"), ("two", signs.counts)),
    "right": ("just", lambda _, after: after.text in ("before", "after", "as")),
    "sign": ("sigh", signs.sighs),
    "signs": ("sighs", signs.sighs),
    "slowing": ("slowly", lambda before, after: before.role == "auxiliary" and after.form == "ing"),
    "speeches": ("speaks", signs.after_one_speaker),
    "staring": ("starting", lambda before, _: before.kind in ("engine", "vehicle", "machine")),
    "than": ("then", signs.compares_nothing),
    "the": ("then", lambda _, after: after.form == "s" and after.verb in signs.NEVER_AFTER_THE),
    "there": ("their", lambda _, after: after.noun and not after.role and after.form != "ing"),
    "throughout": ("during", lambda before, after: after.text in ("a", "an") and not before.role),
    "threw": ("through", lambda before, _: signs.is_verb(before)),
    "type": ("just", signs.only_likens),
    "whale": ("wail", lambda before, _: before.sound == "siren"),
    "whales": ("wails", signs.wails),
    "wing": ("wind", signs.blows),
    "wins": ("wind", signs.blows),
}
