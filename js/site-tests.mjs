// Runs tests/web/every_answer.py under Pyodide, on a site's own zips.
// Arguments: the checkout, the site's folder of files, and a file with what CPython found.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [checkout, files, found] = process.argv.slice(2);
const pyodide = await loadPyodide();
for (const name of readdirSync(files).filter((name) => /^(?!stdlib).*\.zip$/.test(name))) {
  const zip = new Uint8Array(readFileSync(`${files}/${name}`));
  pyodide.unpackArchive(zip, "zip", { extractDir: "/engine" });
}
pyodide.FS.mkdir("/engine/tests");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: `${checkout}/tests` }, "/engine/tests");
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.append('/engine')");
const contents = pyodide.FS.readFile("/engine/contents.json", { encoding: "utf8" });
const { everything } = pyodide.pyimport("tests.web.every_answer");
writeFileSync(found, everything(contents, readFileSync(found, "utf8")));
