"""A lemma in Adam's proof, refuted from its text."""

import boundkit as bk

_LEFT = r"\sum_{t=1}^T \frac{\hat m_t^2}{\sqrt{t \hat v_t}}"
_MOMENTS = "m̂ and v̂ are Adam's bias-corrected averages of bounded gradients g and of their squares"

printed = bk.Claim(
    "adam-lemma-10.4",
    title="The sum of Adam's squared steps",
    source="Kingma and Ba (2015), arXiv:1412.6980, Lemma 10.4",
    statement=_LEFT + r" \le \frac{2 G}{(1 - \gamma) \sqrt{1 - \beta_2}}",
    constant=2,
    assumes=[_MOMENTS, "G is the length of (g_1, ..., g_T)", "γ = β₁²/√β₂ < 1"],
    if_false=bk.Finding(
        "firm",
        "With gradients near 1/√t the left side grows like log T, and the right like its root.",
        affects="the proof of Theorem 4.1",
    ),
    notes=[
        "Read in the copy at github.com/Nischalj10/adam, adam_research_paper.md.",
        "Bock, Goppold and Weiß (2018), arXiv:1804.10587, found a lemma of this proof unproved, "
        "and Akrout and Tweed (2021), arXiv:2111.08162, disproved it. Only their abstracts were "
        "read, and those do not give its number.",
    ],
)

repaired = bk.Claim(
    "adam-lemma-10.4-repaired",
    title="The sum of Adam's squared steps, with a logarithm",
    source="our repair of Kingma and Ba (2015), Lemma 10.4",
    statement=_LEFT + r" \le \frac{\sqrt{1 + \log T}\, G}{(1 - \rho) \sqrt{1 - \beta_2}}",
    constant=1,
    assumes=[_MOMENTS, "G is the length of (g_1, ..., g_T)", "ρ = β₁/√β₂ < 1"],
    repairs="adam-lemma-10.4",
    notes=[
        "Jensen's inequality bounds the term at t by the sum of ρ^(t - s)|g_s|/√(t(1 - β₂)) over "
        "s ≤ t. Summing over t, then Cauchy–Schwarz, gives the rest."
    ],
)

FADING_GRADIENTS = [
    r"0 \le p \le 2",
    r"g_t = t^{-p}",
    r"G = \sqrt{\sum_{t=1}^T g_t^2}",
    r"0 \le \beta_1 < 1",
    r"0 < \beta_2 < 1",
    r"\hat m_t = \frac{1 - \beta_1}{1 - \beta_1^t} \sum_{s=1}^t \beta_1^{t - s} g_s",
    r"\hat v_t = \frac{1 - \beta_2}{1 - \beta_2^t} \sum_{s=1}^t \beta_2^{t - s} g_s^2",
]

printed.lemma(
    [*FADING_GRADIENTS, r"\gamma = \beta_1^2/\sqrt{\beta_2}", r"\gamma < 1"],
    name="fading-gradients",
)
repaired.lemma(
    [*FADING_GRADIENTS, r"\rho = \beta_1/\sqrt{\beta_2}", r"\rho < 1"], name="fading-gradients"
)
