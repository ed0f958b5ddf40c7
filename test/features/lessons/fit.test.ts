import { expect, test } from "vitest";
import { fitting } from "../../../src/features/lessons/fit";
import { FOLDER, lessonNote, setUp } from "./harness";

const ENZYMES =
  "When writing about an enzyme, such as catalase, kinases, proteases, lipases or polymerases";
const SHORTENING = "Revising any note, when asked to shorten, trim or condense it";

test.each([
  [ENZYMES, ["Amylase", "An enzyme that splits starch into sugars."], "write", true],
  [ENZYMES, ["Protein kinase A"], "revise", true],
  [ENZYMES, ["Glacier", "Ice that moves under its own weight."], "write", false],
  ["When writing about enzymes or catalysts", ["Enzyme kinetics"], "write", true],
  ["When writing a note about enzymes", ["Writing systems of the note"], "write", false],
  ["When writing enzyme notes", ["Pepsin", "An enzyme of the stomach."], "write", true],
  ["When writing about a battle, including its date or outcome", ["Date palm"], "write", false],
  ["About a drug or its dose, such as aspirin", ["Aspirin"], "write", true],
  ["When writing about machine learning", ["Washing machine"], "write", false],
  ["When writing about machine learning", ["Learning"], "write", false],
  ["Merge sort, heap sort, quicksort", ["Glacier"], "merge", false],
  ["Merge sort, heap sort, quicksort", ["Radix sort"], "write", true],
  ["Sorting algorithms, sort algorithm", ["Search algorithm"], "write", false],
  ["Programming language, C++, C#", ["Vitamin C"], "write", false],
  ["When writing about glaciers %% or enzymes %%", ["Enzyme"], "write", false],
  ["When revising any note", ["Glacier"], "revise", true],
  ["When revising any note", ["Glacier"], "write", false],
  ["When revising notes, especially dense explanations", ["Glacier"], "revise", true],
  ["When writing the opening paragraph of a note", ["Glacier"], "write", true],
  ["When merging two notes that differ in age", ["Glacier"], "merge", true],
  [SHORTENING, ["Glacier", "Please shorten this"], "revise", true],
  [SHORTENING, ["Glacier", "Add an example"], "revise", false],
  ["Beim Schreiben über Enzyme", ["Enzyme"], "write", true],
  ["Enzym, Katalase, Kinase", ["Amylase", "Ein Enzym, das Stärke spaltet."], "write", true],
  ["撰写关于酶的笔记时", ["酶"], "write", true],
  ["撰写关于酶的笔记时", ["淀粉酶"], "write", true],
  ["撰写关于酶的笔记时", ["冰川"], "write", false],
  ["讨论光合作用或呼吸作用时", ["光合作用"], "write", true],
  ["撰写关于共和国的笔记时", ["国际象棋"], "write", false],
  ["修改笔记时，尤其是长篇", ["冰川"], "revise", true],
])("%s, for %j (%s): %s", (whenToLoad, texts, activity, fits) => {
  expect(fitting([{ whenToLoad, isActive: true }], { texts, activity })).toHaveLength(+fits);
});

test("a lesson on the subject comes before a general one, however many subjects it lists", () => {
  const lessons = ["When writing any note", ENZYMES].map((whenToLoad) => ({
    whenToLoad,
    isActive: true,
  }));
  expect(fitting(lessons, { texts: ["Enzyme"], activity: "write" })).toEqual(lessons.toReversed());
});

test("an ordinary note is known by its first sentence, but not by a comment", async () => {
  const { lessons } = await setUp({
    [`${FOLDER}/a.md`]: lessonNote(ENZYMES, "Substrate first."),
    "Amylase.md": "# Amylase\r\n\r\nAn **enzyme** that splits starch.\r\n",
    "Bread.md": "%% No enzyme. %%\n\nBaked dough. An enzyme helps it rise.\n",
  });
  expect(await lessons.forNote("Amylase.md")).toHaveLength(1);
  expect(await lessons.forNote("Bread.md")).toEqual([]);
});
