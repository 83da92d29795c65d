"""Helpers around training."""

from gradus.utils import checkpoint as checkpoint
from gradus.utils import data as data
