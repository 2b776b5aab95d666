// A site's worker. The first carries out commands. It starts a second, which makes the forecasts.
import type { PyodideAPI } from "pyodide";
import type { FromWorker, Start, ToWorker } from "../messages";
import { NotFetched, Python } from "./python";
import { type FileSystem, FOLDER, StoredFolder } from "./storage";

type Handler = (message: ToWorker) => void | Promise<void>;

const tell = (message: FromWorker) => self.postMessage(message);
const say = (said: string) => tell({ said });

let handle: Handler = () => {};
/** Messages are handled one at a time, in order, and none before Python has started. */
let queue = Promise.resolve();

function inTurn(task: () => void | Promise<void>): void {
  queue = queue.then(task).catch((error) => {
    handle = () => {};
    tell({ failed: error instanceof NotFetched ? "fetching" : "running", details: String(error) });
  });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  inTurn(() => (typeof data === "object" && "start" in data ? begin(data.start) : handle(data)));

async function begin(start: Start): Promise<void> {
  const python = new Python(start);
  const pyodide = await python.run((fetched, of) => tell({ fetched, of }));
  handle = start.database ? commands(pyodide, python, start, start.database) : jobs(pyodide);
  tell("started");
}

function commands(pyodide: PyodideAPI, python: Python, start: Start, database: string): Handler {
  const fs = pyodide.FS as unknown as FileSystem;
  const folder = new StoredFolder(database, fs);
  const { Host } = pyodide.pyimport("beanwidgets.web.running.host");
  const host = Host("/engine/contents.json", FOLDER, say);
  let second: Worker | null = null;

  function startTheSecond(): Worker {
    const worker = new Worker(self.location.href, { type: "module" });
    const giveUp = () => {
      worker.terminate();
      second = null;
      inTurn(() => say(host.give_up_job()));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      giveUp();
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (typeof data === "object" && "failed" in data) giveUp();
      if (typeof data === "object" && "said" in data)
        inTurn(() => {
          const said = host.hear(data.said);
          if (said) say(said);
        });
    };
    worker.postMessage({ start: { ...start, database: null } } satisfies ToWorker);
    return worker;
  }

  return async (message) => {
    if (message === "fetch the rest") return void python.fetchTheRest();
    if (!("command" in message)) return;
    let said = "";
    const storage = await folder.during((changedElsewhere) => {
      said = host.receive(message.command, changedElsewhere);
    });
    tell({ said, storage });
    const job: string | undefined = host.next_job();
    if (job) second ??= startTheSecond();
    if (job !== undefined) second?.postMessage({ job } satisfies ToWorker);
  };
}

function jobs(pyodide: PyodideAPI): Handler {
  const background = pyodide.pyimport("beanwidgets.web.running.background").Background(say);
  // A message to itself lets a new job in between two slices. A timer would wait 4 ms each time.
  const { port1, port2 } = new MessageChannel();
  let thinking = false;
  let latest: string | null = null;
  port1.onmessage = () =>
    inTurn(() => {
      if (latest !== null) background.take(latest);
      latest = null;
      thinking = background.think();
      if (thinking) port2.postMessage(null);
    });
  return (message) => {
    if (typeof message !== "object" || !("job" in message)) return;
    latest = message.job;
    if (!thinking) port2.postMessage(null);
    thinking = true;
  };
}
