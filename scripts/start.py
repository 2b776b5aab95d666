"""Install beanwidgets beside this checkout, and run the `beanwidgets` command."""

import os
import subprocess
import sys

from environment import ROOT, prepare

command = [str(prepare(ROOT / ".venv", "-e", ".")), "-m", "beanwidgets", *sys.argv[1:]]
if os.name == "posix":
    os.execv(command[0], command)
sys.exit(subprocess.run(command, check=False).returncode)
