import type { DataAdapter } from "obsidian";
import { isPrivate, PRIVATE_FOLDER, type DataFiles } from "../../core/ports/data-files";
import { asFileError, fileNameOf, folderOf, joinPath } from "../../core/ports/vault";
import { DesktopFiles } from "./desktop-files";

const MAX_TRIES = 3;

/** What a folder holds on disk, hidden entries included. Empty when there is no such folder. */
export async function listNames(adapter: DataAdapter, folder: string): Promise<string[]> {
  if (folder !== "" && (await adapter.stat(folder))?.type !== "folder") return [];
  const { files, folders } = await adapter.list(folder || "/");
  return [...files, ...folders].map(fileNameOf);
}

/** The plugin's folder. It is hidden, so only the adapter reaches it. */
export class ObsidianDataFiles implements DataFiles {
  private isFolderPrivate = false;

  constructor(
    private readonly adapter: DataAdapter,
    private readonly pluginDir: string,
  ) {}

  read(path: string): Promise<string | null> {
    return this.unlessAbsent(path, (file) => this.adapter.read(file));
  }

  write(path: string, text: string): Promise<void> {
    const file = this.locate(path);
    return asFileError(path, async () => {
      const isNewFolder = !(await this.adapter.exists(folderOf(file)));
      if (isNewFolder) await this.adapter.mkdir(folderOf(file));
      if (isPrivate(path) && (isNewFolder || !this.isFolderPrivate)) await this.makeFolderPrivate();
      await this.adapter.write(file, text);
    });
  }

  /** Obsidian refuses to rename onto a file, so `to` goes first, once `from` is known to exist. */
  rename(from: string, to: string): Promise<void> {
    return asFileError(from, async () => {
      if (await this.adapter.exists(this.locate(from))) await this.remove(to);
      await this.adapter.rename(this.locate(from), this.locate(to));
    });
  }

  async remove(path: string): Promise<void> {
    await this.unlessAbsent(path, (file) => this.adapter.remove(file));
  }

  list(folder: string): Promise<string[]> {
    return asFileError(folder, () => listNames(this.adapter, this.locate(folder)));
  }

  size(path: string): Promise<number | null> {
    return asFileError(
      path,
      async () => (await this.adapter.stat(this.locate(path)))?.size ?? null,
    );
  }

  private async makeFolderPrivate(): Promise<void> {
    const { path, mode } = PRIVATE_FOLDER;
    await DesktopFiles.of(this.adapter)?.setMode(this.locate(path), mode);
    this.isFolderPrivate = true;
  }

  private locate(path: string): string {
    return joinPath(this.pluginDir, path);
  }

  /**
   * Errors differ by platform, so absence is told by looking, after the failure. A file that is there
   * by then may have only just arrived, as at the end of a rename, so it is tried again.
   */
  private unlessAbsent<T>(path: string, action: (file: string) => Promise<T>): Promise<T | null> {
    const file = this.locate(path);
    return asFileError(path, async () => {
      for (let tries = 1; ; tries++) {
        try {
          return await action(file);
        } catch (error) {
          if (!(await this.adapter.exists(file))) return null;
          if (tries === MAX_TRIES) throw error;
        }
      }
    });
  }
}
