"""Reading and marking what a class has handed in."""
