"""A Debian machine in QEMU, driven through a root shell on its serial port."""

import json
import shutil
import socket
import time

import pexpect

from tests.support.tools import ROOT
from tests.system.building import guest_system, guest_wheels, run

PATIENCE = 900  # seconds. Emulation on a busy host is slow, and only a failing test waits this long
_NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "build", "dist")


class Guest:
    """Three disks: the root, a FAT boot partition, and this checkout with its wheels at /mnt."""

    def __init__(self, folder):
        self._folder = folder
        self._system = guest_system()
        self._qemu = None
        run("cp", "--sparse=always", self._system / "disk", folder / "root.img")
        run("mkfs.vfat", "-C", folder / "boot.img", 32 * 1024)
        shutil.copytree(guest_wheels(), folder / "mnt/wheels")
        shutil.copytree(ROOT, folder / "mnt/project", ignore=_NOT_SOURCE)
        run("mke2fs", "-q", "-t", "ext4", "-d", folder / "mnt", folder / "mnt.img", "500M")

    @property
    def running(self):
        return self._qemu is not None and self._qemu.isalive()

    def boot(self):
        kernel_options = (
            "root=/dev/vda ro quiet console=ttyS1 no_timer_check mitigations=off TERM=dumb "
            "systemd.debug_shell=ttyS0 systemd.mask=getty.target systemd.mask=timers.target "
            f"systemd.default_timeout_start_sec={PATIENCE} "
            f"systemd.default_device_timeout_sec={PATIENCE}"
        )
        # fmt: off
        arguments = [
            "-accel", "tcg", "-cpu", "Nehalem",  # lgpio's wheel needs more than the default CPU
            "-m", "512", "-nic", "none", "-vga", "none", "-display", "none", "-no-reboot",
            "-device", "qemu-xhci",
            "-kernel", f"{self._system}/vmlinuz", "-initrd", f"{self._system}/initrd.img",
            "-append", kernel_options,
            "-drive", "file=root.img,if=virtio,format=raw",
            "-drive", "file=boot.img,if=virtio,format=raw",
            "-drive", "file=mnt.img,if=virtio,format=raw,readonly=on",
            "-serial", "stdio", "-serial", "file:console.log",
            "-qmp", f"unix:{self._folder}/qmp,server,nowait",
        ]
        # fmt: on
        self._qemu = pexpect.spawn(
            "qemu-system-x86_64",
            arguments,
            cwd=self._folder,
            timeout=PATIENCE,
            encoding="utf-8",
            codec_errors="replace",
        )
        self._qemu.expect("# ")
        self.attempt("export SYSTEMD_PAGER= SYSTEMD_COLORS=0 LANG=C.UTF-8")
        self.wait_for("systemctl is-active multi-user.target")

    def pull_the_plug(self):
        if self._qemu:
            self._qemu.kill(9)
            self._qemu.close(force=True)

    def wait_until_off(self):
        """Returns what the kernel said last."""
        self._qemu.expect(pexpect.EOF)
        self._qemu.close()
        return (self._folder / "console.log").read_text(errors="replace")

    def type(self, command):
        self._qemu.sendline(command)

    def attempt(self, command):
        """A shell command's exit status and output."""
        self.type(f'echo "<<""<"; {{ {command}; }} </dev/null 2>&1; echo ">>"">$?."')
        self._qemu.expect(r"(?s)<<<(.*)>>>(\d+)\.")
        output, status = self._qemu.match.groups()
        return int(status), output.replace("\r", "").strip()

    def run(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave status {status}:\n{output}\n{self.journal()}"
        return output

    def wait_for(self, command):
        deadline = time.monotonic() + PATIENCE / 3
        while self.attempt(command)[0] != 0:
            assert time.monotonic() < deadline, f"`{command}` never came true\n{self.journal()}"
            time.sleep(1)

    def journal(self):
        return self.attempt("journalctl -b -u beeroclock -o cat -n 80")[1]

    def plug_in_serial_adapter(self, host_port):
        """QEMU's USB serial adapter is an FT232, as on a genuine Nano."""
        backend = {"type": "serial", "data": {"device": host_port}}
        self._ask_qemu("chardev-add", id="nano", backend=backend)
        self._ask_qemu("device_add", driver="usb-serial", id="adapter", chardev="nano")

    def unplug_serial_adapter(self):
        self._ask_qemu("device_del", id="adapter")

    def _ask_qemu(self, command, **arguments):
        with socket.socket(socket.AF_UNIX) as qmp:
            qmp.connect(f"{self._folder}/qmp")
            replies = map(json.loads, qmp.makefile())
            for request in ("qmp_capabilities", {}), (command, arguments):
                qmp.sendall(json.dumps({"execute": request[0], "arguments": request[1]}).encode())
                reply = next(reply for reply in replies if reply.keys() & {"return", "error"})
                assert "return" in reply, reply
