"""A teacher's own pictures, which are put inside the lesson's text so that they travel with it."""

from __future__ import annotations

import base64
import io
import re
from pathlib import Path
from urllib.parse import unquote

from ....core.errors import BeanError
from ....core.storage.files import read_bytes
from .blocks import Line

_IMAGE = re.compile(
    r"(!\[[^\]\n]*\]\()\s*(?!data:)<?((?:[^()\n]|\([^()\n]*\))+?)>?( \"[^\"\n]*\")?\s*\)"
)
INSIDE_THE_TEXT = re.compile(r"data:image/(?:webp|png|jpeg|gif|svg\+xml);base64,[\w+/=]+")
_MOST_READ, _MOST_PIXELS = 20_000_000, 60_000_000
#: A step's picture is sent again with each click.
_LONGEST_SIDE, _MOST_EACH = 900, 200_000
MOST_IN_ALL = 1_000_000


def with_pictures(text: str, shown: str, file: Path) -> str:
    """`shown` is the text without its comments, whose pictures need not exist."""
    size = 0
    for found in _IMAGE.finditer(shown):
        with Line(file.name, shown.count("\n", 0, found.start()) + 1, "").blamed():
            address = _address(file.absolute().parent, unquote(found[2]).replace("\\", "/"))
            if (size := size + len(address)) > MOST_IN_ALL:
                raise BeanError("The pictures come to over 1 MB, even when shrunk. Use fewer.")
        text = text.replace(found[0], f"{found[1]}{address})", 1)
    return text


def _address(folder: Path, name: str) -> str:
    file = (folder / name).resolve()
    if "://" in name or not file.is_relative_to(folder.resolve()):
        raise BeanError(
            "A picture must be a file in the lesson's own folder. Save it there, and write its "
            "name, as in ![A spinner](spinner.png)."
        )
    data, kind = read_bytes(file, _MOST_READ), "svg+xml"
    if file.suffix.lower() != ".svg":
        data, kind = _shrunk(data, file.name), "webp"
    if len(data) > _MOST_EACH:
        raise BeanError(f"{file.name} is too detailed for a lesson. Save a smaller copy as a PNG.")
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _shrunk(data: bytes, name: str) -> bytes:
    """Saving it afresh also drops what a camera adds, such as where it was taken."""
    from PIL import Image, ImageOps

    shrunk = io.BytesIO()
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if image.width * image.height > _MOST_PIXELS:
            raise BeanError(f"{name} has too many pixels. Save a smaller copy.")
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        (ImageOps.exif_transpose(image) or image).convert("RGBA").save(shrunk, "WEBP", quality=80)
    except (OSError, Image.DecompressionBombError):
        raise BeanError(f"{name} cannot be read. Save it as a PNG, a JPEG or an SVG.") from None
    return shrunk.getvalue()
