"""The command that takes a set to a platform or a web server."""

from pathlib import Path

import click

from .console import PATH, Terminal, say


@click.command()
@click.argument("target", type=click.Choice(["gradescope", "github", "site"]))
@click.argument("set_path", metavar="SET", type=PATH)
@click.option("--out", type=PATH, required=True, help="A zip for gradescope, else a folder.")
@click.option("--base-url", metavar="URL", help="Where the site will be, for its list of links.")
def export(target: str, set_path: Path, out: Path, base_url: str | None) -> None:
    """Make an autograder for a platform, or a site that delivers the papers.

    \b
    Example:
      plyset export gradescope set --out autograder.zip
    """
    from ..workflows import export_autograder
    from ..workflows.export_site import export_site

    if base_url and target != "site":
        raise click.UsageError("--base-url goes with site.")
    if target == "gradescope":
        export_autograder.gradescope(set_path, out)
        say(f"Upload {out} under Configure Autograder. It holds the whole set, so keep it private.")
    elif target == "github":
        export_autograder.github(set_path, out)
        say(f"Commit what is in {out} to each student's repository, beside their paper.json.")
    else:
        links = export_site(set_path, out, base_url or "", Terminal())
        say(f"Publish {out} where folders cannot be listed. Each student's address is in {links}.")


COMMANDS = (export,)
