import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { isPrivate, PRIVATE_FOLDER, type DataFiles } from "../../core/ports/data-files";
import { hasCode, onDisk, unlessAbsent } from "./node-disk.mts";

/** The plugin's folder, as the command line sees it. It need not exist until the first write. */
export class NodeDataFiles implements DataFiles {
  private isFolderPrivate = false;

  constructor(private readonly dir: string) {}

  read(path: string): Promise<string | null> {
    return onDisk(path, () => this.ifPresent(path, (file) => fs.readFileSync(file, "utf8")));
  }

  write(path: string, text: string): Promise<void> {
    const file = join(this.dir, path);
    // The file's own mode goes with it when it is copied out of the folder.
    const options = { mode: isPrivate(path) ? 0o600 : 0o666 };
    return onDisk(path, () => {
      if (isPrivate(path) && !this.isFolderPrivate) this.makeFolderPrivate();
      try {
        fs.writeFileSync(file, text, options);
      } catch (error) {
        if (!hasCode(error, "ENOENT")) throw error;
        fs.mkdirSync(dirname(file), { recursive: true });
        fs.writeFileSync(file, text, options);
      }
    });
  }

  rename(from: string, to: string): Promise<void> {
    return onDisk(from, () => fs.renameSync(join(this.dir, from), join(this.dir, to)));
  }

  async remove(path: string): Promise<void> {
    await onDisk(path, () => this.ifPresent(path, fs.unlinkSync));
  }

  list(folder: string): Promise<string[]> {
    return onDisk(folder, () => unlessAbsent(() => fs.readdirSync(join(this.dir, folder))) ?? []);
  }

  size(path: string): Promise<number | null> {
    return onDisk(path, () => unlessAbsent(() => fs.statSync(join(this.dir, path)).size));
  }

  private makeFolderPrivate(): void {
    const folder = join(this.dir, PRIVATE_FOLDER.path);
    fs.mkdirSync(folder, { recursive: true });
    try {
      fs.chmodSync(folder, PRIVATE_FOLDER.mode);
    } catch {
      // The disk has no modes, or the folder is another user's.
    }
    this.isFolderPrivate = true;
  }

  /** Most of these files are absent most of the time, and a look costs far less than an exception. */
  private ifPresent<T>(path: string, action: (file: string) => T): T | null {
    const file = join(this.dir, path);
    return unlessAbsent(() => (fs.statSync(file, { throwIfNoEntry: false }) ? action(file) : null));
  }
}
