"""Finds where a noun phrase ends, which in "a train whistle blows" means finding the verb."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts import tables
from workbench.prompts.inflection import with_article, with_s
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, look_up
from workbench.prompts.phrases import NounPhrase

_SINGULAR = frozenset({"a", "an", "another", "one", "each", "every", "this"})
_PLURAL = frozenset({"several", "many", "multiple", "numerous", "various", "two", "three", "a few"})
_PRONOUNS = frozenset({"someone", "somebody", "something", "everyone"})
_SOUNDS_OFF = frozenset({"honk", "siren", "alarm", "ring", "whistle"})
_RARELY_NOUNS = frozenset({"run", "move", "emit", "play", "idle", "door"})
_AFTER_VERBS = tables.FLAT_ADVERBS | {"open", "shut", "closed"}
_SAID_OF_SOUNDS = frozenset({"start", "come", "go", "emanate", "echo", "occur", "play"})
_ONE_SHEEP = Word("sheep", noun="sheep", kind="animal")
_CONVINCING = 1.5


def starts_noun(words: Sequence[Word], at: int) -> bool:
    if at >= len(words):
        return False
    role = words[at].role
    return role in ("", "determiner", "pronoun") or _grades_adjective(words, at)


def _grades_adjective(words: Sequence[Word], at: int) -> bool:
    """Whether an adverb belongs to the modifier after it, as in "a very loud bang"."""
    if words[at].role != "adverb" or at + 1 >= len(words):
        return False
    after = words[at + 1]
    if at and words[at - 1].role == "determiner":
        return not after.role
    if at + 2 >= len(words) or words[at + 2].role not in ("", "list"):
        return False
    if at and words[at - 1].role == "preposition" and after.form == "past":
        return words[at].text.endswith("ly")  # "through tightly packed snow"
    return words[at].text in tables.DEGREE and after.adjective


def _verb_score(
    run: Sequence[Word], at: int, determiner: str, after: Word | None, outer_plural: bool | None
) -> float:
    """How much `run[at]` looks like the verb of the words before it."""
    word, before = run[at], run[at - 1]
    if _cannot_be_verb(word, before, at):
        return -9
    last = at == len(run) - 1
    animate = before.kind in ANIMATE
    if word.form == "ing":
        score = 4.0 if word.group else 2.5
    elif word.form == "past":
        score = 2.5 if word.group and not word.noun else 1.0 if not word.noun else -2.0
        score -= 3 * (not last and not animate) + 2 * word.adjective
    else:
        score = _present_tense_score(word, before, determiner, last, outer_plural)
        score -= 4 * bool(last and after and after.text == "of" and word.noun)
    if word.group == "occur" or (word.group == "change" and not _is_listed_noun(word) and last):
        score += 3
    if before.form == "ing" and before.sound and word.text == "starts":
        score += 4  # "heavy banging starts"
    score += _subject_score(before, word)
    if not last:
        score += _remainder_score(word, before, run[at + 1 :])
    elif after and after.text in ("his", "her") and word.form == "s" and animate:
        score += 4
    elif after and after.role == "determiner":
        score += 8 if after.text == "its" and word.form in ("s", "base") and word.group else 2
    elif after and after.text in ("out", "off", "up", "away") and word.group and not word.kind:
        score += 3
    if after and after.role == "auxiliary" and (last or not animate):
        score -= 7
    return score


def _cannot_be_verb(word: Word, before: Word, at: int) -> bool:
    return (
        not word.verb
        or not before.noun
        or before.text.endswith(("'s", "s'"))
        or (at > 1 and word.text in _AFTER_VERBS and before.form in ("s", "ing"))  # "moves slow"
        or (at > 1 and before.verb in ("start", "begin", "keep", "continue", "stop", "finish"))
        or (word.form == "ing" and bool(word.sound) and before.noun in tables.MEASURES)
    )


def _is_listed_noun(word: Word) -> bool:
    return bool(word.kind) or word.noun in tables.NOUN_GROUP or word.noun in tables.SETTINGS


def _present_tense_score(
    word: Word, before: Word, determiner: str, last: bool, outer_plural: bool | None
) -> float:
    """For "barks" and "bark", which are nouns too. Agreement is most of the evidence."""
    listed_noun, base = _is_listed_noun(word), word.form == "base"
    score = 4.5 if not word.noun else 3.0 if word.group else 0.0
    score -= 1.5 * (listed_noun and not (before.plural and base)) + 2.5 * (word.adjective and base)
    agrees = (
        base in (before.plural, outer_plural)
        or (before.plural and bool(before.kind or before.sound) and not listed_noun)  # a slip
        or word.text == "hit"  # may be a past tense
        or (word.text == "fly" and bool(before.kind))
    )
    score += 3 * (word.verb == "fly" and before.kind == "vehicle")
    score += 1 if agrees else -0.5 if before.kind in ANIMATE and not listed_noun else -2.5
    if not base and last and determiner in _SINGULAR:
        return score + 3
    if not base and determiner in _SINGULAR and before.kind and not before.plural and word.group:
        score += 2 * (not word.kind and not word.sound)  # "an engine gains speed"
    counted = (
        not base and determiner in _PLURAL and before.kind != "human" and not before.plural
    )  # "two dog barks"
    sounds_off = (determiner and before.sound in _SOUNDS_OFF) or (before.plural and base)
    if (counted and word.noun) or (word.verb == "sound" and not sounds_off):
        return score - 4
    surely_verb = (
        (before.kind or before.noun in tables.ACTIVE)
        and word.group in _RARELY_NOUNS
        and not listed_noun
    )
    return score + 2 * bool(surely_verb and not agrees)


def _subject_score(before: Word, word: Word) -> float:
    """How much the word before looks like the head of a subject."""
    if before.text in _PRONOUNS:
        return 5
    if before.kind or before.noun in tables.ACTIVE:
        return -3 if before.text in tables.ADJECTIVES else 1
    if before.adjective:
        return -5 if before.text in tables.ADJECTIVES or word.noun else -1
    if before.form == "ing":
        if before.sound and word.form == "ing" and word.verb in _SAID_OF_SOUNDS:
            return 0  # "whistling coming from a pipe"
        return -3.5 if word.noun and word.group != "change" else 0
    return -1 if before.sound and not before.plural else 0


def _remainder_score(word: Word, before: Word, rest: Sequence[Word]) -> float:
    """How well the rest of the run would follow `word` as a verb."""
    first, animate, transitive = rest[0], before.kind in ANIMATE, word.verb in tables.TRANSITIVE
    acts = (animate and transitive) or word.verb in ("make", "emit", "produce", "create")
    score = 0.0
    if word.verb in ("start", "begin", "keep", "stop", "continue") and first.form == "ing":
        return (
            5 * bool(before.kind or before.sound) * (word.form != "ing")
        )  # "a van started moving"
    if word.group == "change" and word.form == "s" and before.sound:
        return 4 * bool(first.noun in tables.MEASURES or (first.adjective and len(rest) == 1))
    if not transitive and first.text not in tables.FLAT_ADVERBS and first.form != "ing":
        score -= 1.5 if animate or before.plural else 3
    if word.form == "ing" and first.noun in ("machine", "device") and before.kind == "thing":
        return -9  # "a log splitting machine"
    if word.form == "ing":
        runs_on = (first.kind or first.sound) and any(later.form == "ing" for later in rest[1:])
        score += 4 * bool(runs_on and (before.kind or before.sound))
        if (first.sound == "noise" or first.group == "occur") and not acts:
            score -= 6  # "a water dripping sound"
    return score


@lru_cache(maxsize=1 << 15)
def _find_verb(
    run: tuple[Word, ...],
    determiner: str,
    after: Word | None,
    inside: bool,
    outer_plural: bool | None,
) -> int:
    """The verb's place in a run of open-class words, or the run's length if it has none."""
    best, best_score = len(run), _CONVINCING
    for at in range(1, len(run)):
        score = _verb_score(run, at, determiner, after, outer_plural)
        if inside and run[at].form != "ing" and run[at].noun:
            score -= 2  # the clause has its verb already
        if score > best_score:
            best, best_score = at, score
            if score >= 3.5 and (run[at - 1].kind in ANIMATE or run[at - 1].plural or score > 5.5):
                break  # what follows is an object or another clause
    return best


def read_noun(
    words: Sequence[Word], at: int, inside: bool = False, outer_plural: bool | None = None
) -> tuple[NounPhrase | None, int]:
    """The noun phrase at `at`, and the place after it.

    `inside` says that the clause has its verb already. `outer_plural` is the number of an earlier
    noun that still awaits one, as "people" does in "people in the hall cheer".
    """
    if at < len(words) and words[at].role == "pronoun":
        return NounPhrase((words[at],), plural=words[at].text in ("they", "we")), at + 1
    start = at
    while at < len(words) and words[at].role == "determiner":
        at += 1
    determiners = [word.text for word in words[start:at]]
    determiner = " ".join(determiners)
    end = at
    while end < len(words) and (words[end].role in ("", "list") or _grades_adjective(words, end)):
        if end > at and words[end].role == "adverb" and not words[end - 1].adjective:
            break
        end += 1
    after = words[end] if end < len(words) else None
    run = tuple(words[at:end])
    if determiner in ("another", "one") and run and run[0].form in ("s", "ing") and len(run) == 1:
        human = tables.GROUP_MAKER.get(run[0].group) == "human"
        run = run if run[0].form == "ing" and not human else ()
    if not run:
        if not determiners:
            return None, at
        if after and after.text == "of" and determiners[-1] in tables.PORTIONS:
            inner, end = read_noun(words, at + 1)
            if inner and determiner == "one" and inner.head.text == "them":
                return NounPhrase((look_up("someone"),)), end
            if inner and determiner == "one" and inner.head.kind and " " not in inner.head.text:
                head = look_up(inner.head.noun)  # "one of the phones" is a phone
                inner = inner._replace(
                    words=(*inner.words[:-1], head), determiner="", plural=head.plural
                )
            return inner and inner._replace(plural=inner.plural and inner.head.plural), end
        if determiners[-1] in ("another", "one", "her", "some"):
            return NounPhrase((Word(determiners[-1], "pronoun"),)), at
        return None, at
    size = _find_verb(run, determiners[-1] if determiners else "", after, inside, outer_plural)
    size = _before_next_phrase(run, size, determiner in _SINGULAR)
    head = run[size - 1]
    if not head.noun or head.text.endswith("'s"):
        return None, at + size
    if determiners and determiners[-1] in _PLURAL and not head.plural:
        if head.kind and head.noun == head.text and head.noun not in tables.MASS:
            head = look_up(tables.PLURALS.get(head.noun) or with_s(head.noun))  # "two woman"
        elif head.sound:
            determiner = ""
    if head.text == "rains" or (head.text in ("women", "men") and determiner in _SINGULAR):
        head = look_up(head.noun)
    if len(determiners) > 1 and determiners[0] in _SINGULAR and determiners[-1] in _PLURAL:
        determiner = determiners[-1]  # "a two men"
    if head.text == "sheep" and determiner in _SINGULAR:
        head = _ONE_SHEEP
    # "cars alarms" lacks an apostrophe, and reads well as "car alarms".
    modifiers = [look_up(w.noun) if w.plural and w.kind else w for w in run[: size - 1]]
    noun = NounPhrase((*modifiers, head), determiner, plural=head.plural)
    return _with_owner(noun, words, at + size, inside)


def _before_next_phrase(run: Sequence[Word], size: int, singular: bool) -> int:
    """Shortens a run that goes on past its head, as in "an object hard" or "dishes loud music"."""
    for at in range(1, size):
        before, word = run[at - 1], run[at]
        if before.text in _PRONOUNS or word.text in _PRONOUNS:
            return at
        headed = (before.kind or before.sound) and not before.adjective
        if headed and word.text in tables.ADJECTIVES and (before.plural or at == size - 1):
            return at
        trails = word.adjective and at == size - 1 and not (word.kind or word.sound or word.verb)
        if headed and trails and word.text.endswith(("ent", "ous", "ble")):
            return at  # "a banjo prominent"
        if singular and word.plural and word.kind in ANIMATE and at == size - 1:
            scene = before.noun in tables.SETTINGS or before.sound in ("rain", "thunder", "wind")
            if scene and not before.adjective:
                return at  # "during a storm birds chirp"
        owned = word.noun == "voice" or before.kind in ("vehicle", "animal", "bird")
        owned = owned or (singular and at == 1)  # "a clocks hand"
        if headed and before.plural and not owned and (word.kind or word.noun in tables.ACTIVE):
            return at
    while size > 1 and not run[size - 1].noun:
        size -= 1
    return size


def _with_owner(
    noun: NounPhrase, words: Sequence[Word], at: int, inside: bool
) -> tuple[NounPhrase, int]:
    link = words[at].text if at < len(words) else ""
    if link != "of" and not (link in ("from", "by") and noun.is_sound):
        return noun, at
    inner, end = read_noun(words, at + 1, inside, None if inside or noun.is_sound else noun.plural)
    if inner is None or inner.head.role:
        return noun, end if link == "of" else at
    name = noun.head.noun
    if link == "of" and name in tables.PORTIONS:
        portion = " ".join([noun.determiner, *(word.text for word in noun.words), "of"]).strip()
        portion = portion.replace(" ,", ",")
        if noun.determiner in ("", "a", "an") and not noun.head.plural:
            portion = with_article(portion.removeprefix(f"{noun.determiner} "))
        if name in ("kind", "type", "sort", "species") or (name == "series" and not inner.plural):
            return inner, end
        if name in ("amount", "volume") and noun.plural:
            return inner, end
        if inner.head.noun in tables.SETTINGS and name not in ("bit", "piece"):
            return noun, end
        plural = inner.plural if name in tables.COLLECTIVE else noun.plural
        return inner._replace(portion=portion, plural=plural), end
    if link != "of" and not (inner.head.kind or inner.head.noun in tables.ACTIVE):
        return noun, at
    abstract = not inside or inner.head.noun in tables.SETTINGS or inner.words[0].form == "ing"
    if is_source(noun) and not noun.is_sound and not is_source(inner) and abstract:
        return noun, end  # "dogs of varying sizes"
    if inner.words[0].text in tables.RELATIVE and not (noun.is_sound and inner.head.kind):
        return noun, end
    return noun._replace(owner=inner, owner_link="of" if link == "of" else "from"), end


def is_source(noun: NounPhrase) -> bool:
    """Whether it can be the subject of a sound."""
    return bool(noun.head.kind or noun.head.sound)


def names_sound(word: Word) -> bool:
    return bool(word.verb) and word.group not in VAGUE


def made_of_source(noun: NounPhrase) -> bool:
    return any(word.kind for word in noun.words)
