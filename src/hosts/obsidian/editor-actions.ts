import type { App, Editor } from "obsidian";
import { editorWords } from "../../i18n/editor-words";
import { factWords } from "../../features/facts/words/index";
import { lessonWords } from "../../features/lessons/words/index";
import { noteNameOf } from "../../core/notes/names";
import { openCreate } from "../../features/authoring/ui/create-dialog";
import { openRevise } from "../../features/authoring/ui/revise-dialog";
import { openVerify } from "../../features/facts/ui/verify-dialog";
import { openRemember } from "../../features/lessons/ui/drafting";
import type { Workbench } from "../../workbench/workbench";
import { unresolvedLinkIn } from "./editor-cursor";
import type { NoteBadges } from "./note-badges";

/** Something to do with the selection or the link under the cursor. */
export interface EditorAction {
  readonly commandId: string;
  readonly title: string;
  readonly icon: string;
  /** The work, or null where the action does not apply. */
  readonly at: (editor: Editor, path: string | undefined) => (() => unknown) | null;
}

/** The palette and the editor's menu both read this table. */
export function editorActions(app: App, workbench: Workbench, badges: NoteBadges): EditorAction[] {
  const { commands } = editorWords(workbench.words);
  const maySend = (path: string | undefined): path is string =>
    badges.targetAt(path ?? null)?.standing.actions.includes("useAsSource") ?? false;
  const onSelection =
    (run: (excerpt: string, path: string) => unknown): EditorAction["at"] =>
    (editor, path) => {
      const excerpt = editor.getSelection().trim();
      return excerpt && maySend(path) ? () => run(excerpt, path) : null;
    };

  return [
    {
      commandId: "create-from-link",
      title: commands.createFromLink,
      icon: "link",
      at: (editor, path) => {
        const link = maySend(path) && unresolvedLinkIn(app, editor, path);
        if (!link) return null;
        const name = noteNameOf(link.target);
        return () => openCreate(workbench, { text: name, fileName: name });
      },
    },
    {
      commandId: "create-from-selection",
      title: commands.createFromSelection,
      icon: "plus",
      at: onSelection((text) => openCreate(workbench, { text })),
    },
    {
      commandId: "create-from-passage",
      title: commands.createFromExcerpt,
      icon: "quote",
      at: onSelection((excerpt, path) => openCreate(workbench, { sources: [{ path, excerpt }] })),
    },
    {
      commandId: "revise-from-passage",
      title: commands.reviseFromExcerpt,
      icon: "wand-2",
      at: onSelection(async (excerpt, path) => {
        const other = await workbench.shell.pickNote();
        if (other) await openRevise(workbench, { path: other, sources: [{ path, excerpt }] });
      }),
    },
    {
      commandId: "remember-selection",
      title: lessonWords(workbench.words).commands.rememberSelection,
      icon: "graduation-cap",
      at: onSelection((text, path) => openRemember(workbench, { text, path })),
    },
    {
      commandId: "check-selected-facts",
      title: factWords(workbench.words).checkSelection,
      icon: "file-search",
      at: (editor, path) => {
        const selection = editor.getSelection().trim();
        const standing = badges.targetAt(path ?? null)?.standing;
        if (!selection || !standing?.actions.includes("verify")) return null;
        return () => openVerify(workbench, { standing, selection });
      },
    },
  ];
}
