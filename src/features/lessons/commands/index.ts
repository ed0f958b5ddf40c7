import * as z from "zod";
import { UsageError } from "../../../core/commands/command";
import { flag, noteField, oneOf, positionsField, textField } from "../../../core/commands/fields";
import { startJob } from "../../../core/commands/start-job";
import { failureOf, settle } from "../../../core/commands/task-report";
import type { Razor } from "../../../core/engine/razor";
import { ProblemError } from "../../../core/ports/problem";
import { commandsWith } from "../../../workbench/command-table";
import { CARRIERS, type Candidate } from "../candidate";
import { COMMENT_TEMPLATE } from "../comments";
import { Corrections } from "../corrections";
import { Lessons } from "../lessons";
import { openRemember } from "../ui/drafting";
import { lessonWords } from "../words";
import { confirmPlan, draftPlan } from "./plan";
import { listLessons, showInbox } from "./reports";

const command = commandsWith(lessonWords);

export const ICON = "graduation-cap";

const PLAN_FLAGS = { as: oneOf(CARRIERS).optional(), plan: flag };
const sentence = z.array(textField()).min(1);

/** Pending candidates, by their places in the inbox. */
async function chosen(razor: Razor, places: readonly number[] | "all"): Promise<Candidate[]> {
  const { pending } = await razor.get(Lessons).inbox();
  if (places === "all") return pending;
  if (pending.length === 0) throw new ProblemError({ code: "no-candidates" });
  if (places.some((place) => place >= pending.length))
    throw new UsageError(lessonWords(razor.words).terminal.noSuch(pending.length));
  return pending.filter((_, place) => places.includes(place));
}

export const commands = [
  command("lessons", {
    input: { dropped: flag },
    run: ({ dropped }, session) => showInbox(session, dropped),
    actions: {
      "open-lessons": {
        on: "palette",
        icon: ICON,
        run: ({ shell }) => shell.revealSidebar("lessons"),
      },
      "insert-lesson-candidate": {
        on: "editor",
        icon: "message-square-plus",
        paletteOnly: true,
        // The cursor goes into the first field.
        at:
          (_, { insert }) =>
          () =>
            insert(COMMENT_TEMPLATE, COMMENT_TEMPLATE.indexOf('""') + 1),
      },
    },
  }),

  command("lessons review", {
    async run(_, session) {
      const job = session.razor.get(Lessons).review(await chosen(session.razor, "all"));
      const tasks = await settle(session, await startJob(session, job));
      const { json, lines } = await showInbox(session);
      return {
        json: { tasks, ...json },
        lines,
        failures: tasks.flatMap((task) => failureOf(task, session)),
      };
    },
  }),

  command("lessons deposit", {
    input: { numbers: positionsField, ...PLAN_FLAGS },
    args: ["numbers"],
    async run({ numbers, as, plan }, session) {
      const { razor } = session;
      return draftPlan(session, razor.get(Lessons).plan(await chosen(razor, numbers), as), plan);
    },
  }),

  command("lessons confirm", {
    run: async (_, session) =>
      confirmPlan(session, await session.razor.get(Lessons).requirePlan(), []),
  }),

  command("lessons discard", {
    hasNoPreview: true,
    async run(_, { razor, words }) {
      const plan = await razor.get(Lessons).requirePlan();
      await razor.get(Lessons).dropPlan(plan);
      return {
        json: { plan: plan.items },
        lines: [lessonWords(words).terminal.discarded(plan.items.length)],
      };
    },
  }),

  command("lessons ignore", {
    input: { numbers: positionsField.optional() },
    args: ["numbers"],
    hasNoPreview: true,
    async run({ numbers = "all" }, session) {
      const candidates = await chosen(session.razor, numbers);
      await session.razor.get(Lessons).ignore(candidates);
      const { json } = await showInbox(session);
      return { json, lines: [lessonWords(session.words).inbox.ignored(candidates.length)] };
    },
  }),

  command("lessons why", {
    input: { reason: sentence },
    args: ["reason"],
    hasNoPreview: true,
    async run({ reason }, session) {
      await session.razor.get(Corrections).explain(reason.join(" "));
      return showInbox(session);
    },
  }),

  command("lessons list", {
    input: { note: noteField().optional() },
    args: ["note"],
    async run({ note }, { razor, words }) {
      const lessons = razor.get(Lessons);
      const listed = await (note === undefined ? lessons.all() : lessons.forNote(note));
      return listLessons(listed, lessonWords(words));
    },
  }),

  command("lessons index", {
    job: (_, razor) => razor.get(Lessons).rebuildIndex(),
    actions: { "rebuild-lesson-index": { on: "palette", icon: ICON } },
  }),

  command("lessons widen", {
    job: (_, razor) => razor.get(Lessons).widen(),
    actions: { "widen-lessons": { on: "palette", icon: ICON } },
  }),

  command("remember", {
    input: { text: sentence, from: noteField().optional(), ...PLAN_FLAGS },
    args: ["text"],
    run: ({ text, from, as, plan }, session) =>
      draftPlan(session, session.razor.get(Lessons).remember(text.join(" "), from, as), plan),
    actions: {
      remember: { on: "palette", icon: ICON, run: (workbench) => openRemember(workbench) },
      "remember-selection": {
        on: "editor",
        icon: ICON,
        at: (workbench, { note, selection: text }) =>
          text && note?.status.mayRead && !note.status.isArchived
            ? () => openRemember(workbench, { text, path: note.status.path })
            : null,
      },
    },
  }),
];
