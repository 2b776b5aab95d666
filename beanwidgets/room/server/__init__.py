"""A room's process, its connections, and how commands get in and views get out."""
