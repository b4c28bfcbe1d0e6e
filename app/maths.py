"""TeX to MathML, with slots for the numbers of the round.

A formula is converted once. Its `@name` slots are filled afterwards, so a step converts nothing
and no value is ever read as TeX.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from latex2mathml.converter import convert
from markupsafe import Markup, escape

_SLOT = re.compile(r"<mtext>@(\w+)</mtext>|\{(\w+)\}")
# Browsers space these as TeX does only when told to.
_SIGN = re.compile(r"(&#x0(?:0028|002C|003D|005B|2264|2190);</mo>)<mo>(&#x0(?:2212|002B|00B1);)")
_LOGARITHM = re.compile(r"<mi>(ln|log)</mi>")
_WORD = re.compile(r"<mi>(exp)</mi>|<mo>([a-z]{3,})</mo>")


@lru_cache(maxsize=2048)
def mathml(source: str, display: str = "inline") -> str:
    markup = convert(re.sub(r"@[A-Za-z]+", r"{\\text{\g<0>}}", source), display=display)
    markup = _SIGN.sub(r'\1<mo form="prefix">\2', markup)
    markup = _LOGARITHM.sub(r'<mo lspace="0.17em" rspace="0.17em">\1</mo>', markup)
    markup = _WORD.sub(r'<mo lspace="0.17em" rspace="0">\1\2</mo>', markup)
    return markup.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")


def fill(template: str, values: Mapping[str, object]) -> Markup:
    """Put escaped values into the `@name` slots of formulas and the `{name}` slots of prose."""

    def value_of(slot: re.Match[str]) -> str:
        in_formula, in_prose = slot.groups()
        if in_prose:
            return escape(values[in_prose])
        value = values[in_formula]
        if isinstance(value, Markup) and value.startswith("<math"):
            return value[value.index(">") + 1 : -len("</math>")]
        return f"<mn>{escape(value)}</mn>"

    return Markup(_SLOT.sub(value_of, template))


def tex(source: str, /, **values: object) -> Markup:
    """Typeset `source`. A slot takes a number, plain text or another formula."""
    return fill(mathml(source), values)
