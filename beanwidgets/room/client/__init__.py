"""`bw.Room`: reaching a room from the teacher's notebook."""
