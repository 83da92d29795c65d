"""Losses with weights and smoothing. The plain ones are the library's."""

from gradus import _core
from gradus._core import Tensor, _functional

__all__ = ["binary_cross_entropy_with_logits", "cross_entropy", "l1_loss", "nll_loss"]
__all__ += ["smooth_l1_loss"]


def reduced(losses: Tensor, reduction: str, count: Tensor | None = None) -> Tensor:
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f"reduction is 'mean', 'sum' or 'none', not {reduction!r}")
    if reduction == "mean":
        return losses.mean() if count is None else losses.sum() / count
    return losses.sum() if reduction == "sum" else losses


def miss(op: str, input: Tensor, target: Tensor) -> Tensor:
    if input.shape != target.shape:
        raise ValueError(
            f"{op}: the prediction has shape {input.shape}, but the target {target.shape}"
        )
    return input - target


def l1_loss(input: Tensor, target: Tensor, *, reduction: str = "mean") -> Tensor:
    """The size of the difference. The shapes must be equal."""
    return reduced(miss("l1_loss", input, target).abs(), reduction)


def smooth_l1_loss(
    input: Tensor, target: Tensor, *, reduction: str = "mean", beta: float = 1.0
) -> Tensor:
    """`l1_loss` with its corner rounded: a parabola up to a difference of `beta`."""
    whole = miss("smooth_l1_loss", input, target)
    near = whole.clamp(-beta, beta)
    return reduced(
        (whole - near).abs() + near * near / (2 * beta) if beta else whole.abs(), reduction
    )


def classes_last(op: str, x: Tensor, weight: Tensor | None) -> tuple[Tensor, Tensor]:
    """[N, C, ...] as [N, ..., C], and a weight for each of those classes."""
    x = x.permute(0, *range(2, x.ndim), 1) if x.ndim > 2 else x
    if weight is not None and weight.shape != (x.size(-1),):
        raise ValueError(f"{op}: {x.size(-1)} classes cannot have a weight of shape {weight.shape}")
    return x, _core.ones(x.size(-1), dtype=x.dtype) if weight is None else weight


def surprise(
    op: str,
    logs: Tensor,
    target: Tensor,
    weight: Tensor | None,
    ignored: int,
    reduction: str,
    smoothing: float,
) -> Tensor:
    logs, weight = classes_last(op, logs, weight)
    if target.shape != logs.shape[:-1]:
        raise ValueError(f"{op}: needs targets of shape {logs.shape[:-1]}, not {target.shape}")
    counts = target != ignored
    right = target.masked_fill(~counts, 0)
    weights = weight.index_select(0, right).where(counts, 0)
    losses = -weights * logs.gather(-1, right.unsqueeze(-1)).squeeze(-1)
    if smoothing:  # that share of the target is spread over all the classes
        losses = (1 - smoothing) * losses - smoothing * (logs @ weight) / len(weight)
    return reduced(losses.where(counts, 0), reduction, weights.sum())


def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
) -> Tensor:
    """Minus the right class's element along axis 1. After `log_softmax` it is `cross_entropy`."""
    return surprise("nll_loss", input, target, weight, ignore_index, reduction, 0)


def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """-log of the chance that softmax(input) along axis 1 gives to the right class."""
    if target.dtype.is_floating_point:
        raise TypeError("cross_entropy: targets are classes. For chances p, sum -p * log_softmax")
    if weight is None and not label_smoothing:
        return _functional._cross_entropy(input, target, ignore_index, reduction)
    if not 0 <= label_smoothing <= 1:
        raise ValueError(f"cross_entropy: label_smoothing lies from 0 to 1, not {label_smoothing}")
    logs = input.log_softmax(min(1, input.ndim - 1))
    return surprise("cross_entropy", logs, target, weight, ignore_index, reduction, label_smoothing)


def binary_cross_entropy_with_logits(
    input: Tensor, target: Tensor, *, reduction: str = "mean", pos_weight: Tensor | None = None
) -> Tensor:
    """`binary_cross_entropy` of sigmoid(input), with no cap. A yes counts `pos_weight` times."""
    plain = _functional._binary_cross_entropy_with_logits
    if pos_weight is None:
        return plain(input, target, reduction=reduction)
    more = (pos_weight.broadcast_to(input.shape) - 1) * target * (-input).softplus()
    return reduced(plain(input, target, reduction="none") + more, reduction)
