"""The report's first screen: what holds, what fails, and whether the conclusions survive."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...results import Verdict
from ...statements.finding import MEANINGS
from ..result import Evidence
from .entries import Entry


@dataclass(frozen=True)
class Group:
    title: str
    meaning: str
    lines: list[tuple[Entry, str]]
    badges: bool = False


@dataclass(frozen=True)
class Overview:
    lead: str
    columns: list[list[Group]]


def overview(entries: list[Entry]) -> Overview:
    printed = [entry for entry in entries if not entry.related([entry.claim.repairs])]
    main = [entry for entry in printed if entry.claim.headline]
    if main:
        standing = Group("Main results", "", [(e, _standing(e)) for e in main], badges=True)
    else:
        holding = [(e, e.claim.title) for e in printed if e.result.verdict.holds]
        standing = Group("No failure found", "", holding, badges=True)
    unsettled = [
        (entry, entry.result.summary)
        for entry in entries
        if entry.result.verdict in (Verdict.INCONCLUSIVE, Verdict.ERROR)
    ]
    columns = [
        [
            Group("Fails as stated", "", _failures(entries, "firm")),
            Group("Unsettled", "", unsettled, badges=True),
            Group("Conditional", MEANINGS["conditional"], _failures(printed, "conditional")),
        ],
        [standing, Group("Edge cases", MEANINGS["edge"], _failures(printed, "edge"))],
    ]
    filled = [[group for group in column if group.lines] for column in columns]
    lead = " ".join(filter(None, [_counts(printed, entries), _conclusions(main)]))
    return Overview(lead, [column for column in filled if column])


def _counts(printed: list[Entry], entries: list[Entry]) -> str:
    states = [entry.state for entry in printed]
    counts = {
        "{} proved": states.count("proved"),
        "no failure found in {}": states.count("consistent"),
        "{} vacuous over the range measured": states.count("vacuous"),
        "{} failing as stated": states.count("violated") + states.count("refuted"),
        "{} inconclusive": states.count("inconclusive"),
        "{} not run because of an error": states.count("error"),
    }
    listed = "; ".join(text.format(count) for text, count in counts.items() if count)
    text = f"{len(printed)} statement{'s' * (len(printed) != 1)} checked: {listed}."
    if repairs := [entry for entry in entries if entry not in printed]:
        holding = sum(entry.result.verdict.holds for entry in repairs)
        text += f" No failure found in {holding} of the {len(repairs)} proposed repairs."
    return text


def _conclusions(main: list[Entry]) -> str:
    if not main:
        return ""
    failing = [entry for entry in main if entry.result.verdict.fails]
    surviving = [entry for entry in main if entry.result.verdict.holds]
    text = f"{len(surviving)} of the {len(main)} main results survive these tests"
    if qualified := [entry for entry in surviving if _reservations(entry)]:
        text += f", {len(qualified)} of them with the reservations below"
    verb = "does" if len(failing) == 1 else "do"
    return f"{text}; {_names(failing)} {verb} not." if failing else f"{text}."


def _standing(entry: Entry) -> str:
    title = f"{entry.claim.title}." if entry.claim.title else ""
    return " ".join(filter(None, [title, *_reservations(entry), _repair(entry)]))


def _reservations(entry: Entry) -> list[str]:
    notes = ["Worse than the trivial bound where measured."] if entry.state == "vacuous" else []
    partly = [e.name for e in entry.result.parts if e.result and e.result.vacuous]
    if partly and entry.result.verdict.holds and not notes:
        notes.append(f"Vacuous in {', '.join(partly)}: worse than the trivial bound there.")
    if entry.shaken:
        notes.append(f"Its proof rests on {_names(entry.related(entry.result.rests_on))} (failed).")
    if _failed_beside(entry, "conditional"):
        notes.append("Fails under a reconstructed reading.")
    return notes


def _repair(entry: Entry) -> str:
    if not entry.repairs or not entry.result.verdict.fails:
        return ""
    holds = any(repair.result.verdict.holds for repair in entry.repairs)
    return "A repaired form shows no failure." if holds else "No repair was confirmed."


def _failures(entries: list[Entry], kind: str) -> list[tuple[Entry, str]]:
    """A failure of the claim itself is firm, unless its author classed it otherwise."""
    lines = []
    for entry in entries:
        finding = entry.result.finding
        described = finding.what if finding and finding.kind == kind else ""
        if entry.result.verdict.fails and kind == (finding.kind if finding else "firm"):
            lines.append((entry, described or entry.result.summary))
        elif beside := _failed_beside(entry, kind):
            lines.append((entry, described or beside[0].reason))
    return lines


def _failed_beside(entry: Entry, role: str) -> list[Evidence]:
    return [
        e for e in entry.result.beside if e.role == role and e.result and e.result.verdict.fails
    ]


def _names(entries: Iterable[Entry]) -> str:
    *others, last = [entry.name for entry in entries]
    return f"{', '.join(others)} and {last}" if others else last
