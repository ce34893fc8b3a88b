"""Swaps a verb phrase that is cut short or unidiomatic for the one that plain.toml gives."""

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.places import is_scene
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_s
from workbench.prompts.vocabulary.lexicon import look_up
from workbench.prompts.vocabulary.repertoire import ADVERB_SORT, names_of, swaps_for


def as_set_phrase(subject: NounPhrase, predicate: Predicate) -> Predicate:
    verb = _spelling(predicate)
    if target := predicate.object:
        ends = ("+",) if any(p.needed or _is_a_way(p) for p in predicate.parts) else ("", "+")
        names = sorted(names_of(target.head), reverse=True)
        names[:0] = [target.head.text, "something"] * (target.head.text in ("it", "them"))
        keys = [f"{verb} {name}{end}" for name in names for end in ends]
    else:
        by_hand = subject.head.kind == "human" or verb in ("hit", "strike")
        by_hand = by_hand and predicate.word.verb in tables.TRANSITIVE
        told = (p for p in predicate.parts if not (by_hand and p.text != "on" and is_scene(p)))
        bare = not any(part.noun or _is_a_way(part) for part in told)
        own = predicate.passive and predicate.word.verb in subject.head.noun  # a mower is not mowed
        keys = [verb] * bare + [f"{verb}+"] + ["be own"] * own
    words = _better(subject, keys)
    return _said_as(subject, predicate, words) if words else predicate


def as_linked_phrase(subject: NounPhrase, predicate: Predicate) -> Predicate:
    """The same for a verb and its preposition, whose noun may be the real object."""
    place = next((part for part in predicate.parts if part.noun), None)
    if not (place and place.noun and place.role == "place"):
        return predicate
    verb = f"{_spelling(predicate)}/{place.text}"
    names = sorted(names_of(place.noun.head), reverse=True)
    words = _better(subject, [*(f"{verb} {name}" for name in names), verb])
    if "it" in words or any(word.istitle() for word in words):
        parts = (Part("object", "", p.noun) if p == place else p for p in predicate.parts)
        predicate = predicate._replace(parts=tuple(parts))
    return _said_as(subject, predicate, words) if words else predicate


def _spelling(predicate: Predicate) -> str:
    particles = [part.text for part in predicate.parts if part.role == "particle"]
    return " ".join(["be"] * predicate.passive + [predicate.word.verb, *particles])


def _better(subject: NounPhrase, keys: list[str]) -> list[str]:
    """The most exact key comes first."""
    phrases = swaps_for("phrases", subject.head)
    return next((phrases[key].split() for key in keys if key in phrases), [])


def _is_a_way(part: Part) -> bool:
    way = ADVERB_SORT.get(part.text) in ("way", "mutual") or part.text.startswith("into")
    return way and part.role == "adverb"


def _said_as(subject: NounPhrase, predicate: Predicate, words: list[str]) -> Predicate:
    passive = words[0] == "be"
    verb, *rest = words[passive:]
    parts: list[Part] = []
    for word in rest:
        noun = {"it": predicate.object, "something": SOMETHING}.get(word)
        if word.istitle():  # drivers honk "horns"
            head = look_up(word.lower())
            head = look_up(with_s(head.noun)) if subject.head.plural else head
            noun = NounPhrase((head,), "" if head.plural else "a", plural=head.plural)
        if noun and parts and parts[-1].noun is None:
            parts[-1] = Part("place", parts[-1].text, noun, True)
        else:
            parts.append(Part("object", "", noun) if noun else Part("particle", word))
    tail = [p for p in predicate.parts if p.role != "particle" and p.text not in ("", *rest)]
    stays = "it" in rest or verb.startswith(predicate.word.verb)  # its path is still needed
    parts += [p._replace(needed=p.needed and stays) for p in tail if not (rest and _is_a_way(p))]
    return Predicate(look_up(verb), passive, tuple(parts), predicate.before)
