import * as z from "zod";
import type { Report } from "../../../core/commands/command";
import { field, noteField, wholeNumber } from "../../../core/commands/fields";
import type { Session } from "../../../core/commands/session";
import { POSSIBLE_THRESHOLD } from "../../../core/similarity/limits";
import { percent } from "../../../core/words/format";
import { commandsWith } from "../../../workbench/command-table";
import type { Workbench } from "../../../workbench/workbench";
import {
  matchesOf,
  startScan,
  type FoundDuplicates,
  type Match,
  type MatchTier,
} from "../duplicate-finder";
import { DuplicateResolver } from "../duplicate-resolver";
import { duplicateWords } from "../words";
import { scanWithProgress } from "./scanning";

const PAIRS_LISTED = 30;
const LINES_COMPARED = 8;

const command = commandsWith(duplicateWords);

function showDuplicates({ razor, shell }: Workbench): void {
  shell.revealSidebar("duplicates");
  startScan(razor);
}

const thresholdField = field(z.number().min(POSSIBLE_THRESHOLD).max(1), {
  placeholder: "x",
  fromText: (typed) => Number(typed.replace(",", ".")),
  expected: (words) => words.usage.between(POSSIBLE_THRESHOLD, 1),
});

export const duplicatesCommand = command("duplicates", {
  input: { note: z.array(noteField()).default([]), threshold: thresholdField.optional() },
  args: ["note"],
  actions: { "find-duplicates": { on: "palette", icon: "copy", run: showDuplicates } },

  async run({ note: paths, threshold }, session) {
    if (paths.length > 1) return sideBySide(session, paths);
    const { notes, skipped, failures, ...found } = await scanWithProgress(session, threshold);
    const [path] = paths;
    const { clusters, pairs } = path === undefined ? found : about(path, found);
    const json = { clusters, pairs, noteCount: notes, skipped };
    if (path !== undefined && clusters[0]) {
      const compared = await sideBySide(session, clusters[0].members);
      return { json: { ...json, ...compared.json }, lines: compared.lines, failures };
    }

    const { words } = session;
    const messages = duplicateWords(words);
    const say = messages.terminal;
    const { likely, possible } = matchesOf({ clusters, pairs });
    const describe = (tier: MatchTier, { score, reasons, paths }: Match): string[] => [
      `${messages[tier]}  ${percent(score)}  ${messages.reasons(reasons)}`,
      ...paths.map((member) => `  ${member}`),
    ];
    const lines = [
      ...likely.flatMap((match) => describe("likely", match)),
      ...possible.slice(0, PAIRS_LISTED).flatMap((match) => describe("possible", match)),
      ...(possible.length > PAIRS_LISTED ? [say.more(possible.length - PAIRS_LISTED)] : []),
      ...skipped.map(({ problem }) => words.problem(problem)),
      say.summary(notes, clusters.length, possible.length),
      ...(clusters.length > 0 ? [say.howToResolve] : []),
    ];
    return { json, lines, failures };
  },
});

export const similarCommand = command("similar", {
  input: { note: noteField(), limit: wholeNumber(1_000).default(10) },
  args: ["note"],
  actions: {
    "similar-notes": {
      on: "palette",
      icon: "git-compare",
      when: ({ shell }) => shell.activeNote() !== null,
      run: showDuplicates,
    },
  },

  async run({ note: a, limit }, session) {
    const say = duplicateWords(session.words);
    const scanned = await scanWithProgress(session);
    const { clusters, pairs: known } = about(a, scanned);
    const similar = await session.razor.similarity.similarTo(a, limit);
    const pairs = similar.map(({ path: b, score, reasons }) => {
      const tier = known.find((pair) => pair.a === b || pair.b === b)?.tier ?? "possible";
      return { a, b, score, tier, reasons };
    });
    const lines = pairs.map(
      ({ b, score, reasons }) => `${percent(score).padStart(4)}  ${b}  (${say.reasons(reasons)})`,
    );
    return {
      json: { clusters, pairs },
      lines: lines.length > 0 ? lines : [say.noneSimilar],
      failures: scanned.failures,
    };
  },
});

const about = (path: string, { clusters, pairs }: FoundDuplicates): FoundDuplicates => ({
  clusters: clusters.filter(({ members }) => members.includes(path)),
  pairs: pairs.filter(({ a, b }) => a === path || b === path),
});

async function sideBySide({ razor, words }: Session, paths: readonly string[]): Promise<Report> {
  const { terminal: say, dialog } = duplicateWords(words);
  const comparison = await razor.get(DuplicateResolver).compare(paths);
  const lines = comparison.notes.flatMap(({ path, body, backlinks }) => [
    `${path}  (${dialog.backlinks(backlinks)}${path === comparison.survivor ? `, ${say.survivor}` : ""})`,
    ...body
      .split(/\r?\n/)
      .filter(Boolean)
      .slice(0, LINES_COMPARED)
      .map((line) => `  | ${line}`),
  ]);
  return { json: comparison, lines: [...lines, say.howToResolve] };
}
