"""`beeroclock flash`"""

import click

from beeroclock.drivers.ring_flash import FlashError, choose_port, find_avrdude, flash
from beeroclock.service import service_paused


@click.command()
@click.option("--port", metavar="PORT", help="The Nano's serial port, if it cannot be found.")
def command(port: str | None) -> None:
    """Write the ring's firmware to the Arduino Nano."""
    avrdude = find_avrdude()
    chosen = choose_port(port or "auto")
    try:
        with service_paused():
            version = flash(avrdude, chosen, click.echo)
    except FlashError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"The ring is ready, with firmware {version}.")
