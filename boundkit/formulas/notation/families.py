"""Decide which subscripts run over a range, and make plain symbols of the others.

x_t and x_{t+1} are just two vectors, unless a sum runs over them or a recurrence leads from x_0
to x_T. A premise about x_t is then repeated for each member that the lemma mentions.
"""

from collections import Counter
from dataclasses import replace
from itertools import islice, product

from ..names import symbol_latex
from . import lexicon
from .context import ReadingContext
from .expansion import rewritten
from .facts import MAX_FACTS, Fact, declaration, index_letters
from .index_sets import IndexSet
from .kinds import key_of
from .syntax import Syntax
from .trees import fresh_name

# A recurrence of more steps than this is kept as one, and not written out.
_MOST_STEPS = 8

_COUNTS = ("n", "m", "T", "N", "K")


def with_implied_quantifiers(facts: list[Fact]) -> list[Fact]:
    """ "a_t > 0" holds for all t; "a_n = 0", beside a sum to n, is about one member."""
    parts = [part for fact in facts for formula in fact.parts for part in formula.walk()]
    limits = [limit for part in parts if part.kind == "binder" for limit in part.parts[1:3]]
    limits += [limit for fact in facts for limit in fact.formulas[len(fact.parts) :]]
    limits += [size for fact in facts if fact.kind == "declaration" for size in fact.parts[1:]]
    limit_names = {name for limit in limits for name in limit.names()}
    counts = limit_names & set(_COUNTS)
    premises = [fact for fact in facts if not fact.is_claim]
    spoken_of = Counter(
        key for _, key in {(f.premise, m.text) for f in premises for m, _ in f.members()}
    )

    ranged = {member.text for fact in premises for member in _general_members(fact)}

    summed = {m.text for fact in facts for m, bound in fact.members() if bound & set(m.names())}
    claimed = {x for fact in facts if fact.is_claim for p in fact.parts for x in index_letters(p)}

    in_sums = {part.parts[0].text for part in parts if part.kind == "binder"}
    subjects = {side.text for fact in premises for side in fact.parts if side.kind == "name"}

    defined: dict[str, set[str]] = {}
    for head in (f.subject for f in premises if f.is_equation and f.subject.kind == "member"):
        defined.setdefault(key_of(head), set()).update(head.names())

    def quantified(fact: Fact) -> Fact:
        is_plain_definition = fact.is_equation and fact.subject.kind == "name"
        if fact.is_claim or is_plain_definition or fact.kind == "function":
            return fact
        letters = [x for part in fact.parts for x in index_letters(part)]
        bound = {each.index.text for each in fact.over}
        families = [member.text for member, _ in fact.members()]
        is_general = _is_recursive(fact) or all(spoken_of[name] == 1 for name in families)
        is_general = is_general and (_is_recursive(fact) or not ranged & set(families))
        is_general = is_general or (fact.is_equation and _is_formula_in_index(fact))
        indices = lexicon.INDEX_LETTERS | in_sums
        if summed & set(families):
            indices |= {x for x in letters if x.islower() and len(x) == 1} - subjects - limit_names
        is_patterned = _is_recursive(fact) or _is_formula_in_index(fact)
        if not is_patterned and not summed & set(families) and fact.kind != "distribution":
            # With nothing to run over, "λ_n = λ_min(A)" names one thing, and says nothing of λ_1.
            letters = (
                [x for x in letters if not (x in claimed and (fact.is_equation or x in _COUNTS))]
                if families
                else letters
            )
        if fact.is_equation and len(defined.get(key_of(fact.subject), ())) > 1:
            letters = [x for x in letters if x.islower()]  # in a_S = ... and a_T = ..., labels
        free = [
            x
            for x in dict.fromkeys(letters)
            if x not in bound
            and (x in indices or (x in _COUNTS and _is_formula_in_index(fact)))
            and (x not in counts or (is_general and not fact.over))
        ]
        implied = tuple(IndexSet(fact.subject.made("name", text=x), implied=True) for x in free)
        return replace(fact, over=fact.over + implied)

    return [quantified(fact) if fact.parts else fact for fact in facts]


def _is_formula_in_index(fact: Fact) -> bool:
    r"""As in `S_n = \sum_{i \le n} a_i`, and not `a_n = 0`."""
    head = fact.subject
    return (
        fact.is_equation
        and head.kind == "member"
        and bool(set(head.names()) & set(fact.parts[1].names()))
    )


def _is_recursive(fact: Fact) -> bool:
    """Whether it relates two members of a family, as a_{t+1} <= a_t does."""
    steps: dict[tuple[str, Syntax], set[int]] = {}
    for member, bound in fact.members():
        stem, step = member.parts[0].offset_form()
        if stem and not bound & set(stem.names()):
            steps.setdefault((member.text, stem), set()).add(step)
    return any(len(found) > 1 for found in steps.values())


def _general_members(fact: Fact) -> list[Syntax]:
    letters = {each.index.text for each in fact.over}
    return [member for member, bound in fact.members() if letters & set(member.names()) - bound]


def _particular_members(facts: list[Fact]) -> list[Syntax]:
    found: dict[Syntax, None] = {}
    for fact in facts:
        general = set(_general_members(fact))
        found |= {member: None for member, _ in fact.members() if member not in general}
    return list(found)


def _sequences(facts: list[Fact]) -> set[str]:
    keys = {key_of(m) for f in facts for m, bound in f.members() if bound & set(m.names())}
    keys |= {key_of(m) for f in facts if f.is_claim and f.over for m in _general_members(f)}
    mentioned = _particular_members([fact for fact in facts if fact.kind != "declaration"])
    general = [fact for fact in facts if fact.over and not fact.is_claim]
    for fact in general:
        own = {key_of(member) for member in _general_members(fact)}
        forms = [m.parts[0].offset_form() for m in mentioned if key_of(m) in own]
        steps = [step for _, step in forms] or [0]
        is_far = len({stem for stem, _ in forms}) > 1 or max(steps) - min(steps) > _MOST_STEPS
        has_entries = any(
            p.kind == "entry" or p.text in ("eigenvalue", "singular_value")
            for x in fact.parts
            for p in x.walk()
        )
        if (_is_recursive(fact) and (is_far or _counts_steps(fact, facts))) or has_entries:
            keys |= own
    for _ in general:
        for fact in general:
            own = {key_of(member) for member in _general_members(fact)}
            keys |= own if own & keys else set()
    return keys


def _counts_steps(recurrence: Fact, facts: list[Fact]) -> bool:
    """Whether a_T ≤ 1/T is claimed of the end of a whole run, so that no step may be left out.

    It is not in an induction step, which assumes something of a_t, nor of a class of functions,
    which the prover takes one step at a time.
    """
    own = {key_of(member) for member in _general_members(recurrence)}
    claims = [fact for fact in facts if fact.is_claim]
    members = {m for fact in claims for m, _ in fact.members() if key_of(m) in own}
    stems = {stem for member in members if (stem := member.parts[0].offset_form()[0])}

    def counts(fact: Fact) -> bool:
        return any(part.uses_as_number(stem) for part in fact.parts for stem in stems)

    if any(fact.kind == "function" for fact in facts):
        return False
    relations = [fact for fact in facts if fact.kind == "relation"]
    if not any(each.implied and each.index in stems for each in recurrence.over):
        return any(map(counts, relations))
    assumed = (f for f in relations if not (f.is_claim or _is_recursive(f)) and f.members())
    return len(members) == 1 and any(map(counts, claims)) and not any(map(counts, assumed))


def _next_members(facts: list[Fact], sequences: set[str]) -> list[Fact]:
    """An endless recurrence goes a step past the claim: a_{T+1} > 0 may be what bounds a_T."""
    general = [f for f in facts if f.kind == "relation" and f.over and not f.is_claim]
    endless, bounded = (
        {
            key_of(member)
            for fact in general
            if _is_recursive(fact) == is_recursive and not any(each.high for each in fact.over)
            for member in _general_members(fact)
        }
        for is_recursive in (True, False)
    )
    claimed = [(m, bound) for fact in facts if fact.is_claim for m, bound in fact.members()]
    summed = {key_of(member) for member, bound in claimed if bound}
    return [
        replace(declaration(replace(member, parts=(member.parts[0].plus(1),))), declares=False)
        for member, _ in claimed
        if key_of(member) in (sequences & endless & bounded) - summed
        and len(member.parts) == 1
        and member.names()
    ]


def with_plain_symbols(facts: list[Fact], context: ReadingContext) -> list[Fact]:
    """The facts in which only the members of true sequences have subscripts."""
    sequences = _sequences(facts)
    facts = [*facts, *_next_members(facts, sequences)]
    claimed = {x for fact in facts if fact.is_claim for p in fact.parts for x in index_letters(p)}

    def is_pattern(fact: Fact) -> bool:
        members = _general_members(fact)
        return bool(members) and not any(key_of(member) in sequences for member in members)

    patterns = sorted(
        filter(is_pattern, facts), key=lambda f: (not _is_recursive(f), f.kind != "relation")
    )
    done = [fact for fact in facts if not is_pattern(fact)]
    for pattern in [*patterns, *(fact for fact in patterns if not _is_recursive(fact))]:
        done = list(dict.fromkeys(done + _instances(pattern, _particular_members(done), claimed)))
        if len(done) > MAX_FACTS:
            raise pattern.place.error("this premise is about too many members of its family.")
    done.sort(key=lambda fact: -1 if fact.premise is None else fact.premise)
    taken = {
        p.text
        for fact in done
        for formula in fact.parts
        for p in formula.walk()
        if p.kind == "name"
    }

    def named(part: Syntax) -> Syntax:
        if part.kind != "member":
            return part
        spelling = context.spellings.get(part.text, symbol_latex(part.text))
        if key_of(part) in sequences:
            is_shared = part.text in taken or any(key_of(part)[:-1] == other for other in sequences)
            name = f"{part.text}_{'ijk'[: len(part.parts)]}" if is_shared else part.text
            context.spellings.setdefault(name, spelling)
            return replace(part, text=name)
        labels = [_label(index) for index in part.parts]
        name = "_".join([part.text, *(text for text, _ in labels)])
        below = ",".join(latex for _, latex in labels)
        stem = f"{{{spelling}}}" if "_" in spelling else spelling
        context.spellings.setdefault(name, f"{stem}_{below if len(below) == 1 else f'{{{below}}}'}")
        return part.made("name", text=name)

    return rewritten(done, named)


def with_distinct_indices(facts: list[Fact]) -> list[Fact]:
    """In "a_n > 0 for all n", beside a sum to n, the index gets another letter."""
    free = {
        name
        for fact in facts
        for formula in fact.formulas
        for name in formula.names()
        if formula not in fact.parts or name not in (each.index.text for each in fact.over)
    }

    def renamed(fact: Fact) -> Fact:
        for position, each in enumerate(fact.over):
            if each.index.text in free and not any(
                each.index.text in f.names()
                for f in fact.formulas[len(fact.parts) :]
                if len(fact.over) > 1
            ):
                taken = free | {part.text for formula in fact.formulas for part in formula.walk()}
                index = replace(
                    each.index,
                    text=fresh_name(next((x for x in "ijks" if x not in taken), "i"), taken),
                )
                over = (
                    *fact.over[:position],
                    replace(each, index=index),
                    *fact.over[position + 1 :],
                )
                parts = tuple(part.filled({each.index.text: index}) for part in fact.parts)
                fact = replace(fact, parts=parts, over=over)
        return fact

    return list(map(renamed, facts))


def _instances(pattern: Fact, mentioned: list[Syntax], claimed: set[str]) -> list[Fact]:
    choices = [_values(pattern, each, mentioned) for each in pattern.over]
    instances = []
    for values in islice(product(*choices), MAX_FACTS + 1):
        chosen = {each.index.text: value for each, value in zip(pattern.over, values, strict=True)}
        # An induction step assumes something of x_t, and must not be given it of x_{t+1}.
        is_assumed = all(
            not each.implied
            or each.index.text not in claimed
            or chosen[each.index.text] == each.index
            for each in pattern.over
        )
        is_rule = pattern.kind == "distribution" or (
            pattern.is_equation and pattern.subject.kind == "member"
        )
        if is_assumed or is_rule or pattern.kind == "declaration":
            fact = replace(pattern, over=(), declares=is_assumed or is_rule)
            instances += rewritten([fact.mapped(lambda part, to=chosen: part.filled(to))], _tidy)
    return instances


def _values(pattern: Fact, each: IndexSet, mentioned: list[Syntax]) -> list[Syntax]:
    """The values of an index at which the pattern speaks of a member that is mentioned."""
    spans: dict[Syntax | None, tuple[list[int], list[int]]] = {}
    for general in _general_members(pattern):
        for position, index in enumerate(general.parts):
            letter, shift = index.offset_form()
            for member in (
                m for m in mentioned if key_of(m) == key_of(general) and letter == each.index
            ):
                stem, step = member.parts[position].offset_form()
                spans.setdefault(stem, ([], []))[0].append(step)
                spans[stem][1].append(shift)
    values = []
    lowest = each.low.offset_form() if each.low else (each.index, 0)
    for stem, (steps, shifts) in spans.items():
        wanted = sorted({step - shift for step, shift in zip(steps, shifts, strict=True)})
        if _is_recursive(pattern):
            last = max(steps) - max(shifts)
            is_single = stem is not None and last < min(steps) - min(shifts)
            first = last if is_single else min(steps) - min(shifts)
            wanted = (
                [0]
                if is_single and stem == each.index
                else list(range(first, last + 1))[:MAX_FACTS]
            )
        wanted = [step for step in wanted if stem != lowest[0] or step >= lowest[1]]
        if each.high:
            wanted = [
                s
                for s in wanted
                if stem != each.high.offset_form()[0] or s <= each.high.offset_form()[1]
            ]
        values += [stem.plus(step) if stem else each.index.number(step) for step in wanted]
    return values


def _tidy(part: Syntax) -> Syntax:
    if part.kind != "member":
        return part
    forms = [index.offset_form() for index in part.parts]
    return replace(
        part, parts=tuple(stem.plus(step) if stem else part.number(step) for stem, step in forms)
    )


def _label(index: Syntax) -> tuple[str, str]:
    """A subscript as part of a Python name, and in LaTeX."""
    stem, step = index.offset_form()
    if stem is None:
        return str(step).replace("-", "minus_"), str(step)
    if stem.kind == "add":
        parts = [_label(part) for part in stem.parts]
        text, latex = "_plus_".join(a for a, _ in parts), "+".join(b for _, b in parts)
    else:
        parts = [_label(part) for part in stem.parts]
        own = "" if stem.kind == "mul" else stem.text.replace(".", "_") or stem.kind
        text = "_".join(filter(None, [own, *(a for a, _ in parts)]))
        latex = " ".join(filter(None, [own and symbol_latex(own), *(b for _, b in parts)]))
    if step:
        return f"{text}_{'plus' if step > 0 else 'minus'}_{abs(step)}", f"{latex}{step:+}"
    return text, latex
