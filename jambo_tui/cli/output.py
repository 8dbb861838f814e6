"""Printing to a terminal of any encoding."""

import sys

import click


def echo(text: str) -> None:
    """A name or a bot's error may have letters that the encoding lacks; they become `?`."""
    encoding = sys.stdout.encoding or "ascii"
    click.echo(text.encode(encoding, "replace").decode(encoding))
