"""Another way to print floats."""

from typing import Any

from gradus._core import Tensor

usual = Tensor.__repr__


def set_printoptions(precision: int = 4, *, sci_mode: bool = False) -> None:
    """From now on floats print with so many decimals, and with an exponent or without."""
    digits = f".{precision}{'e' if sci_mode else 'f'}"

    def text(x: Tensor) -> str:
        history = ", requires_grad=True" if x.requires_grad else ""
        return f"tensor({x:{digits}}{history})" if x.dtype.is_floating_point else usual(x)

    kind: Any = Tensor
    kind.__repr__ = text
