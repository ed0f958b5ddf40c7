import type { NoteAction, NoteStanding } from "../../core/engine/note-status";
import { editorWords } from "../../i18n/editor-words";
import { isHeld } from "../../core/queue/task";
import { attempt } from "../attempt";
import { openCheck } from "../../features/consistency/ui/check-dialog";
import { openAdopt } from "../../features/authoring/ui/adopt-dialog";
import { openCreate } from "../../features/authoring/ui/create-dialog";
import { openDeepen } from "../../features/authoring/ui/deepen-dialog";
import { openGenerate } from "../../features/authoring/ui/generate-dialog";
import { openRevise, type Cursor } from "../../features/authoring/ui/revise-dialog";
import { openClusterOf } from "../../features/duplicates/ui/compare-dialog";
import { openVerify } from "../../features/facts/ui/verify-dialog";
import { startFree } from "../free-job";
import { openHeldTask } from "../review/open-held-task";
import type { MenuEntry, Workbench } from "../workbench";

/** The note that an action is for. */
export interface NoteTarget {
  readonly standing: NoteStanding;
  /** Asked when the action runs. Undefined unless the note is being edited. */
  readonly cursor?: () => Cursor | undefined;
}

interface ActionSpec {
  /** Users bind hotkeys to it, so it never changes. */
  readonly commandId: string;
  readonly icon: string;
  readonly run: (workbench: Workbench, target: NoteTarget) => unknown;
}

/** For work that is free and can be undone, so that a dialog would only be in the way. */
const atOnce =
  (method: "promote" | "demote" | "renewId"): ActionSpec["run"] =>
  async ({ razor }, { standing }) =>
    startFree(razor, await razor.editing[method](standing.path));

async function drawTree({ razor, shell }: Workbench, { standing }: NoteTarget): Promise<void> {
  const job = await razor.editing.drawTree(standing.path);
  const [task] = await razor.log.settle(await startFree(razor, job));
  const canvas = task?.paths[0];
  if (canvas) shell.openNote(canvas);
}

/** The badge, the palette and the menus all read this table. Titles are in `i18n`, by the same keys. */
export const NOTE_ACTIONS: Readonly<Record<NoteAction, ActionSpec>> = {
  review: {
    commandId: "review",
    icon: "file-diff",
    run: (workbench, { standing }) => {
      const held = standing.tasks.find(isHeld);
      if (held) openHeldTask(workbench, held);
    },
  },
  resolveDuplicate: {
    commandId: "resolve-duplicate",
    icon: "git-merge",
    run: (workbench, { standing }) => openClusterOf(workbench, standing.path),
  },
  renewId: { commandId: "renew-id", icon: "fingerprint", run: atOnce("renewId") },
  adopt: {
    commandId: "adopt",
    icon: "import",
    run: (workbench, { standing }) => openAdopt(workbench, { notes: [standing.path] }),
  },
  generate: {
    commandId: "generate",
    icon: "sparkles",
    run: (workbench, { standing }) => openGenerate(workbench, standing),
  },
  complete: {
    commandId: "add-sections",
    icon: "list-plus",
    run: (workbench, { standing }) => openGenerate(workbench, standing),
  },
  promote: { commandId: "promote", icon: "leaf", run: atOnce("promote") },
  demote: { commandId: "demote", icon: "pencil", run: atOnce("demote") },
  deepen: {
    commandId: "deepen",
    icon: "list-tree",
    run: (workbench, { standing }) => openDeepen(workbench, standing.path),
  },
  revise: {
    commandId: "revise",
    icon: "wand-2",
    run: (workbench, { standing, cursor }) =>
      openRevise(workbench, { path: standing.path, cursor: cursor?.() }),
  },
  verify: { commandId: "check-facts", icon: "file-search", run: openVerify },
  checkConsistency: {
    commandId: "check-consistency",
    icon: "scale",
    run: (workbench, { standing }) => openCheck(workbench, standing.path),
  },
  abstract: {
    commandId: "abstract",
    icon: "arrow-up-from-line",
    run: (workbench, { standing }) => openCreate(workbench, { above: [standing.path] }),
  },
  useAsSource: {
    commandId: "create-from-note",
    icon: "book-open",
    run: (workbench, { standing }) => openCreate(workbench, { sources: [{ path: standing.path }] }),
  },
  tree: { commandId: "draw-tree", icon: "network", run: drawTree },
};

export interface ActionEntry extends MenuEntry {
  readonly action: NoteAction;
  readonly icon: string;
}

/** The actions that are valid for a note now, the most pressing first. */
export const actionsFor = (workbench: Workbench, target: NoteTarget): ActionEntry[] =>
  target.standing.actions.map((action) => ({
    action,
    title: editorWords(workbench.words).actions[action],
    icon: NOTE_ACTIONS[action].icon,
    run: () => attempt(workbench, () => NOTE_ACTIONS[action].run(workbench, target)),
  }));
