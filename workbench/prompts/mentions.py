"""Turns clauses into mentions of sounds, by working out what each shares with its neighbours."""

from dataclasses import dataclass

from workbench.prompts import tables
from workbench.prompts.agents import can_do, is_typical, kind_of
from workbench.prompts.clauses import SAME_PARTICIPLE, opens_with_verb, parse_segment
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, look_up
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import Clause, NounPhrase, Part, Predicate
from workbench.prompts.segments import Segment

_MANNER = frozenset(
    {"voice", "tone", "echo", "note", "reverberation", "language", "word", "effect", "beat"}
)
_CROWDS = frozenset({"crowd", "audience", "group", "couple", "family"})
_DISTINCT = ANIMATE | {"vehicle", "machine"}  # kinds whose members the ear tells apart
SOMEONE = NounPhrase((look_up("someone"),))


@dataclass(slots=True, eq=False)
class Mention:
    subject: NounPhrase
    predicates: list[Predicate]
    parts: tuple[Part, ...]  # when there is no predicate
    spans: list[tuple[int, int]]
    link: str
    audible: bool = False
    shares_subject: bool = False  # with the mention before it
    stated: bool = False  # as in Clause
    co_subjects: tuple[NounPhrase, ...] = ()  # the man of "a man and a woman talk"
    open_ended: bool = False  # a bare noun that a later verb may still claim
    guessed: float = 0  # how often a subject found in the way that this one was is the wrong one
    abrupt: bool = False  # not even a preposition joins it to the clause before
    after_strays: bool = False  # words beside it were skipped


class _Reader:
    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self._waiting: tuple[Part, ...] = ()  # "in the distance," before its clause

    def read(self, segment: Segment, following: Segment | None) -> None:
        words = tuple(token.word for token in segment.tokens)
        link = segment.link
        if (
            link == "and"
            and len(words) > 1
            and words[0].text.endswith(("ground", "distance"))
            and words[0].role
        ):
            link = "while"  # "a hum and in the background a tap drips" shares no verb
        last = following is None
        continues = self._continues(segment, words) and not _opens_list(words, following)
        end = 0
        for clause in parse_segment(words, continues):
            span = (segment.tokens[clause.start].start, segment.tokens[clause.end - 1].end)
            count = len(self.mentions)
            self._add(clause, link, segment.connective, span, last)
            if link == "run-on" and len(self.mentions) > count:
                opener = words[clause.start].role
                self.mentions[-1].abrupt = opener not in ("preposition", "existential")
            if clause.start > end and self.mentions and _has_content(words[end : clause.start]):
                self.mentions[-1].after_strays = True
            end = clause.end
            if clause.subject or clause.predicate:  # not a mere "in the hall"
                link = "run-on"
        if end < len(words) and self.mentions and _has_content(words[end:]):
            self.mentions[-1].after_strays = True

    def _continues(self, segment: Segment, words: tuple[Word, ...]) -> bool:
        """Whether the segment is a further predicate of the subject before it."""
        verb = opens_with_verb(words)
        if verb is None or not self.mentions:
            return False
        if segment.link == "relative" or words[0].role == "auxiliary":
            return True
        previous = self.mentions[-1]
        if segment.link == "with" or segment.connective.endswith(" by"):
            return False
        describes = len(words) > 1 and not words[1].role and words[0].form == "past"
        if describes and all(p.word.form != "past" for p in previous.predicates):
            return False  # "and spoken words"
        if _is_further_noun(previous, verb, words):
            return False
        listed = verb.sound or verb.noun in tables.SOURCE_KIND
        if not verb.noun or (not listed and verb.form != "ing"):
            return True
        if not previous.predicates:
            # "a man, talking"
            alone = previous.open_ended and segment.connective == "," and len(self.mentions) == 1
            kind = kind_of(previous.subject)
            typical = (kind, verb.group) in (
                ("human", "speech"),
                ("engine", "rev"),
                ("engine", "idle"),
            )
            if (
                previous.stated
                and verb.form == "s"
                and not verb.kind
                and not previous.subject.plural
            ):
                return bool(kind) and can_do(previous.subject, verb, False)
            if verb.form != "ing" or not kind or not can_do(previous.subject, verb, False):
                return False
            typical = typical or is_typical(previous.subject, verb)
            typical = typical or (previous.stated and verb.group == "play" and len(words) > 1)
            return ((alone or previous.stated) and typical) or (
                (alone or previous.stated) and verb.group in VAGUE
            )
        rest = words[words.index(verb) + 1 :]
        has_object = bool(rest) and rest[0].role in ("", "determiner", "pronoun")
        if len(rest) > 1 and rest[0].text in ("up", "out", "off"):
            has_object = rest[1].role == "determiner"
        earlier = previous.predicates[-1]
        subject = previous.subject
        if verb.form == "ing":
            adjunct = segment.link == "while" or segment.connective in ("before", "until")
            adjunct = adjunct or (
                verb.group in ("walk", "move")
                and bool(rest)
                and not (has_object and verb.group == "move")
            )
            if has_object and _describes_source(subject, verb, rest):
                return False
            adjunct = adjunct or (
                earlier.passive
                and segment.connective == "and"
                and verb.group in ("ring", "vibrate", "squeak", "rattle")
            )
            touches = bool(rest) and rest[0].text in ("together", "against each other")
            adjunct = adjunct or (touches and subject.head.kind == "thing")
            adjunct = adjunct or (is_typical(subject, verb) and segment.link == "and")
            parallel = earlier.word.form == "ing" or adjunct or has_object or not verb.sound
        elif verb.form == "past" or (earlier.passive and verb.text in SAME_PARTICIPLE):
            parallel = True
        else:
            agrees = (verb.form == "base") == subject.plural or verb.form == earlier.word.form
            finite = earlier.word.form != "ing" or not subject.plural
            parallel = (
                agrees
                and (finite or has_object)
                and (
                    has_object or verb.noun not in tables.SOURCE_KIND or verb.verb in ("fly", "tap")
                )
            )
            if verb.form == "s" and not subject.plural and subject.head.kind not in ("", "human"):
                modified = bool(rest) and rest[0].text.endswith("ly") and rest[0].role == "adverb"
                parallel = parallel or not verb.kind or modified
        acts_on = has_object or (
            bool(rest)
            and rest[0].text in ("on", "against")
            and (verb.form != "ing" or rest[-1].role == "pronoun")
        )
        return parallel and can_do(subject, verb, acts_on)

    def _add(
        self, clause: Clause, link: str, connective: str, span: tuple[int, int], last: bool
    ) -> None:
        subject, predicate = clause.subject, clause.predicate
        previous = self.mentions[-1] if self.mentions else None
        if subject is None and predicate is None:
            adverbs = tuple(part for part in clause.parts if is_distance(part))
            if last and previous:
                adverbs = () if link == "then" else adverbs  # "closer and then far away"
                _extend(previous, adverbs)
            else:
                self._waiting += adverbs
            return
        described = predicate is not None and predicate.passive and not predicate.finite
        described = described or (predicate is not None and predicate.word.text == "open")
        if connective == "with" and described and not (subject and subject.head.sound):
            return  # "with the windows wound down"
        if subject is None and predicate and predicate.word.form == "base" and previous:
            purposes = (p.role == "purpose" for v in previous.predicates for p in v.parts)
            if any(purposes):
                return  # "is used to cut and shape metal"
        others = subject is not None and subject.head.text == "others" and predicate is not None
        if others and previous and predicate and not previous.subject.plural:
            repeats = any(one.group == predicate.group for one in previous.predicates)
            if repeats and kind_of(previous.subject) != "human":
                return  # "a clock ticks while many others tick"
        if others and previous and previous.subject.plural and not _is_people(previous, predicate):
            subject = previous.subject  # "some birds chirp while others squeak"
        if subject is None and predicate and link == "run-on" and self._resumes(predicate, span):
            return
        shared = subject is None or subject.head.role == "pronoun"
        if shared:
            subject = self._antecedent(subject, predicate, link)
            if subject is None or predicate is None or (subject is SOMEONE and predicate.passive):
                return
            earlier = previous.predicates[-1] if previous and previous.predicates else None
            if clause.subject is None and predicate.word.form == "past" and not predicate.passive:
                passive = bool(earlier and earlier.passive and not predicate.object)
                predicate = predicate._replace(passive=passive)
        assert subject is not None
        if shared and previous and predicate:
            predicate = _with_held_object(predicate, previous)
        if previous and predicate and predicate.parts and kind_of(subject) == "human":
            predicate = _with_named_object(predicate, previous, shared)
        if connective == "or" and link == "and" and previous and not shared:
            if not previous.open_ended or predicate is None:
                return  # a guess at the same sound
            subject = subject if is_source(subject) else previous.subject
            del self.mentions[-1]
            link, previous = previous.link, None
        if (
            previous
            and predicate
            and connective == link == "with"
            and _awaits(previous, subject, predicate)
        ):
            # "a bus with a loose part is moving"
            previous.predicates, previous.parts, previous.open_ended = [predicate], (), False
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            if subject.head.sound:  # goes first, so that a further verb is the bus's too
                self.mentions.insert(-1, Mention(subject, [], (), [span], link))
            return
        if (
            previous
            and predicate
            and connective == "and"
            and _is_second_material(previous, subject)
        ):
            previous.predicates, previous.parts = [predicate], ()
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            return
        if predicate is None and previous and link == "and" and previous.open_ended:
            subject, predicate = _late_verb(previous.subject, subject)
        if predicate is None and previous and self._attaches(previous, clause, link, connective):
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            return
        mention = Mention(
            subject, [predicate] if predicate else [], clause.parts, [span], link, clause.audible
        )
        mention.shares_subject = shared and previous is not None and subject is previous.subject
        mention.stated = clause.stated
        if shared and previous:
            mention.guessed = _risk(clause, link, previous, subject)
        mention.open_ended = not (predicate or clause.audible or clause.placed or clause.stated)
        _extend(mention, self._waiting)
        self._waiting = ()
        together = connective == "with" and predicate is not None and predicate.finite
        if (link == "and" or (together and subject.determiner == "their")) and not shared:
            self._share_backwards(mention)
        dangling = previous and previous.subject is SOMEONE and previous.link in ("while", "then")
        if previous and dangling and len(self.mentions) == 1 and kind_of(subject) == "human":
            previous.subject = subject  # "after coughing, a woman speaks"
        if previous and predicate and mention.shares_subject and clause.subject is None:
            mention.co_subjects = previous.co_subjects  # "... talk and laugh"
            for other in previous.co_subjects:
                self.mentions.append(Mention(other, [_unadorned(predicate)], (), [span], link))
        self.mentions.append(mention)

    def _resumes(self, predicate: Predicate, span: tuple[int, int]) -> bool:
        """Gives the last verb of "a bus with people talking inside drives off" to the bus."""
        if len(self.mentions) != 2:
            return False
        first, inner = self.mentions
        if first.predicates or first.stated or inner.link != "with" or not inner.predicates:
            return False
        drives = first.subject.head.kind == "vehicle" and predicate.word.group == "move"
        if not (predicate.finite or (drives and inner.subject.head.sound)):
            return False
        if inner.predicates[0].finite or not is_source(first.subject) or first.subject.is_sound:
            return False
        first.predicates, first.parts, first.open_ended = [predicate], (), False
        first.spans.append(span)
        self.mentions.reverse()  # a further verb is the bus's too
        return True

    def _antecedent(
        self, pronoun: NounPhrase | None, predicate: Predicate | None, link: str
    ) -> NounPhrase | None:
        if predicate is None:
            return None
        human = tables.GROUP_MAKER.get(predicate.word.group) == "human"
        if not self.mentions:
            text = pronoun.head.text if pronoun else ""
            if text in ("he", "she", "they"):
                noun = {"he": "man", "she": "woman", "they": "people"}[text]
                return NounPhrase((look_up(noun),), plural=text == "they")
            return SOMEONE if (predicate.object or human) and text != "it" else None
        previous = self.mentions[-1]
        named = [p.noun for v in previous.predicates[-1:] for p in v.parts if p.noun]
        named = [noun for noun in named if not noun.head.role and noun.head.noun != "other"]
        if pronoun is None:
            if link == "relative" and named and predicate.word.group not in ("change", "run"):
                return named[-1] if is_source(named[-1]) and not named[-1].is_sound else None
            if link == "run-on" and named and predicate.word.group == "move":
                return None  # "from a car passing by"
            acts = can_do(previous.subject, predicate.word, predicate.object is not None)
            doer = bool(named) and named[-1].head.kind == "human" != kind_of(previous.subject)
            if link == "run-on" and named and (doer or not acts) and is_source(named[-1]):
                return named[-1]
            bare_sound = previous.subject.is_sound and not previous.predicates
            if bare_sound and predicate.object and predicate.word.form == "ing":
                return SOMEONE
            if acts:
                return previous.subject
            return SOMEONE if human and predicate.word.form != "past" else previous.subject
        text = pronoun.head.text
        if text == "they":
            # "Cars drive by and birds chirp as they pass" is about whichever was moving.
            alike = [
                m for m in self.mentions if any(p.group == predicate.group for p in m.predicates)
            ]
            groups = [mention.subject for mention in (*self.mentions, *alike)]
            living = [noun for noun in named if noun.head.kind in ANIMATE]
            groups = [noun for noun in (*living, *groups) if not noun.is_sound]
            groups = [noun for noun in groups if noun.plural or noun.head.noun in _CROWDS]
            fitting = [
                noun for noun in groups if can_do(noun, predicate.word, False) and is_source(noun)
            ]
            if fitting:
                return fitting[-1]
        for mention in reversed(self.mentions):
            person = kind_of(mention.subject) == "human"
            carried = mention.link == "with" and mention is not self.mentions[0]
            if (
                text == "it"
                and carried
                and predicate.word.group == "move"
                and mention.subject.head.sound
            ):
                continue  # "a van with its siren on, and it passes"
            if text == "it" and person and mention is previous and not human:
                return named[0] if named and predicate.word.group not in VAGUE else None
            if (text in ("he", "she") and not person) or (text == "it" and person and not human):
                continue
            if can_do(mention.subject, predicate.word, predicate.object is not None):
                return mention.subject
        return SOMEONE if human or text in ("he", "she", "they") else None

    def _attaches(self, previous: Mention, clause: Clause, link: str, connective: str) -> bool:
        """Adds a noun such as "and a window" or "with a knife" to the mention before it."""
        noun = clause.subject
        assert noun is not None
        head = noun.head
        if (
            noun.determiner == "another"
            and head.noun == previous.subject.head.noun
            and not clause.parts
        ):
            return len(noun.words) == 1  # "followed by another man" does the same
        if connective == "during" and head.sound == "speech" and noun.determiner in ("his", "her"):
            return True
        if clause.audible or link == "then":
            return False
        if connective == "as" and noun.determiner in ("a", "an") and previous.predicates:
            return previous.predicates[-1].word.verb in ("use", "play", "sound")  # "as a drum"
        if connective == "with":
            manner = (
                head.noun in _MANNER
                and not head.plural
                and sum(not word.role for word in noun.words) < 4
            )
            manner = manner and not any(word.kind for word in noun.words) and not noun.owner
            manner = manner and (head.noun != "voice" or _uses_voice(previous))
            varied = head.noun in ("tone", "tune", "note", "melody", "sound", "call") and (
                noun.determiner == "various"
                or noun.words[0].text in ("different", "varying", "varied")
            )
            if varied and len(noun.words) < 3 and previous.predicates:
                return True  # "birds chirp with different tones"
            moving = any(word.form == "ing" for word in noun.words) and head.noun != "tool"
            company = head.kind == "human" == kind_of(previous.subject) and head.text != "male"
            company = company and not any(is_distance(part) for part in clause.parts)
            tool = head.kind in ("", "thing") or kind_of(previous.subject) == "human"
            tool = tool and head.kind in ("", "thing", "machine", "water") and not head.sound
            tool = tool and (bool(previous.predicates) or head.kind != "machine")
            tool = tool and not (head.noun in tables.NOISY and kind_of(previous.subject) != "human")
            apart = head.kind not in ("", "thing") or head.noun in tables.NOISY
            tool = tool and not (apart and any(is_distance(part) for part in clause.parts))
            if manner or (not moving and (company or tool)):
                _extend(previous, (Part("place", "with", noun), *clause.parts))
                return True
            return False
        parts = previous.predicates[-1].parts if previous.predicates else previous.parts
        target = parts[-1].noun if parts else None
        owner = previous.subject.owner
        if link == "and" and owner and not parts and not previous.predicates and not head.sound:
            if head.kind != owner.head.kind or any(word.form == "ing" for word in noun.words):
                return False
            joined = noun._replace(partners=(owner,), plural=True)  # "of pots and pans"
            previous.subject = previous.subject._replace(owner=joined)
            return True
        if link != "and" or target is None or target.head.role:
            return False
        if any(word.form == "ing" and word.sound for word in noun.words):
            return False
        if head.sound or target.head.sound:
            alike = head.sound == target.head.sound and parts[-1].role == "object"
        else:
            alike = head.kind in ("", "thing", target.head.kind) and head.form != "ing"
        if alike:
            joined = noun._replace(partners=(*target.partners, target._replace(partners=())))
            parts = (*parts[:-1], parts[-1]._replace(noun=joined))
            if previous.predicates:
                previous.predicates[-1] = previous.predicates[-1]._replace(parts=parts)
            else:
                previous.parts = parts
        return alike

    def _share_backwards(self, mention: Mention) -> None:
        """Gives "a man and a woman talk" its first verb, and "hums and clicks of a fan" its fan."""
        subject = mention.subject
        at = len(self.mentions)
        while at and self.mentions[at - 1].open_ended:
            at -= 1
            earlier = self.mentions[at]
            noun = earlier.subject
            if {noun.head.text, subject.words[0].text} == {"male", "female"} and len(
                subject.words
            ) > 1:
                # "male and female voices"
                if subject.head.text == "people":
                    subject = mention.subject = subject._replace(
                        words=(look_up(subject.words[0].text + "s"),)
                    )
                    earlier.subject = subject._replace(words=(look_up(noun.head.text + "s"),))
                else:
                    earlier.subject = subject._replace(words=(noun.head, *subject.words[1:]))
                earlier.predicates = [_unadorned(one) for one in mention.predicates]
            elif subject.is_sound and subject.owner and not mention.predicates:
                verb = noun.head
                if not noun.is_sound or noun.owner or any(w.kind for w in noun.words[:-1]):
                    return
                electronic = any(word.text in tables.DEFINING for word in noun.words)
                soft = verb.sound in ("rustle", "crinkle") and subject.owner.head.kind not in (
                    "thing",
                    *ANIMATE,
                )
                if electronic or soft or not can_do(subject.owner, _as_verb(verb), False):
                    return
                earlier.subject = noun._replace(owner=subject.owner, owner_link=subject.owner_link)
            elif (
                mention.audible
                and noun.determiner == "the"
                and noun.is_sound
                and not noun.owner
                and mention.predicates
            ):
                del self.mentions[at]  # "the bang and clang of a lid being slammed"
            elif mention.predicates and _does_the_same(noun, mention):
                sounds = {noun.head.sound, subject.head.sound}
                if kind_of(noun) in _DISTINCT or sounds not in ({""}, {"rain"}):
                    target = mention.predicates[0].object
                    if target and target.head.noun in ("conversation", "discussion"):
                        mention.predicates = [Predicate(look_up("talk"))]  # it takes two
                    earlier.predicates, lead = [_unadorned(mention.predicates[0])], earlier.parts
                    earlier.parts = ()
                    for one in (earlier, mention):  # "in the distance a man and a woman talk"
                        _extend(
                            one,
                            tuple(
                                p
                                for p in lead
                                if is_distance(p) and p not in one.predicates[0].parts
                            ),
                        )
                    mention.co_subjects = (noun, *mention.co_subjects)
                else:
                    partners = (noun, *mention.subject.partners)
                    mention.subject = mention.subject._replace(partners=partners, plural=True)
                    mention.spans[0] = (earlier.spans[0][0], mention.spans[0][1])
                    mention.link = earlier.link
                    del self.mentions[at]
            else:
                return
            earlier.open_ended = False
            if earlier.link != "and":
                return


def _is_further_noun(previous: Mention, verb: Word, words: tuple[Word, ...]) -> bool:
    """Whether "sand" in "a boy walks on gravel and sand" only looks like a verb."""
    if verb is not words[0] or verb.form != "base" or not verb.noun or not previous.predicates:
        return False
    parts = previous.predicates[-1].parts
    if not parts or parts[-1].noun is None or parts[-1].role == "purpose":
        return False
    if len(words) > 1 and (words[1].role == "determiner" or words[1].text in ("off", "up", "away")):
        return False
    return verb.noun in tables.MASS or not (previous.subject.plural or verb.sound)


def _describes_source(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether "splashing water" is a sound of its own, and not what the subject does to water."""
    if rest[0].role or not rest[0].kind:
        return False
    if kind_of(subject) == "human":
        unaided = (
            verb.verb in ("run", "rush", "drain", "boil", "drip", "gush")
            or verb.verb not in tables.TRANSITIVE
        )
        return rest[0].kind in ("animal", "bird", "insect") or (rest[0].kind == "water" and unaided)
    if verb.verb == "shift" or verb.group in (
        "eat",
        "drink",
        "hit",
        "spray",
        "cut",
        "saw",
        "drill",
        "grind",
        "emit",
    ):
        return False
    if kind_of(subject) == "wind" and rest[0].kind == "thing":
        return False
    return len(rest) == 1 or rest[-1].text.endswith("ground") or rest[0].kind in ANIMATE


def _is_second_material(previous: Mention, noun: NounPhrase) -> bool:
    """Whether it is the "tin" of "toys made of wood and tin are rattling"."""
    made = not previous.predicates and any(part.text.startswith("made") for part in previous.parts)
    return made and not noun.determiner and noun.head.noun in tables.MASS


def _with_held_object(predicate: Predicate, previous: Mention) -> Predicate:
    """Names the "it" of "holds a can and crushes it", since the holding will be left out."""
    target, earlier = predicate.object, previous.predicates[-1:]
    if not target or target.head.text not in ("it", "them") or not earlier:
        return predicate
    held = earlier[0].object
    if held is None or earlier[0].group != "silent":
        return predicate
    parts = (part._replace(noun=held) if part.noun is target else part for part in predicate.parts)
    return predicate._replace(parts=tuple(parts))


def _uses_voice(mention: Mention) -> bool:
    vocal = all(
        one.group in ("speech", "sing", "shout", "laugh", "cry") for one in mention.predicates
    )
    return vocal and kind_of(mention.subject) == "human"


def _with_named_object(predicate: Predicate, previous: Mention, shared: bool) -> Predicate:
    """Names the "it" of "a crank squeaks as a boy turns it" and "taps on a jar and opens it"."""
    target = predicate.object
    if not target or target.head.text != "it":
        return predicate
    nouns = [part for one in previous.predicates for part in one.parts if part.noun]
    if shared and (len(nouns) != 1 or nouns[0].role == "object"):
        return predicate
    named = nouns[0].noun if shared else previous.subject
    if (
        named is None
        or named.plural
        or named.portion
        or named.head.kind not in ("thing", "machine", "vehicle", "engine")
    ):
        return predicate
    named = named._replace(determiner="the")
    parts = (part._replace(noun=named) if part.noun is target else part for part in predicate.parts)
    return predicate._replace(parts=tuple(parts))


def _has_content(words: tuple[Word, ...]) -> bool:
    return any(word.verb and word.group != "change" and not word.adjective for word in words)


def _risk(clause: Clause, link: str, previous: Mention, subject: NounPhrase) -> float:
    """The chance that the subject given to a predicate or a pronoun is the wrong one."""
    nearest = subject is previous.subject
    rival = any(part.noun for one in previous.predicates for part in one.parts)
    if link == "relative":
        return 0.3 if previous.predicates else 0
    if clause.subject is not None:
        return 0.1 if nearest and not rival else 0.2
    if link == "run-on":
        if not previous.predicates or previous.predicates[-1].word.group == "silent":
            return 0.1  # "is in the hall talking"
        finite = clause.predicate is not None and clause.predicate.word.form != "ing"
        return 0.35 if finite or not nearest else 0.2
    return 0.3 if not nearest else 0.15 if previous.link in ("with", "run-on") else 0


def _is_people(previous: Mention, predicate: Predicate | None) -> bool:
    human_verb = predicate is not None and tables.GROUP_MAKER.get(predicate.group) == "human"
    return human_verb or kind_of(previous.subject) not in ANIMATE - {"human"}


def _unadorned(predicate: Predicate) -> Predicate:
    """A copy for a second subject, so that a long phrase is not said twice."""
    parts = (p for p in predicate.parts if p.role in ("object", "particle") or is_distance(p))
    return predicate._replace(parts=tuple(parts))


def _opens_list(words: tuple[Word, ...], following: Segment | None) -> bool:
    """Whether a gerund is the first subject of "humming and vibration are present"."""
    if len(words) > 1 or words[0].form != "ing" or following is None or following.link != "and":
        return False
    rest = [token.word for token in following.tokens]
    plural = any(word.text == "occur" or word.text.startswith("are ") for word in rest)
    return plural and following.connective == "and" and not any(word.plural for word in rest)


def _awaits(previous: Mention, nearer: NounPhrase, predicate: Predicate) -> bool:
    bare = not previous.predicates and not previous.audible and not previous.subject.head.sound
    if not is_source(previous.subject) and nearer.head.kind not in ("", "thing"):
        return False  # "a workshop with machines being used"
    if nearer.head.sound not in ("", "speech") and predicate.word.group in (
        nearer.head.sound,
        "emit",
        "play",
    ):
        return False  # "a fair with bells being rung"
    if predicate.passive and is_source(nearer) and kind_of(previous.subject) in _DISTINCT:
        return False  # "a train with plates being moved"
    if nearer.head.kind in ANIMATE or any(word.form == "ing" for word in previous.subject.words):
        return False
    moves = bool(nearer.head.sound) and predicate.word.verb in ("drive", "pass", "speed", "race")
    human = tables.GROUP_MAKER.get(predicate.word.group) == "human" == kind_of(previous.subject)
    human = human and nearer.head.kind == "thing"
    human = human or (kind_of(previous.subject) in ANIMATE and not is_source(nearer))
    return (
        bare
        and not previous.stated
        and (
            predicate.finite
            or moves
            or human
            or (predicate.word.form == "past" and not predicate.passive)
        )
        and (previous.link == "" or human or not is_source(nearer))
    )


def _late_verb(first: NounPhrase, second: NounPhrase) -> tuple[NounPhrase, Predicate | None]:
    """In "food and oil sizzle", the plural verb only looks like a noun."""
    head = second.head
    sources = len(second.words) > 1 and second.words[-2].kind and not first.head.sound
    if sources and head.form == "base" and head.group and not head.kind and not first.is_sound:
        words = second.words[:-1]
        return second._replace(words=words, plural=words[-1].plural), Predicate(head)
    return second, None


def _as_verb(noun: Word) -> Word:
    return Word(noun.text, verb=noun.verb, group=noun.sound if noun.sound != "noise" else "")


def _does_the_same(noun: NounPhrase, mention: Mention) -> bool:
    predicate, other = mention.predicates[0], mention.subject
    if noun.is_sound or other.is_sound or predicate.word.group == "occur":
        return False
    if any(word.form == "ing" for word in noun.words) or noun.head.noun in tables.SETTINGS:
        return False
    if noun.head.sound == other.head.sound and noun.head.sound in ("music", "rain"):
        return True
    if noun.head.sound or other.head.sound:
        alike = {noun.head.sound, other.head.sound} <= {"honk", "siren", "alarm", "ring", "whistle"}
        blown = predicate.word.verb == "blow" and noun.head.sound in ("ring", "alarm")
        return alike and predicate.word.group == "emit" and not blown
    kinds = {kind_of(noun), kind_of(other)}
    if kinds <= ANIMATE:
        maker = tables.GROUP_MAKER.get(predicate.group, "general")
        return len(kinds) == 1 or maker == "general" or "human" not in kinds
    return len(kinds) == 1 or kinds <= {"", "thing"} or kinds <= {"vehicle", "engine", "machine"}


def is_distance(part: Part) -> bool:
    return part.role == "adverb" and part.text.endswith(("ground", "distance", "nearby", "away"))


def _extend(mention: Mention, parts: tuple[Part, ...]) -> None:
    if not parts:
        return
    if mention.predicates:
        last = mention.predicates[-1]
        mention.predicates[-1] = last._replace(parts=last.parts + parts)
    else:
        mention.parts += parts


def find_mentions(segments: list[Segment]) -> list[Mention]:
    reader = _Reader()
    for segment, following in zip(segments, [*segments[1:], None], strict=False):
        reader.read(segment, following)
    return reader.mentions
