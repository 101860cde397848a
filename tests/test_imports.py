"""import-linter finds circles between siblings. This finds those through a package's own __init__.py."""

import grimp


def test_no_package_imports_a_module_of_its_own_that_imports_it_back():
    graph = grimp.build_graph("printkit", cache_dir=None)
    circles = [
        (package, *way_back)
        for package in graph.modules
        if graph.find_children(package)
        for module in graph.find_modules_directly_imported_by(package)
        if (way_back := graph.find_shortest_chain(module, package))
    ]
    assert circles == []
