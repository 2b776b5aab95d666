"""What each sort of page shows: joining, a student, the dashboard and the projector."""
