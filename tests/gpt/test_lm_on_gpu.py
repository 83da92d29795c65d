"""./gradus lm train --device gpu."""

from pathlib import Path

import numpy as np
import pytest
from checkout import run, succeeds
from gpt_tool import TRAIN, contents, figure, files_in, refusal
from programs import built_program


@pytest.fixture(scope="session")
def program():
    return built_program("lm")


@pytest.fixture(autouse=True)
def needs_a_driver(tool):
    said = tool(
        "train --data t.txt --device gpu --held-out 0.99 --context 999"
    ).stdout  # which gets no further
    if "there is no" in said:
        pytest.skip(said.strip())


def losses_in(path):
    return np.array(contents(path)[1]["notes.losses"].split(), float)


@pytest.mark.parametrize("options", ["--dropout 0.1", "--arch llama"])
def test_the_losses_are_the_cpus_and_the_checkpoint_opens_there(tool, tmp_path, options):
    for device in ("cpu", "gpu"):
        said = succeeds(
            tool(f"{TRAIN} {options} --steps 20 --device {device} --checkpoint {device}")
        )
    np.testing.assert_allclose(losses_in(tmp_path / "gpu"), losses_in(tmp_path / "cpu"), atol=2e-4)
    assert figure("validation loss", said) < losses_in(tmp_path / "gpu")[2] - 0.2
    assert succeeds(tool("sample --model gpu --tokens 9")).strip()


def test_with_no_driver_it_says_what_to_install(tool, tmp_path, environment):
    environment["VK_ICD_FILENAMES"] = "none.json"
    before = files_in(tmp_path)
    assert "mesa-vulkan-drivers" in refusal(tool(f"{TRAIN} --device gpu"))
    assert "try cpu, gpu" in refusal(tool(f"{TRAIN} --device cuda"))
    assert files_in(tmp_path) == before


def test_a_card_that_is_not_there_is_refused_by_name(tool, environment):
    environment["GRADUS_GPU"] = "Voodoo"
    assert "'Voodoo', which is not in the name of any card" in refusal(
        tool(f"{TRAIN} --device gpu")
    )


@pytest.fixture
def failing(tmp_path, environment):
    real = next(Path("/usr/lib").glob("*/libvulkan.so.1"), None) or pytest.skip("not Debian's")
    source = Path(__file__).with_name("failing_vulkan.cpp")
    succeeds(run("c++", "-std=c++20", "-shared", "-fPIC", source, "-o", tmp_path / real.name))
    return lambda function, after: environment.update(
        LD_LIBRARY_PATH=str(tmp_path), REAL_VULKAN=str(real), FAILING=function, AFTER=str(after)
    )


def test_after_a_lost_card_the_run_goes_on_anywhere(tool, tmp_path, environment, failing):
    succeeds(tool(f"{TRAIN} --steps 60 --checkpoint whole"))
    failing("vkQueueSubmit", after=300)
    assert "the GPU has stopped working" in refusal(tool(f"{TRAIN} --steps 60 --device gpu"))
    del environment["LD_LIBRARY_PATH"]
    (tmp_path / "other").write_bytes((tmp_path / "gpt.safetensors").read_bytes())
    for device, file in (("cpu", "gpt.safetensors"), ("gpu", "other")):
        said = succeeds(tool(f"train --resume --device {device} --checkpoint {file}"))
        assert "going on from step" in said
        np.testing.assert_allclose(
            losses_in(tmp_path / file), losses_in(tmp_path / "whole"), atol=1e-3
        )


def test_a_full_card_is_a_clear_error(tool, failing):
    failing("vkAllocateMemory", after=20)
    assert "the GPU has no room" in refusal(tool(f"{TRAIN} --device gpu --steps 5"))
