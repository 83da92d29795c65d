"""The libraries on which PyTorch runs a GPU. None is here."""

from gradus.backends import cudnn as cudnn
from gradus.backends import mps as mps
