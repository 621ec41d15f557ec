"""The installer's pip command on 64-bit ARM, under user-mode emulation and with no compiler."""

import os
import shlex
import shutil

import pytest

from tests.support.installer import release
from tests.support.tools import need
from tests.system.building import arm_root, run

IMPORT_EVERYTHING = """
import importlib, pkgutil, platform, beeroclock
for module in pkgutil.walk_packages(beeroclock.__path__, "beeroclock."):
    if module.name != "beeroclock.__main__":
        importlib.import_module(module.name)
print(platform.machine(), *platform.python_version_tuple()[:2])
"""


def arm_environment(suite, folder):
    """Like the installer's venv. Its Python is a script, so that pip can start more of them."""
    root = arm_root(suite)
    python = folder / "bin/python"
    python.parent.mkdir()
    cpu = "cortex-a53"  # as in a Zero 2 W
    emulator = [shutil.which("qemu-aarch64-static"), "-cpu", cpu, "-L", root, "-0", python]
    command = shlex.join(map(str, [*emulator, root / "usr/bin/python3"]))
    python.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    python.chmod(0o755)
    (folder / "pyvenv.cfg").write_text(
        f"home = {root}/usr/bin\ninclude-system-site-packages = true\n"
    )
    return python


@pytest.mark.parametrize(
    ("suite", "version", "lgpio_from_apt"),
    [
        ("bookworm", "3 11", False),
        # Raspberry Pi's archive has the only lgpio built for 3.13, so here it is left out.
        ("trixie", "3 13", True),
    ],
)
def test_it_installs_on_64_bit_arm_without_a_compiler(suite, version, lgpio_from_apt, tmp_path):
    need("mmdebstrap", "qemu-aarch64-static")
    python = arm_environment(suite, tmp_path)
    bare = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(python.parent), "CC": "false"}}

    run(python, *release.pip_arguments(lgpio_from_apt), tries=2, **bare)

    assert run(python, "-c", IMPORT_EVERYTHING, **bare).strip() == f"aarch64 {version}"
    if not lgpio_from_apt:  # the empty lgpio 0.0.0.2 would import too
        assert "gpiochip_open" in run(python, "-c", "import lgpio; print(dir(lgpio))", **bare)
