"""Reading a lesson's source. docs/writing-lessons.md describes it."""
