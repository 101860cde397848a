"""Import a rules file in Python: a built-in game's and a user's in the same way."""

import ast
import importlib
import sys
import threading
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from printkit.core.findings import listing
from printkit.engine.faults import PACKAGE_PREFIX, Fault, guarded
from printkit.engine.python_guards import guarded_builtins, with_loops_guarded
from printkit.engine.rules import Rules
from printkit.runtime.cache import digest

SECONDS_TO_IMPORT = 8.0
_importing = threading.Lock()


def python_rules(path: Path) -> type[Rules]:
    """Raises Fault if the file is broken."""
    with _importing, guarded(SECONDS_TO_IMPORT):
        module = _import(path)
    return _rules_class(module)


def _import(path: Path) -> ModuleType:
    """Import the file into a package of its own, so that `from .bot import keen` finds its neighbour."""
    # The name changes with the files, so a process that lives on never plays by rules since edited.
    stamps = [
        (file.name, file.stat().st_mtime_ns) for file in sorted(path.parent.glob("*.py")) if file.is_file()
    ]
    package = PACKAGE_PREFIX + digest(path, stamps, path.read_bytes())
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(path.parent)]
        sys.modules[package] = module_from_spec(spec)
    name = f"{package}.{path.stem.replace('.', '_')}"
    _FINDER.rules_files[name] = path
    return importlib.import_module(name)


def _rules_class(module: ModuleType) -> type[Rules]:
    found = {value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Rules)}
    # A class that another extends is only its starting point.
    final = [
        each for each in found if each is not Rules and not any(each in other.__mro__[1:] for other in found)
    ]
    if len(final) != 1:
        names = listing(sorted(each.__name__ for each in final)) or "none"
        raise Fault(
            "rules-class",
            f"The rules file must hold one class that extends printkit.engine.Rules. It has {names}.",
        )
    if final[0].__abstractmethods__:
        missing = listing([f"{name}()" for name in sorted(final[0].__abstractmethods__)])
        raise Fault("rules-class", f"The class {final[0].__name__} still needs {missing}.")
    return final[0]


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Always from the source: no __pycache__ appears in a user's folder."""
        tree = with_loops_guarded(ast.parse(self.get_data(self.path), self.path))
        return compile(tree, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = guarded_builtins()
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def __init__(self) -> None:
        self.rules_files: dict[str, Path] = {}

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(PACKAGE_PREFIX) or not path:
            return None
        stem = Path(next(iter(path)), fullname.rpartition(".")[2])
        for file in (self.rules_files.get(fullname), stem.with_suffix(".py"), stem / "__init__.py"):
            if file and file.is_file():
                return spec_from_file_location(fullname, file, loader=_Loader(fullname, str(file)))
        return None


_FINDER = _Finder()
