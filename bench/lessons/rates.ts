import { fitting } from "../../src/features/lessons/fit";
import { withSubjects } from "../../src/features/lessons/lesson-note";
import recorded from "../../test/fixtures/recordings/lesson-fit.json";

/** The kind of work, the note's name and definition, and what the user typed. */
type Task = readonly string[];

export const LESSONS = recorded.lessons;
type Recorded = (typeof LESSONS)[number];

/** The lesson as `lessons widen` left it. */
export const widened = (lesson: Recorded): Recorded => ({
  ...lesson,
  whenToLoad: withSubjects(`## When to load\n${lesson.whenToLoad}`, lesson.widened).replace(
    /.*\n/,
    "",
  ),
});

/** A concept has no definition yet while it is identified. */
const reaches = ({ whenToLoad }: Recorded, [activity, name, definition, request]: Task): boolean =>
  fitting([{ whenToLoad, isActive: true }], {
    texts: [name, request, activity === "identify" ? "" : definition],
    activity,
  }).length > 0;

/** The tasks of the other lessons in its language on which a lesson has no bearing. */
const othersFor = (lesson: Recorded): Task[] =>
  LESSONS.filter((other) => other.name !== lesson.name && other.language === lesson.language)
    .flatMap(({ related }) => related)
    .filter(([activity]) => !lesson.general || lesson.never.includes(activity));

/** For each kind of task: how many the lessons reach, of how many. */
export function ratesOf(lessons: readonly Recorded[]) {
  const count = (tasksOf: (lesson: Recorded) => readonly Task[]) => {
    const all = lessons.flatMap((lesson) => tasksOf(lesson).map((task) => reaches(lesson, task)));
    return { reached: all.filter(Boolean).length, of: all.length };
  };
  return {
    related: count(({ related }) => related),
    nearMisses: count(({ unrelated }) => unrelated),
    others: count(othersFor),
  };
}
