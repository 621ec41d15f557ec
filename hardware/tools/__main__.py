"""The command behind scripts/hardware."""

import json
import shutil
from pathlib import Path

import click

from beeroclock.errors import InputError

from . import HARDWARE, checks, face, guide, pictures, rule_card
from .enclosure import CHOICES, Box
from .openscad import Parameters
from .wiring import Wiring

# Each job, and the program that it runs.
JOBS = {"wiring": "dot", "card": "chromium", "stl": "openscad", "pictures": "povray"}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--pi", type=click.Choice(CHOICES["pi"]), help="full is a Pi 3 B, 4 B or 5.")
@click.option("--ring", type=click.Choice(CHOICES["ring"]), help="Outer diameter in mm.")
@click.option("--oled", type=click.Choice(CHOICES["oled"]), help="Diagonal in inches.")
@click.option("--button", type=click.Choice(CHOICES["button"]), help="Size in mm.")
@click.option("--gap", type=click.FloatRange(0.1, 0.5), help="Room round each fit, in mm.")
def main(jobs: tuple[str, ...], **options: str | float | None) -> None:
    """Make the files in hardware/ from their sources: all of them, or only the jobs named.

    With any option, make and check STLs for your own choice of parts instead, in build/stl/.
    """
    chosen = {name: value for name, value in options.items() if value is not None}
    if chosen and set(jobs) - {"stl"}:
        raise click.UsageError("a choice of parts applies only to stl")
    try:
        for job in ["stl"] if chosen else jobs or JOBS:
            if not shutil.which(JOBS[job]):
                raise InputError(f"{job} needs the program {JOBS[job]}, which is not on PATH")
            click.echo(f"Making {job} ...")
            _make(job, chosen)
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(2) from error


def _make(job: str, chosen: Parameters) -> None:
    if job == "wiring":
        wiring = Wiring()
        _write(pictures.IMAGES / "wiring.svg", wiring.diagram())
        _write(pictures.IMAGES / "header.svg", wiring.header_map())
        _write(guide.GUIDE, guide.with_fresh_tables(guide.GUIDE.read_text("utf-8")))
    elif job == "card":
        rule_card.print_to(rule_card.PDF)
    elif job == "stl":
        _make_stls(chosen)
    else:
        pictures.write_all(Box.render({}))


def _make_stls(chosen: Parameters) -> None:
    box = Box.render(chosen)
    if faults := checks.faults(box):
        raise InputError("\n  ".join(["no STLs were written, because", *faults]))
    folder = HARDWARE.parent / "build" / "stl" if chosen else HARDWARE / "enclosure" / "stl"
    box.write_stls(folder)
    if not chosen:
        _write(face.PATH, json.dumps(face.layout(box.facts), indent=2) + "\n")
    click.echo(f"They passed every check, and are in {folder}")


def _write(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main(prog_name="scripts/hardware")
