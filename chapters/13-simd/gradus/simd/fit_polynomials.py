"""Prints the fitted coefficients in bell_curve.hpp. It needs NumPy."""

import math
from collections.abc import Callable

import numpy as np


def fit(function: Callable[[float], float], low: float, high: float, degree: int) -> None:
    """Least squares on the relative error, at points that crowd towards the ends."""
    angles = np.pi * (np.arange(2000) + 0.5) / 2000
    x = (low + high) / 2 + (high - low) / 2 * np.cos(angles)
    y = np.array([function(point) for point in x])
    coefficients = np.polynomial.polynomial.polyfit(x, y, degree, w=1 / y)
    error = np.abs(np.polynomial.polynomial.polyval(x, coefficients) / y - 1).max()
    print(", ".join(f"{c:.9g}f" for c in coefficients), f"  // off by at most {error:.1e}")


def erf_over_x(square: float) -> float:
    return math.erf(math.sqrt(square)) / math.sqrt(square)


def tail_over_bell(q: float) -> float:
    z = 4 / q - 4
    return math.erfc(z / math.sqrt(2)) / 2 / math.exp(-z * z / 2) / q


fit(erf_over_x, 0, 1, 6)
fit(lambda u: tail_over_bell(u + 0.5), 4 / 19 - 0.5, 0.5, 8)
