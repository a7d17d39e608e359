"""The chains of a proof, each with what the prose before it has supposed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..context import Context, Doubt, Goal, Premise, doubted
from ..source.pieces import ITEM, Maths, Passage, Piece
from ..source.tidying import ORDERS
from ..symbols import is_symbol_list, symbols_of
from . import cues
from .cases import superseded
from .clauses import read_clause
from .conditions import defines, is_range, opposite, premise_of, shares_symbols, subjects_of
from .rewording import plain_sentences
from .roles import CONCLUDES, CONDITIONS, SUPPOSES, antecedent, asserted
from .sentences import (
    formulas,
    not_understood,
    phrases,
    quoted,
    references,
    skeleton,
    without,
    word_of,
)

MOST_REMEMBERED = 40  # premises; keeps a very long proof's cost linear


@dataclass
class _Walk:
    """What is supposed at this point of the proof."""

    declared: set[str]
    context: Context = field(default_factory=Context)
    case: tuple[Premise, ...] = ()  # the latest condition that may have an "otherwise"
    has_just_turned: bool = False  # the last sentence dismissed a case

    def suppose(self, more: Context) -> None:
        context = superseded(self.context, more) + more
        if len(context.given) + len(context.cautions) > 2 * MOST_REMEMBERED:
            place = (context.given + context.cautions)[-1].place
            context = replace(
                context,
                given=context.given[-MOST_REMEMBERED:],
                cautions=context.cautions[-MOST_REMEMBERED // 2 :],
            ) + doubted("the proof is too long for all its definitions to be kept", place)
        doubts = sorted(context.doubts, key=lambda doubt: doubt.is_narrow)
        recalls = context.recalls[-MOST_REMEMBERED:]
        self.context = replace(context, doubts=tuple(doubts[:MOST_REMEMBERED]), recalls=recalls)

    def turn(self, sentence: Sequence[Piece]) -> None:
        """Go on to the case that is left."""
        other = opposite(self.case[0]) if len(self.case) == 1 else None
        self.suppose(Context((other,)) if other else not_understood(sentence))
        self.case = (other,) if other else ()

    def merge(self) -> None:
        """The cases are over."""
        kept = tuple(premise for premise in self.context.given if premise not in self.case)
        self.context = replace(self.context, given=kept) + Context(cautions=self.case)


def read_proof(passage: Passage, declared: set[str]) -> list[Goal]:
    """`declared` are the statement's symbols, which "x = ..." does not define anew."""
    walk = _Walk(declared)
    if any(maths.signs for maths in formulas(passage.title)) or "case" in skeleton(passage.title):
        walk.suppose(not_understood(passage.title))
    goals: list[Goal] = []
    latest = 0  # where the steps of the last sentence that had any begin
    for sentence in plain_sentences(passage.pieces):
        found = list(_sentence(sentence, walk))
        if found:
            latest = len(goals)
        elif cues.EXPLAINS_THE_LAST.match(skeleton(sentence)):
            late = _recalled(sentence)
            late += not_understood(sentence) if cues.ASSUMES.search(skeleton(sentence)) else late
            goals[latest:] = [replace(goal, context=goal.context + late) for goal in goals[latest:]]
        goals += found
    return goals


def _sentence(sentence: list[Piece], walk: _Walk) -> Iterator[Goal]:
    if walk.case:
        sentence = without(cues.THIS_CASE, sentence)
    text, earlier_case = skeleton(sentence), walk.case
    positions = [at for at in _steps(sentence) if _is_step(sentence, at)]
    if cues.EVERY_CASE.search(text):
        walk.merge()
    if cues.OTHERWISE.search(text) and not walk.has_just_turned:
        walk.turn(sentence)
    walk.has_just_turned = False
    walk.suppose(Context(recalls=tuple(references(sentence))))
    local = Context()
    if end := antecedent(sentence):
        local = Context(
            tuple(premise_of(maths) for maths in formulas(sentence[:end]) if maths.signs)
        )
        positions = [position for position in positions if position > end]
    outlook = _outlook(sentence, positions)
    for clause in _clauses(sentence[:outlook], positions):
        local += _clause(clause, walk)
    if local.given:
        walk.context, walk.case = superseded(walk.context, local), local.given
    for position in positions:
        chain = sentence[position]
        assert isinstance(chain, Maths)
        yield Goal(chain, walk.context + local)
        if defines(chain) and not walk.declared & set(subjects_of(chain)):
            first = replace(chain, terms=chain.terms[:2], signs=chain.signs[:1])
            walk.suppose(Context((premise_of(first),)))
    if sentence[outlook:]:
        walk.suppose(_reasons(sentence[outlook:]))
    is_a_case = local.given or (walk.case != earlier_case and text.startswith("the"))
    is_over = is_a_case and not positions and not cues.STILL_TO_DO.search(text)
    if is_over and cues.DISMISSES.search(text):
        walk.turn(sentence)
        walk.has_just_turned = True
    elif is_over and cues.MAY_DISMISS.search(text):
        walk.turn(sentence)
        walk.merge()  # the other case is only a caution
        walk.has_just_turned = True
    else:
        new = tuple(p for p in local.given if p.fresh and not walk.declared & set(p.subjects))
        walk.suppose(Context(new) + replace(local, given=(), cautions=local.given + local.cautions))


def _outlook(sentence: list[Piece], steps: list[int]) -> int:
    """Where ", and optimising over s ends the proof" starts. It bears only on later steps."""
    start = steps[-1] + 1 if steps else len(sentence)
    return start if cues.LOOKS_AHEAD.match(skeleton(sentence[start:])) else len(sentence)


def _clause(clause: list[Piece], walk: _Walk) -> Context:
    """What lasts goes into the walk, and the conditions of this sentence alone are returned."""
    words = skeleton(clause)
    opener = cues.ASSUMES.match(words) or SUPPOSES.match(words) or CONDITIONS.match(words)
    is_reason = opener is None or (opener[0] == "where" and cues.REASON.match(words))
    if opener is None or is_reason or not (_has_symbols(clause) or cues.ASSUMES.match(words)):
        walk.suppose(_reasons(clause))
        return Context()
    read = read_clause(without(cues.ASIDES, clause))
    if cues.ASIDES.fullmatch(words):  # a bare "WLOG" does not say what is assumed
        read += not_understood(clause)
    named = subjects_of(formulas(clause)[0]) if cues.NAMES_ANEW.match(words) else ()
    if named and not (
        any(not defines(p.formula) for p in read.given if p.formula) or walk.declared & set(named)
    ):  # it bears on the new symbol alone
        narrow = (replace(doubt, symbols=named, is_narrow=True) for doubt in read.doubts)
        read = replace(read, doubts=tuple(narrow))
    if opener[0] == "with":  # as in "apply the lemma with x = a", whose x is not ours
        walk.suppose(read.as_cautions())
    elif cues.LASTING.match(words):
        walk.suppose(read)
        walk.case = read.given
    elif SUPPOSES.match(words) or opener[0].endswith("ing"):
        walk.suppose(read)
    elif opener[0] == "for" and not read.given and not any(m.signs for m in formulas(clause)):
        walk.suppose(_reasons(clause))  # "for each t", or "the bound for x"
    else:
        return read
    return Context()


def _has_symbols(clause: list[Piece]) -> bool:
    return any(maths.signs or is_symbol_list(maths.text) for maths in formulas(clause))


def _steps(sentence: list[Piece]) -> list[int]:
    """A display is a step even after "with" or "for", unless a supposition brings it in."""
    found = set(asserted(sentence))
    for position, piece in enumerate(sentence):
        if isinstance(piece, Maths) and piece.displayed and piece.signs and not piece.beside:
            before = skeleton(sentence[:position])
            supposes = SUPPOSES.search(before.removeprefix("here"))
            introduced = supposes or cues.ASSUMES.search(before) or "such that" in before
            is_chain = len(piece.signs) > 1 and shares_symbols(piece) and not defines(piece)
            if cues.LEADS_TO_A_STEP.search(before) and not (is_range(piece) or defines(piece)):
                introduced = cues.STIPULATES.search(before) or cues.ASSUMES.search(before)
            if not introduced or (is_chain and before.endswith((",", ":"))):
                found.add(position)
    return sorted(found)


def _is_step(sentence: list[Piece], position: int) -> bool:
    """In the running line, only an inequality that is concluded, and not one that is recalled."""
    chain = sentence[position]
    assert isinstance(chain, Maths)
    if chain.displayed:
        return not chain.beside or shares_symbols(chain)
    before = sentence[:position]
    concluded = max((end for _, end in phrases(CONCLUDES, before)), default=-1)
    follows = concluded >= 0 and skeleton(before[concluded:]) in ("", ",", "that")
    if cues.POINTS_OUT.fullmatch(skeleton(before)):
        after = skeleton(sentence[position + 1 :])
        follows = follows or not after or bool(cues.LEAVES_IT_ASSERTED.match(after))
    is_inequality = any(sign.latex in ORDERS for sign in chain.signs)
    return follows and is_inequality and shares_symbols(chain)


def _clauses(sentence: list[Piece], steps: list[int]) -> Iterator[list[Piece]]:
    """Cut at the steps, and wherever a supposition or a reason starts."""
    closers = (CONCLUDES, cues.REASON, cues.APPLIES)
    ends = {start for words in closers for start, _ in phrases(words, sentence)}
    openers = (SUPPOSES, CONDITIONS, cues.ASSUMES)
    starts = {start for words in openers for start, _ in phrases(words, sentence)}
    clause: list[Piece] = []
    supposing = False
    for position, piece in enumerate(sentence):
        word = word_of(piece)
        binds = word in ("by", "as") and skeleton(clause[-1:]) in ("defined", "given", "long")
        binds |= word == "by" and skeleton(clause[:1]) == "denote"
        ending = position in steps or word in (")", ";", ITEM) or (position in ends and not binds)
        goes_on = supposing and (formulas(clause) or cues.ASSUMES.match(skeleton(clause[:5])))
        opening = position in starts and not goes_on
        if ending or opening:
            if clause:
                yield clause
            clause, supposing = [], opening
        if position not in steps and word != ITEM:
            clause.append(piece)
    if clause:
        yield clause


def _reasons(clause: list[Piece]) -> Context:
    words = cues.EVERY_CASE.sub("", skeleton(without(cues.ASIDES, clause)))
    reason, place = f"{quoted(clause)} may restrict it", clause[0].place
    is_a_place = cues.PLACES.match(words) and not cues.SIGNPOSTS.search(words)
    is_a_place = is_a_place and not cues.APPLIES.search(f"$ {words}")
    is_a_place = is_a_place and not (words.startswith("for") and _has_symbols(clause))
    if cues.RESTRICTS.search(words) or is_a_place:
        return doubted(reason, place)
    if cues.FIXES.search(words):
        named = [maths.text for maths in formulas(clause) if is_symbol_list(maths.text)]
        symbols = symbols_of(" ".join(named))
        return Context(doubts=(Doubt(reason, place, symbols, is_narrow=bool(symbols)),))
    return _recalled(clause)


def _recalled(clause: list[Piece]) -> Context:
    """A reason such as "since x ≤ 1" may recall a hypothesis that stands elsewhere."""
    read = read_clause(clause).as_cautions()
    found = [*read.cautions, *(premise_of(maths) for maths in formulas(clause) if maths.signs)]
    ranges = (
        premise
        for premise in found
        if premise.formula is None
        or defines(premise.formula)
        or not shares_symbols(premise.formula)
    )
    doubts = []
    for start, end in phrases(cues.DESCRIBES, clause):
        subject = formulas(clause[start:end])[0]
        if is_symbol_list(subject.text):
            unread = read_clause(clause[start:end]).doubts
            doubts += [replace(doubt, is_narrow=True) for doubt in unread]
    return Context(recalls=tuple(references(clause))) + Context((), tuple(ranges), tuple(doubts))
