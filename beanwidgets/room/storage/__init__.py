"""A room's database and its backups."""
