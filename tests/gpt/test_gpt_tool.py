"""Chapter 20's demo as its user meets it: train, sample and eval, on tiny models."""

import os
import signal

import numpy as np
import pytest
from checkout import succeeds
from gpt_tool import TEXT, TRAIN, contents, figure, files_in, refusal, rewrite


def test_with_no_command_it_writes_and_leaves_no_file(tool, tmp_path):
    assert len(succeeds(tool("--quick")).split("What it writes now")[1]) > 500
    assert "Learning from t.txt" in succeeds(tool("--quick --data t.txt"))
    assert list(files_in(tmp_path)) == [tmp_path / "t.txt"]


@pytest.mark.parametrize("tokens", ["", "--bpe 260"])
def test_it_learns_a_text_and_the_checkpoint_alone_recites_it(tool, tmp_path, tokens):
    output = succeeds(tool(f"{TRAIN} {tokens} --steps 400 --rate 0.02 --plot loss.svg"))
    loss = figure("validation loss", output.splitlines()[-1])
    assert loss < 0.3
    assert loss == figure("loss", succeeds(tool("eval --data t.txt --held-out 0.1")))
    assert "held out" in (tmp_path / "loss.svg").read_text()
    (tmp_path / "t.txt").unlink()
    recited = succeeds(tool("sample --temperature 0 --tokens 12 --prompt", "the ca"))
    assert recited.startswith("the café is open\n")


def test_the_sampling_options_have_their_effects(tool):
    succeeds(tool(f"{TRAIN} --steps 1"))
    assert succeeds(tool("sample --seed 1")) == succeeds(tool("sample --seed 1"))
    assert succeeds(tool("sample")) == succeeds(tool("sample --seed 0"))
    greedy = succeeds(tool("sample --temperature 0"))
    assert len({greedy, succeeds(tool("sample --seed 1")), succeeds(tool("sample"))}) == 3
    assert succeeds(tool("sample --top-k 1")) == succeeds(tool("sample --top-p 0.001")) == greedy


def test_a_long_prompt_is_kept_but_only_its_end_is_read(tool):
    succeeds(tool(f"{TRAIN} --steps 50"))
    output = succeeds(tool("sample --prompt", TEXT[:100]))
    assert "has 100 tokens, and the model reads only the last 24" in output
    assert output.endswith(TEXT[:76] + succeeds(tool("sample --prompt", TEXT[76:100])))


@pytest.mark.skipif("GRADUS_SHAKESPEARE" not in os.environ, reason="set GRADUS_SHAKESPEARE")
@pytest.mark.parametrize(("recipe", "limit"), [("", 1.85), ("--rate 0.001", 1.93)])
def test_the_recipes_reach_their_losses_on_shakespeare(tool, recipe, limit):
    """A minute each. The second is nanoGPT's, with which PyTorch reaches 1.91."""
    output = succeeds(tool(f"train {recipe} --data", os.environ["GRADUS_SHAKESPEARE"]))
    assert figure("validation loss", output) <= limit


def test_eval_counts_every_token_but_the_first_once(tool, gpt2):
    ids = np.frombuffer(TEXT.encode(), np.uint8)
    x = gpt2["wte.weight"][ids[:-1]] + gpt2["wpe.weight"][np.arange(len(ids) - 1) % 10]
    x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
    logits = x @ gpt2["wte.weight"].T
    loss = np.mean(np.log(np.exp(logits).sum(1)) - logits[np.arange(len(x)), ids[1:]])
    output = succeeds(tool("eval --model tiny --data t.txt"))
    assert figure("loss", output) == pytest.approx(loss, abs=2e-4)
    assert figure("bits per byte", output) == pytest.approx(loss / np.log(2), abs=1e-3)


def test_a_folder_may_be_named_by_its_weights(tool, gpt2):
    expected = succeeds(tool("sample --model tiny"))
    assert succeeds(tool("sample --model tiny/model.safetensors")) == expected


def test_fine_tuning_lowers_the_loss_and_leaves_the_folder_alone(tool, gpt2, tmp_path):
    before = files_in(tmp_path / "tiny")
    loss = figure("loss", succeeds(tool("eval --model tiny --data t.txt")))
    succeeds(tool("train --model tiny --data t.txt --rate 0.03"))
    assert figure("loss", succeeds(tool("eval --data t.txt"))) < loss / 2
    assert files_in(tmp_path / "tiny") == before


def test_after_ctrl_c_it_resumes_to_the_same_bytes(tool, start, tmp_path):
    line = f"{TRAIN} --steps 2000 --dropout 0.1 --seed 3"
    with start(line) as process:
        assert any(row.split()[:1] == ["200"] for row in process.stdout)
        process.send_signal(signal.SIGINT)
        assert "saved in gpt.safetensors" in process.stdout.read()
    assert "going on from step" in succeeds(tool("train --resume"))
    succeeds(tool(f"{line} --checkpoint unbroken"))
    assert (tmp_path / "gpt.safetensors").read_bytes() == (tmp_path / "unbroken").read_bytes()


def test_it_stops_sooner_than_save_over_a_run_that_took_its_place(tool, start, tmp_path):
    succeeds(tool(f"{TRAIN} --steps 1 --checkpoint other"))
    other = (tmp_path / "other").read_bytes()
    with start(f"{TRAIN} --steps 100000".replace("--batch 4", "--batch 64")) as process:
        assert any(row.split()[:1] == ["0"] for row in process.stdout)
        (tmp_path / "other").rename(tmp_path / "gpt.safetensors")
        process.send_signal(signal.SIGINT)
        assert "another run has saved" in process.stdout.read()
    assert (tmp_path / "gpt.safetensors").read_bytes() == other


def test_a_loss_that_turns_nan_leaves_a_checkpoint_to_go_on_from(tool):
    output = refusal(tool(f"{TRAIN} --steps 100 --rate 1e30"))
    assert "NaN" in output and "still holds step 0" in output
    assert figure("validation loss", succeeds(tool("train --resume --rate 0.02"))) < 2


def test_opening_a_checkpoint_draws_no_weights(tool, tmp_path):
    succeeds(tool(f"{TRAIN} --steps 1"))
    succeeds(tool("train --model gpt.safetensors --data t.txt --checkpoint tuned --steps 1"))
    # SplitMix64 adds this for each draw, and the one step draws its windows once.
    assert int(contents(tmp_path / "tuned")[1]["random_state"]) == 0x9E3779B97F4A7C15


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (TRAIN, "gpt.safetensors exists, and will not be overwritten"),
        (f"{TRAIN} --checkpoint t.txt", "t.txt exists"),
        (f"{TRAIN} --checkpoint nowhere/run", "nowhere"),
        (f"{TRAIN} --checkpoint new --plot t.txt", "is not an SVG"),
        ("train --checkpoint new --data t.txt --heads 3", "3 heads"),
        ("train --checkpoint new --data short.txt", "too short for a context of 64"),
        ("train --checkpoint new --data t.txt --held-out 0", "a larger --held-out"),
        ("train --checkpoint new --data absent.txt", "absent.txt"),
        ("train --checkpoint new --model gpt.safetensors --width 8", "--width cannot go with"),
        ("train --checkpoint new --model gpt.safetensors --data t.txt --context 25", "at most 24"),
        ("train --checkpoint new --batch 65536 --context 8192", "smaller --batch or --context"),
        ("train --checkpoint new --width 2048 --layers 48 --batch 9999", "GB for the weights"),
        ("train --checkpoint new --batch 65536 --context 8192", "GB for the text"),
        ("train --checkpoint new --encoding UTF-16", "--data FILE"),
        ("train --resume --width 32", "was not given --width 32"),
        ("train --resume --data longer.txt", "not the one that the saved run"),
        ("train --resume --checkpoint t.txt", "t.txt"),
        ("sample --prompt the€", "€"),
        ("sample --top-p 0", "top"),
        ("sample --model absent", "there is no model at absent"),
        ("sample --model .", "config.json"),
        ("eval --data short.txt", "line 2"),
        ("trian", "--help"),
    ],
)
def test_a_refusal_names_its_cause_and_touches_nothing(tool, tmp_path, line, cause):
    (tmp_path / "short.txt").write_text("the shop is open\nthe zoo is shut\n")
    (tmp_path / "longer.txt").write_text(TEXT * 2, encoding="utf-8")
    succeeds(tool(f"{TRAIN} --steps 1"))
    before = files_in(tmp_path)
    assert cause in refusal(tool(line))
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("note", "old", "new", "cause"),
    [
        ("config", "width=16", "width=4096", "a GPT of its shape"),
        ("config", "width=16", "", "width"),
        ("program", "20-gpt", "12-files", "some other program"),
    ],
)
def test_a_checkpoint_of_another_shape_is_refused(tool, tmp_path, note, old, new, cause):
    succeeds(tool(f"{TRAIN} --steps 1"))
    key = f"notes.{note}"
    rewrite(tmp_path / "gpt.safetensors", lambda _, n: n.update({key: n[key].replace(old, new)}))
    before = files_in(tmp_path)
    for line in ("sample", "eval --data t.txt", "train --resume"):
        assert cause in refusal(tool(line))
    assert files_in(tmp_path) == before
