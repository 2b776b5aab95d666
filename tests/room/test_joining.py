"""The door: codes, names, and coming back."""

import pytest

from beanwidgets.room import limits
from beanwidgets.room.storage.settings import CODE_LETTERS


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


def test_a_name_like_one_that_is_here_is_asked_about_and_no_name_is_asked_for_again(start):
    lesson = start(1)
    lesson.join("Zoë O’Neil")
    second, third = lesson.page(), lesson.page()
    for typed in ("Zoe O'Neil", "ZOE\u0308 o'neil\u200d", "zoe"):
        second.do("join", name=typed)
        assert second.view["kind"] == "door" and second.view["alike"] == ["Zoë O’Neil"]
    for name in ("", " \u200b ", "?!", "you", "x" * 41, "a\x00b", "\ud83d a"):
        assert "name" in second.refusal("join", name=name)
    second.do("join_afresh", name="Zoë \u202eO'Neil B")
    third.do("join_afresh", name="Zoë O’Neil")
    assert lesson.room.students == ["Zoë O’Neil", "Zoë O'Neil B", "Zoë O’Neil 2"]


def test_a_locked_room_takes_no_new_names_but_lets_its_own_students_back(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    lesson.teacher.do("switch", switch="locked", on=True)
    assert "locked" in lesson.page().refusal("join", name="Ben")
    ada.code = ""
    assert ada.reload().view["name"] == "Ada"


def test_a_sign_in_code_brings_a_student_back_on_any_device_in_any_box(start):
    lesson = start(1)
    phone, _ = lesson.join("Ada", "Ben")
    phone.skip_to("Roll a real die").work("count", text="6")
    code = phone.view["code"]
    assert code == lesson.room.sign_in_code("ada") != lesson.room.sign_in_code("Ben")
    assert f'"Ada","{code}"' in lesson.teacher.do("codes")["file"]
    lesson.teacher.do("switch", switch="locked", on=True)
    lesson.crash_and_restart()
    for device, command in (
        (lesson.page(), {"action": "sign_in", "code": f" {code.lower().replace('-', ' ')}"}),
        (lesson.page(), {"action": "join", "name": code}),
        (lesson.page(code=""), {"action": "code", "code": code.replace("-", "")}),
    ):
        device.do(**command)
        device.work("count", text="6")
    phone.until(lambda: dict(phone.step["task"]["counts"])["wild"] == 4)
    lesson.page().do("sign_in", code=code)
    phone.until(lambda: phone.view["kind"] == "door")  # The oldest of five devices makes way.

    lesson.teacher.do("new_code", student=1)
    device.until(lambda: device.view["kind"] == "door")
    assert "Nobody here has that code" in device.refusal("sign_in", code=code)
    device.do("sign_in", code=lesson.room.sign_in_code("Ada"))
    assert lesson.room.students == ["Ada", "Ben"] and code not in "".join(lesson.pages[2].heard)


def test_a_device_that_guesses_is_stopped_and_the_class_is_not(start):
    lesson = start(1)
    code, guesser = lesson.join("Ada")[0].view["code"], lesson.page()
    assert "four letters" in guesser.refusal("sign_in", code="Ada")
    for _ in range(limits.GUESSES_FROM_ONE_DEVICE[0]):
        assert "Nobody here" in guesser.refusal("sign_in", code="BBBB-111")
    assert "too many wrong tries" in guesser.reload().refusal("sign_in", code=code)
    lesson.page().do("sign_in", code=code)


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
