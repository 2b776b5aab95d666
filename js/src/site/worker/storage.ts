// Keeps Python's folder of work in IndexedDB. docs/files.md describes what is stored.
//
// Each command runs inside one transaction, after taking in whatever other tabs have written. The
// browser runs such transactions one at a time, so no tab ever writes over another's work.
import type { StorageTrouble } from "../messages";

export const FOLDER = "/work";
const FILES = "files";
/** Changes with every write. No file has this name. */
const STAMP = "/";
const PATIENCE_MS = 5000;

interface Stored {
  name: string;
  version: string;
  bytes?: Uint8Array;
}

/** The part of Emscripten's file system that is used. */
export interface FileSystem {
  mkdir(path: string): unknown;
  readdir(path: string): string[];
  stat(path: string): { ino: number; mode: number };
  isFile(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class StoredFolder {
  private database: Promise<IDBDatabase> | null = null;
  private stamp: string | undefined;
  /** Each file as it was last stored. Python never rewrites a file in place, so its node changes. */
  private stored = new Map<string, { version: string; node: number }>();

  constructor(
    private readonly name: string,
    private readonly fs: FileSystem,
  ) {
    fs.mkdir(FOLDER);
  }

  /** `work` is run once, whatever becomes of the storage. What is not stored is tried again. */
  async during(work: (changedElsewhere: boolean) => void): Promise<StorageTrouble> {
    let store: IDBObjectStore;
    let changedElsewhere: boolean;
    try {
      store = (await this.open()).transaction(FILES, "readwrite").objectStore(FILES);
      changedElsewhere = await this.takeIn(store);
    } catch (error) {
      this.database = null;
      work(false);
      return troubleOf(error);
    }
    let written: Promise<StorageTrouble>;
    try {
      work(changedElsewhere);
    } finally {
      written = this.write(store).then(() => "", troubleOf);
    }
    return written;
  }

  private open(): Promise<IDBDatabase> {
    this.database ??= new Promise((resolve, reject) => {
      setTimeout(reject, PATIENCE_MS);
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "name" });
      result(request).then((database) => {
        database.onversionchange = database.onclose = () => {
          database.close();
          this.database = null;
        };
        resolve(database);
      }, reject);
    });
    return this.database;
  }

  private nodes(): Map<string, number> {
    const nodes = new Map<string, number>();
    for (const name of this.fs.readdir(FOLDER)) {
      const about = name.startsWith(".") ? null : this.fs.stat(`${FOLDER}/${name}`);
      if (about && this.fs.isFile(about.mode)) nodes.set(name, about.ino);
    }
    return nodes;
  }

  private async takeIn(store: IDBObjectStore): Promise<boolean> {
    const stamp = (await result<Stored | undefined>(store.get(STAMP)))?.version;
    if (stamp === this.stamp) return false;
    const all = await result<Stored[]>(store.getAll());
    const [names, here] = [new Set(all.map(({ name }) => name)), this.nodes()];
    for (const [name, { node }] of this.stored) {
      if (names.has(name)) continue;
      this.stored.delete(name);
      // With no stamp, the browser has cleared everything, and what is here is stored again.
      if (stamp && here.get(name) === node) this.fs.unlink(`${FOLDER}/${name}`);
    }
    for (const { name, version, bytes } of all) {
      if (!bytes || this.stored.get(name)?.version === version) continue;
      this.fs.writeFile(`${FOLDER}/${name}`, bytes);
      this.stored.set(name, { version, node: this.fs.stat(`${FOLDER}/${name}`).ino });
    }
    this.stamp = stamp;
    return true;
  }

  private async write(store: IDBObjectStore): Promise<void> {
    const [here, version] = [this.nodes(), crypto.getRandomValues(new Uint32Array(2)).join(" ")];
    const changed = [...here].filter(([name, node]) => this.stored.get(name)?.node !== node);
    const gone = [...this.stored.keys()].filter((name) => !here.has(name));
    if (changed.length + gone.length === 0) return;
    for (const [name] of changed)
      store.put({ name, version, bytes: this.fs.readFile(`${FOLDER}/${name}`) });
    for (const name of gone) store.delete(name);
    store.put({ name: STAMP, version });
    const { transaction } = store;
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    });
    this.stamp = version;
    for (const [name, node] of changed) this.stored.set(name, { version, node });
    for (const name of gone) this.stored.delete(name);
  }
}

const troubleOf = (error: unknown): StorageTrouble =>
  (error as Error | undefined)?.name === "QuotaExceededError" ? "full" : "refused";
