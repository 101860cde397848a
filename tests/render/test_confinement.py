"""A downloaded game reads only its own folder, and never the network."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from printkit import api
from printkit.render.cards import sides
from printkit.render.templating import templates
from tests.render.decks import NAME, RED, font, picture, svg, write_game
from tests.runtime.test_time_limit import work

PICTURE_WAYS = (
    '<img src="@" width="99">',
    '<div style="height: 9mm; background: url(@)"></div>',
    "<style>p::before { content: url(@) }</style><p>a</p>",
    '<object data="@"></object>',
    '<svg width="99" height="99"><image href="@" width="99" height="99"/></svg>',
    '<img src="link.svg" width="99">',
)
OTHER_WAYS = {
    '<link rel="stylesheet" href="@">': "secret.css",
    '<style>@import url("@");</style>'.replace("@import", "&import"): "secret.css",
    "<style>&font-face { font-family: S; src: url(@) } p { font-family: S }</style>": "secret.ttf",
    '{% include "@" %}': "secret.css",
}
WAYS = {**dict.fromkeys(PICTURE_WAYS, "secret.png"), **OTHER_WAYS}


@pytest.fixture
def server():
    """The address of a loopback server, and the requests that it has had."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        thread = threading.Thread(target=listening.serve_forever, args=(0.01,))
        thread.start()
        yield f"127.0.0.1:{listening.server_port}", requests
        listening.shutdown()
        thread.join()


@pytest.fixture
def addresses(tmp_path, server):
    """Each way of naming a file that lies beside the game's folder, or on the server."""
    secrets = {
        "secret.png": picture(),
        "secret.css": b'p::after { content: "SECRET" }',
        "secret.ttf": font("Ada"),
    }
    for name, data in secrets.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "game").mkdir(exist_ok=True)
    (tmp_path / "game/door").symlink_to(tmp_path)
    starts = (
        "..",
        "%2e%2e",
        "door",
        "DOOR",
        tmp_path,
        tmp_path.as_uri(),
        f"http://{server[0]}",
        f"//{server[0]}",
    )
    return [f"{start}/" for start in starts]


def spelled(way, address):
    return way.replace("@", address).replace("&", "@")


@pytest.mark.parametrize("way", WAYS)
def test_a_card_reads_nothing_outside(draw, addresses, server, way):
    for address in (start + WAYS[way] for start in addresses):
        link = svg(f'<image href="{address}" width="10" height="10"/>')
        drawn = draw(NAME + spelled(way, address), files={"link.svg": link})
        assert any(finding.severity == "error" for finding in drawn.findings), address
        assert RED not in {colour for _, colour in drawn.image().getcolors(10_000)}
        assert "SECRET" not in drawn.text()
        assert all("Nunito" in letter["fontname"] for letter in drawn.letters())
    assert not server[1]


def test_a_rulebook_and_its_style_read_nothing_outside(tmp_path, addresses, server):
    ways = {way: name for way, name in WAYS.items() if "include" not in way and "link.svg" not in way}
    ways |= {"![a](@)": "secret.png", '<link rel="attachment" href="@">': "secret.css"}
    ways['<a rel="attachment" href="@">a</a>'] = "secret.css"
    text = "\n\n".join(spelled(way, start + name) for way, name in ways.items() for start in addresses)
    css = "".join(f'@import "{start}secret.css";' for start in addresses)
    toml = 'rulebook = "rules.md"\nrulebook_style = "card.css"'
    game = write_game(tmp_path / "game", css=css, toml=toml, files={"rules.md": text})
    report = api.build(
        game, out=tmp_path / "out", paper=["a4"], only=["rulebook", "guide"], draft=True, jobs=1
    )
    assert "outside-file" in {finding.code for finding in report.findings}
    with pikepdf.open(next(tmp_path.glob("out/*/rulebook.pdf"))) as pdf:
        streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
        assert not [item for item in streams if item.get("/Type") == "/EmbeddedFile" or "/Width" in item]
    assert "SECRET" not in next(tmp_path.glob("out/*/guide.html")).read_text()
    assert not server[1]


def test_an_svg_expands_no_outside_entity(draw, tmp_path, addresses):
    entity = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{(tmp_path / "secret.css").as_uri()}">]>'
    assert draw('<img src="a.svg">', files={"a.svg": entity + svg("<text>&x;</text>")}).codes == [
        "bad-picture"
    ]


@pytest.mark.parametrize(
    "source",
    [
        "{{ card.name.__class__ }}",
        "{{ card._card }}",
        "{{ (card | attr('_card')).where }}",
        "{{ cycler.__init__.__globals__ }}",
        "{{ '{0.__class__}'.format(card.name) }}",
        "{{ settings.update(a=1) }}",
        "{{ 9 ** 99999999 }}",
        "{{ 'x' * 10000000000 }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}xxxxxxxxx{% endfor %}{% endfor %}",
    ],
)
def test_templates_are_sandboxed(draw, source):
    assert draw(source).only("template-error").where.startswith("card.html")


def test_a_template_that_never_ends_is_stopped(draw, monkeypatch):
    monkeypatch.setattr(templates, "TEMPLATE_SECONDS", 0.2)
    endless = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    finding = draw(endless, cards="name\n" + "Ada\n" * 300).only("template-error")
    assert "endless loop" in finding.message
    assert len(finding.cards) == 300


def test_a_cell_cannot_leave_its_attribute_or_style(draw):
    template = (
        '<style>p { color: {{ card.name }} }</style><p title="{{ card.name }}" style="margin: 8mm">a</p>'
    )
    drawn = draw(template, cards='name\n"""></style><p>SECRET"\n')
    assert drawn.text() == "a"


def test_work_between_templates_is_not_held_against_them(draw, monkeypatch):
    def slowly(*given):
        work(0.2)
        return fill_copies(*given)

    fill_copies = sides._fill_copies
    monkeypatch.setattr(sides, "_fill_copies", slowly)
    monkeypatch.setattr(templates, "TEMPLATE_SECONDS", 0.1)
    assert draw().findings == []


def test_half_a_picture_is_refused_though_the_program_allows_it(draw, monkeypatch):
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", True)
    Image.effect_noise((400, 400), 60).save(whole := BytesIO(), "JPEG")
    files = {"half.jpg": whole.getvalue()[:20_000]}
    assert "bad-picture" in draw('<img src="half.jpg" style="width: 9mm">', files=files).codes
