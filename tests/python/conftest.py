"""Brings the package up to date in a build folder, from which the tests import it.

A built package that PYTHONPATH already names is tested as it is.
"""

import os
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))

from builds import our_package  # noqa: E402


def already_built():
    folders = map(Path, filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)))
    return next(
        (folder.resolve() for folder in folders if any(folder.glob("gradus/_core.*"))), None
    )


PACKAGE = already_built() or our_package()
sys.path.insert(0, str(PACKAGE))


@pytest.fixture
def with_package(monkeypatch):
    """Programs that the test starts can import the package too."""
    monkeypatch.setenv("PYTHONPATH", str(PACKAGE))
    return PACKAGE


@pytest.fixture
def float64():
    """Floating literals are float64."""
    import gradus

    gradus.set_default_dtype(gradus.float64)
    yield
    gradus.set_default_dtype(gradus.float32)


@pytest.fixture
def gpu(monkeypatch, capfd):
    """The card, under Vulkan's validation layer if that is installed, which must say nothing."""
    import gradus

    layer = "VkLayer_khronos_validation"
    is_watched = Path(f"/usr/share/vulkan/explicit_layer.d/{layer}.json").exists()
    if is_watched:
        monkeypatch.setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")
        checks = "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"
        monkeypatch.setenv("VK_LAYER_ENABLES", checks)
    if not gradus.gpu.is_available():
        pytest.skip("there is no Vulkan driver")
    assert not is_watched or layer in Path("/proc/self/maps").read_text()
    yield gradus.gpu
    gradus.gpu.synchronize()
    assert "Validation" not in (said := "".join(capfd.readouterr())), said
