"""./gradus lm train --ranks, on this machine and across two networks of the test's own."""

import os
import signal
from pathlib import Path

import numpy as np
import pytest
from checkout import run, succeeds
from gpt_tool import TRAIN, contents, files_in, refusal
from programs import built_program

NO_NETWORK = ["bwrap", "--unshare-net", "--dev-bind", "/", "/", "--die-with-parent"]


@pytest.fixture(scope="session")
def program():
    lm = built_program("lm")
    if "--ranks" not in run(lm, "train", "--help").stdout:
        pytest.skip("it was built without MPI")
    if run("sh", "-c", " ".join([*NO_NETWORK, "true"])).returncode != 0:
        pytest.skip("bubblewrap does not work here")
    return lm


def assert_same_run(path, other):
    """The losses, the weights and all that the optimiser remembers."""
    (found, notes), (expected, other_notes) = contents(path), contents(other)
    losses = [np.array(x["notes.losses"].split(), float) for x in (notes, other_notes)]
    np.testing.assert_allclose(*losses, atol=2e-4)
    assert found.keys() == expected.keys()
    for name in found:
        np.testing.assert_allclose(found[name], expected[name], atol=1e-3, err_msg=name)


def test_one_two_and_three_ranks_give_the_losses_of_one_process(tool, tmp_path):
    alone = succeeds(tool(f"{TRAIN} --steps 20 --checkpoint alone"))
    for count in (1, 2, 3):
        said = succeeds(tool(f"{TRAIN} --steps 20 --ranks {count} --checkpoint {count}"))
        assert said.count("validation loss") == alone.count("validation loss") == 1
        assert_same_run(tmp_path / str(count), tmp_path / "alone")


def test_our_ring_gives_what_mpi_does(program):
    said = succeeds(run(built_program("demo-26-data-parallel"), "race", "--ranks=3", "--rounds=1"))
    assert "The two give the same sums" in said


def ranks_under(process):
    """The processes below this one that have no children."""
    children = " ".join(f.read_text() for f in Path(f"/proc/{process}/task").glob("*/children"))
    return [rank for child in children.split() for rank in ranks_under(int(child))] or [process]


def under_way(start, line):
    process = start(line)
    while not (said := process.stdout.readline()).lstrip().startswith("100 "):
        assert said, "it ended too soon"
    return process


@pytest.mark.parametrize("cause", ["a rank is killed", "Ctrl-C"])
def test_a_stopped_run_goes_on_with_other_ranks(tool, start, tmp_path, cause):
    succeeds(tool(f"{TRAIN} --steps 1000 --rate 0.0001 --checkpoint alone"))
    process = under_way(start, f"{TRAIN} --steps 1000 --rate 0.0001 --ranks 2")
    ranks = ranks_under(process.pid)
    assert len(ranks) == 2
    for rank in ranks:  # nothing that they listen on can be reached from outside
        assert Path(f"/proc/{rank}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()
    if cause == "Ctrl-C":
        process.send_signal(signal.SIGINT)
    else:
        os.kill(ranks[1], signal.SIGKILL)
    said = process.communicate(timeout=60)[0]
    assert process.returncode == (130 if cause == "Ctrl-C" else 2), said
    assert ("Add --resume" if cause == "Ctrl-C" else "a rank stopped") in said
    assert "going on from step" in succeeds(
        tool(f"train --resume --ranks {1 + (cause == 'Ctrl-C')}")
    )
    assert_same_run(tmp_path / "gpt.safetensors", tmp_path / "alone")


def test_a_mistake_is_told_once_and_nothing_is_written(tool, tmp_path):
    before = files_in(tmp_path)
    assert refusal(tool(f"{TRAIN} --ranks 5")).count("--batch 4 is too small for 5 ranks") == 1
    assert refusal(tool("train --data absent.txt --ranks 2")).count("absent.txt") == 1
    assert files_in(tmp_path) == before


def test_ranks_that_are_not_what_was_asked_for_are_refused(tool, program, tmp_path):
    def under_mpiexec(line):
        return run(*NO_NETWORK, "mpiexec", "-n", "2", program, *line.split(), cwd=tmp_path)

    assert (
        "--ranks is 3, but this process is one of 2" in under_mpiexec(f"{TRAIN} --ranks 3").stdout
    )
    assert "add --ranks 2" in under_mpiexec(TRAIN).stdout
    assert not (tmp_path / "gpt.safetensors").exists()


# Two networks, joined by one cable. mpiexec takes `enter` for ssh.
TWO_HOSTS = """
set -eu
unshare --net --mount sleep 300 >/dev/null 2>&1 &
far=$!
trap 'kill $far' EXIT
while [ "$(readlink /proc/$far/ns/net)" = "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
ip link add near type veth peer name far netns $far
ip address add 10.0.0.1/24 dev near
ip link set near up
ip link set lo up
nsenter -t $far -n -m mount -t sysfs sysfs /sys  # where MPI looks for network cards
mount -t sysfs sysfs /sys
nsenter -t $far -n sh -c 'ip address add 10.0.0.2/24 dev far; ip link set far up; ip link set lo up'
until ip link show near | grep -q 'state UP' && nsenter -t $far -n ip link | grep -q 'state UP'; do
  sleep 0.05
done
printf '#!/bin/sh\\nshift 2\\nexec nsenter -t %s -n -m sh -c "$*"\\n' $far >enter
chmod +x enter
UCX_TLS=tcp,self MPIR_CVAR_NOLOCAL=1 timeout 200 \\
  mpiexec -launcher ssh -launcher-exec "$PWD/enter" -iface near -hosts 10.0.0.1,10.0.0.2 -n 2 "$@"
grep near /proc/net/dev >traffic
"""


def test_a_run_crosses_two_networks(tool, program, tmp_path):
    own = ["unshare", "--user", "--map-root-user", "--net", "--mount"]
    trial = run("sh", "-c", " ".join(own) + " ip link add one type veth peer name two")
    if trial.returncode == 0:
        trial = run(*own, "mount", "-t", "sysfs", "sysfs", "/sys")
    if trial.returncode != 0 or "HYDRA" not in run("mpiexec", "--version").stdout:
        pytest.skip(f"it needs MPICH, and networks of its own: {trial.stdout}")
    succeeds(tool(f"{TRAIN} --steps 20 --checkpoint alone"))
    line = f"{TRAIN} --steps 20 --ranks 2".split()
    succeeds(run(*own, "sh", "-c", TWO_HOSTS, "sh", program, *line, cwd=tmp_path))
    assert_same_run(tmp_path / "gpt.safetensors", tmp_path / "alone")
    tensors = contents(tmp_path / "alone")[0]
    weights = sum(x.nbytes for name, x in tensors.items() if name.startswith("model."))
    assert int((tmp_path / "traffic").read_text().split()[1]) > 20 * weights > 0
