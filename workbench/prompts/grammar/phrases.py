"""The parts into which a caption is parsed.

Compare them with ==. A cache may return an equal one from an earlier caption, so `is` would make
a split depend on the order of the rows. Only a `Word` from `look_up` keeps its identity.
"""

from typing import Any, NamedTuple, Self

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE, Word


class _NounFields(NamedTuple):
    words: tuple[Word, ...]  # modifiers, then the head
    determiner: str
    portion: str  # "a group of"
    plural: bool  # as its verb sees it
    owner: "NounPhrase | None"  # "of a train"
    owner_link: str  # "of" or "from"
    partners: tuple["NounPhrase", ...]  # the "pots" of "pots and pans"
    implied: bool  # the parser supplied it, as it does the "someone" of "opening a door"
    head: Word  # stored, since every stage reads it many times over


class NounPhrase(_NounFields):
    __slots__ = ()

    def __new__(
        cls,
        words: tuple[Word, ...],
        determiner: str = "",
        portion: str = "",
        plural: bool = False,
        owner: "NounPhrase | None" = None,
        owner_link: str = "",
        partners: tuple["NounPhrase", ...] = (),
        implied: bool = False,
    ) -> Self:
        head = words[-1] if words else Word("")
        fields = words, determiner, portion, plural, owner, owner_link, partners, implied, head
        return tuple.__new__(cls, fields)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self[:-1]

    def _replace(self, **changes: Any) -> Self:  # type: ignore[misc,override]
        fields = [*map(changes.pop, self._fields, self[:-1])]
        return type(self)(*fields, **changes)  # an unknown name raises

    @property
    def is_sound(self) -> bool:
        """Whether it names a sound, as "a bang" does, and not something that makes one."""
        return bool(self.head.sound) and self.head.noun not in tables.ACTIVE


class Part(NamedTuple):
    """Something that follows a verb."""

    role: str  # particle, object, adverb, place (any prepositional phrase) or purpose
    text: str  # for a place, its preposition
    noun: NounPhrase | None = None
    needed: bool = False  # its verb means too little without it


class Predicate(NamedTuple):
    word: Word
    passive: bool = False
    parts: tuple[Part, ...] = ()
    before: str = ""  # adverbs in front of the verb
    finite: bool = False  # "barks" or "is barking", as against a bare "barking"

    @property
    def object(self) -> NounPhrase | None:
        for part in self.parts:
            if part.role == "object":
                return part.noun
        return None

    def with_object(self, noun: NounPhrase) -> "Predicate":
        parts = (part._replace(noun=noun) if part.role == "object" else part for part in self.parts)
        return self._replace(parts=tuple(parts))

    @property
    def group(self) -> str:
        """The group of its sound, which for "blows a horn" comes from the object."""
        verb, group = self.word.verb, self.word.group
        if not self.parts or (
            group not in VAGUE and group != "play" and verb not in ("cut", "fire", "shut")
        ):
            return group
        target = self.object
        if target and group != "silent" and (group in VAGUE or group == "play"):
            if target.head.noun == "throat":
                return "throat"
            named = [word.sound for word in target.words if word.sound not in ("", "noise")]
            if target.head.noun == "nose":
                return "sniff"
            forces = verb == "make" and target.head.kind == "human"
            if not named and (group == "change" or verb == "have" or forces):
                return "change" if group == "change" else "silent"
            if named or target.head.sound:
                return named[-1] if named else "emit"
            if group in ("change", "silent") or verb in ("have", "hold"):
                return "change" if group == "change" else "silent"
        particles = {part.text for part in self.parts if part.role == "particle"}
        felled = verb == "cut" and "down" in particles
        if verb in _STOPPING and particles & _OFF and not felled:
            return "change"
        if verb == "go" and "on" in particles:
            return "occur"
        if verb in ("turn", "switch", "fire", "come") and particles & {"on", "over"}:
            return "run"
        if verb == "run" and any(part.text in ("idle", "at idle") for part in self.parts):
            return "idle"
        if verb == "speed" and "up" in particles:
            return "rev"
        if verb in ("come", "roll") and any(_is_stop(part.noun) for part in self.parts):
            return "change"
        return group


_STOPPING = frozenset({"turn", "shut", "switch", "power", "cut", "wind"})
_OFF = frozenset({"off", "down"})


def _is_stop(noun: NounPhrase | None) -> bool:
    return noun is not None and noun.head.text in ("stop", "halt", "end", "rest", "close")


class Clause(NamedTuple):
    """A subject, a predicate or both, and the range of its segment's words that it covers."""

    subject: NounPhrase | None
    predicate: Predicate | None
    parts: tuple[Part, ...] = ()  # when there is no predicate
    audible: bool = False  # the caption says outright that the subject is heard
    stated: bool = False  # it had a verb such as "is", so it awaits no other
    placed: bool = False  # a phrase follows its bare subject, as in "a man in a hall"
    resumed: bool = False  # its verb is the one that an earlier subject awaited
    start: int = 0
    end: int = 0

    def covering(self, start: int, end: int) -> "Clause":
        return tuple.__new__(Clause, (*self[:-2], start, end))  # a third of the cost of `_replace`
