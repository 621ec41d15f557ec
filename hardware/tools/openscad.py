"""Runs OpenSCAD, and remembers what it made."""

import hashlib
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import font_roboto
import trimesh

from beeroclock.errors import InputError

from . import HARDWARE

SOURCE = HARDWARE / "enclosure" / "box.scad"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "beeroclock-tests"
FONT = Path(font_roboto.font_files["RobotoBlack"])

Parameters = Mapping[str, str | float | list[float]]


def facts(parameters: Parameters) -> dict[str, Any]:
    """The sizes and lists that box.scad echoes."""
    echoed = _export("echo", {**parameters, "part": "facts"}).decode()
    return {key: dict(rows) for key, rows in json.loads(echoed.removeprefix("ECHO:"))}


def mesh(part: str, parameters: Parameters) -> trimesh.Trimesh:
    """One part. It is rendered again only if its own shape has changed."""
    parameters = {**parameters, "part": part}
    recipe = _export("csg", parameters)  # instant, and has every variable worked out
    path = CACHE / "openscad" / f"{hashlib.sha256(_toolchain() + recipe).hexdigest()}.stl"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(_export("binstl", parameters))
        unfinished.replace(path)
    return trimesh.load_mesh(path)


@cache
def _toolchain() -> bytes:
    version = subprocess.run(["openscad", "--version"], capture_output=True, check=True)
    return version.stdout + version.stderr + hashlib.sha256(FONT.read_bytes()).digest()


def _export(kind: str, parameters: Parameters) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        # Show OpenSCAD only our font, so that the lettering is the same on every machine.
        fonts = Path(folder, "fonts.conf")
        Path(folder, FONT.name).symlink_to(FONT)
        fonts.write_text(
            f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
        )
        output = Path(folder, f"output.{kind.removeprefix('bin')}")
        command = ["openscad", "--hardwarnings", "--export-format", kind, "-o", str(output)]
        command += [f"-D{name}={json.dumps(value)}" for name, value in parameters.items()]
        environment = {**os.environ, "FONTCONFIG_FILE": str(fonts)}
        done = subprocess.run([*command, SOURCE], capture_output=True, text=True, env=environment)
        # In these two formats a failed assert still exits with 0, and echo swallows the message.
        said = done.stderr + (output.read_text() if kind == "echo" and output.exists() else "")
        complaints = [line for line in said.splitlines() if line.startswith(("ERROR", "WARNING"))]
        if done.returncode or complaints:
            raise InputError(f"OpenSCAD failed: {complaints[0] if complaints else said.strip()}")
        return output.read_bytes()
