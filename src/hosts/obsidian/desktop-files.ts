import { FileSystemAdapter, type DataAdapter } from "obsidian";
import {
  folderIdOnDisk,
  otherVaultsOnDisk,
  reachOnDisk,
  type LinkedFiles,
  type OtherVault,
  type Reach,
} from "../../core/ports/linked-files";

interface NodeFiles extends LinkedFiles {
  chmod(file: string, mode: number): Promise<void>;
  writeFile(file: string, text: string, options: { flag: "wx"; mode: number }): Promise<void>;
  readlink(file: string): Promise<string>;
  rmdir(folder: string): Promise<void>;
}

/** Electron gives the desktop window Node's `require`. */
interface DesktopWindow {
  require(name: "fs"): { promises: NodeFiles };
}

/** What Obsidian's API cannot do to a file in the vault, but Node can. */
export class DesktopFiles {
  private readonly fs = (window as DesktopWindow).require("fs").promises;

  private constructor(private readonly adapter: FileSystemAdapter) {}

  /** Null on a phone. */
  static of(adapter: DataAdapter): DesktopFiles | null {
    return adapter instanceof FileSystemAdapter ? new DesktopFiles(adapter) : null;
  }

  reachOf(folder: string): Promise<Reach> {
    return reachOnDisk(this.fs, this.adapter.getFullPath(""), folder);
  }

  folderId(folder: string): Promise<string | null> {
    return folderIdOnDisk(this.fs, this.adapter.getFullPath(folder));
  }

  otherVaultsOf(path: string): Promise<OtherVault[]> {
    return otherVaultsOnDisk(this.fs, this.adapter.getFullPath(""), path);
  }

  async mode(path: string): Promise<number> {
    return (await this.fs.stat(this.adapter.getFullPath(path))).mode & 0o777;
  }

  chmod(path: string, mode: number): Promise<void> {
    return this.fs.chmod(this.adapter.getFullPath(path), mode);
  }

  /** Does nothing on a disk that has no modes, or to another user's file. */
  async setMode(path: string, mode: number): Promise<void> {
    await this.chmod(path, mode).catch(() => undefined);
  }

  /** The file has its mode before it has any text. Throws if it exists. */
  async create(path: string, text: string | ArrayBuffer, mode: number): Promise<void> {
    await this.fs.writeFile(this.adapter.getFullPath(path), "", { flag: "wx", mode });
    await this.setMode(path, mode); // The umask may have narrowed it.
    await (typeof text === "string"
      ? this.adapter.write(path, text)
      : this.adapter.writeBinary(path, text));
  }

  /** Throws unless the folder is empty. Obsidian's own call refuses every folder, or else none. */
  async removeEmptyFolder(path: string): Promise<void> {
    const folder = this.adapter.getFullPath(path);
    // Windows would remove a link to a folder, however full.
    const linksTo = await this.fs.readlink(folder).catch(() => null);
    if (linksTo === null) await this.fs.rmdir(folder);
  }
}
