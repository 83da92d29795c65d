"""Optimisers, schedules for their rate, and a record of the loss."""

from gradus._core._optim import LossCurves, Schedule
from gradus.optim import lr_scheduler
from gradus.optim.optimizers import (
    SGD,
    Adadelta,
    Adam,
    AdamW,
    Optimizer,
    ParamGroup,
    clip_grad_norm_,
)

__all__ = ["SGD", "Adadelta", "Adam", "AdamW", "LossCurves", "Optimizer", "ParamGroup", "Schedule"]
__all__ += ["clip_grad_norm_", "lr_scheduler"]
