"""Stand-ins for programs that a test must not, or cannot, really run."""

import os


def fake_program(name, script, folder, monkeypatch):
    """Put a shell script first on PATH."""
    program = folder / "bin" / name
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
