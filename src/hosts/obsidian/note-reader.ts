import type { App, Stat, TextFileView } from "obsidian";
import { assertNoteSize, decodeExactly } from "../../core/ports/vault";
import { OpenNote, viewsOf } from "./open-note";

/** Time for a view to ask for a file that it opens or that has changed. Our next read then queues behind its own. */
const RELOAD_MS = 50;
/** Gives Obsidian half a second to notice another program's write. On a network drive it never may. */
const MAX_WAITS = 10;

const versionOf = ({ mtime, size }: Pick<Stat, "mtime" | "size">): string =>
  `${Math.round(mtime)} ${size}`;

/**
 * Reads a file together with its editors, and never saves one. An editor that differs from the disk
 * is either ahead of it, by typing, or behind it, until it has loaded the file. Waiting tells which.
 */
export class NoteReader {
  constructor(private readonly app: App) {}

  /** Null means absent. */
  read(path: string): Promise<OpenNote | null> {
    return this.readOnceLoaded(path, (note) => note.differsFromDisk);
  }

  /** Also waits for views that agree with the disk: a reload under way would undo a change made in them. */
  readToChange(path: string): Promise<OpenNote | null> {
    return this.readOnceLoaded(path, (note) => note.isOpen);
  }

  private async readOnceLoaded(
    path: string,
    mustWait: (note: OpenNote) => boolean,
  ): Promise<OpenNote | null> {
    const { vault, workspace } = this.app;
    /** Before the last wait: the version that Obsidian knew, and the views that had the file. */
    let earlier: { version: string | null; views: TextFileView[] } = { version: null, views: [] };
    for (let waits = 0; ; waits++) {
      const stats = await vault.adapter.stat(path);
      if (!stats) return null;
      const text = await this.readText(path, stats);
      const file = vault.getFileByPath(path);
      const version = file && versionOf(file.stat);
      const isSteady = version === versionOf(stats) && version === earlier.version;
      const note = new OpenNote(workspace, path, text, isSteady ? earlier.views : []);
      if (note.isLoaded || waits === MAX_WAITS || !mustWait(note)) return note;
      earlier = { version, views: viewsOf(workspace, path) };
      await new Promise((resolve) => window.setTimeout(resolve, RELOAD_MS));
    }
  }

  private async readText(path: string, { type, size }: Stat): Promise<string> {
    if (type === "folder") throw new Error("it is a folder, not a file");
    assertNoteSize(path, size);
    return decodeExactly(path, await this.app.vault.adapter.readBinary(path));
  }
}
