"""`schema`."""

import click

from droidbuild.cli.terminal import print_json
from droidbuild.manifest.project import json_schema


@click.command()
def schema() -> None:
    """Print the manifest's JSON Schema, for editors.

    \b
    Example:
      droidbuild schema > droidbuild.schema.json
    """
    print_json(json_schema())
