"""Takes the denials out of any prompt, from its text alone. See docs/negation.md."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from workbench.prompts.grammar.reader import find_mentions
from workbench.prompts.grammar.segments import split
from workbench.prompts.rewriting.tokens import tokenise
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import look_up

QUIET_SCENE = "A quiet scene"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{pattern})(?![\w'-])", re.IGNORECASE)


_BE = r"(?:is|are|was|were|stays?|remains?|has been|have been)"
_WHOLLY = r"(?:(?:both|all|also|\w+ly) )?"
_MEDIUM = r"(?:the|this) (?:recording|clip|audio|scene|track|soundscape)"
# Each denies the phrase after it.
_OPENER = (
    r"without|w/o|sans|minus|instead of|rather than|in place of|excluding|lacking|lacks?|omits?"
    r"|omitting|excludes?|leaves? out|leaving out|avoids?|avoiding|replaces|replacing"
    rf"|(?:{_BE} )?{_WHOLLY}(?:devoid of|void of|free of|free from)"
    rf"|{_BE} missing(?= (?!from|alto)\w)"
    r"|(?:an? |the )?(?:complete |total )?(?:absence|lack) of"
)
_IDIOM = _words(
    r"not (?:only|too|very|so|far|quite|overly|unlike)|no (?:less|more than|matter|longer than)"
    r"|(?:nothing|no one|nobody) (?:but|except)|no\. ?\d+"
    r"|(?:without|with no|no) (?:an? |any )?"
    r"(?:paus(?:e|es|ing)|stop(?:ping)?|end|break|interruptions?|warning|fail|rest|let-?up)"
    r"(?= *(?:$|[,;.!?]|(?:and|as|while|in|on|for|but)\b))"
)
_CUT = re.compile(
    r"((?:\s*(?:[,;:!?()\n–—]|\.(?!\w)| - )\s*|\s*(?<![\w'-])(?:"
    r"and|or|nor|but|yet|although|though|however|whereas|while|whilst|because|since|as(?! well)"
    r"|so(?= (?:you|all|the|it|there))|when|followed by|then|along with|with|only|just"
    rf"|instead(?! of)|{_OPENER})(?![\w'-])\s*)+)",
    re.IGNORECASE,
)
_OPENS = _words(_OPENER)
_LISTS = re.compile(r"[\s,]*(?:and|or|nor)?\s*", re.IGNORECASE)
_NEGATOR = _words(r"no|not|never|neither|none|nobody|nothing|nowhere|cannot|\w+n't|fails? to")
_GONE = _words(
    rf"(?:{_BE} {_WHOLLY}(?:absent|missing|inaudible|unheard|gone|nonexistent|omitted|excluded"
    r"|left out|removed|eliminated|silenced|muted|silent|undetectable)|absent|ha(?:s|ve) vanished)"
    r"(?: altogether| entirely| completely| here| (?:from|of|in) .*)?$"
)
_FREE = re.compile(r"\b(\w+)-free\b ?", re.IGNORECASE)
_RUNS_ON = re.compile(r"\b([\w']+)(?= no (?!longer)\w)")  # "slow jazz no vocals"
_FINITE = _words(r"is|are|can|cannot|hear|features|includes|contains|captures|has")
_CALM = r"(?:quiet|still|silent|calm|silence|stillness)"
_EMPTY = re.compile(
    rf"(?:(?:{_MEDIUM}|the (?:area|place)|all|it|everything|there|you hear|is|stays|remains"
    rf"|nothing but|completely|throughout|{_CALM}|please|generate|an?)\b ?)*",
    re.IGNORECASE,
)
_SAID_PLAINLY = [
    (_words(pattern), plain)
    for pattern, plain in (
        (r"(?:(?:at no point do|do not|don't) (?:you )?|you \w+ (?:not )?|you )hear", ""),
        (r"(?:do not|don't|never) (?:include|add|use|play|generate|want)", ""),
        (rf"(?:{_MEDIUM} (?:does not |doesn't )?(?:ha(?:s|ve)|contains?|includes?))", ""),
        (r"there(?: (?:is|are|was|were)(?:n't)?|'s)", ""),
        (r"(?:is|are|can(?:not|'t)?|to)(?: not| never| nowhere to)?(?: be)? (?:heard|audible)", ""),
        (r"no one|nobody|anyone|anybody", "someone"),
        (r"nothing|anything", "something"),
        (
            r"(?:is|are)(?: not|n't)|no longer|no|not|never|neither|none of|any|at all|whatsoever",
            "",
        ),
        (r"^\s*(?:(?:the |an? )?(?:sounds?|trace|sign|hint) )?of|^\s*(?:it|he|she|they)", ""),
    )
]
_DOES_NOT = _words(r"(?:(?:does|do|did|will)(?: not|n't)|never|fails? to) (?!hear)(\w+)")


class Affirmed(NamedTuple):
    text: str  # what is left to ask for
    denied: tuple[str, ...]  # each in the affirmative

    @property
    def negative_prompt(self) -> str:
        return ", ".join(self.denied)


@dataclass
class _Piece:
    link: str  # the punctuation and connectives before it
    text: str
    masked: str  # with idioms such as "without pause" blanked out
    denied: bool = False

    @property
    def continues_list(self) -> bool:
        return _LISTS.fullmatch(self.link) is not None


def affirm(text: str) -> Affirmed:
    """A text that denies nothing comes back unchanged, and one that denies all asks for quiet."""
    plain = text.replace("’", "'")
    freed = tuple(_FREE.findall(plain))
    pieces = _pieces(_RUNS_ON.sub(_with_comma, _FREE.sub("", plain)))
    _mark(pieces)
    if not freed and not any(piece.denied for piece in pieces):
        return Affirmed(text, ())
    return Affirmed(_kept(pieces, text), tuple(dict.fromkeys((*freed, *_denied(pieces)))))


def _with_comma(match: re.Match[str]) -> str:
    word = look_up(match[1].lower())
    takes_it = word.role or "'" in word.text or word.group in ("emit", "silent", "speech")
    return match[1] if takes_it else f"{match[1]},"


def _pieces(text: str) -> list[_Piece]:
    masked = _IDIOM.sub(lambda idiom: "_" * len(idiom[0]), text)
    pieces, link, start = [], "", 0
    for cut in (*_CUT.finditer(masked), None):
        end = cut.start() if cut else len(text)
        if text[start:end].strip():
            pieces.append(_Piece(link, text[start:end], masked[start:end]))
            link = ""
        if cut:
            link, start = link + cut[0], cut.end()
    return pieces


def _is_clause(piece: _Piece) -> bool:
    if _FINITE.search(piece.text):
        return True
    segments, _ = split(tokenise(piece.text))
    mentions = find_mentions(segments)
    named = piece.text.lower().startswith(("the sound", "any ", "of ")) or " being " in piece.text
    return not named and any(one.finite for m in mentions for one in m.predicates)


def _mark(pieces: list[_Piece]) -> None:
    for at, piece in enumerate(pieces):
        opener = _OPENS.search(piece.link + piece.masked)
        opened = (opener and opener.start() < len(piece.link)) or "nor" in piece.link.split()
        gone = _GONE.search(piece.masked) and not _EMPTY.fullmatch(piece.text)
        negated = _NEGATOR.search(piece.masked) and not _denies_a_manner(piece)
        if opened or gone or negated:
            piece.denied = True
            if not gone:
                _spread_forward(pieces[at + 1 :], "does not" in piece.text or not opened)
            if not opened and not _NEGATOR.match(piece.masked):
                _spread_backward(pieces[:at], piece)


def _denies_a_manner(piece: _Piece) -> bool:
    return re.fullmatch(r"not \w+ly", piece.text.strip(), re.IGNORECASE) is not None


def _spread_forward(rest: list[_Piece], verbs_too: bool) -> None:
    """Over the rest of a list, as far as its last "and" or "or"."""
    waiting: list[_Piece] = []
    for piece in rest:
        link = piece.link.strip().lower()
        if link in ("with", "as") and not waiting and not _is_clause(piece):
            piece.denied = True  # "without a boy playing with a ball"
            continue
        if not piece.continues_list or _EMPTY.fullmatch(piece.text):
            return
        either = link.endswith("or")
        if not either and (_NEGATOR.search(piece.masked) or _is_clause(piece)):
            return
        if link == ", and" and not waiting and not verbs_too and len(rest) == 1:
            return
        waiting.append(piece)
        if link != ",":
            for one in waiting:
                one.denied = True
            waiting = []


def _spread_backward(before: list[_Piece], last: _Piece) -> None:
    """Over the list that is the subject of "are absent" or "cannot be heard"."""
    if not _GONE.search(last.masked) and not re.search("heard|audible", last.text):
        return
    plural = re.search(r"\b(?:are|were|cannot)\b", last.text) is not None
    listed: list[_Piece] = []
    after = last
    for piece in reversed(before):
        if _opens_list(after, plural) or piece.denied or _is_clause(piece):
            break
        if not after.continues_list and after.link.strip() != "with":
            break
        listed.append(piece)
        after = piece
    joined = last.link.strip() != ","
    for piece in listed if _opens_list(after, plural) or (plural and joined) else ():
        piece.denied = True


def _opens_list(piece: _Piece, plural: bool) -> bool:
    """ "The sound of" does, except in "static and the sound of rain are absent"."""
    text = piece.text.lower()
    one_of_several = plural and text.startswith("the sound of") and piece.link.strip() == "and"
    return text.startswith("the sound") and not one_of_several


def _kept(pieces: list[_Piece], original: str) -> str:
    text, after_gap = "", False
    for piece in pieces:
        if piece.denied or _EMPTY.fullmatch(piece.text.strip()):
            after_gap = True
            continue
        link = piece.link
        if after_gap and not re.search(r"[.;]|and|while|then|with|followed", link):
            link = ", "
        text += (link if text else "") + piece.text
        after_gap = False
    text = re.sub(r"\b(hear) nothing but\b|\bdo (hear)\b", r"\1\2", text)
    text = re.sub(r"\b(some(?:one|thing|body)) else\b", r"\1", " ".join(text.split()))
    if not text:
        return QUIET_SCENE
    return text[0].upper() + text[1:] if original.lstrip()[:1].isupper() else text


def _denied(pieces: list[_Piece]) -> list[str]:
    phrases: list[str] = []
    before = None
    for piece in pieces:
        if piece.denied and (phrase := _affirmative(piece.text)):
            if before and before.denied and phrases and _goes_on(piece, phrase):
                link = "with" if "with" in piece.link.split() else "and"
                phrases[-1] += f" {link} {phrase}"
            else:
                phrases.append(phrase)
        before = piece
    return phrases


def _goes_on(piece: _Piece, phrase: str) -> bool:
    """Whether it is a second verb of the phrase before it, or a thing that it names."""
    first = look_up(phrase.split()[0].lower())
    verb = bool(first.verb) and not first.kind and phrase == piece.text.strip()
    return piece.link.strip() == "with" or (verb and piece.link.strip() in ("and", "or"))


def _affirmative(text: str) -> str:
    text = _GONE.sub("", text)
    for pattern, plain in _SAID_PLAINLY[:5]:
        text = pattern.sub(plain, text)
    text = _DOES_NOT.sub(lambda match: _doing(match[1]), text)
    for pattern, plain in _SAID_PLAINLY[5:]:
        text = pattern.sub(plain, text)
    text = " ".join(text.split())
    return text[:1].lower() + text[1:] if text[1:2].islower() or text[1:2] == " " else text


def _doing(verb: str) -> str:
    word = look_up(verb.lower())
    return with_ing(word.verb) if word.form in ("base", "s") else verb
