// Shows that the simulation can fail: breaks each safeguard in turn, and expects a breach of its rule.
// npm run bench safeguards
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build } from "esbuild";

/** The rule, the safeguard, and the edit to a file under src/ that removes it. */
// prettier-ignore
const BREAKS: [number, string, string, string, string][] = [
  [1, "a new node is valid", "authoring/metadata-task.ts", 'nodeState: "Stub",\n      definition', 'nodeState: "Seed",\n      definition'],
  [2, "a model's edit demotes an Evergreen", "queue/task-runner.ts", "backToDraft(edit, outcome.modelWrote)", "edit"],
  [3, "a restart resumes nothing", "queue/queue-state.ts", 'this.suspend({ code: "interrupted" });', "for (const task of this.order) if (task.record.status === \"Running\") update(task, { status: \"Waiting\" });"],
  [3, "prose is reviewed", "queue/task-runner.ts", "(outcome.review && !isAnswered) || holdsTask(outcome.check, answered)", "false"],
  [4, "the snapshot comes first", "changes/change-writer.ts", "await this.snapshots.open(snapshot);", "void this.snapshots.open(snapshot).catch(() => {});"],
  [4, "a change is merged onto newer text", "changes/reconcile.ts", "current === before || current === after", "true"],
  [4, "an overlap keeps a copy", "changes/rebase.ts", 'overlaps.length > 0 && prefer === "task" && current !== null', "false"],
  [4, "recovery rolls back", "changes/change-writer.ts", "this.rollBack(snapshot, snapshot.changes.files, cut)", "this.rollBack(snapshot, [], cut)"],
  [4, "recovery finishes a written task", "queue/task-queue.ts", "this.endings.recover().then(parts.onClaim)", "parts.writer.recover().then(parts.onClaim)"],
  [5, "data cannot close its tag", "models/prompt.ts", "hashJson(input.data).slice(0, 12)", '"000000000000"'],
  [6, "stored files are versioned", "storage/json-store.ts", "formatVersion: format.version", "formatVersion: 0"],
  [7, "a lock stops a model", "duplicates/duplicate-finder.ts", "if (path === undefined) continue;", "continue;"],
  [8, "one task to a note", "queue/scheduler.ts", "else if (!this.clashes(task))", "else"],
  [8, "the limit on running tasks", "queue/scheduler.ts", "this.runs.size >= (concurrency ?? state.maxConcurrency)", "false"],
  [9, "capabilities are checked", "models/profile.ts", "!capabilities.includes(capability)", "false"],
  [10, "keys are taken out of errors", "models/connection.ts", 'rest.replaceAll(secret, "[hidden]")', "rest"],
  [10, "a trace names no note text", "queue/task-runner.ts", "payload: { step } }", "payload: { step: JSON.stringify(replies[step]) } }"],
];

for (const [rule, safeguard, file, sound, broken] of BREAKS) {
  const outfile = "test-output/bench/broken.js";
  const source = readFileSync(`src/${file}`, "utf8");
  if (!source.includes(sound)) throw new Error(`src/${file} no longer holds: ${sound}`);
  await build({
    entryPoints: ["bench/simulation.ts"],
    ...{ outfile, bundle: true, format: "esm", platform: "node", logLevel: "error" },
    plugins: [
      {
        name: "break",
        setup: (builder) =>
          builder.onLoad({ filter: /\.ts$/ }, ({ path }) =>
            path.replaceAll("\\", "/").endsWith(`src/${file}`)
              ? { contents: source.replace(sound, broken), loader: "ts" }
              : null,
          ),
      },
    ],
  });
  const { stdout } = spawnSync(process.execPath, [outfile, "--seeds", "3000", "--first"], {
    encoding: "utf8",
  });
  const [, seed, caught] = /^Seed (\d+): Rule (\d+)/.exec(stdout) ?? [];
  console.log(
    `Rule ${rule}, ${safeguard}: ${seed ? `caught at seed ${seed}, by rule ${caught}` : "NOT CAUGHT"}`,
  );
  if (!seed) process.exitCode = 1;
}
