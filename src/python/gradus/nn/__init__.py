"""Modules: functions with weights of their own."""

from gradus._core._nn import KVCache
from gradus.nn import functional, init
from gradus.nn.attention import PositionEmbedding, SelfAttention, TransformerBlock
from gradus.nn.containers import ModuleDict, ModuleList, ParameterList, Sequential
from gradus.nn.layers import (
    GELU,
    Dropout,
    Embedding,
    Flatten,
    LayerNorm,
    Linear,
    ReLU,
    Sigmoid,
    SiLU,
    Tanh,
)
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter
from gradus.nn.pictures import AvgPool2d, BatchNorm2d, Conv2d, MaxPool2d
from gradus.nn.transformer import GPT, GPTCache

__all__ = [
    "GELU",
    "GPT",
    "AvgPool2d",
    "BatchNorm2d",
    "Conv2d",
    "Dropout",
    "Embedding",
    "Flatten",
    "GPTCache",
    "KVCache",
    "LayerNorm",
    "Linear",
    "MaxPool2d",
    "Module",
    "ModuleDict",
    "ModuleList",
    "Parameter",
    "ParameterList",
    "PositionEmbedding",
    "ReLU",
    "SelfAttention",
    "Sequential",
    "SiLU",
    "Sigmoid",
    "Tanh",
    "TransformerBlock",
    "functional",
    "init",
]
