"""Turns constructions that the grammar lacks into plainer ones that mean the same sounds."""

from collections.abc import Callable

from workbench.prompts import tables
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, inflected, look_up
from workbench.prompts.nouns import read_noun
from workbench.prompts.tokens import Token

Tokens = list[Token]
_UP_AND_DOWN = Word("up and down", "preposition")
_END = Word(".", "then")
_ROADS = frozenset({"road", "street", "highway", "freeway", "roadway", "intersection"})
_FLOWING = frozenset({"stream", "river", "creek", "brook", "waterfall", "fountain"})


def _word(tokens: Tokens, at: int) -> Word:
    return tokens[at].word if 0 <= at < len(tokens) else _END


def _as(token: Token, text: str) -> Token:
    return token._replace(word=look_up(text))


def _past_modifiers(tokens: Tokens, at: int) -> int:
    while (word := _word(tokens, at)).role == "determiner" or (
        word.adjective and word.form != "ing" and not word.kind
    ):
        at += 1
    return at


def _makes_several(tokens: Tokens, at: int) -> bool:
    """ "Makes ticking and buzzing noises" is "makes ticking noises and makes buzzing noises"."""
    first = last = _past_modifiers(tokens, at + 1)
    names = []
    while (word := _word(tokens, last)).sound not in ("", "noise") and not word.plural:
        names.append(last)
        last += 1
        if _word(tokens, last).role != "and":
            break
        while _word(tokens, last).role == "and":
            last += 1
        last = _past_modifiers(tokens, last)
    if len(names) < 2 or names[-1] != last - 1 or _word(tokens, last).sound != "noise":
        return False
    noise, plural = tokens[last], _as(tokens[last], "noises")
    spelled = [
        *tokens[at : first + 1],
        noise._replace(start=tokens[first].end, end=tokens[first].end),
    ]
    for name in names[1:]:
        here = tokens[name]._replace(end=tokens[name].start)
        ending = plural if name == names[-1] else plural._replace(end=tokens[name].end)
        spelled += [_as(here, "and"), here._replace(word=tokens[at].word), tokens[name], ending]
    tokens[at : last + 1] = spelled
    return True


def _causes(tokens: Tokens, at: int) -> bool:
    """ "Causes the leaves to rustle" and "makes the leaves rustle" say that the leaves rustle."""
    noun = _past_modifiers(tokens, at + 1)
    while _word(tokens, noun + 1).kind and _word(tokens, noun).noun:
        noun += 1
    source = _word(tokens, noun)
    linked = _word(tokens, noun + 1).text == "to"
    place = noun + 1 + linked
    verb = _word(tokens, place)
    if not source.noun or verb.form != "base" or verb.group in ("", "change", "silent", "emit"):
        return False
    if not linked:
        definite = _word(tokens, at + 1).text in ("the", "some") or source.plural
        if not definite or not _word(tokens, place + 1).role or verb.group in VAGUE:
            return False
        if not (source.kind or source.noun in tables.ACTIVE) or verb.noun in tables.NOUN_GROUP:
            return False
    elif tokens[at].word.verb == "make":
        return False
    tokens[noun + 1 : place + 1] = [_as(tokens[place], inflected(verb.verb, "ing"))]
    tokens[at] = _as(tokens[at], "while")
    return True


def _makes(tokens: Tokens, at: int) -> bool:
    return _makes_several(tokens, at) or _causes(tokens, at)


def _two_prepositions(tokens: Tokens, at: int) -> None:
    """ "Into and out of a jar" keeps the second, so that the first is not left without a noun."""
    before, after, noun = _word(tokens, at - 1), _word(tokens, at + 1), _word(tokens, at + 2)
    if before.role != "preposition" or after.role != "preposition":
        return
    if before.text not in ("in", "into", "to", "onto", "from", "through", "under", "inside"):
        return
    if noun.role in ("", "determiner"):
        del tokens[at - 1 : at + 1]


def _both_sexes(tokens: Tokens, at: int) -> None:
    """In "people, male and female, talk" the aside names no further source."""
    start = at - (_word(tokens, at - 1).text == "both")
    comma = _word(tokens, start - 1).text == ","
    if not _word(tokens, start - 1 - comma).plural or (not comma and start == at):
        return
    other, after = _word(tokens, at + 2), _word(tokens, at + 3)
    if _word(tokens, at + 1).text != "and" or other.text not in ("male", "female"):
        return
    if (
        _word(tokens, start - 1 - comma).kind != "human"
        and _word(tokens, start - 1 - comma).noun != "voice"
    ):
        return
    if after.text != "," and (comma and start == at):
        return
    del tokens[start - comma : at + 3 + (after.text == ",")]


def _sounds_like(tokens: Tokens, at: int) -> None:
    """After a word that cannot be a subject, "like" brings examples: "faint sounds like..."."""
    before, after = _word(tokens, at - 1), _word(tokens, at + 1)
    opener = _word(tokens, at - 2)
    if at == 0 or (at == 1 and before.text == "this"):
        tokens[: at + 1] = [_as(tokens[at], "there is")]  # "sounds like a drill"
    elif before.noun and not before.plural and after.sound and after.form != "ing":
        if opener.text in ("a", "an") or opener.text in tables.ADJECTIVES:
            del tokens[at - 1 : at + 1]  # "a siren like chirp"
    elif before.text in tables.ADJECTIVES and not before.kind and not before.sound:
        opens = _word(tokens, at - 2).role not in ("", "adverb", "auxiliary", "preposition")
        if opens and before.noun:
            del tokens[at - 1 : at + 1]


def _tries_to(tokens: Tokens, at: int) -> None:
    """Whoever tries to talk is heard talking, which is not so of an engine that tries to start."""
    verb = _word(tokens, at + 2)
    if _word(tokens, at + 1).text != "to" or verb.form != "base":
        return
    feigned = tokens[at].word.verb == "pretend" and verb.group not in VAGUE
    if not feigned and verb.group not in ("speech", "sing", "whistle", "shout", "breath", "call"):
        return
    form = tokens[at].word.form
    text = inflected(verb.verb, form) if form in ("s", "ing") else verb.text
    tokens[at : at + 3] = [_as(tokens[at + 2], text)._replace(start=tokens[at].start)]


def _relative(tokens: Tokens, at: int) -> None:
    """ "That has a fan" is "with a fan", and the "that" of "so loud that it hums" is no subject."""
    after, beyond = _word(tokens, at + 1), _word(tokens, at + 2)
    if after.role == "pronoun":
        tokens[at] = _as(tokens[at], "while")
    elif after.verb in ("have", "contain", "include", "feature") and after.form in ("s", "base"):
        of_subject = not any(token.word.form in ("s", "ing") for token in tokens[: at - 1])
        heard = any(t.word.sound or t.word.form == "ing" for t in tokens[at + 2 : at + 7])
        if (
            of_subject
            or not heard
            or beyond.role not in ("", "determiner")
            or beyond.form == "past"
        ):
            return
        tokens[at : at + 2] = [_as(tokens[at], "with")]


def _containing(tokens: Tokens, at: int) -> None:
    if not _word(tokens, at - 1).noun or _word(tokens, at + 1).role not in ("", "determiner"):
        return
    tokens[at] = _as(tokens[at], "with")


def _open_and_shut(tokens: Tokens, at: int) -> None:
    helper = at - 1 - (_word(tokens, at - 1).role == "adverb")
    if _word(tokens, helper).role != "auxiliary" or _word(tokens, at + 1).text != "and":
        return
    if _word(tokens, at + 2).text not in ("shut", "closed", "close"):
        return
    tokens[at] = _as(tokens[at], "opened")
    if tokens[at + 2].word.text == "close":
        tokens[at + 2] = _as(tokens[at + 2], "closed")


def _bursts_into(tokens: Tokens, at: int) -> None:
    """A crowd that "bursts into laughter" laughs."""
    into = at + 1 + (_word(tokens, at + 1).text == "out")
    sound = _past_modifiers(tokens, into + 1)
    noun = _word(tokens, sound)
    if _word(tokens, into).text not in ("into", "in", "with") or noun.sound not in (
        "clap",
        "laugh",
        "cheer",
    ):
        return
    verb, form = tables.VERB_OF.get(noun.noun) or noun.verb, tokens[at].word.form
    if verb:
        text = verb if form == "base" else inflected(verb, form)
        tokens[at : sound + 1] = [_as(tokens[sound], text)._replace(start=tokens[at].start)]


def _goes(tokens: Tokens, at: int) -> None:
    """A sheep that "goes baa" baas."""
    sound, form = _word(tokens, at + 1), tokens[at].word.form
    named = sound.form == "base" and sound.sound and not sound.adjective and not sound.kind
    if named and _word(tokens, at + 2).role and _word(tokens, at - 1).kind:
        text = sound.text if form == "base" else inflected(sound.verb, form)
        tokens[at : at + 2] = [_as(tokens[at + 1], text)._replace(start=tokens[at].start)]


def _subject_without(tokens: Tokens, at: int) -> None:
    """In "a van without a muffler passes" only the muffler is denied."""
    start = at - (tokens[at].word.text == "no")
    if start < at and _word(tokens, start).text != "with":
        return
    owner = _word(tokens, start - 1)
    if not owner.kind or _clause_start(tokens, start) is None:
        return
    words = [token.word for token in tokens]
    noun, end = read_noun(words, at + 1, outer_plural=owner.plural)
    verb = _word(tokens, end)
    if noun and (verb.role == "auxiliary" or (verb.verb and verb.form != "ing")):
        del tokens[start:end]


def _clause_start(tokens: Tokens, at: int) -> int | None:
    """Where the words before `at` begin, if they are a noun phrase and no more."""
    start = at
    while (
        _word(tokens, start - 1).role in ("", "determiner") or _word(tokens, start - 1).text == "of"
    ):
        start -= 1
    if _word(tokens, start - 1).role not in ("and", "then", "while", "with"):
        return None
    noun, end = read_noun([token.word for token in tokens[:at]], start)
    return start if noun and end == at else None


def _including(tokens: Tokens, at: int) -> None:
    """ "Birds including crows and gulls call" is about the crows and the gulls."""
    comma = _word(tokens, at - 1).text == ","
    general = _word(tokens, at - 1 - comma)
    start = _clause_start(tokens, at - comma)
    closing = next((end for end in range(at, len(tokens)) if tokens[end].word.text == ","), 0)
    if comma and closing and _word(tokens, closing + 1).role == "auxiliary":
        del tokens[at - 1 : closing + 1]  # "a crowd, including children, is cheering"
    elif start is not None and general.kind == "human":
        _, end = read_noun([token.word for token in tokens], at + 1)
        del tokens[at - comma : end]
    elif start is not None and (general.sound == "noise" or (general.plural and general.kind)):
        del tokens[start : at + 1]
    else:
        _containing(tokens, at)


def _carries_on(tokens: Tokens, at: int) -> None:
    talk = _word(tokens, _past_modifiers(tokens, at + 2))
    if _word(tokens, at + 1).text in ("on", "in") and talk.sound == "speech":
        form = tokens[at].word.form
        tokens[at : at + 2] = [
            _as(tokens[at], "have" if form == "base" else inflected("have", form))
        ]


def _drowns(tokens: Tokens, at: int) -> None:
    """A sound that drowns another is heard with it."""
    if (
        _word(tokens, at - 1).role in ("determiner", "auxiliary")
        or _word(tokens, at + 1).role != "determiner"
    ):
        return
    noun, _ = read_noun([token.word for token in tokens], at + 1, inside=True)
    if noun and noun.head.sound:
        tokens[at] = _as(tokens[at], "with")


def _then_comes(tokens: Tokens, at: int) -> None:
    first = _word(tokens, at - 1).text == "then" and tokens[at].word.form == "s"
    if first and _word(tokens, at + 1).role == "determiner":
        del tokens[at]


def _hears(tokens: Tokens, at: int) -> None:
    """What someone in the caption hears is heard in the clip too."""
    start = at + 1 + (_word(tokens, at + 1).text == "to")
    noun, _ = read_noun([token.word for token in tokens], start, inside=True)
    if noun and noun.head.sound and noun.determiner != "the":
        tokens[at:start] = [_as(tokens[at], "with")]


def _has_trouble(tokens: Tokens, at: int) -> None:
    """An engine that "has trouble starting" tries to start."""
    verb = _word(tokens, at + 2)
    if _word(tokens, at + 1).text in ("trouble", "difficulty") and verb.form == "ing":
        form = tokens[at].word.form
        texts = ("try" if form == "base" else inflected("try", form), "to", verb.verb)
        tokens[at : at + 3] = map(_as, tokens[at : at + 3], texts)


def _alternates(tokens: Tokens, at: int) -> None:
    if _word(tokens, at + 1).text == "between" and _word(tokens, at + 2).form == "ing":
        del tokens[at : at + 2]


def _watches(tokens: Tokens, at: int) -> None:
    """Whatever someone watches happen is heard happening."""
    noun, end = read_noun([token.word for token in tokens], at + 1)
    if (
        noun
        and (noun.head.kind or noun.head.sound)
        and _word(tokens, end).group
        and _word(tokens, at - 1).role != "determiner"
    ):
        tokens[at] = _as(tokens[at], "while")


def _signals_with(tokens: Tokens, at: int) -> None:
    """A ship that "signals with its horn" blows its horn."""
    blown = _word(tokens, _past_modifiers(tokens, at + 2)).sound in ("honk", "whistle")
    if blown and _word(tokens, at + 1).text == "with":
        form = tokens[at].word.form
        tokens[at : at + 2] = [
            _as(tokens[at], "blow" if form == "base" else inflected("blow", form))
        ]


def _up_and_down(tokens: Tokens, at: int) -> None:
    if _word(tokens, at + 1).role == "determiner":  # "up and down the stairs"
        tokens[at] = tokens[at]._replace(word=_UP_AND_DOWN)


def _full_of(tokens: Tokens, at: int) -> None:
    """The people of "a hall full of people" are heard, and the water of a full jug is not."""
    if _word(tokens, _past_modifiers(tokens, at + 1)).kind in ("water", "thing"):
        tokens[at] = _as(tokens[at], "filled with")


def _beside_a_sound(tokens: Tokens, at: int) -> None:
    """Whoever is "near a brook" or "beside a busy road" is heard with the brook or the traffic."""
    before = [token.word for token in tokens[:at]]
    if not any(word.kind in ANIMATE for word in before) or not any(w.group for w in before):
        return
    noun, end = read_noun([token.word for token in tokens], at + 1, inside=True)
    if noun is None or _word(tokens, end).role not in ("and", "then", "while", "with"):
        return
    if any(word.form == "ing" for word in noun.words) or _word(tokens, at - 1).form == "past":
        return
    loud = any(word.text in ("noisy", "loud", "busy") for word in noun.words)
    heard = [_as(tokens[at], "while"), _as(tokens[at], "there is")]
    if loud and noun.head.noun in _ROADS:
        tokens[at:end] = [*heard, _as(tokens[end - 1], "traffic")]
    elif (
        noun.head.noun in _FLOWING
        or (noun.head.text == "water" and "stream" in noun.portion)
        or (loud and noun.head.kind in ("machine", "engine", "vehicle"))
        or (loud and noun.head.noun in ("crowd", "audience"))
    ):
        tokens[at : at + 1] = heard


def _before_a_crowd(tokens: Tokens, at: int) -> None:
    if _word(tokens, at + 3).noun in ("crowd", "audience"):  # "speaks to a noisy crowd"
        _beside_a_sound(tokens, at)


def _is_noisy(tokens: Tokens, at: int) -> None:
    """People who "are very noisy" are heard."""
    start = at - 1 - (_word(tokens, at - 1).text in tables.DEGREE)
    said_of = _word(tokens, start).role == "auxiliary" and _word(tokens, start - 1).kind == "human"
    if said_of and _word(tokens, at + 1).role:
        tokens[start : at + 1] = [_as(tokens[at], "can be heard")]


_BY_VERB: dict[str, Callable[[Tokens, int], object]] = {
    "make": _makes,
    "produce": _makes_several,
    "emit": _makes_several,
    "create": _makes_several,
    "generate": _makes_several,
    "cause": _causes,
    "try": _tries_to,
    "signal": _signals_with,
    **dict.fromkeys(("watch", "see", "observe", "film"), _watches),
    "alternate": _alternates,
    "have": _has_trouble,
    "hear": _hears,
    "listen": _hears,
    "come": _then_comes,
    **dict.fromkeys(("drown", "mask", "overpower", "obscure", "cover", "deafen"), _drowns),
    "carry": _carries_on,
    "engage": _carries_on,
    "go": _goes,
    "burst": _bursts_into,
    "break": _bursts_into,
    "erupt": _bursts_into,
    "pretend": _tries_to,
    "attempt": _tries_to,
}
_RULES = {
    text: rule
    for verb, rule in _BY_VERB.items()
    for text in (verb, inflected(verb, "s"), inflected(verb, "ing"))
}
del _RULES["hear"]  # as in "you hear a bang", which the grammar reads
_RULES |= {"that": _relative, "which": _relative, "open": _open_and_shut}
_RULES |= {"containing": _containing, "featuring": _containing, "including": _including}
_RULES |= {"up and down": _up_and_down, "full of": _full_of}
_RULES |= dict.fromkeys(("near", "beside", "by", "next to", "close to"), _beside_a_sound)
_RULES |= dict.fromkeys(("to", "in", "in front of", "among"), _before_a_crowd)
_RULES |= {"noisy": _is_noisy, "loud": _is_noisy}
_RULES |= {"without": _subject_without, "no": _subject_without}
_RULES |= {
    "and": _two_prepositions,
    "male": _both_sexes,
    "female": _both_sexes,
    "like": _sounds_like,
}


def rewritten(tokens: Tokens) -> Tokens:
    """Changes the list in place, from the end so that a change shifts nothing still to be read."""
    for at in [at for at, token in enumerate(tokens) if token.word.text in _RULES][::-1]:
        if at < len(tokens) and (rule := _RULES.get(tokens[at].word.text)):
            rule(tokens, at)
    return tokens
