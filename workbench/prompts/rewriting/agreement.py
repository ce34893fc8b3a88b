"""Mends a stray or missing "s" or apostrophe, siding with the words that agree."""

from itertools import pairwise

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import CONNECTIVES, Tokens, read_as, word_at
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.inflection import plural_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, inflected

_OWNED = frozenset({"voice", "speech", "laughter", "conversation"})
_PARTS = "ENGINE+!PLURAL|horn+!PLURAL|whistle+!PLURAL|siren+!PLURAL|bell+!PLURAL"
_ONE = frozenset({"a", "an", "another", "one"})


def _determiner_at(tokens: Tokens, at: int) -> int:
    """The place before the modifiers of the noun at `at`."""
    at -= 1
    while fits(word_at(tokens, at), "WORD+ADJECTIVE|WORD+SOURCE|ING+SOUND"):
        at -= 1
    return at


def _renumber(tokens: Tokens, at: int, plural: bool) -> None:
    word = tokens[at].word
    text = plural_of(word.noun) if plural else word.noun
    modifiers = word.text.rpartition(" ")[0]  # of a compound
    if not modifiers or (*modifiers.split(), text) in tables.PHRASE_ROLE:
        tokens[at] = read_as(tokens[at], f"{modifiers} {text}".strip())


def _is_owned_sound(owner: Word, sound: Word) -> bool:
    return owner.kind in ANIMATE and sound.noun in _OWNED and not sound.text.endswith("ing")


def _possessive(tokens: Tokens, at: int) -> None:
    """An apostrophe in the wrong place, or in a plural or a verb."""
    word, after = tokens[at].word, word_at(tokens, at + 1)
    plain = word.text.replace("'", "")
    single = word_at(tokens, _determiner_at(tokens, at)).text in _ONE
    # "a horse's neigh" names a sound, but "tire's squealing" and "ducks' quack" are clauses.
    acts = after.form == "ing" or (after.form == "base" and word.text.endswith("'"))
    acts = acts and not after.kind and bool(word_at(tokens, at + 2).role)
    if word.kind and (acts or after.role):
        tokens[at] = read_as(tokens[at], word.noun if single or "'s" in word.text else plain)
        if not single and word.kind not in ("human", "animal"):
            _renumber(tokens, at, plural=True)
    elif word.text.endswith("'") and (single or not _is_owned_sound(word, after)):
        owns = single and (word.kind or word.noun in tables.ACTIVE)
        tokens[at] = read_as(tokens[at], f"{word.noun}'s" if owns else plain)


def _is_surely_verb(word: Word, after: Word) -> bool:
    return word.form == "s" and bool(word.group) and not word.kind and after.text != "of"


def _stray_plural(tokens: Tokens, at: int) -> None:
    """After "a", with a verb that does not settle the number: "a mules snort and then brays"."""
    word, verb = tokens[at].word, word_at(tokens, at + 1)
    if word.noun in tables.ALWAYS_PLURAL or not verb.group or verb.kind:
        return
    if not word_at(tokens, at + 2).role and word_at(tokens, at + 2).group != "emit":
        return  # "a mules clopping hooves"
    rest = [token.word for token in tokens[at + 1 :]]
    single = any(
        after.text == "it"
        or (first.text in ("and", "then") and after.form == "s" and not after.kind)
        for first, after in pairwise(rest)
    )
    if verb.form != "base" or single:
        _renumber(tokens, at, plural=False)
    if verb.form == "base" and single:
        tokens[at + 1] = read_as(tokens[at + 1], inflected(verb.verb, "s"))


def _plural_source(tokens: Tokens, at: int) -> None:
    """In "a horses snorts" and "women speaks" the verb is right."""
    word, verb = tokens[at].word, word_at(tokens, at + 1)
    if verb.text == "voices" and word.kind == "human":  # short of an apostrophe
        tokens[at] = read_as(tokens[at], word.text + ("'" if word.text.endswith("s") else "'s"))
        return
    if fits(word, "POWERED") and fits(verb, _PARTS) and fits(word_at(tokens, at + 2), "S|is|was"):
        _renumber(tokens, at, plural=False)  # "the trains whistle blows"
        return
    if verb.text != "is" and not _is_surely_verb(verb, word_at(tokens, at + 2)):
        if word_at(tokens, at - 1).text in ("a", "an"):
            _stray_plural(tokens, at)
        return
    start = _determiner_at(tokens, at)
    opener = word_at(tokens, start)
    paired = word_at(tokens, start - (opener.role == "determiner")).text == "and"
    misspelt = word.text == "women" and (opener.text == "the" or opener.role in CONNECTIVES)
    if (opener.text in _ONE or (misspelt and not paired)) and word.noun not in tables.ALWAYS_PLURAL:
        _renumber(tokens, at, plural=False)


def _singular_source(tokens: Tokens, at: int) -> None:
    """In "bird are singing" and "a flock of goose" the noun is wrong."""
    word, after = tokens[at].word, word_at(tokens, at + 1)
    if word.noun in tables.MASS or word.noun in tables.COLLECTIVE or word.kind == "water":
        return
    opener = word_at(tokens, start := _determiner_at(tokens, at))
    if opener.text == "of":
        last = after.form and not after.kind and after.sound != "noise"
        ends = fits(after, "FUNCTION+!AND") or (
            last and word.kind in ANIMATE and word_at(tokens, at + 2).role
        )
        portion = word_at(tokens, start - 1).noun
        many = (
            ends and portion in tables.COLLECTIVE and (portion != "variety" or after.text != "is")
        )
    else:  # a subject that is joined to another needs no "s" for its "are"
        link = word_at(tokens, start - (opener.text == "the"))
        alone = link.role in ("then", "while") or (
            link.role == "and" and fits(word_at(tokens, start - 3), "DEED") and opener is not link
        )
        many = after.text == "are" and (alone or opener.text.endswith(" of"))
    if many:
        _renumber(tokens, at, plural=True)


def _bare_verb(tokens: Tokens, at: int) -> None:
    """The "crash" of "wave crash on the shore" is the wave's verb, short of its "s"."""
    verb, after = word_at(tokens, at), word_at(tokens, at + 1)
    subject = word_at(tokens, at - 1)
    if subject.noun not in tables.USAGE["subjects"].get(verb.verb, ()) or verb.group in VAGUE:
        return
    if verb.kind or subject.noun in tables.MASS or after.role not in ("preposition", "adverb"):
        return
    start = _determiner_at(tokens, at - 1)
    if word_at(tokens, start).text in ("a", "an", "the"):
        start -= 1
    if word_at(tokens, start).role in ("while", "then") and after.text not in ("of", "from"):
        if after.text == "by" and verb.verb in tables.TRANSITIVE:
            return  # "a ball hit by a bat"
        tokens[at] = read_as(tokens[at], inflected(verb.verb, "s"))


def _second_verb(tokens: Tokens, at: int) -> None:
    """A bare verb takes the form of the one that it is joined to: "water trickles and drip"."""
    word, first = tokens[at].word, word_at(tokens, at - 2)
    if word.adjective or word.noun in tables.NOUN_GROUP or word.group in VAGUE - {"change"}:
        return
    if first.form not in ("s", "ing") or not first.group or first.kind:
        return
    subject = word_at(tokens, at - 3 - (word_at(tokens, at - 3).role == "auxiliary"))
    name = "person" if subject.kind == "human" else subject.noun
    if name not in tables.USAGE["subjects"].get(word.verb, ()) or (
        subject.plural and first.form == "s"
    ):
        return
    after = word_at(tokens, at + 1)
    acted_on = word.verb in tables.TRANSITIVE and after.kind == "thing" and not after.verb
    if (after.role and after.role not in ("auxiliary", "heard") and after.text != "of") or acted_on:
        tokens[at] = read_as(tokens[at], inflected(word.verb, first.form))


def _second_plural_verb(tokens: Tokens, at: int) -> None:
    """The same for a stray "s", where the subject is sure to do it: "owls hoot and screeches"."""
    subject, first, word = word_at(tokens, at - 3), word_at(tokens, at - 2), tokens[at].word
    if first.form != "base" or not subject.plural or subject.kind not in ANIMATE or word.kind:
        return
    maker = tables.GROUP_MAKER.get(word.group)
    vocal = maker == "human" or (maker == "animal" and subject.kind != "human")
    after = word_at(tokens, at + 1)
    ends = after.role in (*CONNECTIVES, "adverb")
    if vocal and ends and word.group != "walk" and often_does(subject, word):
        tokens[at] = read_as(tokens[at], word.verb)


def mend_agreement(tokens: Tokens) -> None:
    before = ""
    for at, token in enumerate(tokens):
        word = token.word
        if word.role:
            before = word.text
            continue
        if "'" in word.text:
            _possessive(tokens, at)
        elif word.kind and word.plural:
            _plural_source(tokens, at)
        elif word.kind:
            after = word_at(tokens, at + 1)
            if after.text == "are" or before == "of":
                _singular_source(tokens, at)
            elif after.form == "base":
                _bare_verb(tokens, at + 1)
        elif before in ("and", "then") and word.form == "base":
            _second_verb(tokens, at)
        elif before == "and" and word.form == "s":
            _second_plural_verb(tokens, at)
        if before != "of" or word.kind:  # "a swarm of angry wasp"
            before = ""
