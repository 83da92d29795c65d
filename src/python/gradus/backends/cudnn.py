"""NVIDIA's. As in PyTorch, its settings do nothing on the cpu."""

from gradus.cuda import is_available as is_available

benchmark = deterministic = False
