"""What makes it a game: faces, movement, sound and tips, none of which gets in the way."""

import re

from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.moonbeans import Dish, Menu, Random

from ..widgets.picker import GamePickerWidget
from . import positions
from .hosts import act, button, set_option, settled
from .stage import PHONE

FOUR = bw.jumble.COLORS[:4]
LISTEN = """
window.notes = 0;
window.said = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at) };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => [
    { lang: "en-GB", localService: false, default: true },
    { lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => said.push([text, voice.localService]);
"""
MOVING = "e => e.getAnimations({ subtree: true }).map((a) => a.animationName).filter(Boolean)"


def slowly(game):
    """So slow that no event ends by itself during a check."""
    game.widget.speed, game.widget.show_chances = 0.1, False
    return game.widget


def test_a_child_who_cannot_read_gets_through_by_pictures(touch_stage):
    picker = GamePickerWidget(bw.Jumble(), bw.MoonBeans())
    picker.speed = 100
    screen = touch_stage.show(picker, PHONE)

    def picture(name):
        return screen.locator(f"button:not([aria-disabled]):has(.art-{name})").last

    for name in ("wild", "chick", "play"):
        picture(name).tap()
    settled(screen)
    assert picker.activity.boards[0].game.players == ("You", "Random")
    expect(screen.locator(".main .art-pointer")).to_be_visible()
    turn = "roll"
    while turn != "over":
        turn = act(screen, picture("pointer").click)  # Two quick taps would be a double tap.
    expect(screen.locator(".seat.won .art-crown")).to_be_visible()
    assert act(screen, picture("again").click) == "roll"


def test_the_title_screen_remembers_who_played_and_follows_a_dark_system(stage, page):
    screen = stage.show(GamePickerWidget(bw.Jumble(), bw.MoonBeans()))
    expect(page.locator(".root.dark")).to_have_count(0)
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".root.dark")).to_have_count(1)
    screen.locator(".lid").first.click()
    screen.get_by_label("Name of player 1").fill("<i>Ada</i>")
    button(screen, "Add a player").click()
    screen.get_by_role("button", name="Ginger Hard").click()
    button(screen, "Remove player 2").click()
    button(screen, "Start").click()
    expect(screen.locator(".who b")).to_have_text(["<i>Ada</i>", "Ginger"])
    act(screen, button(screen, "Roll!").click)
    button(screen, "All games").click()
    screen.locator(".lid").first.click()
    screen.get_by_role("button", name="Carry on: ").click()
    expect(screen.locator(".round")).to_have_text("Round 1")

    screen = stage.show(GamePickerWidget(bw.Jumble(), bw.MoonBeans()))
    screen.locator(".lid").first.click()
    expect(screen.get_by_label("Name of player 1")).to_have_value("<i>Ada</i>")
    expect(button(screen, "Player 2: Ginger")).to_be_visible()


def test_sound_is_off_in_a_notebook_on_on_our_page_and_remembered(stage, page):
    page.add_init_script(LISTEN)

    def heard(*, whole_page, toggle=False):
        game = bw.Jumble(1, seed=1)
        game.widget.speed = 4
        board = stage.show(game.widget, whole_page=whole_page)
        if toggle:
            button(board, "Sound").click()
        before = page.evaluate("notes")
        act(board, button(board, "Roll!").click)
        return page.evaluate("notes") > before

    assert not heard(whole_page=False) and page.evaluate("said") == []
    page.evaluate("localStorage.clear()")
    assert heard(whole_page=True)
    assert page.evaluate("said")[0] == ["Tap Roll. The first to get all five colours wins.", True]
    assert not heard(whole_page=True, toggle=True) and not heard(whole_page=True)
    assert heard(whole_page=False, toggle=True) and heard(whole_page=False)


def test_each_tip_comes_once_when_its_rule_first_matters(stage):
    game = bw.Jumble(["You", bw.jumble.Leader()], seed=1)
    game.widget.speed = 100
    board = stage.show(game.widget)
    tip = board.locator(".first-tip")

    def roll(*faces):
        button(board, "Real dice").click()
        for die, face in zip(board.locator("fieldset").all(), faces, strict=True):
            die.get_by_role("button", name=face).click()
        act(board, button(board, "Play this roll").click)

    expect(tip).to_contain_text("Tap Roll")
    for faces, words in (
        (("red", "green"), "A new colour"),
        (("red", "yellow"), "nothing happens"),
        (("wild", "green"), "Tap a card"),
    ):
        roll(*faces)
        expect(tip).to_contain_text(words)
    expect(board.locator(".takeable .art-pointer:visible")).to_have_count(1)
    act(board, board.locator(".takeable").first.click)
    roll("purple", "orange")
    expect(tip).to_have_count(0)

    board = stage.show(bw.Jumble().widget)
    settled(board)
    expect(tip).to_have_count(0)
    for on in (False, True):
        set_option(board, "Tips", on)
    expect(tip).to_contain_text("Tap Roll")
    button(board, "Got it").click()
    expect(tip).to_have_count(0)


def test_a_board_plays_where_the_browser_stores_nothing(stage, page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0 } })")
    board = stage.show(bw.Jumble(1).widget, whole_page=False)
    button(board, "Got it").click()
    expect(board.locator(".first-tip")).to_have_count(0)
    button(board, "Sound").click()
    expect(button(board, "Sound")).to_have_attribute("aria-pressed", "true")


def test_a_wild_hand_reaches_its_card_and_the_faces_answer(stage, page):
    game = bw.Jumble(["You", bw.jumble.Leader()], hands=[[], ["yellow"]])
    game.roll(["wild", "yellow"])
    board = stage.show(slowly(game.copy()))
    expect(board.locator(".seat-1 .face")).to_have_class(re.compile("shocked"))
    board.locator(".takeable").click()
    expect(board.locator(".seat-1 .says")).to_have_text("Grr!")
    for share, target in ((0.35, ".taken"), (0.8, ".pile.yellow")):
        board.locator(".arm").evaluate(
            """(arm, share) => arm.getAnimations().forEach((motion) => {
                motion.pause();
                motion.currentTime = motion.effect.getTiming().duration * share;
            })""",
            share,
        )
        hand, card = (board.locator(part).bounding_box() for part in (".carried", target))
        for start, side in (("x", "width"), ("y", "height")):
            assert abs(hand[start] + hand[side] / 2 - card[start] - card[side] / 2) < 8


def test_no_animation_makes_a_player_wait_but_no_flip_is_skipped(stage, page):
    game = bw.Jumble(1, seed=1)
    board = stage.show(slowly(game))
    for rounds in (1, 2, 3):
        button(board, "Roll!").press("Enter")
        expect(board.locator(".round")).to_have_text(f"Round {rounds}")
        expect(board).to_have_attribute("data-turn", "showing")
        assert "tumble" in board.evaluate(MOVING)

    game = bw.MoonBeans(1, layout="RRBBGG", recipes=[])
    game.flip(0)
    page.clock.install()
    board = stage.show(slowly(game.copy()))
    board.locator('[data-slot="1"]').click()
    expect(board.locator(".token.up")).to_have_count(2)
    page.clock.fast_forward(9000)  # The second flip has been seen, and the pair flies off.
    expect(board.locator(".leaving")).to_have_count(2)
    board.locator('[data-slot="2"]').click()
    expect(board.locator('[data-slot="2"]')).to_have_accessible_name("Slot 2: blue")

    game = bw.MoonBeans(["You", Random()], layout="RBGYOKRB", recipes=[], first=0, seed=1)
    board = stage.show(slowly(game))
    game.flip(0, 1)
    stage.catch_up()
    expect(board.locator(".token.up")).to_have_count(2)
    expect(board.locator(".token:not([aria-disabled])")).to_have_count(0)


def test_winning_is_a_moment_unless_motion_is_reduced(stage, page):
    for motion in ("no-preference", "reduce"):
        page.emulate_media(reduced_motion=motion)
        game = bw.Jumble(["Ada", bw.jumble.Leader()], hands=[FOUR, []])
        game.roll(["purple", "red"])
        board = stage.show(slowly(game.copy()))
        assert settled(board) == "over"
        expect(board.locator(".seat-0 .art-crown")).to_be_visible()
        if motion == "reduce":
            expect(board.locator(".cheer")).to_be_hidden()
            assert board.evaluate(MOVING) == []
        else:
            expect(board.locator(".cheer")).to_be_visible()
        assert act(board, button(board, "Play again").click) == "roll"


def test_the_wizard_serves_each_dish_as_the_scores_count_up(stage, page):
    game = bw.MoonBeans(2, tokens="quick", seed=4).play_out().copy()
    game.widget.speed = 4
    page.add_init_script(
        """window.counted = [];
        const note = () => {
            const root = document.querySelector(".beanwidgets")?.shadowRoot;
            const scores = [...root.querySelectorAll(".stand > b")].map((b) => +b.textContent);
            if (scores.length && `${scores}` !== `${counted.at(-1)}`) counted.push(scores);
        };
        const attach = Element.prototype.attachShadow;
        Element.prototype.attachShadow = function (options) {
            const root = attach.call(this, options);
            const all = { subtree: true, childList: true, characterData: true };
            new MutationObserver(note).observe(root, all);
            return root;
        };"""
    )
    board = stage.show(game.widget)
    expect(board.locator(".feast .result")).to_have_text(game.record.status)
    counted, cards = page.evaluate("counted"), game.widget.view["extras"]["scorecards"]
    assert counted[0] == [0, 0] and counted[-1] == list(game.scores)
    assert len(counted) == 1 + sum(len(card["lines"]) for card in cards) > 3
    expect(board.locator(".guest.won .art-crown")).to_have_count(len(game.winners))

    board = stage.show(slowly(game))
    expect(board.locator(".scorecard")).to_have_count(2)
    button(board.locator(".feast"), "Skip ahead").click()
    button(board, "Play again").click()
    expect(board.locator(".token.down")).to_have_count(25)


def test_moon_beans_shows_pairs_near_dishes_and_prices(stage):
    menu = Menu("Tea", [Dish("Jam", {"red": 2, "blue": 1}, 7, 1)])
    game = bw.MoonBeans(["Ada"], layout="RRBBYYMGG", menus=[menu], recipes=[])
    game.widget.speed = 100
    game.flip(0, 1)
    board = stage.show(game.widget)
    expect(board.locator(".dish")).to_contain_text("needs blue")
    expect(board.locator(".dish .to-hand")).to_have_count(2)
    for slot in range(2, 8):
        act(board, board.locator(f'[data-slot="{slot}"]').click)
    expect(board.locator(".basket")).to_have_accessible_name(
        "Pairs of Ada: 1 red, 1 yellow, 1 blue"
    )
    expect(button(board, "Give back red and red. Lose 7 points. Jam")).to_be_visible()
    act(board, button(board, "Give back yellow and yellow. Lose nothing.").click)
    assert game.scores == (7,)


def test_the_memory_aid_marks_few_tokens_and_explains_any(stage):
    game = positions.six_players()
    game.widget.memory_aid = True
    board = stage.show(game.widget)
    settled(board)
    down, seen = game.legal_moves, game.state.seen
    expect(board.locator(".number")).to_have_text(list(map(str, down)))
    assert 0 < board.locator(".pairs").count() <= len(seen) < len(down) / 2
    button(board, "Explain").click()
    before = game.record
    for slot in (min(seen), min(set(down) - set(seen))):
        board.locator(f'[data-slot="{slot}"]').click()
        exact = game.chance("pair", slots=[slot], bot=bw.moonbeans.Perfect())
        expect(board.locator(".working .result")).to_have_text(f"{exact} ({exact.percent})")
        button(board, "Close").click()
    assert game.record is before
    button(board, "Done").click()
    act(board, board.locator(f'[data-slot="{min(seen)}"]').click)


def test_the_panel_shows_whoever_is_picked(stage):
    board = stage.show(bw.Jumble(["You", bw.jumble.Leader()], hands=[[], FOUR]).widget)
    for chance in ("1/6", "5/6"):
        button(board, "Chances for Fudge").click()
        expect(board.locator(".chance").first).to_contain_text(chance)


def test_the_tally_takes_its_keys_wherever_the_focus_is(stage, page):
    counter = bw.TallyCounter()
    tally = stage.show(counter, whole_page=False)
    tally.locator(".title").click()
    page.keyboard.press("3")
    button(tally, "Save as CSV").focus()
    for key in ("3", "6", "7", "0", "Alt+1"):
        page.keyboard.press(key)
    button(tally, "Undo").press("6")
    expect(tally.locator(".faces b")).to_have_text(["0", "0", "2", "0", "0", "2"])


def test_a_press_pauses_the_forecast_until_it_proves_to_be_no_click(stage, page):
    widget, slices = bw.MoonBeans(seed=1).widget, []
    widget.activity.think = lambda: slices.append("one more, and never the last")

    def forecasting():
        stage.catch_up()  # A slice may be on its way already.
        before = len(slices)
        stage.catch_up()
        stage.catch_up()
        return len(slices) > before

    page.clock.install(time=0)
    board = stage.show(widget, thinks=True)
    while not slices:
        stage.catch_up()
    page.clock.pause_at(3600)
    assert forecasting()
    board.locator(".token").first.dispatch_event("pointerdown")
    assert not forecasting()
    page.clock.run_for(300)
    assert forecasting()
