"""A program that calls printkit finds its libraries as they were."""

import subprocess
import sys

import pytest

PROGRAM = """
import copy, importlib, logging, sys, types

LIBRARIES = {
    "PIL", "cffi", "cssselect2", "fontTools", "jinja2", "lark", "markdown_it", "markupsafe", "pikepdf",
    "pydyf", "pypdfium2", "tinycss2", "tinyhtml5", "weasyprint",
}
# What Python and the libraries fill in by themselves as they work.
CACHES = {
    "__builtins__", "__warningregistry__", "__slotnames__", "__annotations__",
    "characters_until_regex", "_formatcache", "_subset__ContextHelpers",
}

def attributes():
    "Those of each module and of its classes, with a copy of each table."
    found = {}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in LIBRARIES:
            classes = [v for v in vars(module).values() if isinstance(v, type) and v.__module__ == name]
            for owner in (module, *classes):
                found[owner] = {
                    key: copy.copy(value) if type(value) in (dict, set, list) else value
                    for key, value in vars(owner).items()
                    if not isinstance(value, types.ModuleType) and key not in CACHES
                }
    return found

def logs():
    loggers = map(logging.getLogger, ("", "weasyprint", "fontTools.subset"))
    return [(log.level, log.handlers[:], log.filters[:]) for log in loggers]

def build():
    from printkit import api
    assert api.build("cards.csv", only=["cards", "guide"], paper=["a4"], jobs=1).ok
"""
LIBRARIES_FIRST = """
for name in (*LIBRARIES, "fontTools.subset", "PIL.PngImagePlugin"):
    importlib.import_module(name)
sys.modules["PIL.Image"].init()

before, earlier_logs = attributes(), logs()
build()
after = attributes()
changed = [
    (owner.__name__, key)
    for owner, old in before.items()
    for key in {*old, *after[owner]}
    if old.get(key) is not after[owner].get(key) and old.get(key) != after[owner].get(key)
]
assert changed == [], changed
assert logs() == earlier_logs
"""
PRINTKIT_FIRST = """
build()
import cffi, weasyprint

def is_ours(value):
    if type(value) in (dict, set, list):
        return any(map(is_ours, value.values() if type(value) is dict else value))
    maker = value if isinstance(value, type | types.FunctionType) else type(value)
    return str(maker.__module__).startswith("printkit")

ours = [(owner, key) for owner, held in attributes().items() for key in held if is_ours(held[key])]
assert ours == [], ours
assert type(weasyprint.text.ffi.ffi) is cffi.FFI
assert weasyprint.pdf.fonts.subset is sys.modules["fontTools.subset"]
assert type(weasyprint.html.UA_STYLESHEET.matcher.lower_local_name_selectors["p"][0][0]) is types.FunctionType
assert weasyprint.HTML(string="<p>Mine</p>").write_pdf()
"""


@pytest.mark.parametrize(
    "steps", [LIBRARIES_FIRST, PRINTKIT_FIRST], ids=["libraries first", "printkit first"]
)
def test_a_build_leaves_the_libraries_as_they_were(write, tmp_path, steps):
    # A name of its own, so that the face is drawn and not found in the cache.
    write("cards.csv", f"name\n{tmp_path.name}\n")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM + steps], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
