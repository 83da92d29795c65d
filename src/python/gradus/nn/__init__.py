"""Modules: functions with weights of their own."""

from gradus._core._nn import KVCache as KVCache
from gradus._core._nn import PackedMatrix as PackedMatrix
from gradus.nn import functional as functional
from gradus.nn import init as init
from gradus.nn import utils as utils
from gradus.nn.attention import PositionEmbedding as PositionEmbedding
from gradus.nn.attention import SelfAttention as SelfAttention
from gradus.nn.attention import TransformerBlock as TransformerBlock
from gradus.nn.containers import ModuleDict as ModuleDict
from gradus.nn.containers import ModuleList as ModuleList
from gradus.nn.containers import ParameterList as ParameterList
from gradus.nn.containers import Sequential as Sequential
from gradus.nn.encoder_decoder import *  # noqa: F403
from gradus.nn.layers import *  # noqa: F403
from gradus.nn.losses import *  # noqa: F403
from gradus.nn.module import Module as Module
from gradus.nn.multihead import MultiheadAttention as MultiheadAttention
from gradus.nn.parameter import Parameter as Parameter
from gradus.nn.pictures import *  # noqa: F403
from gradus.nn.recurrent import *  # noqa: F403
from gradus.nn.transformer import GPT as GPT
from gradus.nn.transformer import GPTCache as GPTCache

# This one names all of the above.
from gradus.nn import modules as modules  # isort: skip
