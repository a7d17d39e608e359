"""Mathematical Unicode, as the LaTeX that means the same."""

import re
import unicodedata

from ..names import GREEK

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈᵉᵏᵐᵖʳˢᵗˣᵀᴴᴷᴸᴺᵅᵝᵞᵟᐟ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ"
COMBINING = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
    "\u030c": "check",
    "\u0332": "underline",
}

_SIGNS = dict(
    pair.split(":")
    for pair in re.findall(
        r"\S+",
        r"""−:- –:- ‐:- ‑:- ×:\times ·:\cdot ⋅:\cdot ∙:\cdot •:\cdot ∗:* ⋆:\star ÷:/ ∕:/ ⁄:/ ᐟ:/
        √:\surd ∛:\cbrt ≤:\le ≥:\ge ⩽:\le ⩾:\ge ≦:\le ≧:\ge ≲:\lesssim ≳:\gtrsim ⪅:\lessapprox
        ⪆:\gtrapprox ≪:\ll ≫:\gg ≍:\asymp ≈:\approx ∼:\sim ≃:\simeq ∝:\propto ≔:= ≠:\neq ∈:\in
        ∧:\wedge ∨:\vee ⌈:\lceil ⌉:\rceil ⌊:\lfloor ⌋:\rfloor ‖:\| ∥:\| ∣:| ⟨:\langle ⟩:\rangle
        ∞:\infty ∑:\sum ∏:\prod ∫:\int ∇:\nabla ∂:\partial ±:\pm …:\dots ⊤:\top †:\dagger ′:' ’:'
        ″:'' ℓ:\ell ∆:\Delta ɛ:\epsilon ɑ:\alpha ς:\sigma 𝔼:\mathbb{E} ℙ:\mathbb{P} Ο:O
        →:\to ⟶:\to ↑:\uparrow ↓:\downarrow""",
    )
)


def as_latex(text: str) -> str | None:
    """A run of scripts, or one character with its accents; None if it means nothing here."""
    if text[0] in SUPERSCRIPTS + SUBSCRIPTS:
        mark = "^" if text[0] in SUPERSCRIPTS else "_"
        return f"{mark}{{{''.join(_character(char) or '' for char in text)}}}"
    base, *marks = unicodedata.normalize("NFD", text) if text not in _SIGNS else text
    latex = _character(base)
    if latex is None or any(mark not in COMBINING for mark in marks):
        return None
    for mark in marks:
        latex = rf"\{COMBINING[mark]}{{{latex}}}"
    return latex


def _character(char: str) -> str | None:
    if char in _SIGNS:
        return _SIGNS[char]
    simple = unicodedata.normalize("NFKC", char)
    if fraction := re.fullmatch(r"(\d+)⁄(\d+)", simple):
        return rf"{{\frac{{{fraction[1]}}}{{{fraction[2]}}}}}"
    if simple in _SIGNS or (simple.isascii() and len(simple) == 1):
        return _SIGNS.get(simple, simple)
    if len(simple) == 1 and (
        greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(simple, ""))
    ):
        name = greek[2].lower().replace("lamda", "lambda")
        name = name.capitalize() if greek[1] == "CAPITAL" else name
        return rf"\{name}" if name in GREEK else None
    return None
