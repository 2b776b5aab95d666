"""Install beanwidgets beside this checkout, and run the `beanwidgets` command."""

import os
import signal
import subprocess
import sys

from environment import ROOT, prepare

command = [str(prepare(ROOT / ".venv", "-e", ".")), "-m", "beanwidgets", *sys.argv[1:]]
if os.name == "posix":
    os.execv(command[0], command)
launcher = subprocess.Popen(command)
# Windows sends Ctrl-C to the server too, which must be left to stop in its own time.
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.exit(launcher.wait())
