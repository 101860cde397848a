"""The guide's pictures, each kept once however often it is shown."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from printkit.core.model import Face
from printkit.core.sizes import PX_PER_MM
from printkit.render.context import RenderContext
from printkit.render.files import Reads
from printkit.render.images.pictures import open_picture, pixels

_TRIAL_WIDTH = 16
_BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='{:g}' height='{:g}'/%3E"


class PictureRef(NamedTuple):
    """An <img> has `blank` for its src, which gives it its size, and the class `name`, which paints it."""

    name: str
    blank: str


class CheckedPicture(NamedTuple):
    """A picture file that was drawn once without fault. `key` stands for its contents."""

    src: str
    key: str
    width: float
    height: float
    reads: Reads


class GuidePictures:
    """`faces` and `files` are keyed by their slots' names."""

    def __init__(self, context: RenderContext, named_faces: Mapping[str, Face]) -> None:
        self.faces: dict[str, Face] = {}
        self.files: dict[str, CheckedPicture] = {}
        self._context, self._named_faces = context, dict(named_faces)
        self._slots: dict[str, PictureRef] = {}
        self._checked: dict[str, CheckedPicture] = {}

    def src_of(self, face: Face) -> str:
        """A name by which a template can show a face."""
        src = f"face/{face.look}.jpg"
        self._named_faces[src] = face
        return src

    def add(self, src: str) -> PictureRef:
        """A face's name or a file's. Raises Unreadable."""
        if src in self._named_faces:
            return self.add_face(self._named_faces[src])
        if src not in self._checked:
            self._checked[src] = self._check(src)
        picture = self._checked[src]
        slot = self._slot(picture.key, picture.width, picture.height)
        self.files[slot.name] = picture
        return slot

    def add_face(self, face: Face) -> PictureRef:
        slot = self._slot(face.look, *(round(side * PX_PER_MM, 1) for side in face.size))
        self.faces[slot.name] = face
        return slot

    def _check(self, src: str) -> CheckedPicture:
        context = self._context
        key = context.key("checked", context.files.folders, src)
        if (stored := context.cache.get(key)) and context.files.unchanged(
            (known := CheckedPicture(*json.loads(stored))).reads
        ):
            return known
        reads: Reads = {}
        picture = open_picture(src, context.files, reads)
        # Only drawing a picture shows that it is whole.
        pixels(picture, _TRIAL_WIDTH, context.cache, context.recipe)
        checked = CheckedPicture(src, picture.key, picture.width, picture.height, reads)
        context.cache.put(key, json.dumps(checked).encode())
        return checked

    def _slot(self, key: str, width: float, height: float) -> PictureRef:
        return self._slots.setdefault(
            key, PictureRef(f"picture-{len(self._slots)}", _BLANK.format(width, height))
        )
