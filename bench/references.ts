// What becomes of invented references, and of real sentences, in the reply of a model that was shown nothing.
//
//   npm run bench references                   the counts
//   npm run bench references -- asked 40       and an even sample of one outcome, to label
//   npm run bench references -- lines.txt      the outcome of each line of a file
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { blocksOf } from "../src/core/notes/blocks";
import { vetReferences } from "../src/core/notes/references/invented";
import { blockSentences } from "../src/core/notes/sentences";
import { hasPublicData, publicData } from "../test/support/public-data";

const FIXTURES = ["invented-references", "missed-references", "plain-sentences"];
const ARTICLES = ["textbook", "xquad-en", "xquad-zh", "xquad-de", "xquad-ru", "xquad-th"];
const VAULTS = ["lextoumbourou-notes", "oldwinter-knowledge-garden"];
const OUTCOMES = ["cut", "asked", "passed"];
const [chosen, size = "40"] = process.argv.slice(2);

type Result = Readonly<{ outcome: string; text: string; value: string; doubts: readonly string[] }>;

function resultOf(text: string): Result {
  const { value, doubts } = vetReferences(text, []);
  const outcome = doubts.length > 0 ? "asked" : value === text ? "passed" : "cut";
  return { outcome, text, value, doubts };
}

function print({ outcome, text, value, doubts }: Result): void {
  console.log([outcome, text, value === text ? doubts.join(" ¦ ") : `→ ${value}`].join("\t"));
}

function report(name: string, texts: readonly string[]): Result[] {
  const all = texts.map(resultOf);
  const having = (outcome?: string): Result[] => all.filter((one) => one.outcome === outcome);
  const counts = OUTCOMES.map((outcome) => `${having(outcome).length} ${outcome}`);
  console.log(`${name}: ${texts.length} texts, ${counts.join(", ")}`);
  const pool = having(chosen);
  const length = Math.min(Number(size), pool.length);
  for (let at = 0; at < length; at++) {
    const one = pool[Math.floor(((at + 0.5) * pool.length) / length)];
    if (one) print(one);
  }
  return all;
}

const linesOf = (path: string): string[] =>
  readFileSync(path, "utf8")
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "");

/** Those of paragraphs and list items, each once. */
function sentencesIn(notes: readonly string[]): string[] {
  const blocks = notes.flatMap((note) => blocksOf(note));
  const prose = blocks.filter(({ kind }) => kind === "paragraph" || kind === "item");
  return [...new Set(prose.flatMap(blockSentences))];
}

const articlesOf = (set: string): string[] =>
  linesOf(publicData("search", `${set}.notes.jsonl`)).map(
    (line) => (JSON.parse(line) as { text: string }).text,
  );

function notesOf(vault: string): string[] {
  const root = mkdtempSync(join(tmpdir(), "razor-references-"));
  execFileSync("tar", ["-xzf", publicData("vaults", `${vault}.tar.gz`), "-C", root]);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".md"),
  );
  const notes = paths.sort().map((path) => readFileSync(`${root}/${path}`, "utf8"));
  rmSync(root, { recursive: true });
  return notes;
}

if (chosen && !OUTCOMES.includes(chosen)) report(chosen, linesOf(chosen)).forEach(print);
else {
  for (const name of FIXTURES) report(name, linesOf(`test/fixtures/${name}.txt`));
  for (const set of hasPublicData ? ARTICLES : []) report(set, sentencesIn(articlesOf(set)));
  for (const vault of hasPublicData ? VAULTS : []) report(vault, sentencesIn(notesOf(vault)));
}
