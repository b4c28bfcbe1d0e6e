import pytest

from boosting.app import digits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (digits.fixed(0.42365), "0.424"),
        (digits.fixed(-1.5), "−1.500"),
        (digits.fixed(-0.0), "0"),
        (digits.fixed(-0.00004), "−4.0×10⁻⁵"),
        (digits.fixed(0.0059, 2), "0.0059"),
        (digits.fixed(3e12), "3.0×10¹²"),
        (digits.signed(0.5, 1), "+0.5"),
        (digits.short(0.2045), "0.2045"),
        (digits.short(-0.0), "0"),
        (digits.apart(0.49996, 0.5), "0.49996"),
        (digits.apart(0.5, 0.5), "0.500"),
        (digits.percent(0.5), "50%"),
        (digits.percent(0.0004), "0.04%"),
        (digits.percent(0.996), "99.6%"),
    ],
)
def test_numbers_read_truly(text, expected):
    assert text == expected
