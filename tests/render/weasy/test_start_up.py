import pickle
from pathlib import Path

from printkit.render.weasy import start_up, weasyprint
from printkit.render.weasy.selectors import selectors_compiled_late


def rules_of(sheet):
    def plain(rules):
        return [(test.source, *rest) for test, *rest in rules]

    tables = {name: table for name, table in vars(sheet.matcher).items() if name.endswith("selectors")}
    return {
        name: {key: plain(rules) for key, rules in table.items()} if isinstance(table, dict) else plain(table)
        for name, table in tables.items()
    }


def test_the_restored_style_sheets_are_what_weasyprint_would_parse():
    html, counters = weasyprint.html, {}
    for text, restored in ((html.UA, html.UA_STYLESHEET), (html.PH, html.PH_STYLESHEET)):
        with selectors_compiled_late():
            parsed = weasyprint.CSS(string=text, counter_style=counters)
        assert repr(rules_of(restored)) == repr(rules_of(parsed)) and "text_align" in repr(rules_of(parsed))
        assert len(restored.page_rules) == len(parsed.page_rules)
    assert counters == html.UA_COUNTER_STYLE and "upper-roman" in counters


def test_a_damaged_or_unwritable_store_only_costs_time(tmp_path, monkeypatch):
    monkeypatch.setattr(start_up, "cache_from_source", lambda _: str(tmp_path / "store" / "a.pyc"))
    assert [start_up.made_once("n", make) for make in (lambda: 1, lambda: 2)] == [1, 1]
    (entry,) = Path(tmp_path / "store").iterdir()
    entry.write_bytes(entry.read_bytes()[:8] + pickle.dumps(9))
    assert start_up.made_once("n", lambda: 3) == 3
    monkeypatch.setattr(start_up, "cache_from_source", lambda _: str(entry / "a.pyc"))
    assert start_up.made_once("n", lambda: 4) == 4
