"""The site's Python, which runs in a browser's worker. Nothing here touches JavaScript."""
