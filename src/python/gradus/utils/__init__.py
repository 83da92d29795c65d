"""Helpers around training."""

from gradus.utils import data as data
