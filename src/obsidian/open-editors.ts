import { TextFileView, type Workspace } from "obsidian";

const asEditorShows = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/**
 * Brings typing to the disk, which trails an editor by two seconds. Saving can drop a BOM and change
 * line ends, so an editor is saved only when it holds something new.
 */
export class OpenEditors {
  /** What each editor showed when its file was written, and shows until it has reloaded. */
  private readonly outdated = new WeakMap<TextFileView, string>();

  constructor(private readonly workspace: Workspace) {}

  /** Returns whether any editor was saved. */
  async save(path: string, onDisk: string): Promise<boolean> {
    let saved = false;
    for (const view of this.showing(path)) {
      const shown = view.getViewData();
      if (shown === this.outdated.get(view)) continue;
      this.outdated.delete(view);
      if (asEditorShows(shown) === asEditorShows(onDisk)) continue;
      await view.save();
      saved = true;
    }
    return saved;
  }

  /** Call as `path` is written, so that an editor's old text is not mistaken for typing. */
  markOutdated(path: string): void {
    for (const view of this.showing(path)) this.outdated.set(view, view.getViewData());
  }

  private showing(path: string): TextFileView[] {
    const views: TextFileView[] = [];
    this.workspace.iterateAllLeaves(({ view }) => {
      if (view instanceof TextFileView && view.file?.path === path) views.push(view);
    });
    return views;
  }
}
