"""Practice: the lessons' questions with fresh numbers, chosen by what a student needs."""
