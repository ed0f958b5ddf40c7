import { expect } from "vitest";
import type { Razor } from "../../../src/core/engine/razor";
import type { Job } from "../../../src/core/queue/job";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { metadataReply } from "../../support/authoring-replies";
import { placing } from "../../support/edit-replies";
import { sampleOf, type Handler } from "../../support/model-server";
import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";

export const ARCHIVE = "Concepts/Archive";

export const ENTROPY =
  "Entropy measures how many microscopic arrangements match one macroscopic state of a system, " +
  "and it never decreases while that system stays isolated.\n";

export const LONG_ENTROPY =
  `${ENTROPY.trim()} Heat flowing from hot bodies to cold ones raises the total, so engines waste ` +
  "energy, mixtures stay mixed, and time has a direction. Boltzmann counted the arrangements.";

/** A model whose every new note says this, and whose merges carry everything over. */
export const repeating =
  (text: string): Handler =>
  ({ schemaName, schema }) => {
    if (schemaName === "merge") return placing();
    if (schemaName === "metadata") return metadataReply({ definition: ENTROPY.trim() });
    if (schemaName !== "content") return undefined;
    const value = sampleOf(schema) as object;
    const [key] = Object.entries(value).find(([, field]) => typeof field === "string");
    return { value: { ...value, [key]: text } };
  };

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
