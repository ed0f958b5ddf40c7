import type { CliWords } from "../../../i18n/cli-words";
import { assessmentOf, headlineOf } from "../../../features/lessons/words/index";
import { CARRIERS, type Candidate, type Carrier } from "../../../features/lessons/candidate";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import type { CommandTools, Report } from "../../../core/commands/command";
import { hunkNumbers } from "../../../core/commands/held-tasks";
import { confirmPlan, describePlan } from "../lesson-plan";
import { findPaths } from "../../../core/commands/note-arguments";
import { choiceOption, UsageError } from "../options";
import { assertNoPreview, startJob } from "../../../core/commands/preview";
import type { Session } from "../session";
import { failureOf, reportTasks, settle } from "../../../core/commands/task-report";

type Selection = number[] | "all";
type PlanOptions = Readonly<{ as?: Carrier; plan?: true; from?: string }>;

export function addLessonCommands({ program, words, action }: CommandTools): void {
  const { cli: help } = words.lessons;
  const carrierOption = choiceOption(words, "--as <carrier>", help.as, CARRIERS);
  const lessons = program
    .command("lessons")
    .description(help.lessons)
    .option("--dropped", help.dropped)
    .action(action((session, { dropped }: { dropped?: true }) => showInbox(session, dropped)));
  lessons.command("review").description(help.review).action(action(review));
  lessons
    .command("deposit")
    .description(help.deposit)
    .argument("<numbers>", undefined, hunkNumbers(words))
    .addOption(carrierOption)
    .option("--plan", help.plan)
    .action(
      action(async (session, selection: Selection, options: PlanOptions) =>
        curate(
          session,
          session.razor.lessons.plan(await chosen(session, selection), options.as),
          options,
        ),
      ),
    );
  lessons
    .command("confirm")
    .description(help.confirm)
    .action(
      action(async (session) => {
        const plan = await session.razor.lessons.waitingPlan();
        if (!plan) throw new ProblemError({ code: "no-lesson-plan" });
        return confirmPlan(session, plan, []);
      }),
    );
  lessons
    .command("ignore")
    .description(help.ignore)
    .argument("[numbers]", undefined, hunkNumbers(words))
    .action(action(ignore));
  lessons
    .command("why <reason...>")
    .description(help.why)
    .action(
      action(async (session, reason: string[]) => {
        assertNoPreview(session.options, "lessons why", words);
        await session.razor.lessons.corrections.explain(reason.join(" "));
        return showInbox(session);
      }),
    );
  lessons.command("list [note]").description(help.list).action(action(list));
  lessons
    .command("index")
    .description(help.index)
    .action(
      action(async (session) =>
        reportTasks(session, await startJob(session, session.razor.lessons.rebuildIndex())),
      ),
    );
  program
    .command("remember <text...>")
    .description(help.remember)
    .option("--from <note>", help.from)
    .addOption(carrierOption)
    .option("--plan", help.plan)
    .action(
      action(async (session, text: string[], options: PlanOptions) => {
        const [path] = await findPaths(session, options.from === undefined ? [] : [options.from]);
        return curate(
          session,
          session.razor.lessons.remember(text.join(" "), path, options.as),
          options,
        );
      }),
    );
}

function describe(candidate: Candidate, mark: string, words: CliWords["lessons"]): string[] {
  const { stage, at, signal, context } = candidate;
  const place = context.source ? `${context.source.path}:${context.source.line}` : context.taskId;
  const details = [
    [words.stages[stage], at.slice(0, 10), place].filter(Boolean).join(" · "),
    signal,
    ...assessmentOf(candidate, words),
  ];
  return [
    `${mark} ${headlineOf(candidate)}`,
    ...details.filter(Boolean).map((line) => `   ${line}`),
  ];
}

async function showInbox({ razor, words: all }: Session, withDropped = false): Promise<Report> {
  const words = all.lessons;
  const { pending, dropped, malformed } = await razor.lessons.inbox();
  return {
    json: {
      pending,
      dropped,
      malformed: malformed.map((problem) => ({ ...problem, message: all.problem(problem) })),
    },
    lines: [
      ...pending.flatMap((candidate, place) => describe(candidate, `${place + 1}.`, words)),
      pending.length > 0 ? words.cli.next : words.inbox.empty,
      ...(dropped.length > 0
        ? [words.inbox.dropped(dropped.length) + (withDropped ? "" : " (--dropped)")]
        : []),
      ...(withDropped ? dropped : []).flatMap((candidate) => describe(candidate, "-", words)),
      ...malformed.map((problem) => all.problem(problem)),
      ...((await razor.lessons.waitingPlan())
        ? [`${words.plan.waiting} ${words.cli.toConfirm}`]
        : []),
    ],
  };
}

async function chosen({ razor, words }: Session, selection: Selection): Promise<Candidate[]> {
  const { pending } = await razor.lessons.inbox();
  if (selection === "all") return [...pending];
  if (pending.length === 0) throw new ProblemError({ code: "no-candidates" });
  if (selection.some((place) => place >= pending.length))
    throw new UsageError(words.lessons.cli.noSuch(pending.length));
  return pending.filter((_, place) => selection.includes(place));
}

async function review(session: Session): Promise<Report> {
  const job = session.razor.lessons.review(await chosen(session, "all"));
  const tasks = await settle(session, await startJob(session, job));
  const { json, lines } = await showInbox(session);
  return {
    json: { tasks, ...json },
    lines,
    failures: tasks.flatMap((task) => failureOf(task, session)),
  };
}

async function curate(
  session: Session,
  job: Job,
  { plan: stopsAtPlan }: PlanOptions,
): Promise<Report> {
  const { razor, terminal, options } = session;
  const words = session.words.lessons;
  if (!stopsAtPlan && !options.preview) terminal.assertAnswerable(words.cli.question);
  const tasks = await settle(session, await startJob(session, job));
  const plan =
    tasks.every(({ status }) => status === "Completed") && (await razor.lessons.waitingPlan());
  if (!plan) return reportTasks(session, tasks);
  if (!stopsAtPlan) return confirmPlan(session, plan, tasks);
  return {
    json: { tasks, plan: plan.items },
    lines: [...describePlan(plan, words), words.cli.toConfirm],
  };
}

async function ignore(session: Session, selection: Selection = "all"): Promise<Report> {
  assertNoPreview(session.options, "lessons ignore", session.words);
  const candidates = await chosen(session, selection);
  await session.razor.lessons.ignore(candidates);
  const { json } = await showInbox(session);
  return { json, lines: [session.words.lessons.inbox.ignored(candidates.length)] };
}

async function list(session: Session, note: string | undefined): Promise<Report> {
  const words = session.words.lessons;
  const [path] = await findPaths(session, note === undefined ? [] : [note]);
  const lessons = await (path === undefined
    ? session.razor.lessons.all()
    : session.razor.lessons.forNote(path));
  const active = lessons.filter(({ isActive }) => isActive).length;
  return {
    json: { lessons },
    lines: [
      ...lessons.map(
        (one) =>
          `${one.path}${one.isActive ? "" : ` (${words.cli.deprecated})`}\n   ${one.whenToLoad}`,
      ),
      words.inbox.library(active, lessons.length - active),
    ],
  };
}
