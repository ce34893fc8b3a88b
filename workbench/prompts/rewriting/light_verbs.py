"""Puts the verb of a sound in place of one that only leads up to it: "bursts into laughter"."""

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import (
    Rule,
    Tokens,
    in_each_form,
    in_form_of,
    past_modifiers,
    read_as,
    stands_in,
    word_at,
)
from workbench.prompts.vocabulary import tables

_OUTBURST = "#clap+SOUND|#laugh+SOUND|#cheer+SOUND|#shout+SOUND"
_GAIT = "BASE+#walk|BASE+#hooves|run"
_HEARD_IF_TRIED = "#speech|#sing|#whistle|#shout|#breath|#call"
_GIVEN = "HUMAN HELPER* _ DETERMINER|it|them WORD+!ANIMATE* a WORD"
_CRY = "BASE+SOUND+!ADJECTIVE+!SOURCE"


def _replace(tokens: Tokens, at: int, last: int, verb: str) -> None:
    tokens[at : last + 1] = [in_form_of(tokens[at], verb)._replace(end=tokens[last].end)]


def _tries_to(tokens: Tokens, at: int) -> None:
    """Whoever tries to talk is heard talking, which is not so of an engine that tries to start."""
    verb = word_at(tokens, at + 2)
    heard = "HEARD" if tokens[at].word.verb == "pretend" else _HEARD_IF_TRIED
    if word_at(tokens, at + 1).text == "to" and verb.form == "base" and fits(verb, heard):
        _replace(tokens, at, at + 2, verb.verb)


def _bursts_into(tokens: Tokens, at: int) -> None:
    """A crowd that "bursts into laughter" laughs, and a horse that "breaks into a trot" trots."""
    into = at + 1 + (word_at(tokens, at + 1).text == "out")
    link, noun = word_at(tokens, into), word_at(tokens, last := past_modifiers(tokens, into + 1))
    voiced = fits(link, "into|in|with") and fits(noun, _OUTBURST)
    verb = tables.VERB_OF.get(noun.noun) or noun.verb
    if verb and (voiced or (link.text == "into" and fits(noun, _GAIT))):
        _replace(tokens, at, last, verb)


def _responds(tokens: Tokens, at: int) -> None:
    """A crowd that "responds by cheering" or "with cheers" cheers."""
    verb = at + 2 + (word_at(tokens, at + 2).role == "adverb")
    if word_at(tokens, at + 1).text == "by" and word_at(tokens, verb).form == "ing":
        meant = in_form_of(tokens[at], tokens[verb].word.verb).word
        tokens[verb] = tokens[verb]._replace(word=meant)
        del tokens[at : at + 2]
    else:
        _bursts_into(tokens, at)


def _goes(tokens: Tokens, at: int) -> None:
    """A sheep that "goes baa" baas."""
    cry = word_at(tokens, at + 1)
    subject = word_at(tokens, at - 1 - (word_at(tokens, at - 1).role == "auxiliary"))
    if subject.kind and fits(cry, _CRY) and word_at(tokens, at + 2).role:
        _replace(tokens, at, at + 1, cry.verb)


def _does(tokens: Tokens, at: int) -> None:
    """Whoever "does some sweeping" sweeps, and a horse that "moves doing clip-clop" clip-clops."""
    if stands_in(tokens, at, "HUMAN HELPER* _ the|some ING+LISTED+!PLACE FUNCTION+!of"):
        _replace(tokens, at, at + 2, tokens[at + 2].word.verb)
    elif tokens[at].word.form == "ing" and stands_in(tokens, at, f"WORD+!SOURCE _ {_CRY} FUNCTION"):
        _replace(tokens, at, at + 1, tokens[at + 1].word.verb)


def _carries_on(tokens: Tokens, at: int) -> None:
    talk = word_at(tokens, past_modifiers(tokens, at + 2))
    if word_at(tokens, at + 1).text in ("on", "in", "out") and talk.sound == "speech":
        _replace(tokens, at, at + 1, "have")


def _gives_it_a(tokens: Tokens, at: int) -> None:
    """Whoever "gives a jar a good shake" shakes the jar."""
    if not stands_in(tokens, at, _GIVEN):
        return
    article = next(end for end in range(at + 2, len(tokens)) if tokens[end].word.text == "a")
    last = article + 1
    while not word_at(tokens, last + 1).role:
        last += 1
    deed = tokens[last].word
    if deed.verb in tables.TRANSITIVE and deed.form in ("base", "ing") and not deed.kind:
        tokens[at] = in_form_of(tokens[at], deed.verb)
        del tokens[article : last + 1]


def _has_trouble(tokens: Tokens, at: int) -> None:
    """An engine that "has trouble starting" tries to start."""
    verb = word_at(tokens, at + 2)
    if word_at(tokens, at + 1).text in ("trouble", "difficulty") and verb.form == "ing":
        texts = (in_form_of(tokens[at], "try").word.text, "to", verb.verb)
        tokens[at : at + 3] = map(read_as, tokens[at : at + 3], texts)


def _uses(tokens: Tokens, at: int) -> None:
    """Whoever "uses her hands to splash" splashes."""
    if stands_in(tokens, at, "_ OWNER hand|finger|foot|mouth|lip|palm|fist|knuckle to BASE+LISTED"):
        _replace(tokens, at, at + 4, tokens[at + 4].word.verb)


_BY_VERB: dict[str, Rule] = {
    **dict.fromkeys(("try", "attempt", "pretend"), _tries_to),
    **dict.fromkeys(("burst", "break", "erupt", "explode"), _bursts_into),
    **dict.fromkeys(("respond", "react", "reply", "answer"), _responds),
    **dict.fromkeys(("carry", "engage"), _carries_on),
    "do": _does,
    "give": _gives_it_a,
    "go": _goes,
    "have": _has_trouble,
    "use": _uses,
}
RULES = in_each_form(_BY_VERB)
