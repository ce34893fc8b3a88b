"""Swaps a verb phrase that is cut short or unidiomatic for the one that plain.toml gives."""

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.vocabulary.inflection import with_s
from workbench.prompts.vocabulary.lexicon import look_up
from workbench.prompts.vocabulary.repertoire import ADVERB_SORT, names_of, swaps_for


def as_set_phrase(subject: NounPhrase, predicate: Predicate) -> Predicate:
    phrases = swaps_for("phrases", subject.head)
    better = next((phrases[key] for key in _keys(predicate) if key in phrases), None)
    return _said_as(predicate, better.split(), subject.head.plural) if better else predicate


def _keys(predicate: Predicate) -> list[str]:
    """The ways in which the table may spell it, the most exact first."""
    particles = [part.text for part in predicate.parts if part.role == "particle"]
    verb = " ".join(["be"] * predicate.passive + [predicate.word.verb, *particles])
    if target := predicate.object:
        ends = ("+",) if any(part.needed for part in predicate.parts) else ("", "+")
        names = sorted(names_of(target.head), reverse=True)
        return [f"{verb} {name}{end}" for name in names for end in ends]
    bare = not any(part.noun or _is_a_way(part) for part in predicate.parts)
    links = [f"{verb}/{part.text}" for part in predicate.parts if part.role == "place"]
    return [verb] * bare + links[:1] + [f"{verb}+"]


def _is_a_way(part: Part) -> bool:
    way = ADVERB_SORT.get(part.text) in ("way", "mutual") or part.text.startswith("into")
    return way and part.role == "adverb"


def _new_noun(name: str, several: bool) -> NounPhrase:
    """Drivers honk "horns", and not "a horn"."""
    return NounPhrase(
        (look_up(with_s(name) if several else name),), "" if several else "a", "", several
    )


def _said_as(predicate: Predicate, words: list[str], several: bool) -> Predicate:
    passive = words[0] == "be"
    verb, *rest = words[passive:]
    parts: list[Part] = []
    for word in rest:
        new = _new_noun(word.lower(), several) if word.istitle() else None
        noun = {"it": predicate.object, "something": SOMETHING}.get(word, new)
        if noun and parts and parts[-1].noun is None:
            parts[-1] = Part("place", parts[-1].text, noun, True)
        else:
            parts.append(Part("object", "", noun) if noun else Part("particle", word))
    tail = [p for p in predicate.parts if p.role != "particle" and p.text not in ("", *rest)]
    stays = "it" in rest or verb.startswith(predicate.word.verb)  # its path is still needed
    tail = [part if stays else part._replace(needed=False) for part in tail]
    parts += [part for part in tail if not (rest and _is_a_way(part))]
    return Predicate(look_up(verb), passive, tuple(parts), predicate.before)
