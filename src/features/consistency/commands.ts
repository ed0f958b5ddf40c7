import * as z from "zod";
import { flag, noteField, oneOf, textField, wholeNumber } from "../../core/commands/fields";
import { chooseEmbeddings } from "../../core/commands/run-embeddings";
import type { Session } from "../../core/commands/session";
import { startJob, termsOf } from "../../core/commands/start-job";
import { failureOf, reportTasks, runJob, settle } from "../../core/commands/task-report";
import { LIMITS } from "../../core/ports/limits";
import type { TaskRecord } from "../../core/queue/task";
import { commandsWith } from "../../workbench/command-table";
import { Consistency } from "./consistency";
import { DEFAULT_PAIR_LIMIT } from "./contradictions";
import { lineOfQuotation } from "./places";
import { ORIGINS, reportIn, warnsOf } from "./report";
import {
  adviceOn,
  describeContradiction,
  describeEvidence,
  describeProgress,
  describeReport,
  indented,
} from "./report-text";
import { openCheck } from "./ui/check-dialog";
import { openContradictions } from "./ui/contradictions-dialog";
import { openGuideNotes } from "./ui/remedies";
import { consistencyWords } from "./words";

const command = commandsWith(consistencyWords);

/** Gives the task that lists the note in the map, if the user wants it listed. */
async function offerEntry(session: Session, path: string, map?: string): Promise<TaskRecord[]> {
  const { razor, terminal, words } = session;
  const consistency = razor.get(Consistency);
  const { cli } = consistencyWords(words);
  if (!terminal.isInteractive || !(await terminal.confirm(cli.addEntry, false))) return [];
  const summary = await terminal.text(cli.entrySummary, await consistency.summaryOf(path));
  return settle(session, await startJob(session, await consistency.addToMap(path, summary, map)));
}

const check = command("check", {
  input: {
    note: noteField(),
    map: noteField().optional(),
    principles: noteField().optional(),
    related: z.array(noteField({ takesRest: true })).optional(),
    summary: textField().optional(),
    origin: oneOf(ORIGINS).optional(),
  },
  args: ["note"],
  job: ({ note, ...options }, razor) => razor.get(Consistency).check(note, options),

  async run({ note, ...options }, session) {
    const { razor, words } = session;
    const consistency = razor.get(Consistency);
    const job = await consistency.check(note, options);
    const tasks = await settle(session, await startJob(session, job));
    const report = tasks[0] && (await consistency.reportOf(tasks[0].taskId));
    if (!report) return reportTasks(session, tasks);

    const failures = report.verdict === "fail" ? [consistencyWords(words).cli.failed(note)] : [];
    const listing = warnsOf(report, "not-listed")
      ? await offerEntry(session, note, options.map)
      : [];
    tasks.push(...listing);
    const listed = listing.length > 0 ? (await reportTasks(session, listing)).lines : [];
    const checks = report.checks.map((one) => ({
      ...one,
      evidence: describeEvidence(note, one, words).join("\n"),
    }));
    return {
      json: { tasks, ...report, checks, actions: adviceOn(report, words) },
      lines: [...describeReport(report, words), ...listed],
      failures: [...failures, ...tasks.flatMap((task) => failureOf(task, session))],
    };
  },

  actions: {
    "check-consistency": {
      on: "note",
      icon: "scale",
      rank: "button",
      when: ({ mayRead, hasProse }) => mayRead && hasProse,
      run: (workbench, { status }) => openCheck(workbench, status.path),
    },
  },
});

/** Gives what went wrong without stopping the scan. */
async function scan(session: Session): Promise<readonly string[]> {
  const [failures] = await session.razor.gather("scanInSession", session);
  if (failures) return failures;
  await chooseEmbeddings(session);
  await session.razor.get(Consistency).scan();
  return [];
}

/** As a terminal or an editor opens it. */
const placed = (path: string, line: number | null): string =>
  line === null ? path : `${path}:${line}`;

const contradictions = command("contradictions", {
  input: { limit: wholeNumber(LIMITS.queuedTasks).default(DEFAULT_PAIR_LIMIT), list: flag },

  async run({ limit, list }, session) {
    const { razor, terminal, options, words } = session;
    const said = consistencyWords(words).contradictions;
    const failures = await scan(session);
    const plan = await razor.get(Consistency).contradictions(limit);
    const { tokens, usd } = await razor.jobs.estimate(plan.job);
    const cost = words.budget.predicted(words.budget.estimate({ tokens, usd }));
    const asks = plan.pairs > 0 && !list;
    const terms = asks ? termsOf(await razor.jobs.preview(plan.job), words) : [];
    const question = [said.calls(plan.pairs), ...terms, words.questions.goOn].join("\n");
    const goesOn = asks && (options.preview ?? (await terminal.confirm(question, true)));
    const tasks = goesOn
      ? await settle(session, await startJob(session, plan.job, { isAgreed: true }))
      : [];

    const now = goesOn ? await razor.get(Consistency).contradictions(limit) : plan;
    const findings = [];
    for (const { a, b, finding } of now.judged) {
      if (!finding) continue;
      const lineA = await lineOfQuotation(razor, a, finding.noteQuote);
      const lineB = await lineOfQuotation(razor, b, finding.otherQuote);
      findings.push({ a, b, lineA, lineB, finding });
    }
    const unconfirmed = now.judged.filter(({ outcome }) => outcome === "unconfirmed");
    return {
      json: {
        tasks,
        cost: { pairs: plan.pairs, tokens, usd },
        findings: findings.map(({ finding: { noteQuote, otherQuote, reason }, ...places }) => ({
          ...places,
          quoteA: noteQuote,
          quoteB: otherQuote,
          reason,
        })),
        unconfirmed: unconfirmed.map(({ a, b }) => ({ a, b })),
        judged: now.judged.length,
        unjudged: now.pairs + now.later,
        skipped: now.skipped,
      },
      lines: [
        ...findings.flatMap(({ a, b, lineA, lineB, finding }, index) => [
          `${index + 1}.`,
          ...indented(
            describeContradiction(placed(a, lineA), { ...finding, path: placed(b, lineB) }, words),
          ),
        ]),
        ...unconfirmed.map(({ a, b }) => said.unconfirmed(a, b)),
        ...describeProgress(now, words),
        ...(list && plan.pairs > 0 ? [`${said.calls(plan.pairs)} ${cost}`] : []),
      ],
      failures: [...failures, ...tasks.flatMap((task) => failureOf(task, session))],
    };
  },

  actions: { "find-contradictions": { on: "palette", icon: "scale", run: openContradictions } },
});

const scaffold = command("scaffold", {
  async run(_, session) {
    const consistency = session.razor.get(Consistency);
    const report = await runJob(session, consistency.scaffold());
    const guides = await consistency.guides();
    const paths = Object.values(guides).filter((path) => path !== null);
    return { ...report, json: { ...report.json, ...guides }, lines: [...paths, ...report.lines] };
  },
  actions: { scaffold: { on: "palette", icon: "map", run: openGuideNotes } },
});

const listInMap = command("map", {
  input: {
    note: noteField(),
    summary: textField("summary").optional(),
    map: noteField().optional(),
  },
  args: ["note", "summary"],
  async job({ note, summary, map }, razor) {
    const consistency = razor.get(Consistency);
    return consistency.addToMap(note, summary ?? (await consistency.summaryOf(note)), map);
  },
});

/** It writes no note: the proposal still waits for its review. */
const overrule = command("overrule", {
  input: { task: z.string() },
  args: ["task"],
  hasNoPreview: true,
  async run({ task }, { razor, words }) {
    await razor.queue.overrule(task);
    const review = await razor.reviews.open(task);
    const findings = reportIn(review)?.checks.flatMap((one) => one.findings) ?? [];
    return {
      json: { tasks: [await razor.log.get(task)] },
      lines: [
        ...findings.flatMap((one) => describeContradiction(review.path, one, words)),
        consistencyWords(words).ui.overruled,
        words.hints.review(task),
      ],
    };
  },
});

export const consistencyCommands = [check, overrule, contradictions, scaffold, listInMap];
