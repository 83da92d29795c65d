"""Checkpoints that the tool wrote at commit 5897b3a, with `train --data text.txt` and then:

characters  --layers 1 --heads 2 --width 8 --context 16 --steps 600 --rate 0.02
finished    --model tiny --batch 64 --steps 500 --rate 0.002 --dropout 0.1
stopped     the same, with Ctrl-C at step 300

`tiny` was a random GPT-2 with the tokenizer in released/tokenizer/bpe.
"""

import shutil

import numpy as np
import pytest
from checkout import ROOT, succeeds
from gpt_tool import contents, figure


@pytest.fixture(autouse=True)
def released(tmp_path):
    shutil.copytree(ROOT / "tests" / "released" / "gpt", tmp_path, dirs_exist_ok=True)


def test_a_checkpoint_judges_and_writes_as_it_did(tool):
    model = "--model characters.safetensors"
    output = succeeds(tool(f"eval {model} --data text.txt"))
    assert (figure("tokens", output), figure("loss", output)) == pytest.approx((940, 0.0885), 2e-3)
    written = succeeds(tool(f"sample {model} --seed 1 --tokens 40"))
    assert written == "the shop is shut\nthe café is s open<|end\n"


def test_a_stopped_run_ends_where_the_unbroken_one_did(tool, tmp_path):
    output = succeeds(tool("train --resume --checkpoint stopped.safetensors"))
    assert "going on from step 300" in output
    assert figure("validation loss", output) == pytest.approx(3.6355, abs=1e-3)
    ours, notes = contents(tmp_path / "stopped.safetensors")
    expected, expected_notes = contents(tmp_path / "finished.safetensors")
    for name in ("random_state", "notes.tokenizer", "notes.config"):
        assert notes[name] == expected_notes[name]
    assert notes["notes.losses"].splitlines()[:7] == expected_notes["notes.losses"].splitlines()[:7]
    weights = [name for name in expected if name.startswith("model.") and name.endswith("weight")]
    assert len(weights) == 9
    for name in weights:
        np.testing.assert_allclose(ours[name], expected[name], atol=1e-3, err_msg=name)
