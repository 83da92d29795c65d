"""Tensors with autograd: the library that the Gradus course builds, under PyTorch's names."""

import sys as _sys
from math import inf as inf
from math import nan as nan
from math import pi as pi

from gradus import _core, _naming
from gradus import accelerator as accelerator
from gradus import autograd as autograd
from gradus import backends as backends
from gradus import cuda as cuda
from gradus import data as data
from gradus import distributed as distributed
from gradus import gpu as gpu
from gradus import nn as nn
from gradus import optim as optim
from gradus import serialization as serialization
from gradus import text as text
from gradus import utils as utils
from gradus._core import *  # noqa: F403
from gradus._creation import *  # noqa: F403
from gradus._device import device as device
from gradus._einsum import einsum as einsum
from gradus._files import load as load
from gradus._files import save as save
from gradus._maths import *  # noqa: F403
from gradus._modes import allow_nan as allow_nan
from gradus._modes import detect_nan as detect_nan
from gradus._modes import eager as eager
from gradus._modes import enable_grad as enable_grad
from gradus._modes import lazy as lazy
from gradus._modes import lenient_broadcasting as lenient_broadcasting
from gradus._modes import no_grad as no_grad
from gradus._modes import strict_broadcasting as strict_broadcasting
from gradus._printing import set_printoptions as set_printoptions
from gradus._shapes import *  # noqa: F403

__version__ = _core._version

bool = _core.dtype.boolean
int = _core.dtype.int32
long = _core.dtype.int64
float = _core.dtype.float32
half = _core.dtype.float16
double = _core.dtype.float64

Size = tuple  # type: ignore[type-arg]
inference_mode = no_grad

_naming.offer_nearest(
    _sys.modules[__name__], autograd, autograd.functional, cuda, nn, nn.functional
)
_naming.offer_nearest(nn.init, nn.utils, optim, optim.lr_scheduler, utils, utils.data)
