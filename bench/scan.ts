// How a scan with no embeddings grows with the vault, and what a rescan after one edit costs.
// npm run bench scan -- [--notes 100000]
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { generateNotes } from "./duplicates/generated-vault";
import { openIndex, scratchFolder, writeVault } from "./duplicates/open-index";

const CLI = "dist/cli.js";
const TARGETS = { growth: 15, megabytes: 1024, rescanShare: 0.05 };

const { values } = parseArgs({
  options: { notes: { type: "string", default: "100000" }, "time-matching": { type: "string" } },
});

const cpuSeconds = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** Runs in a process of its own, so that nothing is warm. */
async function printMatchingTime(root: string): Promise<void> {
  const times: number[] = [];
  await openIndex(root, join(root, ".index")).refresh({
    onProgress: ({ stage }) => stage === "matching" && times.push(cpuSeconds()),
  });
  console.log(times[times.length - 1] - times[0]);
}

const timeMatching = (root: string): number =>
  Number(execFileSync(process.execPath, [process.argv[1], "--time-matching", root]));

function runDuplicates(root: string) {
  const scratch = scratchFolder();
  const [probe, usageFile] = [join(scratch, "probe.mjs"), join(scratch, "usage.json")];
  appendFileSync(
    probe,
    `import { writeFileSync } from "node:fs";
     process.on("exit", () => writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage())));`,
  );
  const start = performance.now();
  const output = execFileSync(
    process.execPath,
    ["--import", pathToFileURL(probe).href, CLI, "--vault", root, "duplicates", "--json"],
    { maxBuffer: Infinity, encoding: "utf8" },
  );
  const seconds = (performance.now() - start) / 1000;
  const usage = JSON.parse(readFileSync(usageFile, "utf8")) as NodeJS.ResourceUsage;
  const { clusters } = JSON.parse(output) as { clusters: { members: string[] }[] };
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, cpu, megabytes: usage.maxRSS / 1024, clusters };
}

function measure(count: number) {
  const notes = [...generateNotes(count)];
  const root = writeVault(notes);
  mkdirSync(join(root, ".obsidian"));
  const first = runDuplicates(root);
  const firstMatching = timeMatching(root);
  appendFileSync(join(root, notes[0].path), "One more line.\n");
  const again = runDuplicates(root);
  const rescanShare = timeMatching(root) / firstMatching;

  const planted = new Set(
    notes.flatMap(({ path, duplicateOf }) =>
      duplicateOf ? [[path, duplicateOf].sort().join()] : [],
    ),
  );
  const found = first.clusters.filter(({ members }) =>
    planted.has([...members].sort().join()),
  ).length;
  const describe = ({ seconds, cpu, megabytes }: typeof first): string =>
    `${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of CPU), ${megabytes.toFixed(0)} MB`;
  console.log(
    `${count} notes: ${found} of ${planted.size} planted duplicates, ${first.clusters.length - found} other clusters`,
  );
  console.log(
    `  first scan      ${describe(first)}; matching alone ${firstMatching.toFixed(2)} s of CPU`,
  );
  console.log(
    `  after one edit  ${describe(again)}; matching alone ${(100 * rescanShare).toFixed(1)}% of the first`,
  );
  return { ...first, rescanShare };
}

function compareSizes(count: number): void {
  if (!existsSync(CLI)) throw new Error("Run npm run build first.");
  if (!(count >= 10)) throw new Error("--notes takes a number of at least 10.");
  const [small, large] = [measure(Math.round(count / 10)), measure(count)];
  const check = (what: string, value: number, limit: number): void =>
    console.log(
      `${value <= limit ? "met   " : "MISSED"} ${what}: ${Number(value.toPrecision(3))}, target ${limit}`,
    );
  check("CPU time for ten times the notes", large.cpu / small.cpu, TARGETS.growth);
  check("elapsed time for ten times the notes", large.seconds / small.seconds, TARGETS.growth);
  check("peak megabytes", large.megabytes, TARGETS.megabytes);
  check(
    "matching after one edit, as a share",
    Math.max(small.rescanShare, large.rescanShare),
    TARGETS.rescanShare,
  );
}

if (values["time-matching"] !== undefined) await printMatchingTime(values["time-matching"]);
else compareSizes(Number(values.notes));
