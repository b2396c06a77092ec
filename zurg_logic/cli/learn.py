"""`zurg learn`."""

import typer

learn = typer.Typer(help="A short course in logic programming, with checked exercises.")
