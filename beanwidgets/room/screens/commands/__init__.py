"""What the dashboard's controls do. `Dashboard` inherits from each of these."""
