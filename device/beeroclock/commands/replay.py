import json
from pathlib import Path

import click

from beeroclock.party.records import read_record
from beeroclock.party.telling import tell


@click.command("replay")
@click.argument("record", type=click.Path(readable=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the position after each move.")
def command(record: Path, as_json: bool) -> None:
    """Referee a game record and tell the game."""
    match = read_record(record)
    positions = (json.dumps(entry.now.position()) for entry in match.log())
    for line in positions if as_json else tell(match):
        click.echo(line)
