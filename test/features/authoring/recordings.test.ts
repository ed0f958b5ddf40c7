import { describe, expect, test } from "vitest";
import * as features from "../../../src/app/features";
import { COMMANDS } from "../../../src/app/product";
import { jobOf } from "../../../src/core/commands/run-command";
import { splitSections } from "../../../src/core/notes/sections";
import { Editing } from "../../../src/features/authoring/editing";
import recordings from "../../fixtures/recordings/edits-and-placements.json";
import { setUp } from "../../core/queue/harness";
import { hasPublicData } from "../../support/public-data";
import { realNotes } from "../../support/real-notes";

const VAULT = "lextoumbourou-notes";

/** Replays a reply on the notes that it was written for, and accepts the result. */
async function replay(paths: string[], reply, plan) {
  const notes = realNotes(VAULT).map(({ path, text }) => [path.slice(VAULT.length + 1), text]);
  const files = Object.fromEntries(notes.filter(([path]) => paths.includes(path)));
  const { razor, server, start, vault } = await setUp(files);
  server.script({ value: reply, unclosed: true });
  const [task] = await start(await plan(razor));
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  return { before: files[paths[0]], after: vault.read(paths[0]), reason: task.reason };
}

describe.skipIf(!hasPublicData)("a capable model's replies", () => {
  test.each([recordings.summary, recordings.steps])(
    "only add to $note",
    async ({ note, instruction, reply }) => {
      const { before, after, reason } = await replay([note], reply, (razor) =>
        razor.get(Editing).revise(note, { instruction }),
      );
      expect(reason).toMatchObject({ loses: false, changesCode: false });
      const without = reply.insertions.reduce((text, { text: added }) => {
        expect(text).toContain(added);
        return text.replace(`${added}\n\n`, "");
      }, after);
      expect(without).toBe(before);
    },
  );

  test.runIf("duplicates" in features)(
    "spread an outline over the kept note's sections",
    async () => {
      const { notes, reply } = recordings.outline;
      const { after } = await replay(notes, reply, (razor) =>
        jobOf(
          COMMANDS.find(({ name }) => name === "merge"),
          { keep: notes[0], others: [notes[1]] },
          razor,
        ),
      );
      const sections = splitSections(after).map(({ start, end }) => after.slice(start, end));
      expect(sections).toMatchObject(
        [/First Law[^]*\n\* Mass\n/, /Second Law[^]*\n\* Net force\n/, /Third Law[^]*swimmer/].map(
          (pattern) => expect.stringMatching(pattern),
        ),
      );
    },
  );
});
