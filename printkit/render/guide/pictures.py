"""The guide's pictures, each kept once however often it is shown."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from printkit.core.model import Face
from printkit.core.sizes import PX_PER_MM
from printkit.render.context import Studio
from printkit.render.files import Reads
from printkit.render.images.pictures import open_picture, pixels

_TRIAL_WIDTH = 16
_BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='{:g}' height='{:g}'/%3E"


class Slot(NamedTuple):
    """An <img> has `blank` for its src, which gives it its size, and the class `name`, which paints it."""

    name: str
    blank: str


class Vetted(NamedTuple):
    """A picture file that was drawn once without fault. `key` stands for its contents."""

    src: str
    key: str
    width: float
    height: float
    reads: Reads


class Album:
    """`faces` and `files` are keyed by their slots' names."""

    def __init__(self, studio: Studio, named_faces: Mapping[str, Face]) -> None:
        self.faces: dict[str, Face] = {}
        self.files: dict[str, Vetted] = {}
        self._studio, self._named_faces = studio, dict(named_faces)
        self._slots: dict[str, Slot] = {}
        self._vetted: dict[str, Vetted] = {}

    def src_of(self, face: Face) -> str:
        """A name by which a template can show a face."""
        src = f"face/{face.look}.jpg"
        self._named_faces[src] = face
        return src

    def add(self, src: str) -> Slot:
        """A face's name or a file's. Raises Unreadable."""
        if src in self._named_faces:
            return self.add_face(self._named_faces[src])
        if src not in self._vetted:
            self._vetted[src] = self._vet(src)
        picture = self._vetted[src]
        slot = self._slot(picture.key, picture.width, picture.height)
        self.files[slot.name] = picture
        return slot

    def add_face(self, face: Face) -> Slot:
        slot = self._slot(face.look, *(round(side * PX_PER_MM, 1) for side in face.size))
        self.faces[slot.name] = face
        return slot

    def _vet(self, src: str) -> Vetted:
        studio = self._studio
        key = studio.key("vetted", studio.files.folders, src)
        if (stored := studio.cache.get(key)) and studio.files.unchanged(
            (known := Vetted(*json.loads(stored))).reads
        ):
            return known
        reads: Reads = {}
        picture = open_picture(src, studio.files, reads)
        # Only drawing a picture shows that it is whole.
        pixels(picture, _TRIAL_WIDTH, studio.cache, studio.recipe)
        vetted = Vetted(src, picture.key, picture.width, picture.height, reads)
        studio.cache.put(key, json.dumps(vetted).encode())
        return vetted

    def _slot(self, key: str, width: float, height: float) -> Slot:
        return self._slots.setdefault(key, Slot(f"picture-{len(self._slots)}", _BLANK.format(width, height)))
