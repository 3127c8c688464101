"""Numbers as pages show them."""

from django.utils.formats import number_format


def signed(points: float, decimals: int = 0) -> str:
    rounded = round(points, decimals)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return sign + number_format(abs(rounded), decimals)
