"""Who is doing a lesson, and where their progress is kept."""
