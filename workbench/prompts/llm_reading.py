"""Reads a free sentence for what it says of each event. When in doubt, it refuses to say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from workbench.prompts.analysis import Analysis
from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.prompts.phrasing.forms import Forms, is_faint
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word, look_up
from workbench.prompts.vocabulary.spelling import respelled

_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|[,;:.!?–—()]")
# Each opens a phrase that it denies.
_LEADING = re.compile(
    r"without|instead of|rather than|(?:in|takes the|take the) place of|(?:absence|lack) of"
    r"|devoid of|void of|free (?:of|from)|lacks?|lacking|omits?|omitting|excludes?|excluding"
    r"|replaces?|replacing|leaves out|(?:absent|missing) from the \w+ (?:is|are)|neither|nor"
)
_NEGATOR = re.compile(r"no|not|never|none|nobody|nothing|nowhere|fails? to|refrains? from")
# Each denies what stands before it.
_TRAILING = re.compile(
    r"absent|missing|inaudible|unheard|gone|nonexistent|omitted|excluded|removed|eliminated"
    r"|undetectable|imperceptible|muted?|silenced|soundless|noiseless|left out|replaced"
)
_CALM = re.compile(r"quiet(?:ness)?|still(?:ness)?|silen(?:t|ce)|calm|peaceful|hush(?:ed)?|serene")
_BREAK = re.compile(
    r"[,;:.!?–—()]|and|or|but|yet|while|whilst|whereas|though|although|however|as|with|then"
    r"|instead|because|since|so|when|before|after|leaving|except|which|that|who|where|amid"
    r"|despite|until|followed by"
)
_LISTING = (",", "and", "or")
_UNSURE = re.compile(r"stop(?:s|ped|ping)?|ceas\w+|only|just|always|barely|hardly|very|much")
_HEDGE = re.compile(r"almost|nearly|mostly|partly|partially|maybe|perhaps|may|might|if|unless")
_WHOLLY = re.compile(r"entirely|completely|totally|wholly|utterly|notably|noticeably|simply|fully")
_LOUD = re.compile(r"loud(?:ly|er)?|noisy|noisily|strong(?:ly)?|heav(?:y|ily)|clearly")
# Words about the recording, which name no sound of their own.
_FRAME = frozenset(
    """sound noise audio recording clip scene hear heard audible present feature include contain
    capture fill air trace sign hint point moment time pass remain stay have do make there
    everything whole entire background distance continue occur come sounding faint soft distant
    muffled low volume only silence stillness quiet calm area room place space street
    surroundings environment atmosphere setting""".split()  # noqa: SIM905
)
_STAYS = re.compile(r"is|are|was|were|(?:stay|remain|keep|fall)s?|go(?:es)?|both|all|\w+ly")
_ANOTHER = frozenset({"other", "another", "second", "different"})


class UnclearError(Exception):
    """Why a sentence cannot be given a truth: a label to count by, and advice for its writer."""

    def __init__(self, kind: str, advice: str) -> None:
        super().__init__(advice)
        self.kind = kind


class Reading(NamedTuple):
    states: tuple[frozenset[str], ...]  # all that is said of each event
    calls_scene_quiet: bool


class _Sound(NamedTuple):
    words: frozenset[str]
    keys: frozenset[str]
    core: frozenset[str]  # without modifiers
    action: frozenset[str]  # the keys that name what is heard, as against its source


@dataclass
class _Piece:
    """The words between two connectives."""

    link: str
    words: list[str] = field(default_factory=list)
    denies_next: bool = False  # "without a dog barking, or rain"
    denies_previous: bool = False  # "rain and wind are absent"
    denials: int = 0
    calls_scene_quiet: bool = False
    borrowed: frozenset[str] = frozenset()

    @property
    def keys(self) -> frozenset[str]:
        return _keys(self.words) | self.borrowed


def read(text: str, analysis: Analysis) -> Reading:
    sounds = [
        _sound(event.phrase, forms)
        for event, forms in zip(analysis.events, analysis.forms, strict=True)
    ]
    own = frozenset(word for sound in sounds for word in sound.words)
    known = _keys(_words(analysis.caption)).union(*(sound.keys for sound in sounds))
    pieces = _pieces(_words(text), own)
    _share_verbs(pieces, sounds)
    _spread_denials(pieces)
    states: list[set[str]] = [set() for _ in sounds]
    quiet, last = False, None
    unplaced: list[int] = []
    for piece in pieces:
        named = _named(piece, sounds)
        _refuse_strangers(piece, known, own, bool(named))
        quiet |= piece.calls_scene_quiet
        for at in named:
            states[at].add(_state(piece, frozenset().union(*(sounds[n].words for n in named))))
        if named:
            last = piece
        elif last and not last.denials and piece.denials and not piece.keys:
            raise UnclearError("truth", "It is unclear which sound is denied. Name it.")
        elif not piece.denials and any(is_faint(w) and w not in own for w in piece.words):
            raise UnclearError("truth", "It is unclear which sound is faint. Name it.")
        elif not piece.denials:
            # "There is only wind" keeps a sound without its verb.
            heard = _keys([word for word in piece.words if _word(word).sound])
            unplaced += [at for at, sound in enumerate(sounds) if heard & sound.core]
    if any(states[at] == {ABSENT} for at in unplaced):
        raise UnclearError("truth", "A sound is both named as heard and denied. Name it once.")
    return Reading(tuple(map(frozenset, states)), quiet)


def _words(text: str) -> list[str]:
    text = text.lower().replace("’", "'")
    text = re.sub(r"\bcan(?:'t|not)\b", "can not", text).replace("won't", "will not")
    return _TOKEN.findall(re.sub(r"'s\b", "", text.replace("n't", " not")))


def _word(text: str) -> Word:
    return look_up(respelled(text))


def _key(text: str) -> str:
    """One name for a word's forms and synonyms. Empty for a word that tells no sounds apart."""
    if text in _ANOTHER:
        return "other"
    word = _word(text)
    if word.role or not text[0].isalpha() or _FRAME.intersection((text, word.noun, word.verb)):
        return ""
    group = word.sound or word.group
    if group not in VAGUE:
        # "A man" and "a woman" stay apart, while "speech" and "talks" are one.
        return group
    return tables.SYNONYM.get(word.noun, word.verb or word.noun or text)


def _keys(words: Sequence[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_key, words)))


def _sound(phrase: str, forms: Forms) -> _Sound:
    words = _words(" ".join([phrase, forms.present.noun, *forms.present.clauses]))
    core = _words(forms.absent.any)
    heard = [w for w in core if _word(w).form == "ing" and not _word(w).kind]
    heard = heard or [w for w in core if _word(w).sound]
    return _Sound(frozenset(words + core), _keys(words + core), _keys(core), _keys(heard))


def _match(pattern: re.Pattern[str], words: Sequence[str], at: int) -> int:
    """How many words from `at` the pattern takes."""
    sizes = range(min(5, len(words) - at), 0, -1)
    return next((n for n in sizes if pattern.fullmatch(" ".join(words[at : at + n]))), 0)


def _pieces(words: list[str], own: frozenset[str]) -> list[_Piece]:
    pieces, at = [_Piece("")], 0
    while at < len(words):
        piece, word = pieces[-1], words[at]
        following = words[at + 1] if at + 1 < len(words) else "."
        if _HEDGE.fullmatch(word) and word not in own:
            raise UnclearError("truth", f'Do not hedge with "{word}".')
        # "The clip is missing a bark", as against "a bark is missing from the clip".
        opens_noun = _word(following).role == "determiner" or _word(following).noun
        takes_object = word == "missing" and bool(opens_noun) and not _keys(piece.words)
        if size := _match(_LEADING, words, at) or int(takes_object):
            ends_clause = _BREAK.fullmatch(following) and piece.words  # "the bark is lacking"
            if ends_clause:
                piece.denials, piece.denies_previous = piece.denials + 1, True
            else:
                cancels = int(at > 0 and words[at - 1] in ("not", "never", "no"))
                pieces.append(_Piece(word, denies_next=True, denials=1 + cancels))
        elif size := _match(_NEGATOR, words, at):
            if word == "no" and piece.words and _key(piece.words[-1]):
                pieces.append(piece := _Piece(word))
            piece.denials += 1
            if _keys(piece.words) and word != "no":
                piece.denies_previous = True
            else:
                piece.denies_next = True
        elif word not in own and (size := _match(_TRAILING, words, at)):
            if word == "muted" and _key(following):
                raise UnclearError("truth", 'A "muted" sound may still be heard. Use another word.')
            piece.denials, piece.denies_previous = piece.denials + 1, True
            if following == "by":
                pieces.append(_Piece("by"))
        elif size := _match(_BREAK, words, at):
            if piece.words or piece.denials or piece.calls_scene_quiet:
                pieces.append(_Piece(word))
            elif piece.link in _LISTING:
                piece.link = word
        else:
            size = 1
            said_of_it = _BREAK.fullmatch(following) or _word(following).role or not _key(following)
            adverb = word == "still" and _word(following).role in ("auxiliary", "heard")
            if _CALM.fullmatch(word) and word not in own and said_of_it and not adverb:
                if _keys(piece.words) and _STAYS.fullmatch(piece.words[-1]):  # "the dog is silent"
                    piece.denials, piece.denies_previous = piece.denials + 1, True
                else:
                    piece.calls_scene_quiet = True
            else:
                piece.words.append(word)
        at += size
    return [piece for piece in pieces if piece.words or piece.denials or piece.calls_scene_quiet]


def _is_clause(piece: _Piece) -> bool:
    """Whether it has a subject and a finite verb, as "a dog barks" does and "a dog" does not."""
    before = None
    for text in piece.words:
        word = _word(text)
        if (word.role == "auxiliary" and text != "being") or text in ("do", "does", "hear"):
            return True
        subject = before and before.noun and not before.adjective and before.form != "ing"
        if before and subject and word.form == ("base" if before.plural else "s"):
            return True
        before = word
    return False


def _share_verbs(pieces: list[_Piece], sounds: Sequence[_Sound]) -> None:
    """The man of "a man and a girl talk" talks too, and laughs in "a man talks and laughs"."""
    actions = frozenset().union(*(sound.action for sound in sounds))
    for piece, after in reversed(list(pairwise(pieces))):
        if after.link in _LISTING and piece.keys and not piece.keys & actions:
            wanted = [s.action for s in sounds if piece.keys & s.core]
            piece.borrowed = after.keys & frozenset().union(*wanted)
    for piece, after in pairwise(pieces):
        first = next((w for w in after.words if _key(w) or _word(w).role == "determiner"), "")
        if first and _key(first) in actions and _word(first).form:
            fitting = [s.core - s.action for s in sounds if s.action & after.keys]
            after.borrowed |= frozenset().union(*(f for f in fitting if f <= piece.keys))


def _spread_denials(pieces: list[_Piece]) -> None:
    """A denial reaches over a list, and stops at a clause."""
    for at, piece in enumerate(pieces):
        if piece.denies_next or piece.denies_previous:
            pending = []
            for other in pieces[at + 1 :]:
                listed = piece.denies_next and other.link in _LISTING and not _is_clause(other)
                if other.denials or not (listed or other.link == "or"):
                    break
                pending.append(other)
                if other.link != ",":  # "instead of rain, applause" is no list
                    for member in pending:
                        member.denials = 1
        if piece.denies_previous:
            # "The traffic sounds and rain are both absent" only seems to open with a clause.
            link, several = piece.link, not {"both", "all"}.isdisjoint(piece.words[1:])
            for other in reversed(pieces[:at]):
                listed = link in ("and", "or") or (link == "," and piece.link != ",")
                if other.denials or not listed or (_is_clause(other) and not several):
                    break
                other.denials, link, several = 1, other.link, False


def _named(piece: _Piece, sounds: Sequence[_Sound]) -> list[int]:
    """The events that the piece fits best."""
    keys = piece.keys
    if not keys - {"other"}:  # "a noise" has no word of its own, and "that sound" is not it
        nouns = {_word(text).noun for text in piece.words} & {"noise", "sound"}
        bare = [at for at, s in enumerate(sounds) if not s.core and nouns & s.words]
        return [] if piece.link == "that" else bare
    shared = {at: keys & s.keys for at, s in enumerate(sounds) if keys & s.core - {"other"}}
    best = [at for at, own in shared.items() if not any(own < other for other in shared.values())]

    def missed(at: int) -> int:
        return len((sounds[at].core | sounds[at].keys & {"other"}) - keys)

    # "No speech" denies every speaker, but "no man speaks" leaves "a man speaks on a radio".
    whole = [shared[at] for at in best if not missed(at)]
    best = [at for at in best if not missed(at) or shared[at] not in whole]
    # In "a dog speaks", the verb is one event's and the source another's.
    sources = keys & frozenset().union(*(s.core - s.action for s in sounds if s.action))
    best = [at for at in best if not sources or sources & sounds[at].keys]
    if piece.denials:
        # "No dog" denies its bark; "no dog runs" does not.
        return [at for at in best if keys & sounds[at].action or keys <= sounds[at].keys]
    return [at for at in best if keys & sounds[at].action or not sounds[at].action]


def _refuse_strangers(
    piece: _Piece, known: frozenset[str], own: frozenset[str], names_event: bool
) -> None:
    for text in piece.words:
        word, key = _word(text), _key(text)
        if not key or key in known or key in ("other", "play") or text in own or is_faint(text):
            continue
        scenery = word.adjective or word.noun in tables.SETTINGS
        sounding = word.kind or word.sound or word.group not in VAGUE
        if not scenery and (sounding or not names_event):
            raise UnclearError("other sounds", f'Leave out "{text}": name only the listed sounds.')


def _state(piece: _Piece, own: frozenset[str]) -> str:
    added = [word for word in piece.words if word not in own]
    if piece.denials > 1:
        raise UnclearError("truth", "Two denials cancel each other. Deny a sound once in a clause.")
    if not piece.denials:
        faint = any(is_faint(word) for word in added) and not any(map(_LOUD.fullmatch, added))
        return FAINT if faint else PRESENT
    # "A dog does not bark loudly" still barks.
    for text in piece.words:
        manner = text.endswith("ly") and _word(text).role == "adverb"
        graded = _LOUD.fullmatch(text) or (is_faint(text) and not _word(text).verb)
        unsure = _UNSURE.fullmatch(text) and text in added
        if (manner or graded or unsure) and not _WHOLLY.fullmatch(text):
            raise UnclearError("truth", f'Deny the sound itself, and leave out "{text}".')
    return ABSENT
