import { MarkdownView, TextFileView, type Workspace } from "obsidian";
import { mergeText } from "../../core/changes/merge-text";
import { hashJson } from "../../core/storage/hash";
import { parseJson } from "../../core/storage/json-store";
import { changeTo, rememberSelections } from "./editor-changes";

/** An editor holds no BOM and no line end but LF, and that is how it saves. */
const asEditorShows = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

const isEditing = (view: TextFileView): view is MarkdownView =>
  view instanceof MarkdownView && view.getMode() === "source";

/** A canvas writes its data out anew, so a difference in layout alone is no edit. */
function shows(view: TextFileView, text: string): boolean {
  const shown = view.getViewData();
  if (asEditorShows(shown) === asEditorShows(text)) return true;
  const data = view instanceof MarkdownView ? undefined : parseJson(text);
  return data !== undefined && hashJson(data) === hashJson(parseJson(shown));
}

/** A deferred view holds no text, and is not among them. */
export function viewsOf(workspace: Workspace, path: string): TextFileView[] {
  const views: TextFileView[] = [];
  workspace.iterateAllLeaves(({ view }) => {
    if (view instanceof TextFileView && view.file?.path === path) views.push(view);
  });
  return views;
}

/**
 * A file's text on disk, with the views that show the file. It asks them anew at each call, since
 * the user may type, or open another note, at any `await`.
 */
export class OpenNote {
  constructor(
    private readonly workspace: Workspace,
    private readonly path: string,
    readonly onDisk: string,
    /** The views known to have loaded `onDisk`. What else they show is the user's work. */
    private readonly loaded: readonly TextFileView[],
  ) {}

  get isLoaded(): boolean {
    return this.loadedViews().length === this.views().length;
  }

  get isOpen(): boolean {
    return this.views().length > 0;
  }

  get differsFromDisk(): boolean {
    return this.views().some((view) => !shows(view, this.onDisk));
  }

  /** Also true of an editor that is behind the disk, since typing in it cannot be ruled out. */
  get mayHoldTyping(): boolean {
    return this.views().some((view) => isEditing(view) && !shows(view, this.onDisk));
  }

  /** The text with any unsaved typing, as Obsidian is about to save it. */
  get text(): string {
    const pane = this.pane();
    return pane && !shows(pane, this.onDisk) ? pane.getViewData() : this.onDisk;
  }

  /**
   * Makes a change in the editor and saves once. A write to the file instead would race the next
   * key, and one of them would be lost. Typing since `before` stays, just as if it had come a moment
   * after the change. Null if no editor can make the change.
   */
  async edit(before: string, after: string): Promise<"written" | "conflict" | null> {
    const pane = this.pane();
    const { text } = this;
    // Saving would cost a BOM and CRLF, which only the user's own typing may give up.
    const wouldRespell = [text, after].some((side) => side !== asEditorShows(side));
    if (!pane || (wouldRespell && text === this.onDisk)) return null;

    const texts = { base: asEditorShows(before), task: asEditorShows(after), user: text };
    const merged = text === texts.base ? null : mergeText(texts, "user");
    if (merged?.overlaps.length) return "conflict";
    const wanted = merged?.text ?? texts.task;
    changeTo(pane.editor, wanted);
    // Any editor extension may filter a transaction.
    if (pane.getViewData() !== wanted) pane.setViewData(wanted, false);
    await pane.save();
    return "written";
  }

  /** Saves the one view that holds unsaved work. False if there is none. */
  async save(): Promise<boolean> {
    const views = [this.pane() ?? [], this.loadedViews()].flat();
    const unsaved = views.find((view) => !shows(view, this.onDisk));
    await unsaved?.save();
    return unsaved !== undefined;
  }

  /** Call before the file becomes `after`, and call the result once the editors have loaded that. */
  rememberSelections(after: string): () => void {
    const restorers = this.loadedViews()
      .filter(isEditing)
      .map(({ editor }) => rememberSelections(editor, asEditorShows(after)));
    return () => restorers.forEach((restore) => restore());
  }

  /** The editor with the newest text. Other panes follow the one that is typed in, a moment later. */
  private pane(): MarkdownView | undefined {
    const panes = this.loadedViews().filter(isEditing);
    return (
      panes.find(({ editor }) => editor.hasFocus()) ??
      panes.find((pane) => !shows(pane, this.onDisk)) ??
      panes[0]
    );
  }

  private loadedViews(): TextFileView[] {
    return this.views().filter((view) => this.loaded.includes(view));
  }

  private views(): TextFileView[] {
    return viewsOf(this.workspace, this.path);
  }
}
