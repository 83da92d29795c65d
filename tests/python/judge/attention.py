"""The cases of chapter 19."""

from typing import Any

import torch
from torch.nn import functional as F
from torch.nn.attention import SDPBackend, sdpa_kernel

from judge.compare import Case, refuse
from judge.inputs import FLOATS, Draw


def attended(draw: Draw) -> tuple[Any, ...]:
    """More than 64 queries take several bands."""
    leading = tuple(draw.integer(1, 2) for _ in range(draw.integer(0, 3)))
    queries = draw.one_of((3, 1, 5, 2, 17, 3, 0, 70))
    keys = draw.one_of((max(queries, 1), queries + 3, 4))
    width, dtype = draw.one_of((4, 1, 3, 17)), [draw.one_of(FLOATS)]
    ends = (queries, width), (keys, width + draw.rarely()), (keys, draw.one_of((width, 2)))
    operands = (draw.tensor(leading + end, dtype, tame=True) for end in ends)
    return *operands, {draw.one_of(("is_causal", "causal_lower_right")): draw.flag()}


def attention(
    q: Any, k: Any, v: Any, is_causal: bool = False, causal_lower_right: bool = False
) -> Any:
    row, spare = "`is_causal` with unequal numbers of queries and keys", k.shape[-2] - q.shape[-2]
    refuse(row, (is_causal and spare != 0) or (causal_lower_right and spare < 0))
    if q.shape[-1] != k.shape[-1]:  # PyTorch does not look when there are no queries
        raise ValueError("queries and keys need one width")
    with sdpa_kernel(SDPBackend.MATH):
        if causal_lower_right:
            visible = torch.ones(q.shape[-2], k.shape[-2], dtype=torch.bool).tril(spare)
            return F.scaled_dot_product_attention(q, k, v, visible)
        return F.scaled_dot_product_attention(q, k, v, is_causal=is_causal)


def without_values(draw: Draw) -> tuple[Any, ...]:
    q, k, _, options = attended(draw)
    return q, k, options


def weights(q: Any, k: Any, **mask: bool) -> Any:
    identity = torch.eye(k.shape[-2], dtype=k.dtype).expand(*k.shape[:-2], -1, -1)
    return attention(q, k, identity, **mask)


CASES = [
    Case("attention_weights", without_values, weights),
    Case("plain_attention", attended, attention),
    Case("scaled_dot_product_attention", attended, attention),
]
