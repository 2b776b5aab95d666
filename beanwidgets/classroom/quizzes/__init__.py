"""`bw.Quiz`: one student's exercises in a notebook of the teacher's own."""
