"""The evidence behind a verdict on measurements."""

from collections.abc import Sequence

from ..display.blocks import Block, Detail, Fact, Formula, Grid, number
from .data.design import setting_text
from .findings import DirectionReport, Findings, Fit, PointReport, factor_text

MAX_POINTS = 12
BRIEF_ROWS = 7  # a longer table of settings is a detail
MAX_JOINT = 3
# By direction: the relation with a hidden constant, as text and LaTeX, then with a stated one.
RELATIONS = {
    "upper": ("≲", r"\lesssim", "≤", r"\le"),
    "lower": ("≳", r"\gtrsim", "≥", r"\ge"),
    "two-sided": ("≍", r"\asymp", "=", "="),
}
LIMIT_STATUS = {"loose": "falls", "bounded": "falls", "tight": "falls", "growing": "does not fall"}
SETTLED = ("tight", "loose", "bounded")
REWEIGHED = (
    "the ratio climbs as one term takes over from another, and stops climbing once each term has "
    "a constant of its own"
)


def outline(result: Findings) -> list[Block]:
    blocks = [] if result.claimed == result.bound else [_claim(result)]
    blocks += _constant(result)
    if result.assumed:
        blocks.append(Fact("Taken as", result.assumed))
    stated = result.stated_constant is not None
    if stated and 0 < len(result.points) <= MAX_POINTS:
        blocks += _shown_if(len(result.points) <= BRIEF_ROWS, _points(result))
    if result.directions:
        blocks += _shown_if(not stated, _directions(result))
    if result.reweighed is not None:
        blocks.append(Detail([Fact("Reweighed", REWEIGHED)]))
    if result.branches:
        uses = ", ".join(f"{use.branch} at {use.points}" for use in result.branches)
        idle = any(not use.points for use in result.branches)
        blocks += _shown_if(idle, Fact("Active branch", f"{uses} of {result.settings} settings"))
    if result.fit is not None:
        blocks += _fit(result.fit)
    if result.next_runs:
        rows = [
            (setting_text(run.setting) or "the same", str(run.trials)) for run in result.next_runs
        ]
        blocks.append(Detail([Grid("Run next", ("setting", "trials"), rows)]))
    return blocks


def _shown_if(shown: bool, block: Block) -> list[Block]:
    return [block if shown else Detail([block])]


def _claim(result: Findings) -> Block:
    label = f"Tested ({result.value_name}, {result.statistic})"
    if result.direction == "vanishes":
        return Formula(label, "→ 0", r"\to 0")
    stated = result.stated_constant
    sign, latex_sign = RELATIONS[result.direction][slice(2) if stated is None else slice(2, 4)]
    text, latex = str(result.bound), result.bound.latex()
    if stated not in (None, 1):
        text, latex = f"{stated:g} * ({text})", rf"{stated:g} \cdot \left({latex}\right)"
    return Formula(label, f"{sign} {text}", f"{latex_sign} {latex}")


def _constant(result: Findings) -> list[Block]:
    worst = result.worst_point
    if result.constant is None or worst is None:
        return []
    text = number(result.constant)
    if result.lower_constant is not None:
        text = f"from {number(result.lower_constant)} to {text}"
    elif worst.setting and worst.ratio == result.constant:
        text += f", at {setting_text(worst.setting)}"
    stated, sign = result.stated_constant, -1 if result.direction == "lower" else 1
    if stated is not None and result.verdict.holds and sign * (result.constant / stated - 1) > 5e-3:
        allowance = "the tolerance" if result.statistic == "every value" else "noise"
        text += f"; that is within {allowance} of the stated {number(stated)}"
    return [Fact("Constant seen", text)]


def _points(result: Findings) -> Grid:
    def row(point: PointReport) -> list[str]:
        bound = point.bound * (result.stated_constant or 1)
        numbers = (*point.setting.values(), point.measured, bound)
        return [*(number(value, 4) for value in numbers), f"{point.exceeded}/{point.trials}"]

    headers = (*result.points[0].setting, "measured", "bound", "beyond it")
    return Grid("", headers, [row(point) for point in result.points])


def _directions(result: Findings) -> Grid:
    def row(report: DirectionReport) -> list[str]:
        start = [report.label, f"{report.decades:.1f}", str(report.measured_exponent or "-")]
        if report.measured_per_step and report.bound_per_step and result.direction != "vanishes":
            measured, bound = (
                report.measured_per_step.as_factor(),
                factor_text(report.bound_per_step),
            )
            return [report.label, "-", f"×{measured} a step", f"×{bound}", report.status]
        if result.direction == "vanishes":
            return [*start, LIMIT_STATUS.get(report.status, report.status)]
        bound = report.bound_exponent
        return [*start, "-" if bound is None else f"{round(bound, 2) + 0.0:.2f}", report.status]

    rows: list[list[str]] = []
    for cells in map(row, _worth_a_row(result)):
        if cells in rows:
            continue
        if rows and rows[-1] == [cells[0].replace("shrinks", "grows"), *cells[1:]]:
            rows[-1][0] += " or shrinks"
        else:
            rows.append(cells)
    last = "ratio" if result.stated_constant is None else "exponent is"
    rest = ("",) if result.direction == "vanishes" else ("bound's", last)
    return Grid("", ("as", "decades", "measured exponent [95%]", *rest), rows)


def _worth_a_row(result: Findings) -> Sequence[DirectionReport]:
    """Every axis, and the joint directions that show something the axes do not."""
    axes = [report for report in result.directions if len(report.powers) == 1]
    if any(report.status == "growing" for report in axes):
        return axes
    joint = [r for r in result.directions if len(r.powers) > 1 and r.status not in SETTLED]
    joint.sort(key=lambda report: report != result.violation)
    return axes + joint[:MAX_JOINT] if axes else result.directions


def _fit(fit: Fit) -> list[Block]:
    constant = "" if fit.constant is None else f", with constant {number(fit.constant)}"
    standing = "accept it" if fit.verdict.holds else "neither reject nor confirm it"
    return [
        Formula("Nearest fit", str(fit.bound), fit.bound.latex()),
        Fact("", f"The data {standing}{constant}. It was fitted to them: test it on fresh runs."),
    ]
