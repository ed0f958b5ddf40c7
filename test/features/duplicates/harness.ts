import { expect } from "vitest";
import type { Razor } from "../../../src/core/engine/razor";
import type { Job } from "../../../src/core/queue/job";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";

export const ARCHIVE = "Concepts/Archive";

export const ENTROPY =
  "Entropy measures how many microscopic arrangements match one macroscopic state of a system, " +
  "and it never decreases while that system stays isolated.\n";

/** Runs a job until it has finished or is held. */
export async function run(razor: Razor, job: Job | Promise<Job>) {
  const [task] = await razor.log.settle(await razor.jobs.start(await job));
  return task;
}

export async function undoLast(razor: Razor) {
  const [task] = await razor.log.settle(await razor.undo.last());
  expect(task.reason).toBeNull();
}

export async function open(files, options: Parameters<typeof openRazor>[1] = {}) {
  const vault = tempVault(files);
  const server = await testServer();
  return { vault, server, razor: await openRazor(vault, { server, ...options }) };
}

/** Keeps one note in a new vault, checks that one undo restores every byte, and returns the vault between. */
export async function keepIn(files, kept = "Kept.md", others = ["Old.md"]) {
  const vault = tempVault({ [kept]: "Kept.\n", [others[0]]: "Old.\n", ...files });
  const razor = await openRazor(vault);
  const before = vault.picture();
  const task = await run(razor, razor.get(DuplicateResolver).keep(kept, others));
  const after = vault.picture();
  const losses = await razor.get(DuplicateResolver).lossesOf(task.taskId);
  if (task.status === "Completed") await undoLast(razor);
  expect(vault.picture()).toEqual(before);
  return { after, losses, task };
}
