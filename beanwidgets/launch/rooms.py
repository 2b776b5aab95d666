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
from ..core.views import Reply
from ..room.client import remote
from ..room.screens.dashboard import Dashboard
from ..room.server import addresses
from ..room.server.classes import HostedClass
from ..room.server.process import Options, Running, Server, serve
from ..room.storage import folders
from ..room.storage.settings import Settings
from ..room.views import Invitation

PLAY_PORT = 8866
TEACHERS_PAGE = "dashboard.html"

Announce = Callable[[Settings, Invitation], None]


def teach(
    options: Options, name: str | None, lesson: str | None, address: str | None, *, browser: bool
) -> int:
    name = None if name is None else folders.read_class_name(name)
    source = None if lesson is None else checked_source(lesson)
    address = None if address is None else addresses.read_address(address)

    def announce(settings: Settings, invitation: Invitation) -> None:
        page = _page_leading_to(remote.teacher_url(settings), options.folder / TEACHERS_PAGE)
        _say(tr("The room is kept in {folder}", folder=options.folder))
        if settings.name:
            _say(tr("The class is {name}. The dashboard can open another.", name=settings.name))
        if elsewhere := remote.where_the_class_is(settings, source):
            _say(elsewhere)
        address, code = invitation["address"], invitation["code"]
        if invitation["by_card"]:
            _say(tr("Students go to {address} and type the code on their card", address=address))
        else:
            _say(
                tr("Students go to {address} and type the code {code}", address=address, code=code)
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
        name,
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


def _run(
    options: Options, commands: Sequence[Command], announce: Announce, name: str | None = None
) -> int:
    """The commands are for the class of that name, or else for the folder's own or its latest."""
    home = folders.home_of(options.folder)
    is_to_be_found = name is not None or home == options.folder

    def ready(server: Server) -> None:
        def hosted_in(folder: Path) -> HostedClass:
            for hosted in server.classes.all:
                if hosted.folder == folder:
                    return hosted
            raise BeanError(server.classes.first.notice)

        def carry_out(command: Command) -> Reply:
            dashboard = Dashboard(hosted.room, hosted)
            return dashboard.handle(dashboard.viewer, command) or {}

        hosted = hosted_in(options.folder)
        if is_to_be_found:
            found = carry_out(remote.class_command(name))
            hosted = hosted_in(Path(found["folder"]))
            _say(found.get("notice", ""))
        for command in commands:
            carry_out(command)
        hosted.commit_all()
        _say(hosted.notice)
        announce(hosted.room.settings, hosted.invitation())
        _say(tr("Leave this window open. Ctrl+C stops it, and loses nothing."), flush=True)

    while True:
        if remote.wait_for(options.folder):
            folder = options.folder
            if is_to_be_found:
                folder, notice = remote.find_class(folder, name)
                _say(notice)
            invitation = remote.attach(folder, options.port, commands)
            _say(tr("It is running already."))
            announce(folders.settings_in(folder), invitation)
            return 0
        try:
            why = serve(options._replace(folder=home), ready)
        except Running:
            if (
                home != options.folder
                and remote.wait_for(home)
                and not remote.wait_for(options.folder)
            ):
                raise remote.NotRunning(options.folder) from None
            continue
        _say(sentences(why, tr("Run the same command to carry on.")))
        return 0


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
    if words:
        print(shown(words), flush=flush)
