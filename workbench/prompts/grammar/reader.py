"""Turns clauses into mentions of sounds, by working out what each shares with its neighbours."""

from itertools import pairwise

from workbench.prompts.grammar.antecedents import (
    antecedent,
    chance_of_wrong_subject,
    names_result,
    some_of_them,
    the_others,
    without_stray,
)
from workbench.prompts.grammar.attachment import attaches, take_guess
from workbench.prompts.grammar.clauses import parse_segment
from workbench.prompts.grammar.continuation import goes_on, opens_list, shares_object
from workbench.prompts.grammar.coordination import (
    claim_opening,
    either,
    give_doer,
    share_backwards,
    share_speech,
    share_with_backdrop,
    with_maker_of,
)
from workbench.prompts.grammar.forwards import share_forwards, share_object
from workbench.prompts.grammar.hosts import (
    agrees_alone,
    carries,
    ends_its_phrase,
    is_said_of_clause,
    late_verb,
    verb_at_end,
)
from workbench.prompts.grammar.main_verbs import lacks_tense, with_verb_of
from workbench.prompts.grammar.mentions import SOMEONE, Mention, extend, is_distance, last_tensed
from workbench.prompts.grammar.nouns import with_forced_verbs
from workbench.prompts.grammar.object_pronouns import with_named_object
from workbench.prompts.grammar.phrases import Clause, NounPhrase, Part, Predicate
from workbench.prompts.grammar.predicates import PHASES, SAME_PARTICIPLE
from workbench.prompts.grammar.seams import rejoined, words_of
from workbench.prompts.grammar.segments import Segment
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, Word

_OTHERS = frozenset({"others", "ones", "species"})
_LEADING = tables.CLASSES["covering"] | {"have", "follow"}


class _Reader:
    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self._after_infinitive = False  # the last segment ended as "clicks to pause" does
        self._following: Segment | None = None
        self._words: tuple[Word, ...] = ()  # of the segment being read
        self._awaiting = 0  # the first mention that the segment's main verb may be said of
        self._scene: NounPhrase | None = None  # of an opening phrase such as "at a camp"
        self._waiting: tuple[Part, ...] = ()  # "in the distance," before its clause

    def read(self, segment: Segment, following: Segment | None) -> None:
        words = with_forced_verbs(words_of(segment))
        self._words, link = words, segment.link
        placed = words[0].role and words[0].text.endswith(("ground", "distance"))
        if link == "and" and placed and len(words) > 1:
            link = "while"  # "a hum and in the background a tap drips" shares no verb
        last = following is None
        awaits_main = not self.mentions and link in ("while", "then")  # "as it rains a dog barks"
        self._following = following
        continues, self._awaiting = False, len(self.mentions)
        if self.mentions:
            continues = self._continues(segment, link)
            marked = with_verb_of(self.mentions[-1], words, link)
            self._awaiting, words = self._awaiting - (marked is not words), marked
        elif self._scene and self._in_opening_phrase(segment, following):
            return
        end = 0
        for clause in parse_segment(words, continues):
            span = (segment.tokens[clause.start].start, segment.tokens[clause.end - 1].end)
            count = len(self.mentions)
            self._add(clause, link, segment.connective, span, last)
            if link == "run-on" and len(self.mentions) > count:
                opener = words[clause.start].role
                led = segment.connective in ("during", "amid", "amidst", "despite")
                led = led or words[clause.start - 1].verb in _LEADING
                led = led or names_result(clause.predicate)
                led = led or (awaits_main and opener == "determiner")
                self.mentions[-1].abrupt = not led and opener not in ("preposition", "existential")
                self.mentions[-1].connective = words[clause.start].text * (opener == "preposition")
            if clause.start > end and self.mentions and _has_content(words[end : clause.start]):
                self.mentions[-1].after_strays = True
            end = clause.end
            if clause.subject or clause.predicate:  # not a mere "in the hall"
                link = "run-on"
        final = words[-1]
        aim = final.form == "base" and not (final.kind or final.text in ("stop", "halt"))
        self._after_infinitive = aim and len(words) > 2 and words[-2].text == "to"
        if end < len(words) and self.mentions and _has_content(words[end:]):
            self.mentions[-1].after_strays = True

    def _continues(self, segment: Segment, link: str) -> bool:
        """Whether the segment opens with a further verb of an earlier subject."""
        first = self._words[0]
        if first.role == "determiner" or not (first.role or first.verb):
            return False
        further = goes_on(without_stray(self.mentions, link), segment, self._words)
        if further and not opens_list(self.mentions[-1], segment, self._following):
            return True
        return shares_object(self.mentions, segment, self._following)

    def _in_opening_phrase(self, segment: Segment, following: Segment | None) -> bool:
        """Whether it is the "girls" of "at a camp for boys and girls, a bell rings"."""
        if segment.connective not in ("and", "or"):
            return False
        closed = following is not None and following.connective == ","
        return closed and not any(word.sound or word.form in ("ing", "s") for word in self._words)

    def _is_object(self, clause: Clause) -> bool:
        """Whether it is the car of "a van passes a car and a bus honks", which does not honk."""
        verb = self._words[clause.start - 1]
        named = self._words[clause.start].role == "determiner"
        return named and verb.group in ("move", "call") and clause.start > 1

    def _is_plural(self, clause: Clause) -> bool:
        """Whether its verb is plural and its own subject is not: "and a girl are singing"."""
        subject, predicate = clause.subject, clause.predicate
        if subject is None or predicate is None:
            return False
        helpers = [word.text for word in self._words[clause.start : clause.end] if word.role]
        plural = "are" in helpers or "were" in helpers or predicate.word.form == "base"
        return plural and not subject.plural

    def _add(
        self, clause: Clause, link: str, connective: str, span: tuple[int, int], last: bool
    ) -> None:
        subject, predicate = clause.subject, clause.predicate
        previous = self.mentions[-1] if self.mentions else None
        if subject is None and predicate is None:
            self._add_phrase(clause, link, last)
            return
        if predicate and self._adds_nothing(subject, predicate, connective):
            return
        if previous and subject and predicate and is_said_of_clause(previous, clause, connective):
            self._add(Clause(subject, None), link, connective, span, False)
            self._add(Clause(None, predicate), "and", connective, span, last)
            return
        if subject and not previous and self._scene and connective in ("and", "or"):
            subject = _without_place(subject)
        if previous and subject and not predicate and (verb := some_of_them(previous, subject)):
            subject, predicate = None, Predicate(verb, False, clause.parts)
        if previous and subject and subject.head.text in _OTHERS:
            subject = the_others(previous, subject, predicate)
            if subject is None:
                return
        shared = subject is None or subject.head.role == "pronoun"
        if shared:
            other = subject is not None and subject.head.text == "another"
            if clause.resumed and self._awaiting < len(self.mentions):
                subject = self._resumed_subject()
            elif not subject and self._words[clause.start].text == "by" and (doer := self._doer()):
                subject = doer
            else:
                subject = antecedent(self.mentions, subject, predicate, link, self._scene)
            if subject is None or predicate is None or (subject == SOMEONE and predicate.passive):
                return
            if other and subject.head.kind == "human" and subject != SOMEONE:
                subject = subject._replace(determiner="another")
            if previous:
                predicate = self._in_same_voice(clause, predicate, previous)
        assert subject is not None
        if subject == SOMEONE and previous and link in ("and", "then"):
            give_doer(previous)
        if previous and predicate and predicate.parts:
            predicate = with_named_object(predicate, subject, self.mentions, shared)
        if previous and predicate is None and previous.parts and not previous.predicates:
            subject, predicate = verb_at_end(previous.subject, subject)
        if previous and predicate and self._gives_verb(subject, predicate, connective, span):
            return
        if connective == "or" and link == "and" and previous and not shared:
            if not previous.open_ended or predicate is None:
                take_guess(previous, subject, is_bare=predicate is None)
                return
            subject = either(previous.subject, subject)
            del self.mentions[-1]
            link, previous = previous.link, None
        if predicate is None and previous and link == "and" and previous.open_ended:
            subject, predicate = late_verb(previous.subject, subject)
        if previous and predicate is None and connective == "and":
            subject = with_maker_of(previous, subject)
        parted = previous and connective == "and" and span[0] > previous.spans[-1][1] + len(" and ")
        paired = (parted or connective == "with") and _are_a_pair(subject, self._following)
        bare = predicate is None and not (paired and not clause.parts)
        if bare and previous and attaches(previous, clause, link, connective):
            previous.spans[-1] = (previous.spans[-1][0], span[1])
            return
        noise = link == "relative" and shared and subject.head.sound == "noise"
        if noise and previous and previous.open_ended and predicate and predicate.word.sound:
            del self.mentions[-1]  # "a noise that is whirring" is one sound
            link, span, previous = previous.link, (previous.spans[0][0], span[1]), None
        mention = Mention(
            subject, [predicate] if predicate else [], clause.parts, [span], link, clause.audible
        )
        mention.shares_subject = shared and previous is not None and subject == previous.subject
        mention.stated = clause.stated
        mention.alternative, mention.connective = connective == "or", connective
        if shared and previous:
            mention.guessed = chance_of_wrong_subject(clause, link, previous, subject)
        listed = subject.head.kind == "human" or subject.plural  # "the sound of vans and buses"
        heard = clause.audible and not listed
        closed = predicate or heard or clause.placed or clause.stated
        mention.open_ended = not (closed or (link == "run-on" and self._is_object(clause)))
        if self._waiting:
            extend(mention, self._waiting)
            self._waiting = ()
        if previous and not shared:
            self._share(mention, clause, connective)
        elif predicate and mention.shares_subject and clause.subject is None:
            if connective in ("and", ",", "then"):
                share_object(self.mentions[-1], mention)
            share_forwards(self.mentions, mention)
        self.mentions.append(mention)

    def _in_same_voice(self, clause: Clause, predicate: Predicate, previous: Mention) -> Predicate:
        """The second verb of "is lifted and dropped" is passive like the first."""
        verb = predicate.word
        bare = verb.text in SAME_PARTICIPLE and self._words[clause.start].verb not in PHASES
        if clause.subject is not None or predicate.passive or not (bare or verb.form == "past"):
            return predicate
        passive = any(one.passive for one in previous.predicates[-1:]) and not predicate.object
        return predicate._replace(passive=passive)

    def _doer(self) -> NounPhrase | None:
        """The boy of "a boy calls a barking dog by whistling"."""
        host = last_tensed(self.mentions)
        return host.subject if host and host.subject.head.kind in ANIMATE else None

    def _resumed_subject(self) -> NounPhrase:
        """The subject that awaited its verb. If it was a bare noun, it needs no mention now."""
        waiting = self.mentions[self._awaiting]
        if not waiting.predicates and len(self.mentions) > self._awaiting + 1:
            self.mentions.remove(waiting)
        return waiting.subject

    def _add_phrase(self, clause: Clause, link: str, last: bool) -> None:
        """For a phrase with neither subject nor verb, of which only a distance is kept."""
        self._scene = next((part.noun for part in clause.parts if part.noun), None)
        adverbs = tuple(part for part in clause.parts if is_distance(part))
        following = self._following
        leads = clause.end < len(self._words) or (following and following.connective == ",")
        if self.mentions and link == "then" and not leads:
            return  # "closer and then far away"
        if self.mentions and (last or (link == "run-on" and not leads)):
            extend(self.mentions[-1], adverbs)
        elif leads or not self.mentions or link != "and":  # not "flies up and away"
            self._waiting += adverbs

    def _adds_nothing(
        self, subject: NounPhrase | None, predicate: Predicate, connective: str
    ) -> bool:
        described = (predicate.passive and not predicate.finite) or predicate.word.text == "open"
        if connective == "with" and described and not (subject and subject.head.sound):
            return True  # "with the windows wound down"
        if subject is None and predicate.word.verb == "fill" and (room := predicate.object):
            heard = any(one.audible or one.subject.is_sound for one in self.mentions)
            return heard and room.head.noun in tables.SETTINGS  # "... people talking fills a hall"
        if subject is not None or predicate.word.form != "base" or not self.mentions:
            return False
        previous = self.mentions[-1]  # "is used to cut and shape metal"
        if any(part.role == "purpose" for one in previous.predicates for part in one.parts):
            return True
        tensed = any(one.word.form != "base" for one in previous.predicates[-1:])
        return self._after_infinitive and tensed and not previous.subject.plural

    def _gives_verb(
        self, noun: NounPhrase, predicate: Predicate, connective: str, span: tuple[int, int]
    ) -> bool:
        """Gives the verb to the mention before, if the noun only ends a phrase about that one."""
        previous = self.mentions[-1]
        its = (connective, noun.determiner) == ("and", "its") and predicate.word.group == "move"
        tensed = predicate.finite and not lacks_tense(self._words)
        carried = (connective in ("with", "full of") or its) and (
            carries(previous, noun, predicate, tensed) or agrees_alone(previous, noun, self._words)
        )
        if not (carried or ends_its_phrase(previous, noun, connective)):
            return False
        previous.predicates, previous.parts, previous.open_ended = [predicate], (), False
        previous.spans[-1] = (previous.spans[-1][0], span[1])
        sounding = noun.head.sound or (noun.head.kind in ANIMATE and noun.words[0].form == "ing")
        renames = noun.head.noun == "voice" or previous.subject.head.sound == "music"
        if carried and sounding and not renames:
            # goes first, so that a further verb is the carrier's too
            self.mentions.insert(-1, Mention(noun, [], (), [span], "with"))
        return True

    def _share(self, mention: Mention, clause: Clause, connective: str) -> None:
        """Lets the mentions before a new subject take its verb, its owner or the subject itself."""
        finite = bool(mention.predicates) and mention.predicates[0].finite
        apart = finite and (connective == "," or mention.predicates[0].word.form == "s")
        if apart and self.mentions[-1].link == "with":
            return  # "fumbling with a latch, a gate is shut"
        if connective == "and" and mention.predicates and not finite:
            share_with_backdrop(self.mentions, mention)
        if mention.link == "and" or (
            finite and _is_company(self.mentions[-1], mention, connective)
        ):
            listed = connective == "and" and self.mentions[-1].open_ended
            share_backwards(self.mentions, mention, listed and self._is_plural(clause))
        elif mention.link == "then" and not _goes_on_about_people(self._following):
            share_speech(self.mentions[-1], mention)
        claim_opening(self.mentions, mention, connective == "," and finite)


def _is_company(previous: Mention, mention: Mention, connective: str) -> bool:
    """Whether both have the verb in "girls with their fathers sing"."""
    if connective == "with":
        kinds = {previous.subject.head.kind, mention.subject.head.kind}
        return mention.subject.determiner == "their" or kinds == {"human"}
    return connective in ("as well as", "along with", "together with")


def _without_place(noun: NounPhrase) -> NounPhrase:
    """The subject of "in a hall or cafe people talk" does not include the cafe."""
    placed = len(noun.words) > 1 and noun.words[0].noun in tables.SETTINGS and noun.head.kind
    return noun._replace(words=noun.words[1:], determiner="") if placed else noun


def _goes_on_about_people(segment: Segment | None) -> bool:
    """As after the woman of "then a woman and a boy laugh" and "then a woman who laughs"."""
    if segment is None or segment.link not in ("and", "relative"):
        return False
    return segment.link == "relative" or any(t.word.kind == "human" for t in segment.tokens[:3])


def _are_a_pair(noun: NounPhrase, following: Segment | None) -> bool:
    """Whether both nouns of "with pots and pans clanging" have the verb."""
    if following is None or following.connective != "and":
        return False
    words = [token.word for token in following.tokens[:4] if not token.word.role]
    doers = (one for one, after in pairwise(words) if one.kind and after.form not in ("", "s"))
    doer = next(doers, None)
    if doer is None or doer.kind != noun.head.kind:
        return False
    several = all(one.plural or one.noun in tables.MASS for one in (noun.head, doer))
    return doer.kind == "human" or (not noun.determiner and (several or noun.plural == doer.plural))


def _has_content(words: tuple[Word, ...]) -> bool:
    return any(word.verb and word.group != "change" and not word.adjective for word in words)


def find_mentions(segments: list[Segment]) -> list[Mention]:
    reader, segments = _Reader(), rejoined(segments)
    for segment, following in zip(segments, [*segments[1:], None], strict=False):
        reader.read(segment, following)
    return reader.mentions
