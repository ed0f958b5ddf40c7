// How many related and unrelated tasks are reached by lessons that a capable model wrote.
//
//   npm run bench lessons            both parts
//   npm run bench lessons -- tune    only the part that the rules were worked out on
import { LESSONS, ratesOf, widened } from "./lessons/rates";

const GROUPS = {
  all: () => true,
  "today's prompt": ({ prompt }) => prompt === "lists",
  "on a subject, today's prompt": ({ general, prompt }) => !general && prompt === "lists",
  "on a subject, 0.1.0's prompt": ({ general, prompt }) => !general && prompt === "prose",
  general: ({ general }) => general,
  English: ({ language }) => language === "en",
  Chinese: ({ language }) => language === "zh",
};

for (const part of process.argv[2] ? [process.argv[2]] : ["tune", "held"]) {
  const lessons = LESSONS.filter((lesson) => lesson.part === part);
  const groups = [
    ...Object.entries(GROUPS).map(([group, isIn]) => [group, lessons.filter(isIn)]),
    ["0.1.0's, widened", lessons.filter((lesson) => lesson.widened).map(widened)],
  ];
  const rows = groups.map(([group, members]) => {
    const rates = ratesOf(members);
    const cells = Object.entries(rates).map(([kind, { reached, of }]) => [
      kind,
      `${reached}/${of} (${Math.round((100 * reached) / of)}%)`,
    ]);
    return [group, Object.fromEntries(cells)];
  });
  console.log(part);
  console.table(Object.fromEntries(rows));
}
