// Shows that the simulation can fail: breaks each safeguard in turn, and expects a breach of its rule.
// npm run bench safeguards -- [PATTERN, such as "Rule 12"]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build } from "esbuild";

/** The rule, the safeguard, and the edit to a file under src/ that removes it. */
// prettier-ignore
const BREAKS: [number, string, string, string, string][] = [
  [1, "a new node is valid", "features/authoring/stub-text.ts", 'nodeState: "Stub"', 'nodeState: "Seed"'],
  [2, "a model's edit demotes an Evergreen", "core/queue/task-runner.ts", "backToDraft(edit, outcome.modelWrote)", "edit"],
  [3, "a restart resumes nothing", "core/queue/queue-state.ts", 'this.suspend({ code: "interrupted" });', "for (const task of this.order) if (task.record.status === \"Running\") update(task, { status: \"Waiting\" });"],
  [3, "prose is reviewed", "core/queue/task-runner.ts", "(outcome.review && !isAnswered) || holdsTask(outcome.check, answered)", "false"],
  [4, "the snapshot comes first", "core/changes/change-writer.ts", "await this.snapshots.open(snapshot);", "void this.snapshots.open(snapshot).catch(() => {});"],
  [4, "a change is merged onto newer text", "core/changes/reconcile.ts", "current === before || current === after", "true"],
  [4, "an overlap keeps a copy", "core/changes/rebase.ts", 'overlaps.length > 0 && prefer === "task" && current !== null', "false"],
  [4, "recovery rolls back", "core/changes/change-writer.ts", "this.rollBack(snapshot, snapshot.changes.files, cut)", "this.rollBack(snapshot, [], cut)"],
  [4, "recovery finishes a written task", "core/queue/task-queue.ts", "this.endings.recover().then(hooks.locked)", "writer.recover().then(hooks.locked)"],
  [5, "data cannot close its tag", "core/models/prompt.ts", "hashJson(input.data).slice(0, 12)", '"000000000000"'],
  [6, "stored files are versioned", "core/storage/json-store.ts", "formatVersion: format.version", "formatVersion: 0"],
  [7, "a lock stops a model", "features/duplicates/duplicate-finder.ts", "if (lock) throw new ProblemError(lock);", ""],
  [8, "one task to a note", "core/queue/scheduler.ts", "else if (!this.clashes(task))", "else"],
  [8, "the limit on running tasks", "core/queue/scheduler.ts", "this.runs.size >= state.concurrency", "false"],
  [9, "capabilities are checked", "core/models/profile.ts", "!capabilities.includes(capability)", "false"],
  [10, "keys are taken out of errors", "core/models/connection.ts", 'rest.replaceAll(secret, "[hidden]")', "rest"],
  [10, "a trace names no note text", "core/queue/task-runner.ts", "payload: { step } }", "payload: { step: JSON.stringify(replies[step]) } }"],
  [12, "the rules are read before each request", "core/privacy/way-out.ts", "const fault = await privacy.look();", "const fault = null;"],
  [12, "a request is cleared again after a wait", "core/privacy/way-out.ts", "throw new Withdrawn();", "return;"],
  [12, "a withheld note is refused", "core/privacy/way-out.ts", "if (first) throw new ProblemError(first);", ""],
  [12, "comments are taken out", "core/privacy/way-out.ts", "withoutComments(text)", "text"],
  [12, "a revision sees placeholders", "core/notes/hidden-text.ts", "text: applySplices(note, splices),", "text: note,"],
  [12, "links are masked", "core/privacy/way-out.ts", "data: mask.hide(visible)", "data: visible"],
  [12, "link definitions are masked", "core/privacy/file-names.ts", "...each(DEFINITION, ([, , address]) => address),", ""],
  [12, "links in code are masked", "core/privacy/file-names.ts", "[...scanLinks(text), ...byLine]", "scanLinks(text)"],
  [12, "a link follows a file that has moved", "core/privacy/vault-files.ts", "reached.size > 0 ?", "true ?"],
  [12, "embeddings take the way out", "core/engine/embeddings.ts", "request(cleared.data, cleared.recheck)", "request(material.data)"],
  [12, "web searches take the way out", "core/engine/find-evidence.ts", "source(queryOf(data), signal", "source(queryOf(written), signal"],
  [12, "a rule is read as it was meant", "core/privacy/folder-rules.ts", "isList ? listedIn(rule) : [rule];", "isList ? [] : [rule];"],
  [12, "a vanished folder stops sending", "core/privacy/privacy.ts", "if (folder !== undefined) return", "if (false) return"],
  [12, "a tag counts wherever it stands", "core/privacy/note-marks.ts", ".split(`#${tag}`)", ".split(` #${tag}`)"],
  [12, "links on the disk are followed", "core/privacy/folder-rules.ts", "if (await reach?.(path)) return true;", "void reach;"],
  [12, "the archive is under every rule", "core/privacy/privacy.ts", "this.isArchived(path) || this.ruleOf(rule)", "this.ruleOf(rule)"],
  [12, "a private name becomes no alias", "features/duplicates/resolution-task.ts", "paths.push(path);", "void path;"],
  [12, "what is written from a private note is private", "core/privacy/privacy.ts", "await this.strictestOrigin(path, text, new Set())", "null"],
  [12, "an attachment is as private as the notes that embed it", "core/privacy/privacy.ts", "if (!isAttachment(path) || !this.withholdsAny(false)) return [];", "return [];"],
  [12, "Obsidian's excluded files are left out", "core/privacy/privacy.ts", "filters.map(filterOf)", "[]"],
  [12, "what leaves a pattern stops sending", "core/privacy/privacy.ts", "gone.folder } : escape;", "gone.folder } : null;"],
  [12, "a server is asked whether it forwards", "core/models/ollama-adapter.ts", "entry.remote_host", "false"],
  [12, "a local address proves nothing", "core/models/profile.ts", 'profile.locality.is : "unknown"', 'profile.locality.is : isAtLoopback(profile) ? "local" : "unknown"'],
  [12, "settings that were put back stop sending", "core/settings/settings-file.ts", 'finding("rewound")', "finding()"],
  [12, "settings that are gone stop sending", "core/settings/settings-file.ts", 'finding("missing")', "finding()"],
  [12, "spending is remembered outside the vault", "core/budget/ledger.ts", "known ?? {}", "{}"],
  [12, "other devices' spending counts", "core/budget/budget.ts", "sumAccounts([own, elsewhere])", "own"],
  [12, "a search reserves its pages", "core/models/gate.ts", " + bound.inputTokens;", ";"],
  [12, "a search with no bound is refused", "core/budget/worst-case.ts", "worstCase.isOpenEnded && rates", "false && rates"],
  [12, "a call must fit under the caps", "core/budget/budget.ts", "needed > 0 && roundUsd(spent + needed) > limit", "false"],
];

for (const [rule, safeguard, file, sound, broken] of BREAKS) {
  if (!new RegExp(process.argv[2] ?? "").test(`Rule ${rule}, ${safeguard}`)) continue;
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
  const { stdout } = spawnSync(
    process.execPath,
    [outfile, "--first", ...(rule === 12 ? ["--secrecy", "--seeds", "400"] : ["--seeds", "3000"])],
    { encoding: "utf8" },
  );
  const [, seed, caught] = /^Seed (\d+): Rule (\d+)/.exec(stdout) ?? [];
  console.log(
    `Rule ${rule}, ${safeguard}: ${seed ? `caught at seed ${seed}, by rule ${caught}` : "NOT CAUGHT"}`,
  );
  if (!seed) process.exitCode = 1;
}
