import type { Hooks } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import type { Feature } from "../../workbench/feature";
import { commands, ICON } from "./commands";
import { reminders } from "./commands/reports";
import { CommentScanner } from "./comment-scanner";
import { Corrections } from "./corrections";
import { depositTask } from "./deposit-task";
import { guidance } from "./guidance";
import { candidateFile, CANDIDATES } from "./inbox";
import { incidentsIn, incidentsInRejection } from "./incidents";
import { LessonLibrary } from "./library";
import { planTask } from "./plan-task";
import { PROMPTS } from "./prompts";
import { reviewTask } from "./review-task";
import { lessonSettingsSchema, settingGroups } from "./settings";
import { LessonPanel, usePendingLessons } from "./ui/lesson-panel";
import { startReminders } from "./ui/reminders";
import { WhyLine } from "./ui/why-line";
import { widenTask } from "./widen-task";
import { lessonWords } from "./words";

function hooks(razor: Razor): Partial<Hooks> {
  const library = razor.get(LessonLibrary);
  const scanner = razor.get(CommentScanner);
  const corrections = razor.get(Corrections);
  return {
    ...guidance(razor),
    reminders,
    // A lesson and the one that replaced it are alike by design.
    ownFolder: () => library.folder,
    roles: () => [["lesson", library.folder]],
    completed(task, payload) {
      // An undo may have brought candidates back.
      if (task.action !== null) razor.notify("lessons");
      return corrections.notice(() => incidentsIn(razor, task, payload));
    },
    rejected: (review, hunks) =>
      razor.queue.withVaultLock(() =>
        corrections.notice(() => incidentsInRejection(razor, review, hunks)),
      ),
    noteChanged(path) {
      library.noteChanged(path);
      scanner.noteChanged(path);
    },
    close: () => scanner.stop(),
  };
}

/** Turns the user's corrections and remarks into notes that guide later tasks. */
export const lessons = {
  order: 50,
  words: lessonWords,
  settings: { lessons: lessonSettingsSchema.prefault({}) },
  prompts: PROMPTS,
  records: { [CANDIDATES]: candidateFile },
  tasks: [reviewTask, planTask, depositTask, widenTask],
  hooks,
  commands,
  panels: [
    {
      id: "lessons",
      icon: ICON,
      title: (words) => lessonWords(words).title,
      View: LessonPanel,
      useCount: usePendingLessons,
    },
  ],
  settingGroups,
  views: { footer: WhyLine, start: startReminders },
} satisfies Feature;
