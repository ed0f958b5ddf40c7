const decode = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/** Runs one call at a time, like the app's, and tells the vault which paths it touched. */
export class DataAdapter {
  #last = Promise.resolve();

  constructor(
    protected machine,
    private onTouch,
  ) {}

  queue(action) {
    const result = this.#last.then(action);
    this.#last = result.catch(() => {});
    return result;
  }
  #change(path, action, oldPath?) {
    return this.queue(async () => {
      await action();
      await this.onTouch(path, oldPath);
    });
  }

  stat(path) {
    return this.queue(() => this.machine.stat(path));
  }
  async exists(path) {
    return (await this.stat(path)) !== null;
  }
  async list(folder) {
    const entries = await this.queue(() => this.machine.list(folder));
    const paths = (type) => entries.filter((e) => e.type === type).map((e) => e.path);
    return { files: paths("file"), folders: paths("folder") };
  }
  async readBinary(path) {
    return (await this.queue(() => this.machine.read(path))).buffer;
  }
  async read(path) {
    return decode(await this.readBinary(path));
  }
  write(path, text) {
    return this.#change(path, () => this.machine.write(path, text));
  }
  writeBinary(path, data) {
    return this.write(path, new Uint8Array(data));
  }
  /** Skips the write when the callback changes nothing. `prepare` is how the vault hides a BOM. */
  process(path, change, _options?, prepare = (text) => text) {
    return this.queue(async () => {
      const before = prepare(decode(await this.machine.read(path)));
      const after = change(before);
      if (after === before) return after;
      await this.machine.write(path, after);
      await this.onTouch(path);
      return after;
    });
  }
  mkdir(path) {
    return this.#change(path, () => this.machine.mkdir(path));
  }
  remove(path) {
    return this.#change(path, () => this.machine.remove(path, false));
  }
  /** Without `recursive` the folder must be empty, as documented. */
  rmdir(path, recursive) {
    const { machine } = this;
    return this.#change(path, () => (recursive ? machine.remove(path, true) : machine.rmdir(path)));
  }
  rename(from, to) {
    const move = async () => {
      if (await this.machine.stat(to)) throw new Error("Destination file already exists!");
      await this.machine.rename(from, to);
    };
    return this.#change(to, move, from);
  }
}

/** The desktop's adapter. */
export class FileSystemAdapter extends DataAdapter {
  getFullPath = (path) => this.machine.fullPath(path);

  /** Without `recursive` this fails even for an empty folder. */
  rmdir(path, recursive) {
    return recursive ? super.rmdir(path, true) : this.remove(path);
  }
}
