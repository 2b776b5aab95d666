"""The static site: `building` writes it, and `running` is its Python, in the browser."""
