"""The door: codes, names, and coming back."""

import pytest

from beanwidgets.room.settings import CODE_LETTERS


def test_the_link_asks_only_for_a_name_and_the_bare_address_for_the_code_first(start):
    lesson = start(1)
    assert lesson.page().view["needs"] == "name"
    typist, code = lesson.page(code=""), lesson.room.code
    assert (typist.view["needs"], typist.view["title"], typist.view["note"]) == ("code", "", "")
    assert "code first" in typist.refusal("join", name="Ada")
    assert "not this room's code" in typist.refusal("code", code="AAAAAA")
    typist.do("code", code=f" {code[:3].lower()} {code[3:]}")
    typist.do("join", name="  Ada\u00a0 L ")
    assert lesson.room.students == ["Ada L"] and typist.step["name"] == "Meet the die"
    assert code in lesson.room.url and set(code) <= set(CODE_LETTERS)


def test_a_link_with_another_code_does_not_work(start):
    lesson = start(1)
    page = lesson.page(code=lesson.url.partition("=")[2].replace(lesson.room.code, "AAAAAA"))
    assert page.view["needs"] == "code" and "not this room's code" in page.view["note"]


def test_a_name_that_is_taken_or_is_no_name_is_asked_for_again(start):
    lesson = start(1)
    lesson.join("Zoë O'Neil")
    second = lesson.page()
    second.do("join", name="ZOE\u0308 o’neil")
    assert second.view["kind"] == "door" and second.view["taken"] == "ZOË o’neil"
    for name in ("", " \u200b ", "?!", "you", "x" * 41, "a\x00b", "\ud83d a"):
        assert "name" in second.refusal("join", name=name)
    second.do("join", name="Zoë \u202eO'Neil B")
    assert lesson.room.students == ["Zoë O'Neil", "Zoë O'Neil B"]


def test_a_locked_room_takes_no_new_names_but_lets_its_own_students_back(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    lesson.teacher.do("switch", switch="locked", on=True)
    assert "locked" in lesson.page().refusal("join", name="Ben")
    ada.code = ""
    assert ada.reload().view["name"] == "Ada"


def test_the_teacher_lets_a_student_in_on_another_device_and_the_first_is_signed_out(start):
    lesson = start(1)
    (phone,) = lesson.join("Ada")
    phone.skip_to("Roll a real die").work("count", text="6")
    laptop, prankster = lesson.page(), lesson.page()
    for page in (laptop, prankster):
        page.do("knock", name="ada")
    assert "inner" not in laptop.traits
    numbers = [laptop.view["knock"], prankster.view["knock"]]
    knocks = lesson.teacher.look().view["knocks"]
    assert knocks == [{"number": number, "name": "Ada", "here": True} for number in numbers]
    assert "Two devices" in lesson.teacher.do("let_in", numbers=numbers)["notice"]
    assert laptop.reload().view["knock"] == numbers[0]

    lesson.teacher.do("let_in", numbers=numbers[:1])
    lesson.teacher.do("turn_away", numbers=numbers[1:])
    laptop.until(lambda: laptop.view["kind"] == "desk")
    assert dict(laptop.step["task"]["counts"])["wild"] == 1
    phone.until(lambda: phone.view["kind"] == "door")
    assert "signed this device out" in phone.view["note"]
    prankster.until(lambda: not prankster.view["knock"])
    assert phone.refusal("count", to="lesson Lesson 1", step=3, text="6")
    assert lesson.room.tally.n == 1 and lesson.row("Ada")["here"]


@pytest.mark.parametrize("role", ["teacher", "projector"])
def test_no_other_secret_opens_a_teachers_screen(start, role):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    wrong = ["", ada.secret, ada.code, lesson.room.code, "é"]
    for secret in [*wrong, *([lesson.projector().secret] if role == "teacher" else [])]:
        page = lesson.page(role=role, secret=secret)
        assert page.view["needs"] == "link"
        assert page.refusal("switch", switch="paused", on=True) and page.refusal("marks")
        assert "Ada" not in "".join(page.heard) and lesson.room.code not in "".join(page.heard)
    assert not ada.look().view["paused"]
