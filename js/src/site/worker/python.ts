// Starts Python in this worker, from the site's own files and no others.
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Start } from "../messages";
import type { SiteFile } from "../types";

export class NotFetched extends Error {}

const COUNTED = ["python", "stdlib", "engine"];
const fetchFromTheHost = fetch.bind(self);

export class Python {
  /** Libraries that have been fetched ahead of need, by path. */
  private readonly ahead = new Map<string, ArrayBuffer>();

  constructor(private readonly start: Start) {}

  private urlOf(file: SiteFile | undefined): string {
    return new URL(file?.path ?? "", this.start.base).href;
  }

  private async fetch(file: SiteFile | undefined): Promise<Response> {
    const response = await fetchFromTheHost(this.urlOf(file)).catch(() => null);
    if (!response?.ok) throw new NotFetched(file?.path);
    return response;
  }

  private async load(name: string) {
    return import(this.urlOf(this.start.files[name])).catch((error) => {
      throw error instanceof TypeError ? new NotFetched(error.message) : error;
    });
  }

  async run(progress: (fetched: number, of: number) => void): Promise<PyodideAPI> {
    const { files } = this.start;
    const total = COUNTED.reduce((sum, name) => sum + (files[name]?.size ?? 0), 0);
    let fetched = 0;
    const counted = async (name: string) => {
      const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
        transform(chunk, onward) {
          fetched += chunk.length;
          progress(fetched, total);
          onward.enqueue(chunk);
        },
      });
      return (await this.fetch(files[name])).body?.pipeThrough(counter);
    };
    const bytesOf = (name: string) =>
      counted(name)
        .then((body) => new Response(body).arrayBuffer())
        .catch(() => Promise.reject(new NotFetched(files[name]?.path)));
    const [stdlib, engine] = [bytesOf("stdlib"), bytesOf("engine")];
    const compiled = counted("python").then((body) => {
      const unpacked = body?.pipeThrough(new DecompressionStream("gzip"));
      const headers = { "Content-Type": "application/wasm" };
      return WebAssembly.compileStreaming(new Response(unpacked, { headers }));
    });
    // Pyodide asks for its files by their usual names, and waits for ever if one fails. So they
    // are got here, where a failure is seen, and it is handed them.
    self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await stdlib : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    const [pyodide, zip] = await Promise.all([this.loadPyodide(), engine, stdlib, compiled]);
    pyodide.unpackArchive(zip, "zip", { extractDir: "/engine" });
    pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.append('/engine')");
    pyodide
      .pyimport("beanwidgets.web.running.libraries")
      .fetch_on_demand(Object.keys(this.start.libraries).join(" "), (module: string) => {
        const zip = this.libraryNow(module);
        if (zip) pyodide.unpackArchive(zip, "zip", { extractDir: "/engine" });
        return !!zip;
      });
    return pyodide;
  }

  private async loadPyodide(): Promise<PyodideAPI> {
    const [loader, runtime, lock] = await Promise.all([
      this.load("loader"),
      this.load("runtime"),
      this.fetch(this.start.files.lock).then((response) => response.text()),
    ]);
    return (loader.loadPyodide as typeof loadPyodide)({
      indexURL: this.start.base,
      packageBaseUrl: this.start.base,
      lockFileContents: lock,
      createPyodideModule: runtime.default,
    });
  }

  /** An import cannot wait for a promise. A worker may block, since the page does not. */
  private libraryNow(module: string): ArrayBuffer | null {
    const file = this.start.libraries[module];
    const ahead = this.ahead.get(file?.path ?? "");
    if (ahead) return ahead;
    const request = new XMLHttpRequest();
    request.open("GET", this.urlOf(file), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return null;
    }
    return request.response?.byteLength === file?.size ? request.response : null;
  }

  /** So that this tab carries on if the network goes, even where nothing is kept off line. */
  async fetchTheRest(): Promise<void> {
    for (const file of Object.values(this.start.libraries)) {
      if (this.ahead.has(file.path)) continue;
      const zip = await this.fetch(file)
        .then((response) => response.arrayBuffer())
        .catch(() => null);
      if (zip?.byteLength === file.size) this.ahead.set(file.path, zip);
    }
  }
}
