"""What PyTorch's programs ask before they settle for the cpu. Ours is in `gradus.gpu`."""


def is_available() -> bool:
    """False."""
    return False


def device_count() -> int:
    """0."""
    return 0


def manual_seed(seed: int) -> None:
    """Seeds each such device, of which there is none."""


manual_seed_all = manual_seed
