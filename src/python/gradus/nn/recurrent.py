"""Layers that read a sequence [T, B, input_size] a step at a time, and carry a state along."""

import math
from typing import Any, ClassVar

from gradus._core import Tensor, cat, stack, zeros
from gradus.nn import functional, init
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter

__all__ = ["GRU", "LSTM", "RNN"]

State = tuple[Tensor, ...]  # the first is the step's output too


class Recurrent(Module):
    """The loops over layers, directions and time. A subclass has only the step."""

    _gates: ClassVar[int]
    _states: ClassVar[int] = 1

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
    ) -> None:
        if min(hidden_size, num_layers) < 1:
            raise ValueError(f"{type(self).__name__}: hidden_size and num_layers are at least 1")
        self.input_size, self.hidden_size, self.num_layers = input_size, hidden_size, num_layers
        self.batch_first, self.dropout, self.bidirectional = batch_first, dropout, bidirectional
        rows, bound = self._gates * hidden_size, 1 / math.sqrt(hidden_size)
        for layer in range(num_layers):
            width = (1 + bidirectional) * hidden_size if layer else input_size
            shapes = {"weight_ih": (rows, width), "weight_hh": (rows, hidden_size)}
            for ending in self._endings(layer):
                for name, shape in (shapes | {"bias_ih": rows, "bias_hh": rows}).items():
                    if bias or name in shapes:
                        setattr(
                            self,
                            name + ending,
                            Parameter(init.uniform_(zeros(shape), -bound, bound)),
                        )

    def _endings(self, layer: int) -> list[str]:
        return [f"_l{layer}", f"_l{layer}_reverse"][: 1 + self.bidirectional]

    def _step(self, from_input: Tensor, from_state: Tensor, state: State) -> State:
        raise NotImplementedError

    def _sweep(self, x: Tensor, state: State, ending: str) -> tuple[Tensor, State]:
        def linear(x: Tensor, side: str) -> Tensor:
            bias = getattr(self, f"bias_{side}{ending}", None)
            return functional.linear(x, getattr(self, f"weight_{side}{ending}"), bias)

        way, outputs = -1 if ending.endswith("reverse") else 1, []
        for from_input in linear(x, "ih").unbind()[::way]:  # one product for all the steps
            state = self._step(from_input, linear(state[0], "hh"), state)
            outputs.append(state[0])
        return stack(outputs[::way]), state

    def forward(self, input: Tensor, hx: Any = None) -> tuple[Tensor, Any]:
        """The last layer's output at each step, and each layer's state after the last step."""
        if input.ndim not in (2, 3):
            raise ValueError(f"{type(self).__name__}: needs two axes or three, not {input.shape}")
        swaps = self.batch_first and input.ndim == 3
        x = input.transpose(0, 1) if swaps else input
        shape = (self.num_layers * (1 + self.bidirectional), *x.shape[1:-1], self.hidden_size)
        first = (
            [hx] if isinstance(hx, Tensor) else hx or [zeros(shape, dtype=x.dtype)] * self._states
        )
        if (shapes := [part.shape for part in first]) != [shape] * self._states:
            raise ValueError(
                f"{type(self).__name__}: hx is {self._states} of {shape}, not {shapes}"
            )
        starts, last = zip(*first, strict=True), list[State]()
        for layer in range(self.num_layers):
            x = functional.dropout(x, self.dropout, self.training and layer > 0)
            sweeps = [self._sweep(x, next(starts), ending) for ending in self._endings(layer)]
            x = cat([outputs for outputs, _ in sweeps], -1)
            last += [state for _, state in sweeps]
        final = tuple(stack(parts) for parts in zip(*last, strict=True))
        return x.transpose(0, 1) if swaps else x, final if self._states > 1 else final[0]

    def flatten_parameters(self) -> None:
        """As in PyTorch, it has nothing to do on the cpu."""


class RNN(Recurrent):
    """The next state is a curve of the input and the state."""

    _gates = 1

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if nonlinearity not in ("tanh", "relu"):
            raise ValueError(f"RNN: nonlinearity is 'tanh' or 'relu', not {nonlinearity!r}")
        self.nonlinearity = nonlinearity
        super().__init__(input_size, hidden_size, num_layers, *args, **kwargs)

    def _step(self, from_input: Tensor, from_state: Tensor, state: State) -> State:
        return (getattr(from_input + from_state, self.nonlinearity)(),)


class GRU(Recurrent):
    """One gate says how much of the state to read, and another how much of it to keep."""

    _gates = 3

    def _step(self, from_input: Tensor, from_state: Tensor, state: State) -> State:
        x, h = from_input.split(self.hidden_size, -1), from_state.split(self.hidden_size, -1)
        read, keep = (x[0] + h[0]).sigmoid(), (x[1] + h[1]).sigmoid()
        return (keep * state[0] + (1 - keep) * (x[2] + read * h[2]).tanh(),)


class LSTM(Recurrent):
    """Its state is a pair: the output, and a cell that gates write to, keep and show."""

    _gates, _states = 4, 2

    def _step(self, from_input: Tensor, from_state: Tensor, state: State) -> State:
        write, keep, news, show = (from_input + from_state).split(self.hidden_size, -1)
        cell = keep.sigmoid() * state[1] + write.sigmoid() * news.tanh()
        return show.sigmoid() * cell.tanh(), cell
