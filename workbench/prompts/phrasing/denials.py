"""The ways to deny a sound."""

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.forms import Denial
from workbench.prompts.phrasing.lists import listed
from workbench.prompts.phrasing.noun_wording import (
    bare_noun,
    indefinite,
    is_countable,
    is_one_noise,
)
from workbench.prompts.phrasing.statements import is_mute, is_own_sound, is_plural, is_thing
from workbench.prompts.phrasing.verb_phrases import verb_phrases
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import POWERED, PRONOUNS, VAGUE, Word, look_up

OTHER_ALREADY = LISTS["other_already"]
_ONLY_DESCRIBE = LISTS["only_describe"]
# "The engine does not idle" leaves it revving, so these are denied as a sound instead.
_STATES = VAGUE | {"idle", "rev", "sputter", "door"}


def _names(subject: NounPhrase, other: bool) -> tuple[str, str, str, bool]:
    """The subject as "a dog", "no dog" and "the dog" (empty if it has no such form); its number."""
    bare = bare_noun(subject)
    if bare in LISTS["anyone"] or bare == "something":
        some, no = ("something", "nothing") if bare == "something" else ("someone", "no one")
        if other:
            return f"{some} else", f"{no} else", "", False
        return ("a person" if bare == "person" else some), no, "", False
    plural = is_plural(subject)
    if not other:
        return indefinite(subject), f"no {bare}", "" if subject.partners else f"the {bare}", plural
    some = f"another {bare}" if is_countable(subject) else f"other {bare}"
    return some, f"no other {bare}", "", plural


def clause_denial(subject: NounPhrase, predicates: tuple[Predicate, ...], other: bool) -> Denial:
    some, no, the, plural = _names(subject, other)
    be, do = ("are", "do") if plural else ("is", "does")
    doing = verb_phrases(predicates, "ing", True, "or")
    if predicates[0].passive:
        base = does = doing
        doing = f"being {doing}"
        no_clauses = (f"{no} {be} {does}", f"{no} {be} {doing}")
        not_clauses = (f"{the} {be} not {base}", f"{the} {be} not {doing}")
        never = f"{the} {be} never {does}"
    else:
        base = verb_phrases(predicates, "base", True, "or")
        does = base if plural else verb_phrases(predicates, "s", True, "or")
        no_clauses = (f"{no} {does}", f"{no} {be} {doing}")
        not_clauses = (f"{the} {do} not {base}", f"{the} {be} not {doing}")
        never = f"{the} never {does}"
    if subject.partners:
        no_clauses = (f"you hear {no} {doing}",) * 2
    elif not _suits_simple_tense(subject, predicates[0]):
        no_clauses, not_clauses = (no_clauses[1],) * 2, (not_clauses[1],) * 2
    doing = doing.replace("sounding its horn", "blowing its horn")  # after "the sound of"
    sound = f"the sound of {some} {doing}".replace(" or ", " and ")
    first = predicates[0]
    own_sound = first.group not in _STATES or bool(subject.head.sound)
    own_sound &= subject.head.noun not in tables.MASS or subject.head.sound == "music"
    not_clauses, never = (_anything(not_clauses[0]), _anything(not_clauses[1])), _anything(never)
    definite = bool(the) and own_sound and _suits_simple_tense(subject, first)

    unheard = f"{no} {'is' if no.endswith(' can') else 'can be'} heard {doing}"
    return Denial(
        the=sound,
        the_plural=False,
        any=f"{some} {doing}",
        no=f"{no} {_anything(doing)}",
        no_plural=plural,
        no_clauses=tuple(map(_anything, no_clauses)),
        not_clauses=not_clauses if definite else (),
        never=never if definite else "",
        unheard=_anything(no_clauses[1] if first.passive else unheard),
        subject=some,
        name=f"{some} {doing}",
        is_other=other,
    )


def _suits_simple_tense(subject: NounPhrase, predicate: Predicate) -> bool:
    """ "No one breathes" would be about more than a sound."""
    active = not predicate.passive and predicate.word.verb != "breathe"
    return active and is_own_sound(subject, predicate)


def _anything(text: str) -> str:
    return text.replace(" something", " anything").replace(" someone", " anyone")


def _as_gerund(noun: NounPhrase) -> str:
    """ "The sound of knocking" reads better than "the sound of knocks"."""
    head = noun.head
    if head.form not in ("base", "s") or head.verb not in tables.COUNTABLE or noun.owner:
        return ""
    if head.noun in tables.NOUN_GROUP or head.noun in LISTS["no_gerund"]:
        return ""
    modifiers = bare_noun(noun).split()[:-1]  # never "the sound of tram beeping"
    described = all(word in tables.DEFINING or word in tables.MASS for word in modifiers)
    return " ".join([*modifiers, with_ing(head.verb)]) if described else ""


def _name(noun: NounPhrase) -> str:
    """What can follow "the sound of": "splashing" for "a splashing noise"."""
    if noun.partners:
        names = [_name(one) for one in (*noun.partners, noun._replace(partners=()))]
        return listed(list(dict.fromkeys(names)), "or") if all(names) else ""
    if noun.head.sound != "noise":
        return _as_gerund(noun) or indefinite(noun)
    kept = bare_noun(noun).split()
    words = tuple(word for word in noun.words[:-1] if word.text.split()[-1] in kept)
    if noun.head.noun not in ("sound", "noise") or not words:
        return ""
    last = words[-1]
    if last.text.endswith("'s") or last.text in tables.ADJECTIVES or last.verb in _ONLY_DESCRIBE:
        return ""
    named = (last.form == "ing" and last.group not in VAGUE) or last.noun in LISTS["name_a_noise"]
    named = named or (bool(last.kind) and not noun.head.plural)
    return indefinite(NounPhrase(words, plural=last.plural)) if named else ""


def uncounted(noun: NounPhrase) -> NounPhrase:
    """ "Hissing" for "hisses", which reads better denied or faint."""
    if noun.partners:
        return _of_one_number(noun)
    if noun.head.text in LISTS["better_as_gerunds"] and bare_noun(noun) == noun.head.text:
        return NounPhrase((look_up(with_ing(noun.head.noun)),))
    if noun.head.text == "speech" and noun.determiner:
        return noun._replace(determiner="")
    if noun.head.text == "laugh" == bare_noun(noun):
        return NounPhrase((look_up("laughter"),))
    return NounPhrase((look_up("wind"),)) if noun.head.text in ("winds", "gusts") else noun


def _of_one_number(noun: NounPhrase) -> NounPhrase:
    """No verb agrees with "pops or explosion", and no article with "sizzling or pop"."""
    items = [*noun.partners, noun._replace(partners=())]
    if not noun.is_sound or len({(one.head.plural, is_countable(one)) for one in items}) == 1:
        return noun
    *others, last = map(_as_uncounted, items)
    return last._replace(partners=tuple(others))


def _as_uncounted(noun: NounPhrase) -> NounPhrase:
    head = noun.head
    if head.form in ("base", "s") and head.noun not in LISTS["no_gerund"]:
        return NounPhrase((*noun.words[:-1], look_up(with_ing(head.verb))))
    return noun


def _is_particular(word: Word) -> bool:
    """As "a fuzzy noise" is. "Animal noises" and "outdoor noise" may take in another event."""
    if word.text in LISTS["surrounding"] or word.text in tables.DEFINING:
        return word.text in tables.QUALITIES
    return word.text in tables.QUALITIES or (word.adjective and not word.kind)


def _noise_of(source: NounPhrase) -> NounPhrase:
    """Beside its horn, a tram is "other tram noise", and not "another tram"."""
    head = look_up(source.head.noun) if source.head.plural else source.head
    return NounPhrase((*source.words[:-1], head, look_up("noise")))


def noun_denial(noun: NounPhrase, other: bool) -> Denial:
    if other and noun.head.kind in POWERED and not noun.partners:
        noun = _noise_of(noun)
    bare, plural = bare_noun(noun), is_plural(noun)
    head, be, mute = noun.head, "are" if plural else "is", is_mute(noun)
    if is_thing(noun) or bare in PRONOUNS or (bare.startswith("movement") and not other):
        name, nobody, _, _ = _names(noun, other)
        the = any_ = f"the sound of {name}"
        no, plural, the_plural = f"no sound of {name}", False, False
        nobody, be = (no, "is") if mute else (nobody, be)
    else:
        described = noun.head.sound == "noise" and bare != noun.head.text  # "a weird noise"
        other = other and OTHER_ALREADY.isdisjoint((noun.head.verb, noun.head.noun))
        other = other and "background" not in bare
        other = other and not (described and _is_particular(look_up(bare.split()[0])))
        name = "" if other else _name(noun)
        no = nobody = f"no other {bare}" if other else f"no {bare}"
        counted = is_countable(noun) or is_one_noise(noun)
        countable = counted or indefinite(noun).startswith(("a ", "an "))
        any_ = f"any other {bare}" if other else indefinite(noun) if countable else f"any {bare}"
        the_plural = plural
        if other:
            single = countable and noun.head.sound != "noise"
            the = f"the sound of another {bare}" if single else f"all other {bare}"
        elif not countable and (head.noun in LISTS["own_names"] or head.sound == "static"):
            the = bare
        elif name:
            the, the_plural = f"the sound of {name.replace(' or ', ' and ')}", False
        else:
            the = f"the {bare}" if bare == noun.head.text else any_.removeprefix("any ")

    return Denial(
        the=the,
        the_plural=the_plural,
        any=any_,
        no=no,
        no_plural=plural,
        no_clauses=(f"{nobody} {be} heard", f"{nobody} {be} audible"),
        unheard=f"{nobody} can be heard",
        name=name,
        is_other=other,
        mute=mute,
    )
