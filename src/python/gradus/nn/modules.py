"""The long names of the layers, such as `nn.modules.rnn.LSTM`, by which programs vouch for them."""

from types import SimpleNamespace

from gradus import nn

activation = batchnorm = container = conv = dropout = loss = module = normalization = nn
pooling = rnn = sparse = transformer = nn
linear = SimpleNamespace(
    Identity=nn.Identity, Linear=nn.Linear, NonDynamicallyQuantizableLinear=nn.Linear
)
