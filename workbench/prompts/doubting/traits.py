"""Describes a reading by short strings, each of which has its weights in risks.tsv.

To rename a trait, or change what it means, is to fit the weights again.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from math import log
from typing import Any

from workbench.prompts.doubting.reading import Reading
from workbench.prompts.doubting.signs import Sign
from workbench.prompts.doubting.strain import oddities, strains
from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity, identify
from workbench.prompts.sameness.joins import Join
from workbench.prompts.vocabulary.lexicon import VAGUE, Word, look_up

# A function that yields traits, then its arguments. Parts recur, so their sums are cached:
# equal arguments, such as 0 and 0.0, must give the same traits.
Part = tuple[Any, ...]

_START, _END = Word("^", role="edge"), Word("$", role="edge")
_TELLING = frozenset({"something", "anything", "nothing", "someone", "sound", "noise", "other"})
_ARTICLES = frozenset({"a", "an", "the", "some"})
_QUOTED = re.compile('".*?"')


def parts_of(reading: Reading, signs: Sequence[Sign]) -> list[Part]:
    (mentions, kept, words, joins), groups, forms = reading
    dropped = [one for one in mentions if one not in kept]
    sign_total = int(-5 * sum(log(1 - weight) for weight, _ in signs))
    parts: list[Part] = [
        (_of_size, min(len(groups), 5), min(len(words), 22), len(joins), len(dropped)),
        (_of_strains, strains(reading), sign_total),
    ]
    parts += [(_of_sign, *sign) for sign in signs]
    parts += [(_of_join, join) for join in joins]
    parts += [(_of_dropped, *_outline(one)) for one in dropped if not one.restates]
    for (at, first), (to, second) in combinations(enumerate(groups), 2):
        if to - at < 3:
            link = second.mentions[0].link if to - at == 1 else "far"
            parts.append((_of_pair, "two", second.identities[0], first.identities[0], link))
    said: set[str] = set()
    for group, one in zip(groups, forms, strict=True):
        lead, phrase = group.mentions[0], one.name
        mended = f"{lead.fell_back:d} {lead.guessed:g} {lead.abrupt:d} {lead.after_strays:d}"
        parts += [
            (_of_event, *_outline(lead), mended, min(len(group.mentions), 4)),
            (_of_wording, "kept", phrase),
            (_of_wording, "denied", (one.absent_otherwise or one.absent).no),
        ]
        parts += [(oddities, m.subject, *m.predicates) for m in group.mentions]
        said |= _lemmas(phrase)
    return parts + _parts_of_words(words, said, min(len(groups), 3))


def _parts_of_words(words: list[Word], said: set[str], events: int) -> list[Part]:
    """Which of the caption's words the events say, and which words they bring in."""
    parts: list[Part] = []
    before, opener, after_said = _START, "^", True
    new = set(said)
    for word in words:
        lemma = _lemma(word)
        new.discard(lemma)
        if word.role:
            parts.append(
                (_of_function_word, before, word, events, after_said and lemma not in said)
            )
            opener = opener if word.text in _ARTICLES else word.text
        elif lemma in said:
            parts.append((_of_said, _class(before), word))
        else:
            parts.append((_of_lost, before, word, opener, after_said))
        before, after_said = word, lemma in said
    return parts + [(_of_new, lemma) for lemma in new]


def _outline(mention: Mention) -> tuple[Identity, str, bool, str]:
    verb = mention.predicates[0] if mention.predicates else None
    voice = "bare" if not verb else "passive" if verb.passive else "on" if verb.object else "active"
    return identify(mention), mention.link, mention.shares_subject, voice


def _lemma(word: Word) -> str:
    return word.verb or word.noun or word.text


def _words(phrase: str) -> list[Word]:
    return [look_up(text) for text in re.findall(r"[\w'-]+", phrase.lower())]


@lru_cache(maxsize=1 << 13)
def _lemmas(phrase: str) -> frozenset[str]:
    return frozenset(map(_lemma, _words(phrase)))


@lru_cache(maxsize=1 << 13)
def _class(word: Word) -> str:
    """What a rare word has in common with others: "Kvs" is a source, or a vague verb in -s."""
    if word.role or word.text in _TELLING:
        return word.text
    if not word.known:
        return "?"
    noun = "K" if word.kind else "S" if word.sound else "N" if word.noun else ""
    verb = word.form and ("v" if word.group in VAGUE else "V") + word.form
    return noun + "A" * word.adjective + verb


def _of_size(events: int, words: int, joins: int, dropped: int) -> Iterator[str]:
    yield f"events {events}"
    yield f"words {words // 2 * 2}"
    yield f"words each {min(words // events, 16)}"
    yield f"joins {min(joins, 4)} dropped {min(dropped, 4)}"
    yield from ["four words"] * (words // 4)


def _of_strains(found: frozenset[str], sign_total: int) -> Iterator[str]:
    yield from (f"strain {name}" for name in found)
    yield from ["signs"] * sign_total


def _of_sign(weight: float, reason: str) -> Iterator[str]:
    yield f"sign {weight:g} {_QUOTED.sub('_', reason)}"


def _of_join(join: Join) -> Iterator[str]:
    yield from _of_pair("join", join.a, join.b, join.link)
    yield from ("join", f"join rule {join.rule}", f"join rule {join.rule} {join.link}")
    yield f"join determiners {'/'.join(join.determiners)}"
    yield f"join distances {'/'.join(join.distances)}"
    yield f"join shared {join.shares_subject:d} {join.link} {join.has_object:d}"


def _of_pair(name: str, a: Identity, b: Identity, link: str) -> Iterator[str]:
    same_group = a.group == b.group
    for side, one, other in (("a", a, b), ("b", b, a)):
        yield f"{name} {side} group {one.group}"
        yield f"{name} {side} source {one.source}"
        yield f"{name} {side} verb {one.verb}"
        yield f"{name} source and group {one.source}/{other.group}"
    yield f"{name} groups {'/'.join(sorted((a.group, b.group)))}"
    yield f"{name} verbs {'/'.join(sorted((a.verb, b.verb)))}"
    yield f"{name} sources {'/'.join(sorted((a.source, b.source)))}"
    yield f"{name} kinds {a.kind}/{b.kind}"
    yield f"{name} group and link {a.group}/{link}"
    yield f"{name} same {a.source == b.source:d}{same_group:d} {link}"
    yield f"{name} stated {a.stated:d}{b.stated:d} {link}"
    yield f"{name} sourced {bool(a.source):d}{bool(b.source):d}{a.stated:d}{b.stated:d}"
    alike = f"{same_group:d}{a.plural == b.plural:d}{a.details == b.details:d}"
    yield f"{name} alike {alike} {a.kind if a.kind == b.kind else '-'}"


def _of_dropped(a: Identity, link: str, shares_subject: bool, voice: str) -> Iterator[str]:
    yield from ("dropped", f"dropped group {a.group}", f"dropped kind {a.kind} {a.stated:d}")
    yield from (f"dropped source {a.source}", f"dropped verb {a.verb}")
    yield f"dropped link {link} {voice} {shares_subject:d}"


def _of_event(
    a: Identity, link: str, shares_subject: bool, voice: str, mended: str, mentions: int
) -> Iterator[str]:
    yield from (f"event kind {a.kind}/{a.group}", f"event source {a.source}/{a.verb}")
    yield from (f"event verb {a.verb} {voice}", f"event link {link} {a.kind} {a.stated:d}")
    yield from (f"event mended {mended}", f"event mentions {mentions} {shares_subject:d}")


def _of_wording(form: str, phrase: str) -> Iterator[str]:
    words = [_START, *_words(phrase), _END]
    classes, lemmas = list(map(_class, words)), list(map(_lemma, words))
    yield f"{form} length {min(len(words) - 2, 12)}"
    yield from (f"{form} word {lemma}" for lemma in lemmas[1:-1] if form == "denied")
    yield from (f"{form} words {a} {b}" for a, b in pairwise(lemmas))
    yield from (f"{form} classes {a} {b}" for a, b in pairwise(classes))
    for (a, b), c in zip(pairwise(classes), classes[2:], strict=False):
        yield f"{form} classes {a} {b} {c}"


def _of_function_word(before: Word, word: Word, events: int, is_cut: bool) -> Iterator[str]:
    yield f"function word {word.text} {events}"
    yield f"caption classes {_class(before)} {word.text}"
    if is_cut:
        yield from _of_cut(before, word)


def _of_said(class_before: str, word: Word) -> Iterator[str]:
    yield f"said {_lemma(word)}"
    yield f"caption classes {class_before} {_class(word)}"


def _of_lost(before: Word, word: Word, opener: str, is_cut: bool) -> Iterator[str]:
    yield from ("lost", f"lost word {_lemma(word)}", f"lost class {_class(word)}")
    yield from (f"lost kind {word.kind}", f"lost group {word.sound or word.group}")
    yield f"lost after {opener} {_class(word)}"
    yield f"caption classes {_class(before)} {_class(word)}"
    if is_cut:
        yield from _of_cut(before, word)


def _of_cut(last: Word, lost: Word) -> Iterator[str]:
    """A phrase that ends where the caption went on may be cut short."""
    if not last.role:
        yield f"cut after {_lemma(last)}"
        yield f"cut classes {_class(last)} {_class(lost)}"


def _of_new(lemma: str) -> Iterator[str]:
    if not look_up(lemma).role:
        yield from ("new", f"new word {lemma}")
