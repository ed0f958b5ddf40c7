import fc from "fast-check";
import { expect, test } from "vitest";
import { reconcile } from "../../../src/core/changes/reconcile";
import { arbitraryText } from "./arbitraries";

const UNDO = { prefer: "user", sparesEdits: true } as const;
const FORWARD = { prefer: "user", sparesEdits: false } as const;

const fit = (before, after, current, rules = FORWARD, path = "A.md") =>
  reconcile({ path, before, after }, current, rules);

test.each([
  [
    "different sentences of a paragraph",
    "Teh one. Two.",
    "The one. Two.",
    "Teh one. Two. Three.",
    "The one. Two. Three.",
  ],
  [
    "neighbouring items",
    "- teh a\n- b",
    "- the a\n- b",
    "- teh a\n- b, mine",
    "- the a\n- b, mine",
  ],
  [
    "new text in one place",
    "Top.\n",
    "Top.\n\nA summary.\n",
    "Top.\n\nMy thought.\n",
    "Top.\n\nMy thought.\n\nA summary.\n",
  ],
  [
    "the properties that one side takes away",
    "---\nid: 1\n---\nText.",
    "Text.",
    "---\nid: 1\ntags: a\n---\nText.",
    "---\ntags: a\n---\nText.",
  ],
  [
    "properties that are then empty",
    "---\nid: 1\n---\nText.",
    "Text.",
    "---\nid: 1\n---\nMy text.",
    "My text.",
  ],
  [
    "line ends",
    "A.\n\nB.\n",
    "A.\n\nB.\n\nC.\n",
    "\uFEFFMine.\r\n\r\nA.\r\n\r\nB.\r\n",
    "\uFEFFMine.\r\n\r\nA.\r\n\r\nB.\r\n\r\nC.\r\n",
  ],
])("both sides' changes to %s are made", (_, before, after, current, merged) => {
  expect(fit(before, after, current)).toEqual({ after: merged, overlaps: [], isPartial: false });
});

test.each([
  [
    "a row keeps its head",
    "| a |\n| - |\n| 1 |\n| 2 |",
    "| a |\n| - |\n| 1 |\n| 2 |\n| mine |",
    "| a |\n| - |\n| mine |",
  ],
  ["an item keeps its parent", "- a\n- b", "- a\n    - mine\n- b", "- a\n    - mine"],
  [
    "a sentence keeps its footnote",
    "A claim.[^1]\n\nMore.\n\n[^1]: Why.",
    "A claim of mine.[^1]\n\nMore.\n\n[^1]: Why.",
    "A claim of mine.[^1]\n\n[^1]: Why.",
  ],
])("in an undo, %s", (_, written, edited, left) => {
  expect(fit(`Top.\n\n${written}\n`, "Top.\n", `Top.\n\n${edited}\n`, UNDO)).toEqual({
    after: `Top.\n\n${left}\n`,
    overlaps: [],
    isPartial: true,
  });
});

test("an undo removes blocks that were only moved, and puts back words beside the user's", () => {
  const [a, b] = ["## A\n\nModel text one.", "## B\n\nOther words entirely."];
  expect(fit(`Top.\n\n${a}\n\n${b}`, "Top.", `Top.\n\n${b}\n\n${a}`, UNDO).after).toBe("Top.");
  expect(fit("See [[A|B]]", "See [[B]]", "See [[A|B]] for more", UNDO)).toMatchObject({
    after: "See [[B]] for more",
    overlaps: [],
  });
});

test("a block that the user deleted is not brought back by a task that moves it", () => {
  expect(fit("One.\n\nTwo.\n\nThree.", "Two.\n\nThree.\n\nOne.", "Two.\n\nThree.").after).toBe(
    "Two.\n\nThree.",
  );
});

test("outside an undo, removing what the user has since edited is a question", () => {
  expect(fit("Top.\n\nOld text.", "Top.", "Top.\n\nOld text, and mine.").overlaps).toEqual([
    { user: "Old text, and mine.", task: "" },
  ]);
});

test("nothing that the user typed is lost, and a task that changes nothing leaves their bytes", () => {
  const typed = fc.array(fc.tuple(fc.nat(9), fc.constantFrom("", "\n", "- ", "> ")), {
    maxLength: 3,
  });
  fc.assert(
    fc.property(
      arbitraryText,
      arbitraryText,
      typed,
      fc.boolean(),
      (base, task, typing, sparesEdits) => {
        const lines = base.split("\n");
        for (const [index, [at, lead]] of typing.entries())
          lines.splice(at + 1, 0, `${lead}mine${index}`);
        const user = lines.join("\n");
        const { after } = fit(base, task, user, { prefer: "user", sparesEdits });
        for (const index of typing.keys()) expect(after).toContain(`mine${index}`);
        expect(fit(base, base, user).after).toBe(user);
      },
    ),
    { numRuns: 1_500 },
  );
});

test("a link is put back in a canvas that Obsidian has saved its own way, with a card moved", () => {
  const cards = (file, x = 0) => [
    { id: "a", file, x },
    { id: "b", text: "Mine" },
  ];
  const [before, after] = ["Kept.md", "Old.md"].map((file) =>
    JSON.stringify({ nodes: cards(file) }, null, 2),
  );
  const saved = (x) => JSON.stringify({ nodes: cards("Kept.md", x).reverse(), edges: [] });
  expect(fit(before, after, saved(0), UNDO, "A.canvas").after).toBe(after);
  const merged = fit(before, after, saved(7), UNDO, "A.canvas");
  expect(merged.overlaps).toEqual([]);
  expect(JSON.parse(merged.after).nodes).toEqual(cards("Old.md", 7).reverse());
});
