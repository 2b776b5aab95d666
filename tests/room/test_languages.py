"""Each page of a room has its own language."""

from .pages import play_out


def test_two_students_at_one_table_each_have_their_own(start):
    group = start()
    ana, ben = group.join("Ana", "Ben")
    ana.do("pick_language", language="es")
    group.table(ana, ben)
    play_out(ana, ben)
    assert "ganó" in ana.board["status"].lower() or "Ganaste" in ana.board["status"]
    assert "won" in ben.board["status"]
    assert ana.board["table"] == ben.board["table"]


def test_guesses_pool_across_languages(start):
    group = start(1)
    ana, ben = group.join("Ana", "Ben")
    for page in (ana, ben):
        page.skip_to("Guess: a thousand rolls")
    ana.do("pick_language", language="es")
    for page in (ana, ben):
        page.work("predict", text=page.look().step["task"]["options"][1])
    group.teacher.do("pick_language", language="es")
    wall = group.projector()
    wall.do("pick_language", language="es")
    key = next(slide["key"] for slide in wall.view["slides"] if "mil tiradas" in slide["title"])
    wall.do("slide", key=key)
    assert ["Se estabilizará cerca de un número", 2, False] in wall.view["pooled"]["bars"]


def test_a_student_can_override_the_rooms_language(start):
    group = start(1, language="es")
    (ana,) = group.join("Ana")
    assert ana.step["name"] == "Conoce el dado"
    ana.do("pick_language", language="en")
    assert ana.look().step["name"] == "Meet the die"
