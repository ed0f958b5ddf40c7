import { expect, test } from "vitest";
import { Editing } from "../../../src/features/authoring/editing";
import { setUp } from "../../core/queue/harness";
import { changing } from "../../support/edit-replies";

const LONG = "Heat flows from hot bodies to cold ones, and never the other way of its own accord.";

test.each([
  ["paragraphs", "\n\n"],
  ["one list", "\n- "],
  ["one line", " "],
])("a note of %s that is longer than the context is revised in parts", async (_, gap) => {
  const sentences = Array.from({ length: 2_000 }, (_, n) => `Teh ${n}th. ${LONG} [[Secret]] too.`);
  const text = `- ${sentences.join(gap)}\n`;
  const { razor, server, start, vault } = await setUp({ "Heat.md": text, "Diary/Secret.md": "" });
  await razor.settings.update((all) => ({ ...all, exclusions: { folders: ["Diary"] } }));
  server.handle(({ prompt }) => {
    const blocks = [...prompt.matchAll(/¶(\d+)\n([^¶]*)/g)];
    return changing(
      ...blocks.flatMap(([, number, block]) =>
        (block.match(/Teh \d*00th/g) ?? []).map((find) => [
          +number,
          find,
          find.replace("eh", "he"),
        ]),
      ),
    );
  });
  const [task] = await start(await razor.get(Editing).revise("Heat.md", { instruction: "Typos" }));
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  expect(server.requests.length).toBeGreaterThan(2);
  expect(server.requests.filter(({ prompt }) => prompt.includes("Secret"))).toEqual([]);
  expect(vault.read("Heat.md")).toBe(text.replace(/Teh(?= \d*00th)/g, "The"));
});
