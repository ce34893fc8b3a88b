"""Takes out what a caption says about a sound: its mood or its meaning."""

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import Rule, Tokens, in_each_form, stands_in, word_at
from workbench.prompts.vocabulary import tables

_MAKING = ("create", "make", "produce", "cause", "emit", "generate", "form", "give", "emanate")
_JOINED = "VERDICT|MOOD _ ADVERB* VERDICT|MOOD"


def _remark_end(tokens: Tokens, at: int) -> int:
    """The next connective that does not join two of the remark's own words."""
    while not fits(word_at(tokens, at), "LINK") or stands_in(tokens, at, _JOINED):
        at += 1
    return at


def _drop(tokens: Tokens, start: int, end: int) -> None:
    """The remark goes with its connective, if something before it is heard."""
    while word_at(tokens, start - 1).text in (",", "and"):
        start -= 1
    if any(fits(token.word, "HEARD|SOUND|POWERED|WATER") for token in tokens[:start]):
        del tokens[start:end]


def _effect(tokens: Tokens, at: int) -> None:
    """ "..., creating a sense of calm" and "which marks the hour" add no sound."""
    start = at - (word_at(tokens, at - 1).role == "relative")
    if start == at and not stands_in(tokens, at, ",|and _"):
        return
    end = _remark_end(tokens, at + 1)
    rest = [token.word for token in tokens[at + 1 : end]]
    if not any(fits(word, "MOOD") for word in rest):
        return
    audible = "AUDIBLE|#noise" if tokens[at].word.verb in _MAKING else "AUDIBLE"
    if not any(fits(word, audible) for word in rest):
        _drop(tokens, start, end)


def _verdict(tokens: Tokens, at: int) -> None:
    """ "..., which sounds rather eerie" and "and it seems pleasant" """
    linking = tokens[at].word.role == "auxiliary"
    if not stands_in(tokens, at, "RELATIVE _" if linking else "RELATIVE|it|, _"):
        return
    end = _remark_end(tokens, at + 1)
    rest = [token.word for token in tokens[at + 1 : end]]
    if rest and all(fits(word, "VERDICT|ADVERB|LINK") for word in rest):
        start = at - (word_at(tokens, at - 1).text != ",")
        if fits(rest[-1], "VERDICT") and (start == at or fits(word_at(tokens, start - 1), "LINK")):
            _drop(tokens, start, end)


RULES: dict[str, Rule] = {
    **in_each_form(dict.fromkeys((*_MAKING, *tables.REMARKING), _effect)),
    **dict.fromkeys(("sounds", "sound", "sounding", "seems", "feels", "is", "are"), _verdict),
}
