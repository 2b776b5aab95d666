"""Reading numbers as people type them."""
