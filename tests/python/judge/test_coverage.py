"""A public op that the judge does not try is a failure."""

import inspect

import gradus

from judge.test_ops import CASES, IN_PLACE
from judge.test_random import SAMPLES

# What computes no numbers. The tests beside this folder have these.
SETTINGS = """available_kernels kernels set_kernels get_default_dtype set_default_dtype
    is_grad_enabled manual_seed random_state is_lazy num_threads set_num_threads available_cores
    set_printoptions"""
EXCHANGE = """from_dlpack from_numpy numpy load save load_checkpoint save_checkpoint restore
    load_idx load_npy save_npy load_npz save_npz load_safetensors save_safetensors
    load_safetensors_metadata FloatTensor LongTensor half bfloat16"""
LLAMA = "rms_norm rotary"  # test_llama.py judges these
STATE = """assign_ backward free_graph requires_grad_ retain_grad zero_grad shares_storage
    storage_offset stride is_pending plan_text copy_ fill_ zero_"""


def test_every_public_op_has_a_case():
    public = {
        name
        for home in (gradus, gradus.Tensor, gradus.nn.functional)
        for name, member in inspect.getmembers(home, callable)
        if not name.startswith("_") and not inspect.isclass(member)
    }
    judged = {case.name for case in CASES} | set(SAMPLES)
    judged |= {f"{name}_" for name in IN_PLACE}
    assert public - judged == set(f"{SETTINGS} {EXCHANGE} {LLAMA} {STATE}".split())
