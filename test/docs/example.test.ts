import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const linesOf = (text: string) => text.split("\n").map((line) => line.trim());

test("the contributor's example is the product's own code", () => {
  const page = readFileSync("docs/dev/adding-a-command.md", "utf8");
  const shown = [...page.matchAll(/```ts\n([^]*?)```/g)].flatMap(([, code]) => linesOf(code));
  const source = ["tree-task", "commands/notes", "words/en", "words/zh"].flatMap((name) =>
    linesOf(readFileSync(`src/features/authoring/${name}.ts`, "utf8")),
  );
  expect(shown).toContain('export const tree = command("tree", {');
  expect(shown.filter((line) => !source.includes(line))).toEqual([]);
});
