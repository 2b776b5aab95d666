"""Made-up exports, in the shapes that each platform writes."""

import csv
import io

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Ratios (4411),Group,Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,5.00,(read only)
"O’Neil, Zoë",101,00417,zoneil,7B,17.25,3.50,86.25
"Lee, Sam",102,00982,slee1,7B,13.75,,68.75
"Lee, Sam",103,01003,slee2,7B,,,
"Student, Test",999,,3f786850e387550fdab836ed7e6dc881de23001b,7B,,,
"""
MOODLE = """\
Nombre,Apellido(s),"Número de ID",Institución,Departamento,"Dirección de correo",\
"Tarea:Razones (Real)","Total del curso (Real)","Última descarga de este curso"
Zoë,O’Neil,00417,,,zoe@school.example,17.25,86.25,1798700000
Sam,Lee,00982,,,sam1@school.example,13.75,68.75,1798700000
Sam,Lee,01003,,,sam2@school.example,-,-,1798700000
"""
CLASSROOM = """\
Last Name,First Name,Email Address,Group,Ratios
Date,,,2 Oct,9 Oct
Points,,,5,20
Class average,,,3.50,15.50
O’Neil,Zoë,zoe@school.example,3.50,17.25
Lee,Sam,sam1@school.example,,13.75
Lee,Sam,sam2@school.example,,
"""
#: Each one's text, and how many of its columns say who a student is.
EXPORTS = {"canvas": (CANVAS, 5), "moodle": (MOODLE, 6), "classroom": (CLASSROOM, 3)}
NAMES = ["Zoë O’Neil", "Sam Lee", "Sam Lee"]
OTHER_MARKS = ("17.25", "13.75", "86.25", "3.50", "Ratios", "Razones")


def rows_of(text):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))


def students_in(export):
    """The identifying cells of its three students."""
    text, width = EXPORTS[export]
    return [
        row[:width]
        for row in rows_of(text)
        if {"Lee", "O’Neil"} & set(" ".join(row).replace(",", "").split())
    ]
