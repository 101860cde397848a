"""printkit cache"""

from typing import Annotated

import typer

from printkit.cli.summary import in_bytes
from printkit.runtime.cache import MOST_BYTES, Cache, cache_folder


def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Delete what printkit has stored.")] = False,
) -> None:
    """Show or clear the store of finished faces. PRINTKIT_CACHE names its folder.

    \b
    Example:
      printkit cache --clear
    """
    store = Cache(cache_folder())
    if clear:
        store.prune(0)
    typer.echo(f"{store.folder} holds {in_bytes(store.size())}, of at most {MOST_BYTES // 10**6:,} MB.")
