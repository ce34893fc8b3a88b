"""Puts the verb of a sound in place of one that only leads up to it: "bursts into laughter"."""

from workbench.prompts.rewriting.contexts import fits
from workbench.prompts.rewriting.token_edits import (
    Rule,
    Tokens,
    in_each_form,
    in_form_of,
    past_modifiers,
    read_as,
    word_at,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import inflected

_OUTBURST = "#clap+SOUND|#laugh+SOUND|#cheer+SOUND|#shout+SOUND"
_GAIT = "BASE+#walk|BASE+#hooves|run"
_HEARD_IF_TRIED = "#speech|#sing|#whistle|#shout|#breath|#call"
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


def _doing(tokens: Tokens, at: int) -> None:
    """A horse that "moves doing clip-clop" moves and clip-clops."""
    cry = word_at(tokens, at + 1)
    follows_verb = fits(word_at(tokens, at - 1), "WORD+!SOURCE")
    if follows_verb and fits(cry, _CRY) and word_at(tokens, at + 2).role:
        tokens[at : at + 2] = [read_as(tokens[at + 1], inflected(cry.verb, "ing"))]


def _carries_on(tokens: Tokens, at: int) -> None:
    talk = word_at(tokens, past_modifiers(tokens, at + 2))
    if word_at(tokens, at + 1).text in ("on", "in", "out") and talk.sound == "speech":
        _replace(tokens, at, at + 1, "have")


def _has_trouble(tokens: Tokens, at: int) -> None:
    """An engine that "has trouble starting" tries to start."""
    verb = word_at(tokens, at + 2)
    if word_at(tokens, at + 1).text in ("trouble", "difficulty") and verb.form == "ing":
        texts = (in_form_of(tokens[at], "try").word.text, "to", verb.verb)
        tokens[at : at + 3] = map(read_as, tokens[at : at + 3], texts)


_BY_VERB: dict[str, Rule] = {
    **dict.fromkeys(("try", "attempt", "pretend"), _tries_to),
    **dict.fromkeys(("burst", "break", "erupt", "explode"), _bursts_into),
    **dict.fromkeys(("respond", "react", "reply", "answer"), _responds),
    **dict.fromkeys(("carry", "engage"), _carries_on),
    "go": _goes,
    "have": _has_trouble,
}
RULES = {**in_each_form(_BY_VERB), "doing": _doing}
