"""The site's picture on a home screen: a die with Jumble's five colours for its spots."""

from __future__ import annotations

import io

from PIL import Image, ImageDraw

_SPOTS = {
    (-1, -1): "#f58a1f",
    (1, -1): "#2fa84f",
    (0, 0): "#e02b3c",
    (-1, 1): "#f2c511",
    (1, 1): "#8a4fd6",
}


def icon() -> bytes:
    """A PNG, 512 pixels square. It is drawn larger and shrunk, to smooth its edges."""
    picture = Image.new("RGB", (1024, 1024), "#c2185b")
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((212, 212, 812, 812), 120, "white")
    for (across, down), colour in _SPOTS.items():
        x, y = 512 + 160 * across, 512 + 160 * down
        pen.ellipse((x - 72, y - 72, x + 72, y + 72), colour)
    saved = io.BytesIO()
    picture.reduce(2).save(saved, "PNG")
    return saved.getvalue()
