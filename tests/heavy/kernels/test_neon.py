import subprocess
from pathlib import Path

from tests.game.games import ROOT

SOURCES = [Path(__file__).with_name("print_outputs.c"), *(ROOT / "csrc").glob("kernel*.c")]


def kernel_hashes(program, compiler, *emulator):
    flags = ["-O2", "-static", "-Wall", "-Wextra", "-Werror", f"-I{ROOT / 'csrc'}"]
    subprocess.run([compiler, *flags, *SOURCES, "-o", program], check=True)
    output = subprocess.run([*emulator, program], check=True, capture_output=True, text=True).stdout
    return dict(line.split() for line in output.splitlines())


def test_neon_agrees_with_this_machines_kernels(tmp_path):
    native = kernel_hashes(tmp_path / "native", "cc")
    arm = kernel_hashes(tmp_path / "arm", "aarch64-linux-gnu-gcc", "qemu-aarch64")
    assert list(arm) == ["neon", "portable"]
    assert {*arm.values(), *native.values()} == {native["portable"]}
