"""`beanwidgets class` and `beanwidgets play`: a room that runs until its terminal is closed."""

from __future__ import annotations

import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path

from ..classroom.lessons.lesson import checked_source
from ..core.activity import Command
from ..core.display.pages import render
from ..core.errors import BeanError
from ..core.text.languages import chosen_language
from ..core.text.words import sentences, shown, tr
from ..room.client import remote
from ..room.screens.dashboard import Dashboard
from ..room.server import addresses
from ..room.server.process import Options, Running, Server, serve
from ..room.storage.settings import Settings
from ..room.views import Invitation

PLAY_PORT = 8866
TEACHERS_PAGE = "dashboard.html"

Announce = Callable[[Settings, Invitation], None]


def teach(options: Options, lesson: str | None, address: str | None, *, browser: bool) -> int:
    source = None if lesson is None else checked_source(lesson)
    address = None if address is None else addresses.read_address(address)

    def announce(settings: Settings, invitation: Invitation) -> None:
        page = _page_leading_to(remote.teacher_url(settings), options.folder / TEACHERS_PAGE)
        _say(tr("The room is kept in {folder}", folder=options.folder))
        if elsewhere := remote.where_the_class_is(settings, source):
            _say(elsewhere)
        _say(
            tr(
                "Students go to {address} and type the code {code}",
                address=invitation["address"],
                code=invitation["code"],
            )
        )
        _say(tr("Or give them this link: {url}", url=invitation["url"]))
        _say(invitation["exposure"])
        if not invitation["shared"]:
            _say(tr("To share it, press Share on the dashboard, or add --share."))
        if settings.paused:
            _say(tr("The class is still paused. The dashboard can change that."))
        if settings.locked:
            _say(tr("The class is still locked. The dashboard can change that."))
        if settings.held_at is not None:
            step = settings.held_at + 1
            _say(
                tr(
                    "The class is still held at step {step}. The dashboard can change that.",
                    step=step,
                )
            )
        _say(tr("Your dashboard opens from {page}", page=page))
        # Anything but a terminal may be a log. With a browser opening, the link is not needed.
        if not browser and sys.stdout.isatty():
            _say(
                tr(
                    "Its link is secret, so keep it off the projector: {settings}",
                    settings=remote.teacher_url(settings),
                )
            )
        if browser:
            _open(page.as_uri())

    return _run(
        options,
        remote.arrangements(source, address, chosen_language(), share=options.share),
        announce,
    )


def close(folder: Path) -> int:
    was_running = remote.stop(folder)
    _say(
        tr("The room in {folder} has stopped.", folder=folder)
        if was_running
        else tr("The room in {folder} is not running.", folder=folder)
    )
    return 0


def play(port: int | None, token: str | None, *, share: bool, browser: bool) -> int:
    from jupyter_core.paths import jupyter_data_dir

    # Each port has its own folder, so that two pages can run side by side.
    name = "play" if port in (None, PLAY_PORT) else f"play-{port}"
    folder = Path(jupyter_data_dir(), "beanwidgets", name)
    usual = PLAY_PORT if port is None else 0
    options = Options(folder, port or 0, share, usual_port=usual, for_play=True, token=token)

    def announce(settings: Settings, invitation: Invitation) -> None:
        if token not in (None, settings.token):
            raise BeanError("The games are running already, with another token. Stop them first.")
        here = addresses.invitation(settings, None)["url"]
        _say(tr("The games are at {here}", here=here))
        _say(tr("They are saved in {folder}", folder=folder))
        if invitation["shared"]:
            _invite_a_phone(invitation, has_token=bool(settings.token))
        if browser:
            _open(here)

    return _run(options, remote.arrangements(None, None, chosen_language(), share=share), announce)


def _invite_a_phone(invitation: Invitation, *, has_token: bool) -> None:
    import segno

    _say(tr("On a phone on the same network, open {url}", url=invitation["url"]))
    who = (
        tr("Any device that has the link can play.")
        if has_token
        else tr("Any device at all can play.")
    )
    _say(sentences(who, tr("Nobody can run code or open files through it.")))
    if sys.stdout.isatty() and (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(invitation["url"]).terminal(compact=True)


def _run(options: Options, commands: Sequence[Command], announce: Announce) -> int:
    def ready(server: Server) -> None:
        dashboard = Dashboard(server.dispatcher.room, server)
        for command in commands:
            dashboard.handle(dashboard.viewer, command)
        server.dispatcher.outbox.flush()
        if server.notice:
            _say(server.notice)
        announce(server.dispatcher.room.settings, server.invitation())
        _say(tr("Leave this window open. Ctrl+C stops it, and loses nothing."), flush=True)

    while True:
        if remote.wait_for(options.folder):
            _attach(options, commands, announce)
            return 0
        try:
            why = serve(options, ready)
        except Running:
            continue
        _say(sentences(why, tr("Run the same command to carry on.")))
        return 0


def _attach(options: Options, commands: Sequence[Command], announce: Announce) -> None:
    invitation = remote.attach(options.folder, options.port, commands)
    _say(tr("It is running already."))
    announce(remote.settings_in(options.folder), invitation)


def _page_leading_to(url: str, file: Path) -> Path:
    """Other users can read a command's arguments, so the browser is given this in its place."""
    page = render("redirect.html", url=url)
    try:
        file.touch(0o600)
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise BeanError(f"{str(file)!r} cannot be written: {error.strerror}.") from None
    return file


def _open(url: str) -> None:
    # Some browsers do not give control back until they are closed.
    opening = threading.Thread(target=webbrowser.open, args=(url,), daemon=True)
    opening.start()
    opening.join(0.3)


def _say(words: str, *, flush: bool = False) -> None:
    """Print, in the language that --language chose."""
    print(shown(words), flush=flush)
