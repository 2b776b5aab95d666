"""What a step gives a student to do."""
