"""A language model: given some tokens, a score for every token that might come next."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

from gradus._core import Tensor, _compiled, dtype, tensor
from gradus._core._nn import KVCache
from gradus._modes import no_grad
from gradus.nn import functional
from gradus.nn._modes import blank_weights, eval_mode
from gradus.nn.attention import PositionEmbedding, TransformerBlock, takes, works_in_pieces
from gradus.nn.containers import Sequential
from gradus.nn.layers import Dropout, Embedding, LayerNorm
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter


class GPTCache:
    """What a GPT remembers of the tokens so far. Its length is how many those are."""

    def __init__(self) -> None:
        self._layers: list[KVCache] = []
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __copy__(self) -> "GPTCache":
        return copy.deepcopy(self)  # two that shared their layers would write over each other


class GPT(Module):
    """From tokens [B, T] to logits [B, T, V], through `table`, `positions`, `blocks` and `norm`.

    From the same seed it starts with the same weights as that of C++.
    """

    def __init__(
        self,
        vocab_size: int,
        *,
        context: int = 64,
        layers: int = 4,
        heads: int = 4,
        width: int = 128,
        bias: bool = True,
        approximate: str = "none",
        dropout: float = 0.0,
        eps: float = 1e-5,
    ) -> None:
        sizes = vocab_size, context, layers, heads, width
        self._take_over(_compiled.GPT(*sizes, bias, approximate, dropout, eps))

    @classmethod
    def _around(cls, model: _compiled.GPT) -> "GPT":
        made = cls.__new__(cls)
        made._take_over(model)
        return made.train(model.is_training())

    def _take_over(self, model: _compiled.GPT) -> None:
        """Builds the same parts as a model of C++ has, around its weights."""
        given = self._settings = model.settings()
        width = given["width"]
        options = {name: given[name] for name in ("bias", "approximate", "dropout", "eps")}
        with blank_weights.set():
            self.table = Embedding(given["vocab_size"], width)
            self.positions = PositionEmbedding(given["context"], width)
            self.drop = Dropout(given["dropout"])
            self.blocks = Sequential(
                *(
                    TransformerBlock(width, given["heads"], **options)
                    for _ in range(given["layers"])
                )
            )
            self.norm = LayerNorm(width, given["eps"], bias=given["bias"])
        modules = dict(self.named_modules())
        for path, weight in model.weights():
            owner, _, name = path.rpartition(".")
            setattr(modules[owner], name, Parameter(weight))

    @property
    def config(self) -> dict[str, Any]:
        """A copy of its settings: `GPT(**model.config)` has the same shape."""
        sizes = {"vocab_size": len(self.table.weight), "context": self._context}
        return {**self._settings, **sizes, "layers": len(self.blocks)}

    @property
    def _context(self) -> int:
        if isinstance(self.positions, PositionEmbedding):
            return len(self.positions.weight)
        return int(self._settings["context"])

    def _check(self, tokens: Tensor, start: int) -> None:
        if tokens.ndim != 2 or tokens.numel() == 0:
            raise ValueError(f"GPT: needs tokens [B, T], at least one, not {list(tokens.shape)}")
        if tokens.dtype.is_floating_point or tokens.dtype is dtype.boolean:
            raise TypeError(f"GPT: tokens are integers, not {tokens.dtype}")
        if (length := start + tokens.shape[1]) > self._context:
            raise ValueError(f"GPT: {length} tokens do not fit a context of {self._context}")

    def _stream(self, tokens: Tensor) -> Tensor:
        self._check(tokens, 0)
        x: Tensor = self.blocks(self.drop(self.positions(self.table(tokens))))
        return x

    def _stream_after(self, cache: GPTCache, tokens: Tensor) -> Tensor:
        self._check(tokens, len(cache))
        layers = cache._layers = cache._layers or [KVCache() for _ in self.blocks]
        if len(layers) != len(self.blocks):
            raise ValueError(f"GPT: the cache is for {len(layers)} layers, not {len(self.blocks)}")
        if any(len(layer) > len(cache) for layer in layers):
            raise ValueError("GPT: a call with this cache was cut short; start a new cache")
        x: Tensor = self.drop(self.positions(self.table(tokens), start=len(cache)))
        for block, layer in zip(self.blocks, layers, strict=True):
            x = block(x, cache=layer)
        cache._length += tokens.shape[1]
        return x

    def _scores(self, x: Tensor) -> Tensor:
        return functional.linear(self.norm(x), self.table.weight)

    def forward(self, tokens: Tensor) -> Tensor:
        return self._scores(self._stream(tokens))

    def _has_own_forward(self) -> bool:
        return getattr(self.forward, "__func__", None) is not GPT.forward

    def _can_use_cache(self) -> bool:
        """Not with every part that may have been put in."""
        plain = not self._has_own_forward() and type(self.blocks) is Sequential
        return plain and takes(self.positions, "start") and all(map(works_in_pieces, self.blocks))

    def next_logits(self, tokens: Tensor, cache: GPTCache | None = None) -> Tensor:
        """Only the last logits [B, V], with no history. With a cache, `tokens` are the new ones."""
        if cache is not None and len(cache) == 0 and not self._can_use_cache():
            raise ValueError(
                "GPT: a cache needs GPT's own forward, positions that take a start, and causal "
                "blocks that take a cache. Pass all the tokens, and no cache"
            )
        with no_grad():
            if self._has_own_forward():
                logits: Tensor = self(tokens)
            else:
                x = self._stream(tokens) if cache is None else self._stream_after(cache, tokens)
                logits = self._scores(x[:, -1:])
            return logits[:, -1]

    def loss(self, inputs: Tensor, targets: Tensor) -> Tensor:
        """The mean cross-entropy of its guesses at `targets` [B, T], ready for `backward`."""
        if inputs.shape != targets.shape:
            raise ValueError(
                f"loss: the inputs are {list(inputs.shape)}, but the targets {list(targets.shape)}"
            )
        return functional.cross_entropy(self(inputs).flatten(0, 1), targets.flatten())

    def text_loss(self, tokens: Tensor, length: int = 0) -> float:
        """The mean loss over `tokens` [N], in windows of `length`, or of the whole context."""
        sizes = (self.config[name] for name in ("vocab_size", "context", "width"))
        with eval_mode.set(), no_grad():
            return _compiled.text_loss(self.loss, tokens, length, *sizes)

    def generate(
        self,
        prompt: Iterable[int] | Tensor,
        max_new_tokens: int = 100,
        *,
        temperature: float = 1.0,
        top_k: int = 0,
        top_p: float = 1.0,
        seed: int | None = None,
        end_token: int | None = None,
        use_cache: bool = True,
        on_token: Callable[[int], object] | None = None,
    ) -> list[int]:
        """Continues one row of tokens, and returns only the new ones.

        A temperature of 0 always takes the likeliest. The same seed gives the same text, and with
        none it draws one from the global stream. `on_token` hears of each token as it is chosen,
        and can stop the text by returning False.
        """
        window = self._checked_tokens("the prompt has the token", prompt)[-self._context :]
        if not window:
            raise ValueError("generate: the prompt is empty, and the model needs a token to go on")
        ends = self._checked_tokens("the end token is", [] if end_token is None else [end_token])
        if max_new_tokens < 0:
            raise ValueError(f"generate: max_new_tokens cannot be {max_new_tokens}")
        sampler = _compiled.Sampler(temperature, top_k, top_p, seed)
        use_cache = use_cache and self._can_use_cache()
        cache = GPTCache()
        written: list[int] = []
        for _ in range(max_new_tokens):
            unread = tensor([window[len(cache) :]])
            with eval_mode.set():
                token = sampler.choose(self.next_logits(unread, cache if use_cache else None)[0])
            if token in ends:
                break
            written.append(token)
            if on_token is not None and is_false(on_token(token)):
                break
            window.append(token)
            if len(window) > self._context:  # cut it, after which every token has a new position
                window, cache = window[-max(1, self._context * 3 // 4) :], GPTCache()
        return written

    def _checked_tokens(self, what: str, tokens: Iterable[int] | Tensor) -> list[int]:
        ids, count = _compiled.ids(tokens), len(self.table.weight)
        for token in ids:
            if not 0 <= token < count:
                raise IndexError(
                    f"generate: {what} {token}, but the model's tokens are 0 to {count - 1}"
                )
        return ids


def is_false(answer: Any) -> bool:
    """Python's False, NumPy's or a tensor's. A listener that returns None or a count means none."""
    return (answer.tolist() if hasattr(answer, "tolist") else answer) is False
