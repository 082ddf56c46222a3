"""The `basketlab` command, which finds its subcommands in `commands/`."""

import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules
from typing import Any

import click

from basketlab.errors import BasketlabError
from basketlab_grader import commands


class Subcommands(click.Group):
    """Loads only the subcommand that is asked for, and turns bad input into one sentence."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BasketlabError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from error


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="basketlab")
def main() -> None:
    """Learn and teach frequent pattern mining."""
    if isinstance(sys.stdout, TextIOWrapper):  # on Windows, `> file` would fail on a name like 李
        sys.stdout.reconfigure(encoding="utf-8")
    # jsonschema, under nbformat, would spend over a second building this optional parser for IRIs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
