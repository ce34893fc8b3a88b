"""Shortens long ways round to a sound: its cause, the place that it fills, a range of modifiers."""

from workbench.prompts.grammar.nouns import read_noun
from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import (
    CONNECTIVES,
    Rule,
    Tokens,
    in_each_form,
    in_form_of,
    opening,
    past_modifiers,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, Word, inflected

_MADE = ("caused", "created", "produced", "generated", "made", "emitted")
_FILLED = ("filled", "filled with", "packed", "populated", "alive", "teeming", "swarming", "awash")
_LEADING_TO = ("prompt", "elicit", "provoke")
_DRAWING = (*_LEADING_TO, "draw", "earn", "receive", "get", "win", "inspire", "spark", "result")
_RECEIVED = ("answered", "cheered", "applauded", "booed", "heckled", "laughed", "barked", "yelled")
_QUOTED = frozenset("oh eh ah uh um ow aw wow whoa hey ok okay good thank bless".split())  # noqa: SIM905
_STANDING = frozenset({"sit", "stand", "stay", "remain", "wait", "rest", "park", "sound"})
_OF_A_CRY = ("long", "low", "deep", "high", "sharp", "short", "quick", "prolonged")
_FRONTED = "_ ADVERB* AUXILIARY|ING+LISTED+!SOURCE FUNCTION+!of|PLURAL+SOURCE|ADJECTIVE|PAST"
_BEFORE_A_NOUN = (*CONNECTIVES, "determiner", "existential", "preposition")


def _before_helpers(tokens: Tokens, at: int) -> int:
    """Where "that is being" begins, in front of the participle at `at`."""
    while word_at(tokens, at - 1).role in ("auxiliary", "relative"):
        at -= 1
    return at


def _caused_by(tokens: Tokens, at: int) -> None:
    """A hum that "is produced by a fridge" is a hum from a fridge."""
    if word_at(tokens, at + 1).text not in ("by", "from"):
        return
    start = _before_helpers(tokens, at)
    sound = word_at(tokens, start - 1)
    noun, end = read_noun([token.word for token in tokens], at + 2)
    if not sound.sound or noun is None:
        return
    if noun.head.sound in ("wind", "rain") and word_at(tokens, end).form == "ing":
        del tokens[opening(tokens, start) : at + 2]  # or the verb would be taken for the sound's
    elif noun.head.kind not in ("", "water") and noun.head.noun not in ("something", "object"):
        tokens[start : at + 2] = [read_as(tokens[at + 1], "from")]


def _filled_with(tokens: Tokens, at: int) -> None:
    """Of "the hall is filled with chatter" only the chatter is heard."""
    end = at + 1 + (word_at(tokens, at + 1).text == "up")
    if tokens[at].word.text != "filled with":
        if word_at(tokens, end).text not in ("with", "by"):
            return
        end += 1
    place = _before_helpers(tokens, at) - 1
    start, filling = opening(tokens, place), word_at(tokens, past_modifiers(tokens, end))
    bare = all(fits(token.word, "WORD+!SOUND|DETERMINER|at") for token in tokens[start : place + 1])
    is_place = fits(word_at(tokens, place), "NOUN+!SOURCE+!bath+!pool|air|bar")
    if is_place and bare and fits(filling, "SOUND|ANIMATE|POWERED"):
        tokens[start:end] = [read_as(tokens[at], "there is")]


def _grades(word: Word) -> bool:
    return word.adjective and not word.kind and word.form != "ing"


def _range(tokens: Tokens, at: int) -> None:
    """ "Light to moderate rain" is moderate rain, and "from soft to loud" names no sound."""
    if not _grades(word_at(tokens, at - 1)) or not _grades(word_at(tokens, at + 1)):
        return
    before = word_at(tokens, at - 2)
    if before.text == "from" and word_at(tokens, at + 2).role:
        del tokens[at - 2 : at + 2]
    elif before.role in _BEFORE_A_NOUN:
        ends = word_at(tokens, at + 2).role
        del tokens[at - 1 : at + (2 if ends else 1)]


def _comes_on_the_air(tokens: Tokens, at: int) -> None:
    """Whoever "comes on the radio" speaks on it."""
    if not fits(word_at(tokens, at - 1), "HUMAN|voice"):
        return
    link = at + 1
    while word_at(tokens, link).text in ("on", "over", "across", "through", "in", "with"):
        link += 1
    device = past_modifiers(tokens, link)
    if word_at(tokens, at + 1).text == "with" or link == at + 1:
        return
    if word_at(tokens, device).noun in tables.CLASSES["airwaves"]:
        if word_at(tokens, device + 1).noun in ("message", "announcement"):
            del tokens[device + 1]
        tokens[at:link] = [in_form_of(tokens[at], "speak"), read_as(tokens[link - 1], "over")]


def _draws(tokens: Tokens, at: int) -> None:
    """A speech that "draws applause" is followed by it."""
    end = at + 1 + (word_at(tokens, at + 1).text == "in")
    sound = word_at(tokens, past_modifiers(tokens, end))
    if word_at(tokens, at - 1).role in ("determiner", "auxiliary", "preposition"):
        return
    reaction = sound.sound in ("clap", "laugh", "cheer", "boo", "gasp") and sound.form != "ing"
    if reaction or (sound.sound not in ("", "noise") and tokens[at].word.verb in _LEADING_TO):
        tokens[at:end] = [read_as(tokens[at], "then")]


def _at_idle(tokens: Tokens, at: int) -> None:
    """An engine that "is at idle" or "sits at idle" idles."""
    verb = at - 1
    while word_at(tokens, verb).role == "adverb":
        verb -= 1
    before = word_at(tokens, verb)
    if before.verb in _STANDING and not before.kind:
        tokens[verb] = in_form_of(tokens[verb], "idle")
        del tokens[at]
    elif before.role == "auxiliary" or (before.kind in POWERED and not before.verb):
        tokens[at] = read_as(tokens[at], "idling")


def _of_its_cry(tokens: Tokens, at: int) -> None:
    """It is not the goat that is long in "a long goat bleat"."""
    source, cry = word_at(tokens, at + 1), word_at(tokens, at + 2)
    if source.kind not in ANIMATE or tables.GROUP_MAKER.get(cry.group) not in ("human", "animal"):
        return
    if cry.group in ("walk", "hooves") or word_at(tokens, at - 1).role not in _BEFORE_A_NOUN:
        return
    if tokens[at].word.text in ("short", "quick"):
        tokens[at] = read_as(tokens[at], "brief")
    else:
        del tokens[at]


def _answered_by(tokens: Tokens, at: int) -> None:
    """A boy who "is cheered by a crowd" is heard with the crowd cheering."""
    by = at + 1 + (word_at(tokens, at + 1).text in ("at", "on", "to"))
    start = _before_helpers(tokens, at)
    if word_at(tokens, by).text != "by" or start == at:
        return
    noun, end = read_noun([token.word for token in tokens], by + 1, inside=True)
    if noun is None or noun.head.kind not in ANIMATE or word_at(tokens, start - 1).role != "and":
        return
    if word_at(tokens, end).role in (*CONNECTIVES, "adverb"):
        verb = read_as(tokens[end - 1], inflected(tokens[at].word.verb, "ing"))
        tokens[start:end] = [read_as(tokens[at], "then"), *tokens[by + 1 : end], verb]


def _says(tokens: Tokens, at: int) -> None:
    """The words of "says good dog" name no source."""
    if word_at(tokens, at + 1).text not in _QUOTED or word_at(tokens, at + 2).sound:
        return
    end = at + 2
    while word_at(tokens, end).role in ("", "determiner", "pronoun") and end < at + 4:
        end += 1
    if word_at(tokens, end).role:
        tokens[at:end] = [in_form_of(tokens[at], "speak")]


def _inverted(tokens: Tokens, at: int) -> None:
    """The subject of "passing by is a van" and "in the distance are cars" follows its verb."""
    if not fits(word_at(tokens, at + 1), "DETERMINER|PLURAL+SOURCE|water|rain+BASE|traffic|music"):
        return
    start = opening(tokens, at)
    if start == at or not stands_in(tokens, start - 1, _FRONTED):
        return
    noun, end = read_noun([token.word for token in tokens], at + 1)
    if noun and fits(noun.head, "HEAD") and fits(word_at(tokens, end), "LINK+!or|PREPOSITION+!of"):
        subject = [token._replace(start=tokens[start].start) for token in tokens[at + 1 : end]]
        tokens[start:end] = [
            *subject,
            *(token._replace(end=subject[-1].end) for token in (tokens[at], *tokens[start:at])),
        ]


RULES: dict[str, Rule] = {
    **dict.fromkeys(("is", "are", "was", "were"), _inverted),
    **dict.fromkeys(_RECEIVED, _answered_by),
    "at idle": _at_idle,
    **dict.fromkeys(_OF_A_CRY, _of_its_cry),
    **dict.fromkeys(_MADE, _caused_by),
    **dict.fromkeys(_FILLED, _filled_with),
    **in_each_form({"come": _comes_on_the_air, "say": _says, **dict.fromkeys(_DRAWING, _draws)}),
    "to": _range,
}
