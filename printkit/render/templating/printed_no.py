"""A cell that says no fails a test. But a test that guards its own printing must not lose the answer "No"."""

from collections.abc import Iterable, Iterator

from jinja2 import nodes

from printkit.render.templating.cell import Cell


def filled(value: object) -> object:
    """Return a cell that says no as plain text, which passes a test."""
    return str(value) if isinstance(value, Cell) and not value else value


def keep_printed_answers(tree: nodes.Template) -> None:
    """Rewrite `if x` round `{{ x }}`, `{{ x if x }}` and `{{ x or "…" }}` to ask whether x is filled."""
    for branch in list(tree.find_all(nodes.If)):
        assert isinstance(branch.test, nodes.Expr)
        branch.test = _guard(branch.test, _printed_in(branch.body), _printed_in(branch.else_))
    for node in _printed_in([tree], calls=False):
        if isinstance(node, nodes.CondExpr):
            otherwise = list(_shown(node.expr2)) if node.expr2 else []
            node.test = _guard(node.test, list(_shown(node.expr1)), otherwise)
        elif isinstance(node, nodes.Or):
            node.left = _filled(node.left)
        elif isinstance(node, nodes.Filter) and node.name in ("default", "d") and node.node:
            node.node = _filled(node.node)


def _printed_in(body: Iterable[nodes.Node], calls: bool = True) -> list[nodes.Node]:
    outputs = (each for node in body for each in (node, *node.find_all(nodes.Output)))
    written = (node for output in outputs if isinstance(output, nodes.Output) for node in output.nodes)
    return [part for node in written for part in _shown(node, calls)]


def _shown(node: nodes.Node, calls: bool = True) -> Iterator[nodes.Node]:
    """Yield an expression and the parts of it that may be printed. A macro may print or test its values."""
    yield node
    is_closed = isinstance(node, nodes.Getattr | nodes.Getitem | nodes.Compare | nodes.Test | nodes.Not)
    if not is_closed and (calls or not isinstance(node, nodes.Call)):
        tests = ("left",) if isinstance(node, nodes.And) else ("test",)
        for child in node.iter_child_nodes(exclude=tests):
            yield from _shown(child, calls)


def _guard(test: nodes.Expr, if_so: list[nodes.Node], if_not: list[nodes.Node]) -> nodes.Expr:
    if isinstance(test, nodes.Not):
        test.node = _guard(test.node, if_not, if_so)
    elif isinstance(test, nodes.And | nodes.Or):
        test.left, test.right = _guard(test.left, if_so, if_not), _guard(test.right, if_so, if_not)
    elif test in if_so:
        return _filled(test)
    return test


def _filled(node: nodes.Expr) -> nodes.Expr:
    return nodes.Filter(node, "_filled", [], [], None, None, lineno=node.lineno)
