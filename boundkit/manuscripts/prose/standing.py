"""What the running text says of symbols, for the statements that come after it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from ..context import Context, Premise
from ..source.pieces import Maths, Passage, Piece
from ..symbols import heads_of, is_call, subscripted, symbols_of, symbols_of_premise
from .clauses import read_clause
from .conditions import defines, premise_of, shares_symbols, subjects_of
from .conventions import TOPICS, Conventions
from .rewording import plain_sentences
from .sentences import cue, formulas, not_understood, phrases, skeleton, without

_THROUGHOUT = cue(
    r"""throughout|henceforth|here(in)?after|here and below|(we|will|shall|is|are) always
    |conventions?|standing
    |always (be|denotes?|lies?|assum\w+|satisf\w+)|from (now|here|this point) on(wards?)?|reserved?
    |in (what|all that) follows|everywhere(?= (below|,))|once and for all|in the sequel
    |in the following(?= (,|we))|(rest|remainder) of (the|this)
    |(in|for) (all of )?(this|the whole|the entire) (paper|note|work|section|subsection|appendix
    |chapter|lecture|part|article)|unless (\w+ )?otherwise|tacitly|understood|never
    |(all|every|each) (\w+ ){0,3}below|(next|following) (\w+ )?(lemmas|results|statements)"""
)
# These say how long a sentence holds, and nothing of its symbols.
_DURATION = cue(
    r"""in (all that follows|the sequel)|everywhere( below)?(?= ,)|once and for all|here(in)?after
    |unless (otherwise \w+ed|\w+ed otherwise|we say otherwise)|(?<=is )always taken
    |we (keep|make|use|adopt|impose)( the)?( following)? standing (assumption|convention)s?"""
)
_WHOLE_PAPER = cue(r"(throughout|in all of) (the|this) (paper|note|work|article)|throughout (,|we)")
_LOCAL = cue(r"(this|the) (section|subsection|appendix|chapter|lecture)|next|following")
_ASSUMES = cue(r"assum\w+|suppos\w+|restrict\w*|requir\w+|only|without loss|normali[sz]ed")
_INTRODUCES = cue(r"(we )?(let|consider|take|set|choose|fix)")
_BOUNDS = cue(
    r"""(the|our|every|each|all)( \w+){1,3} \$( and \$| of \w+ \w+)? ((is|are|lies?|takes?|stays?
    |belongs?) (at
    (?= (most|least))|below|above|less|smaller|greater|between|in|on|to|values|bounded|normali[sz]ed
    |chosen|kept|an?( fixed)? (number|constant)( strictly)? (in|between))
    |satisf\w+|never|(has|have) (unit|norm|length|euclidean))"""
)
_PASSING = cue(r"if|when|whenever|for (example|instance)|e\.g|say|case|then|would")
_NAMES = cue(r"denot\w+|writ\w+|stands? for|call\w*|is the|are the|be the|means?|use[ds]?")
_RESTRICTIVE = cue(
    r"""at (most|least)|bounded|small\w*|large\w*|than|exceeds?|between (\$|\d|zero)
    |lies?|values in|unit
    |normali[sz]ed|sorted|ordered|\w*creasing|monoton\w+|(non-?)?(positive|negative|zero)|sums?
    |integers?|even|odd|powers?|multiples?|divis\w+|symmetric|\w*-?definite|psd|ortho\w+
    |diagonal|commut\w+|invertible|probabilit\w+|distributions?|simplex|convex|concave|smooth
    |lipschitz|below|above
    |constants?|independent|cent(e?re|ere)d|distinct|ball|interval|range|satisf\w+|eigen\w+|sparse
    |binary|stochastic|rank|(?<!points )in \$|m(in|ax)im\w+|optim\w+|projection"""
)
_CLAUSE_ENDS = cue(
    r""";|, (and|while|whereas)|and(?= (we|the|all|every|that|\$ (denotes|means)|\$ is the) )
    |,(?= (\$ (is|denotes)|we|all))"""
)
_DUMMIES = cue(
    r"""(for|of|given) (an?|any|two)( real| symmetric| square)? (vectors?|matri(x|ces)|numbers?
    |reals?
    |scalars?|integers?|functions?) \$( and \$)?|^for( symmetric)? \$ and \$(?= , \$ means)"""
)
_EXPLAINS_THE_ORDER = cue(r"\$ (means|to mean|if|when)( that)? \$ is positive (semi-?)?definite$")
_PREDICATE = cue(
    r"((?!which|that|whose)\S+ ){0,5}(is|are|be|ha(s|ve)|lies?|satisf\w+|takes?|belongs?)"
)
_CONFINES = cue(
    r"""((?<!not )assum\w+|suppos\w+|restrict\w*|requir\w+|only(?! need)|normali[sz]\w+)
    ( \S+){0,5}$"""
)
_DESCRIBES = cue(r"is|are|be|denotes?|stands?|for|the|its|their|equals?|ha(s|ve)")
_HAS_A_RANGE = cue(
    r"""rewards?|loss(es)?|condition number|fractions?|proportions?|frequenc\w+|discount|momentum
    |confidence|correlations?|cosines?|means?|bias(es)?|gaps?|ratios?|weights?|rates?|steps?(?= \S)
    |step-?sizes?|levels?|accuracy|tolerance|tuned|chosen|set to"""
)
_IN_A_NAME = cue(r"\$ (- )?(th(?= harmonic)|sub-?gaussian)")
_COUNTS = cue(
    r"""\$ (rounds|steps|iterations|samples|arms|experts|actions|classes|epochs|observations|tasks
    |trials|examples|machines|workers|features|layers)|(dimension|horizon|sample size) \$"""
)
REMEMBERED = 3  # mentions of each symbol; older ones have been overtaken


class Force(IntEnum):
    MENTIONED = 0  # bears only on a symbol that the statement does not introduce
    INTRODUCED = 1  # by "let" in the text: its range may bear on any
    ASSUMED = 2  # all of it may bear on any
    THROUGHOUT = 3  # holds for all


@dataclass(frozen=True)
class Mention:
    context: Context
    force: Force
    section: int
    is_local: bool  # it ends with its section
    only_names: bool = False  # no word says what values it takes
    hints: bool = False  # but its name does, as "the reward" suggests [0, 1]
    is_indexed: bool = False  # it speaks of x_t, and never of a bare x


class Standing:
    """Fed with the text as it comes, and asked at each statement."""

    def __init__(self) -> None:
        self.conventions = Conventions()
        self._mentions: dict[tuple[str, Force], list[Mention]] = defaultdict(list)

    def about(self, symbol: str, section: int) -> Iterator[Mention]:
        """The latest comes first, within each force."""
        for force in reversed(Force):
            for mention in reversed(self._mentions.get((symbol, force), ())):
                expired = mention.is_local and mention.section != section
                yield replace(mention, force=Force.MENTIONED) if expired else mention

    def read(self, passage: Passage, *, ahead: bool = False) -> None:
        """What is said of the whole paper is read `ahead`, since it may apply before it is said."""
        lasting = False  # "Throughout, we assume:" governs the items after it
        for sentence in plain_sentences(passage.pieces):
            text = skeleton(sentence)
            lasting = bool(_THROUGHOUT.search(text)) or (lasting and text.startswith("•"))
            force, is_local = Force.MENTIONED, bool(_LOCAL.search(text))
            if lasting:
                force = Force.THROUGHOUT
            elif passage.kind == "assumption" or _ASSUMES.search(text):
                force, is_local = Force.ASSUMED, is_local or text.startswith("suppose")
            elif _BOUNDS.search(text) and not _PASSING.search(text) and passage.kind == "text":
                force = Force.ASSUMED
            elif _INTRODUCES.match(text) and passage.kind == "text":
                force, is_local = Force.INTRODUCED, True
            if (ahead and not _WHOLE_PAPER.search(text)) or (
                passage.kind == "aside" and not lasting
            ):
                continue
            force = Force.ASSUMED if ahead else force
            self.conventions.read(sentence)
            if force > Force.MENTIONED or not _PASSING.search(text):
                for clause in _clauses(without(_DURATION, sentence)):
                    self._remember(clause, Mention(Context(), force, passage.section, is_local))

    def _remember(self, clause: list[Piece], mention: Mention) -> None:
        words = skeleton(clause)
        if _EXPLAINS_THE_ORDER.search(words) and not _ASSUMES.search(words):
            return
        named = formulas(without(_IN_A_NAME, clause))
        found = [maths for maths in named if _is_about_symbols(maths, mention.force)]
        subjects = dict.fromkeys(symbol for maths in found for symbol in _subjects(maths))
        restricts = bool(_RESTRICTIVE.search(words)) or any(maths.signs for maths in found)
        for topic, nouns in TOPICS.items():
            general = mention.force >= Force.ASSUMED or re.match(r"(all|every) ", words)
            if general and restricts and not subjects and _lays_down(words, nouns, mention.force):
                self.conventions.doubt(topic, clause)
        if not subjects or "identity" in words:
            return
        read = read_clause(clause, standing=True)
        definitions = [maths for maths in found if defines(maths)]
        is_plain = not _RESTRICTIVE.search(words)
        if len(definitions) == len(found) and is_plain:
            read = Context(tuple(map(premise_of, definitions)))
        elif read.cites:
            read = replace(read, cites=()) + not_understood(clause)
        elif read.doubts and not restricts and _NAMES.search(words):
            mention = replace(mention, force=Force.MENTIONED)
        for symbol in subjects:
            given = tuple(p for p in read.given if symbol in symbols_of_premise(p.text))
            context = Context(given, read.cautions, read.doubts)
            functions = [m for m in definitions if is_call(m.terms[0]) and symbol in subjects_of(m)]
            if functions and is_plain:  # its formula says all, whatever the words call it
                context = Context(tuple(map(premise_of, functions)), read.given)
            elif is_plain and _is_a_count(symbol, clause):
                whole = (rf"{symbol} \in \mathbb{{N}}", rf"{symbol} \ge 2")
                likely = tuple(Premise(text, clause[0].place, (symbol,)) for text in whole)
                context = Context(given, read.cautions + likely)
            kept = self._mentions[symbol, mention.force]
            if not any(other.context == context for other in kept):
                latest = replace(
                    mention,
                    context=context,
                    only_names=_only_names(symbol, clause),
                    hints=bool(_HAS_A_RANGE.search(words)),
                    is_indexed=all(subscripted(symbol, maths.text)[1] for maths in found),
                )
                kept[:] = [*kept[1 - REMEMBERED :], latest]


def _clauses(sentence: list[Piece]) -> Iterable[list[Piece]]:
    cuts = [0, *(start for start, _ in phrases(_CLAUSE_ENDS, sentence)), len(sentence)]
    return filter(None, (sentence[start:end] for start, end in pairwise(cuts)))


def _lays_down(words: str, nouns: re.Pattern[str], force: Force) -> bool:
    """It says what such things are, and does not merely tell a story in which they occur."""
    return any(
        force is Force.THROUGHOUT
        or _PREDICATE.match(words[noun.end() :].strip())
        or _CONFINES.search(words[: noun.start()].strip())
        for noun in nouns.finditer(words)
    )


def _only_names(symbol: str, clause: list[Piece]) -> bool:
    """It is a dummy, as in "for a matrix A", or no word says what values it takes."""
    own = [
        at
        for at, piece in enumerate(clause)
        if isinstance(piece, Maths) and not piece.signs and symbol in heads_of(piece.text)
    ]
    dummies = {at for start, end in phrases(_DUMMIES, clause) for at in range(start, end)}
    if own and own[0] in dummies:
        return True
    is_described = any(_DESCRIBES.match(skeleton(clause[at + 1 : at + 3])) for at in own)
    return not (is_described or _RESTRICTIVE.search(skeleton(clause)))


def _is_a_count(symbol: str, clause: list[Piece]) -> bool:
    """Wherever it stands alone, it is as in "for $T$ rounds" or "in dimension $d$"."""
    alone = [at for at, p in enumerate(clause) if isinstance(p, Maths) and p.text == symbol]
    counting = {at for start, end in phrases(_COUNTS, clause) for at in range(start, end)}
    return bool(alone) and counting.issuperset(alone)


def _is_about_symbols(maths: Maths, force: Force) -> bool:
    if force >= Force.ASSUMED and maths.signs:
        return True
    return bool(subjects_of(maths)) and (defines(maths) or not shares_symbols(maths))


def _subjects(maths: Maths) -> tuple[str, ...]:
    if (
        defines(maths)
        or not maths.signs
        or maths.signs[0].latex in (r"\in", r"\subset", r"\subseteq", r"\to")
    ):
        return subjects_of(maths)
    return symbols_of(maths.text)
