// Runs the tests that need no big library under Pyodide. Arguments: the checkout, then a folder that holds pytest and chardet.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
for (const [i, folder] of ["/checkout", "/tools"].entries()) {
  pyodide.FS.mkdir(folder);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: process.argv[2 + i] }, folder);
}
process.exitCode = pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path[:0] = ["/checkout", "/tools"]
import pytest
off = [f"-pno:{plugin}" for plugin in ("cacheprovider", "faulthandler")]
chosen = ["core", "jumble/test_rules.py", "moonbeans/test_rules.py"]
int(pytest.main(["-q", "--capture=sys", *off, *(f"/checkout/tests/{name}" for name in chosen)]))
`);
