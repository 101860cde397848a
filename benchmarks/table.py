"""A shared table: how soon a move reaches six seats, and how soon they are answered while a bot thinks."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from urllib.request import urlopen

from benchmarks.measure import PRINTKIT, empty, report

MOVES, SEATS = 40, 6


def ask(link: str, what: str, given: object = None) -> tuple[str, Any]:
    with urlopen(f"{link}/{what}", json.dumps(given).encode() if given else None) as reply:
        return reply.headers["X-Tag"], json.load(reply)


@contextmanager
def shared(scratch: Path, game: str, people: int, *flags: str) -> Iterator[list[str]]:
    command = [PRINTKIT, "play", game, "--share", "--host", "127.0.0.1", "--port", "0", "--no-open"]
    with subprocess.Popen(
        [*command, "--people", str(people), "--seed", "1", *flags],
        cwd=empty(scratch),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            links = [re.findall(r"http\S+", server.stdout.readline())[0] for _ in range(people)]
            for seat, link in enumerate(links, 1):
                ask(link, "do/join", {"name": f"Seat {seat}"})
            yield links
        finally:
            server.terminate()


def moves(links: list[str]) -> Iterator[float]:
    random = Random(1)
    with ThreadPoolExecutor(len(links)) as pool:
        for _ in range(MOVES):
            # Moves that are no choice play themselves first.
            time.sleep(1.3)
            pages = [ask(link, "state") for link in links]
            asked = [
                (link, e["question"]) for link, (_, e) in zip(links, pages, strict=True) if e["question"]
            ]
            if asked and asked[0][1]["moves"][1:]:
                waiting = pool.map(lambda link, page: ask(link, f"state?has={page[0]}"), links, pages)
                time.sleep(0.1)
                start, (link, question) = time.perf_counter(), asked[0]
                ask(
                    link,
                    "do/move",
                    {"question": question["id"], "move": random.randrange(len(question["moves"]))},
                )
                list(waiting)
                yield time.perf_counter() - start


def while_bots_think(link: str) -> Iterator[float]:
    """A note changes the table, so its page has to be made again."""
    for _ in range(3 * MOVES):
        time.sleep(0.25)
        start = time.perf_counter()
        ask(link, "do/note", {"text": "Hm."})
        question = ask(link, "state")[1]["question"]
        if question:
            ask(link, "do/move", {"question": question["id"], "move": 0})
        else:
            yield time.perf_counter() - start


def measure(scratch: Path) -> None:
    def tell(what: str, taken: list[float]) -> None:
        report(what, f"{median(taken):.3f} s", f"slowest of {len(taken)}: {max(taken):.3f} s")

    with shared(scratch, "cloudfin", SEATS) as links:
        tell("Table, from a move to all six seats", list(moves(links)))
    with shared(scratch, "cloudfin", 1, "--players", str(SEATS), "--bot", "search") as links:
        tell("Table, a note and a page while bots play", list(while_bots_think(links[0])))
