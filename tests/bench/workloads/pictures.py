"""Networks that sort pictures into ten classes."""

from typing import Any

from torch import nn

from workloads import Compile, Step, training


def mlp(compile: Compile, **batch: Any) -> Step:
    model = nn.Sequential(nn.Linear(784, 256), nn.ReLU(), nn.Linear(256, 10))
    return training(compile, model, **batch)


def small(compile: Compile, **batch: Any) -> Step:
    model = nn.Sequential(
        *(nn.Conv2d(1, 16, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(16, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Flatten(), nn.Linear(32 * 7 * 7, 10)),
    )
    return training(compile, model, **batch)


def normed(before: int, after: int, side: int = 3, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, side, stride, side // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after))


def six(compile: Compile, **batch: Any) -> Step:
    layers: list[nn.Module] = []
    for before, after in ((3, 48), (48, 96), (96, 192)):
        layers += [normed(before, after), nn.ReLU(), normed(after, after), nn.ReLU()]
        layers += [nn.MaxPool2d(2)]
    return training(compile, nn.Sequential(*layers, nn.Flatten(), nn.Linear(192 * 64, 10)), **batch)


class Residual(nn.Module):
    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = after // before
        self.path = nn.Sequential(normed(before, after, 3, stride), nn.ReLU(), normed(after, after))
        self.shortcut = normed(before, after, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Any) -> Any:
        return (self.path(x) + self.shortcut(x)).relu()


def resnet18(compile: Compile, **batch: Any) -> Step:
    widths = (64, 64, 64, 128, 128, 256, 256, 512, 512)
    model = nn.Sequential(
        *(normed(3, 64, 7, 2), nn.ReLU(), nn.MaxPool2d(3, 2, 1)),
        *map(Residual, widths, widths[1:]),
        *(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(512, 10)),
    )
    return training(compile, model, **batch)
