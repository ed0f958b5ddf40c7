import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { Editing } from "../../../src/features/authoring/editing";
import { open, run } from "../../features/duplicates/harness";
import { changing, placing } from "../../support/edit-replies";
import { openRazor } from "../../support/open-razor";

export const TEXT = "## Heat\n\nTeh flow of energy.\n\n## More\n\nA stove.\n";
export const FIXED = TEXT.replace("Teh", "The");
export const FIX = changing([2, "Teh", "The"]);
export const MERGE = placing();

/** Longer than a tick of the clock that dates files. */
export const aMomentLater = () => sleep(30);

export async function held(files, reply, jobOf) {
  const { vault, server, razor } = await open(files);
  server.script(reply);
  const task = await run(razor, jobOf(razor));
  expect(task.reason?.code).toBe("review-needed");
  await razor.close();
  const accept = async () => {
    const restarted = await openRazor(vault, { server });
    await restarted.reviews.accept(task.taskId);
    return { razor: restarted, task: (await restarted.log.settle([task]))[0] };
  };
  return { vault, server, task, accept };
}

export const heldRevision = (others = {}) =>
  held({ "A.md": TEXT, ...others }, FIX, (razor) =>
    razor.get(Editing).revise("A.md", { instruction: "Fix" }),
  );
