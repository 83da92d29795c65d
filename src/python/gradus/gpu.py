"""The card behind the device 'gpu'. Vulkan is loaded by the first call that needs it."""

from typing import Any, NamedTuple

from gradus import _core


class Card(NamedTuple):
    """Its name, and whether the processor is only playing the part."""

    name: str
    is_software: bool


class Traffic(NamedTuple):
    """What has passed between the host and the card since the program began."""

    uploads: int
    bytes_up: int
    downloads: int
    bytes_down: int
    dispatches: int
    batches: int
    buffers: int


def _ask(question: str) -> Any:
    _core.empty(0, device="gpu")  # which says why, if there is none
    return getattr(_core, f"_gpu_{question}")()


def card() -> Card:
    """The card in use, which is a real one if there is any."""
    return Card(*_ask("card"))


def is_available() -> bool:
    """Whether there is one, real or not."""
    try:
        return bool(card().name)
    except RuntimeError:
        return False


def synchronize() -> None:
    """Returns when all queued work is done."""
    _ask("wait")


def traffic() -> Traffic:
    """The counts so far."""
    return Traffic(*_ask("traffic"))
