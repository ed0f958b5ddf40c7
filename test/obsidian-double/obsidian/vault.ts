import { DataAdapter, FileSystemAdapter } from "./adapter";
import { Events } from "./events";
import { normalizePath } from "./platform";

const withoutBom = (text) => text.replace(/^\uFEFF/, "");
const parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/"))) || "/";
const isHidden = (path) => /(^|\/)\./.test(path);

export class TAbstractFile {
  constructor(
    public vault,
    public path,
  ) {}
  get name() {
    return this.path.split("/").at(-1);
  }
  get parent() {
    return this.path === "/" ? null : this.vault.getFolderByPath(parentOf(this.path));
  }
}

export class TFile extends TAbstractFile {
  stat;
  get basename() {
    return this.name.replace(/\.[^.]*$/, "");
  }
  get extension() {
    return this.name.slice(this.basename.length + 1);
  }
}

export class TFolder extends TAbstractFile {
  get children() {
    return this.vault.getAllLoadedFiles().filter((file) => file.parent === this);
  }
  isRoot() {
    return this.path === "/";
  }
}

/** Its list of files is case-sensitive, and learns of other programs' writes only on `rescan`. */
export class Vault extends Events {
  configDir = ".obsidian";
  #files = new Map([["/", new TFolder(this, "/")]]);

  constructor(
    public machine,
    private processHidesBom,
    isMobile,
  ) {
    super();
    const Adapter = isMobile ? DataAdapter : FileSystemAdapter;
    this.adapter = new Adapter(machine, (path, oldPath) => this.#touched(path, oldPath));
  }

  getName = () => "Test vault";
  getRoot = () => this.#files.get("/");
  getAllLoadedFiles = () => [...this.#files.values()];
  getFiles = () => this.getAllLoadedFiles().filter((file) => file instanceof TFile);
  getMarkdownFiles = () => this.getFiles().filter((file) => file.extension === "md");
  getAllFolders = (includeRoot = false) =>
    this.getAllLoadedFiles().filter((f) => f instanceof TFolder && (includeRoot || !f.isRoot()));
  getAbstractFileByPath = (path) => this.#files.get(path) ?? null;
  getFileByPath = (path) => (this.#files.get(path) instanceof TFile ? this.#files.get(path) : null);
  getFolderByPath = (path) =>
    this.#files.get(path) instanceof TFolder ? this.#files.get(path) : null;

  read = async (file) => withoutBom(await this.adapter.read(file.path));
  cachedRead = this.read;
  readBinary = (file) => this.adapter.readBinary(file.path);
  modify = (file, text) => this.adapter.write(file.path, text);
  process = (file, change) =>
    this.adapter.process(file.path, change, {}, this.processHidesBom ? withoutBom : undefined);
  rename = (file, path) => this.adapter.rename(file.path, normalizePath(path));
  delete = (file) => this.adapter.rmdir(file.path, true);

  async create(path, text) {
    path = normalizePath(path);
    if (await this.adapter.exists(path)) throw new Error("File already exists.");
    await this.adapter.write(path, text);
    return this.getFileByPath(path);
  }
  createBinary(path, data) {
    return this.create(path, new Uint8Array(data));
  }
  async createFolder(path) {
    path = normalizePath(path);
    if (await this.adapter.exists(path)) throw new Error("Folder already exists.");
    await this.adapter.mkdir(path);
    return this.getFolderByPath(path);
  }

  /** Stands in for the app's file watcher. */
  rescan() {
    return this.adapter.queue(async () => {
      const entries = JSON.parse(await this.machine.scan());
      const present = new Set(["/", ...entries.map((entry) => entry.path)]);
      for (const path of this.#files.keys()) if (!present.has(path)) this.#forget(path);
      for (const { path, ...stat } of entries) {
        const known = this.#files.get(path);
        const changed = known?.stat?.mtime !== stat.mtime || known.stat.size !== stat.size;
        if (changed) this.#learn(path, stat);
      }
    });
  }

  async #touched(path, oldPath?) {
    if (oldPath && this.#files.has(oldPath)) {
      if (isHidden(path)) this.#forget(oldPath);
      else this.#move(oldPath, path);
    } else if (!isHidden(path)) {
      if (!this.#files.has(parentOf(path))) await this.#touched(parentOf(path));
      const stat = await this.machine.stat(path);
      if (stat) this.#learn(path, stat);
      else this.#forget(path);
    }
  }
  #learn(path, stat) {
    const known = this.#files.get(path);
    const file = known ?? new (stat.type === "file" ? TFile : TFolder)(this, path);
    this.#files.set(path, Object.assign(file, { stat }));
    if (!known || file instanceof TFile) this.trigger(known ? "modify" : "create", file);
  }
  #tree(path) {
    return this.getAllLoadedFiles().filter((file) => `${file.path}/`.startsWith(`${path}/`));
  }
  #forget(path) {
    for (const file of this.#tree(path).reverse()) {
      this.#files.delete(file.path);
      this.trigger("delete", file);
    }
  }
  #move(from, to) {
    for (const file of this.#tree(from)) {
      const oldPath = file.path;
      this.#files.delete(oldPath);
      file.path = to + oldPath.slice(from.length);
      this.#files.set(file.path, file);
      this.trigger("rename", file, oldPath);
    }
  }
}

/** As with the harshest settings: deletion is permanent, and a rename updates no links. */
export class FileManager {
  constructor(private app) {}
  trashFile = (file) => this.app.vault.delete(file);
  renameFile = (file, path) => this.app.vault.rename(file, path);
}
