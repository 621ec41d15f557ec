"""The slow things that the system tests stand on, built once and kept in ~/.cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support.installer import release
from tests.support.tools import ROOT

HERE = Path(__file__).parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "beeroclock-tests"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def run(*command, tries=1, **options):
    """Run a command, showing its output only if it fails. Downloads deserve a few tries."""
    for _ in range(tries):
        done = subprocess.run(
            list(map(str, command)), capture_output=True, text=True, timeout=3600, **options
        )
        if done.returncode == 0:
            return done.stdout
    raise AssertionError(f"{command} failed:\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}")


def cached(name, inputs, build):
    """The folder that `build(folder)` fills, made afresh when `inputs` or this file change."""
    key = hashlib.sha256(repr(inputs).encode() + Path(__file__).read_bytes()).hexdigest()[:12]
    folder = CACHE / f"{name}-{key}"
    if not folder.exists():
        for stale in CACHE.glob(f"{name}-*"):
            run("rm", "-rf", "--one-file-system", stale)
        draft = CACHE / f"{name}-draft"
        draft.mkdir(parents=True)
        build(draft)
        draft.rename(folder)
    return folder


def bootstrap(suite, root, *options):
    """Unpack Debian from the mirror that this machine uses, or else from mmdebstrap's own."""
    main = ("Origin: Debian", "Label: Debian", "Identifier: Packages")
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", *main).split()
    options += (f"--keyring={KEYRING}", '--aptopt=Acquire::Retries "5"')
    options += ('--aptopt=Acquire::Check-Valid-Until "false"',)  # a mirror may be a snapshot
    run("mmdebstrap", *options, suite, root, *mirrors[:1])


def arm_root(suite):
    """The files of a 64-bit ARM Debian with Python and pip, and no compiler."""
    options = ("--variant=extract", "--architectures=arm64", "--include=python3-pip,libgcc-s1")

    def unpack(folder):
        bootstrap(suite, folder, *options)
        if not (folder / "lib").exists():  # from Debian 13, no package brings it
            (folder / "lib").symlink_to("usr/lib")

    return cached(f"arm-{suite}", options, unpack)


def guest_system():
    """A folder with the kernel, initrd and root disk of a fresh Debian 12."""
    files = [HERE / "prepare-guest.sh", *sorted((HERE / "guest").rglob("*"))]
    inputs = [(path.name, path.read_bytes()) for path in files if path.is_file()]
    return cached("guest", [inputs, release.APT_PACKAGES], _build_guest)


def _build_guest(folder):
    root = folder / "root"
    bootstrap(
        "bookworm",
        root,
        "--variant=apt",
        "--include=systemd-sysv,udev,kmod,mount,python3-pip",  # pip takes a minute under emulation
        f"--customize-hook=upload {HERE / 'prepare-guest.sh'} /tmp/prepare",
        f'--customize-hook=chroot "$1" sh /tmp/prepare {" ".join(release.APT_PACKAGES)}',
    )
    shutil.copytree(HERE / "guest", root, dirs_exist_ok=True)
    (root / "boot/firmware").mkdir()
    debs = root / "srv/debs"
    (debs / "Packages").write_text(run("dpkg-scanpackages", ".", cwd=debs))
    for name in ("vmlinuz", "initrd.img"):
        shutil.copy(next(root.glob(f"boot/{name}-*")), folder / name)
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, folder / "disk", "2G")
    shutil.rmtree(root)


def guest_wheels():
    """What pip in the guest would fetch, if it had a network."""
    recipe = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = [
        *recipe["build-system"]["requires"],
        *recipe["project"]["dependencies"],
        *recipe["project"]["optional-dependencies"]["lgpio"],
        *("setuptools", "wheel"),  # to pack the font
    ]
    font = next(name for name in wanted if name.startswith("font-roboto"))
    platforms = ("manylinux2014", "manylinux_2_28", "manylinux_2_34")
    target = ["--python-version=3.11", *(f"--platform={name}_x86_64" for name in platforms)]

    def download(folder):
        pip = (sys.executable, "-m", "pip", "download", "--dest", folder)
        run(*pip, font, tries=3)
        run(*pip, "--only-binary=:all:", *target, *set(wanted) - {font}, tries=3)

    return cached("wheels", wanted, download)
