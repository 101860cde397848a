"""Every pattern of words that plain rules know, each beside its meaning."""

from importlib import import_module
from pkgutil import iter_modules


def declare_all() -> None:
    """Import every module here, which declares its patterns."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
