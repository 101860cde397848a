"""Who made a game, and on what terms it may be passed on."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Credits:
    """Each field is the game file's key of that name, or blank."""

    author: str = ""
    version: str = ""
    year: str = ""
    licence: str = ""
    # The names that `author` joins, if the file lists several, so that a translation can join them anew.
    authors: tuple[str, ...] = field(default=(), compare=False)

    @property
    def line(self) -> str:
        """Such as '© 2026 Reef Games · v1.2 · CC BY 4.0', which needs no translating."""
        owner = f"© {self.year} {self.author}".strip() if self.year else self.author
        version = f"v{self.version}" if self.version[:1].isdigit() else self.version
        return " · ".join(filter(None, (owner, version, self.licence)))


NO_CREDITS = Credits()
