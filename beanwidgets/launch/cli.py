"""The command line."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from pathlib import Path

from .. import __version__
from ..core import compiling_ahead
from ..core.arguments import read_language
from ..core.errors import BeanError, unknown
from ..core.storage.files import path_of
from ..core.text.languages import CHOSEN
from . import server

_COMMANDS = {
    "lab": "copy the notebooks to a folder and open JupyterLab (the default)",
    "play": "open the two games as a page with no code on it",
    "class": "run a live class, which students join from a browser",
    "site": "write the games and lessons as a web site that needs no Python",
    "rolls": "count a class's dice rolls, and test whether the die is fair",
    "sheets": "write rules, cards, tokens and lessons to print",
    "lite": "build a JupyterLite site with the notebooks",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="beanwidgets",
        description="Learn probability by playing. With no command, opens JupyterLab.",
        epilog="lab and lite pass other flags on, such as --port 9000 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command")
    lab, play, room, site, rolls, sheets, lite = (
        commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in _COMMANDS.items()
    )
    lab.add_argument("--dir", "--notebook-dir", help=f"default: ./{server.FOLDER}")
    for copied in (lab, lite):
        copied.add_argument(
            "--keys",
            action=argparse.BooleanOptionalAction,
            default=False,
            help="include the answer keys, which are left out unless you ask",
        )
    play.add_argument("--token", nargs="?", help="the password in the link; default: a random one")
    room.add_argument("--lesson", help="a number, or your own file; default: the one last used")
    room.add_argument("--name", help="the class, such as 7B; default: the one last used")
    room.add_argument("--folder", default="class", help="where the work is kept; default: ./class")
    room.add_argument("--address", help="the room's address at a proxy, if it is behind one")
    room.add_argument(
        "--idle-hours", type=_hours, metavar="HOURS", help="stop after so long unused; 0 is never"
    )
    room.add_argument(
        "--stop", action="store_true", help="stop the folder's room, if it is running"
    )
    for served in (play, room):
        served.add_argument("--share", action="store_true", help="let other devices reach it")
        served.add_argument("--port", type=_port, help="default: the one last used")
        served.add_argument("--no-browser", action="store_true", help="do not open a browser")
    site.add_argument("folder", nargs="?", help="default: ./beanwidgets-web")
    site.add_argument("--lesson", action="append", help="a number or a file; default: all of ours")
    site_or_zip = site.add_mutually_exclusive_group()
    site_or_zip.add_argument("--serve", action="store_true", help="try it on this computer")
    site_or_zip.add_argument(
        "--scorm", action="store_true", help="write a zip for Moodle or Canvas"
    )
    site.add_argument("--port", type=_port, help="for --serve; default: 8877")
    site.add_argument("--no-browser", action="store_true", help="do not open a browser")
    for spoken in (lab, play, room, site, sheets):
        spoken.add_argument(
            "--language", help="en or es; default: each browser's own, and en on paper"
        )
    rolls.add_argument("files", nargs="+", metavar="FILE", help="CSV, TSV, xlsx or text")
    rolls.add_argument("--cells", choices=["rolls", "counts"], help="what the numbers are")
    rolls.add_argument("--column", action="append", help="a column that holds the data")
    rolls.add_argument(
        "--by", help='the column that names the groups; or "columns", "files" or "blocks"'
    )
    rolls.add_argument("--faces", help="coin, or the die's number of sides; default: 6")
    rolls.add_argument("--sheet", help="the one sheet of a workbook to read")
    for flag, text in (("--skip", "a row to leave out"), ("--keep", "a row to count")):
        rolls.add_argument(flag, action="append", default=[], type=_row, metavar="ROW", help=text)
    sheets.add_argument("folder", nargs="?", default="beanwidgets-sheets")
    sheets.add_argument("--paper", default="a4", help="a4 (the default) or letter")
    sheets.add_argument("--seed", default="1", help="another seed gives other worksheets")
    sheets.add_argument(
        "--lesson", action="append", help="a number or a file; default: all of ours"
    )
    sheets.add_argument("--student", action="append", help="a name, to print their own questions")
    lite.add_argument("folder", nargs="?", default="beanwidgets-site")
    return parser


def _row(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65_535:
        raise argparse.ArgumentTypeError("a port is a whole number up to 65535, such as 8900")
    return int(text)


def _hours(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text):
        raise argparse.ArgumentTypeError("give a number of hours, such as 4 or 0.5")
    return float(text)


def main(arguments: list[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="replace")  # A name must not crash a non-UTF-8 terminal.
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "lab")
    try:
        if not words[0].startswith("-") and words[0] not in _COMMANDS:
            raise BeanError(unknown("command", words[0], _COMMANDS))
        parser = _parser()
        options, flags = parser.parse_known_args(words)
        if flags and options.command not in ("lab", "lite"):
            parser.error(f"unrecognized arguments: {' '.join(flags)}")
        return _run(options, flags)
    except BeanError as error:
        print(f"beanwidgets: {error}".replace("\0", ""), file=sys.stderr)
        return 1


def _run(options: argparse.Namespace, flags: list[str]) -> int:
    if language := read_language(getattr(options, "language", None)):
        os.environ[CHOSEN] = language.code  # The kernels that JupyterLab starts read it there.
    if options.command in ("lab", "play", "class") and not getattr(options, "stop", False):
        compiling_ahead.start(f"{__package__}.compiler")
    if options.command == "rolls":
        from ..classroom.dice_data.reading import read_rolls

        files = [Path(file) for file in options.files]
        tally = read_rolls(
            files,
            cells=options.cells,
            columns=options.column,
            sheet=options.sheet,
            skip=options.skip,
            keep=options.keep,
            by=options.by,
            faces=options.faces,
        )
        print(tally, tally.test(), sep="\n")
        if len(tally.groups) > 1:
            print(tally.compare())
    elif options.command == "sheets":
        from ..classroom.paper.sheets import print_sheets

        pages = print_sheets(
            options.folder,
            paper=options.paper,
            seed=options.seed,
            lessons=options.lesson,
            students=options.student,
        )
        print("Open these in a browser and print them:", *pages, sep="\n")
    elif options.command == "lite":
        from . import lite

        return lite.build(Path(options.folder).absolute(), flags, keys=options.keys)
    elif options.command == "site":
        _make_a_site(options)
    elif options.command == "play":
        from . import rooms

        browser = not options.no_browser
        return rooms.play(options.port, options.token, share=options.share, browser=browser)
    elif options.command == "class":
        return _teach(options)
    else:
        return server.lab(options.dir, flags, keys=options.keys)
    return 0


def _make_a_site(options: argparse.Namespace) -> None:
    from . import sites

    if options.scorm:
        sites.build_scorm(options.folder, options.lesson)
        return
    folder = path_of(options.folder or sites.FOLDER).absolute()
    # Trying a site must not put every lesson in the place of those that were chosen for it.
    if not (options.serve and sites.is_a_site(folder)) or options.lesson or options.language:
        sites.build(folder, options.lesson)
    if options.serve:
        sites.serve(folder, options.port, browser=not options.no_browser)


def _teach(options: argparse.Namespace) -> int:
    from ..room.server.process import IDLE_HOURS, Options
    from . import rooms

    folder = path_of(options.folder).absolute()
    if options.stop:
        return rooms.close(folder)
    hours = IDLE_HOURS if options.idle_hours is None else options.idle_hours
    wanted = Options(folder, options.port or 0, options.share, hours)
    return rooms.teach(
        wanted, options.name, options.lesson, options.address, browser=not options.no_browser
    )
