import { jobOf } from "../core/commands/run-command";
import { statusOf } from "../core/engine/note-status";
import { attempt } from "./attempt";
import type {
  Action,
  ActionOffer,
  NoteOffer,
  NoteTarget,
  PaletteOffer,
  Work,
} from "./command-table";
import { askFirst } from "./confirmation";
import { paidTypeIn, startFree } from "./free-job";
import type { MenuEntry, Workbench } from "./workbench";

const RANKS = ["urgent", "button", "menu"] as const;

export const actionsOn = <On extends ActionOffer["on"]>(
  { features }: Workbench,
  on: On,
): Action<Extract<ActionOffer, { on: On }>>[] =>
  features
    .flatMap(({ commands }) => commands.flatMap(({ actions }) => actions))
    .filter(
      (action): action is Action & Action<Extract<ActionOffer, { on: On }>> => action.on === on,
    );

/** A note with the actions that are valid for it now. Null for a file that is not a note. */
export async function noteTarget(workbench: Workbench, path: string): Promise<NoteTarget | null> {
  const status = await statusOf(workbench.razor, path);
  if (!status) return null;
  const actions = actionsOn(workbench, "note")
    .filter(({ when }) => !status.isArchived && when(status))
    .sort((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank));
  return { status, actions };
}

/** Work that is free can be undone, so a dialog would only be in the way. Any other shows its cost first. */
async function offerJob(
  workbench: Workbench,
  { command, label }: Action,
  input: Readonly<Record<string, unknown>>,
): Promise<void> {
  const { razor, words } = workbench;
  const job = await jobOf(command, input, razor);
  const { title, short = title } = label(words);
  if (paidTypeIn(razor, job)) askFirst(workbench, { title, yes: short, job });
  else await startFree(razor, job);
}

export const runPaletteAction = (workbench: Workbench, action: Action<PaletteOffer>): unknown =>
  action.run ? action.run(workbench) : offerJob(workbench, action, {});

export const runNoteAction = (
  workbench: Workbench,
  action: Action<NoteOffer>,
  target: NoteTarget,
): unknown =>
  action.run
    ? action.run(workbench, target)
    : offerJob(workbench, action, { note: target.status.path });

/** Makes menu entries whose failures become notices. */
export const menuEntries =
  (workbench: Workbench) =>
  (title: string, icon: string, work: Work): MenuEntry => ({
    title,
    icon,
    run: () => attempt(workbench, work),
  });

export const menuEntryOf = (workbench: Workbench, { label, icon }: Action, work: Work): MenuEntry =>
  menuEntries(workbench)(label(workbench.words).title, icon, work);

type ActionEntry = MenuEntry & Readonly<{ action: Action<NoteOffer> }>;

/** A screen finds another feature's action here by its id, and does without it if it is absent. */
export const menuOf = (workbench: Workbench, target: NoteTarget): ActionEntry[] =>
  target.actions.map((action) => ({
    ...menuEntryOf(workbench, action, () => runNoteAction(workbench, action, target)),
    action,
  }));
