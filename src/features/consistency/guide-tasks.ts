import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { inertLine } from "../../core/notes/inert-text";
import type { Language } from "../../core/notes/node-types";
import type { TaskHandler } from "../../core/queue/task-handler";
import { entriesFor } from "./guide-notes";
import type { ConsistencyParts } from "./parts";
import { guidePaths } from "./sources";

export const GUIDE_SCAFFOLD = "GuideScaffold";
export const MAP_ENTRY = "MapEntry";

/** Neither holds an entry or a confirmed principle: those are the user's to write. */
const TEMPLATES: Record<Language, Record<"map" | "principles", string>> = {
  en: {
    map: "Your index. List each note as a link and a one-line summary, under any headings you like:\n`- [[Note]]: what it says`\n\n## Notes\n",
    principles:
      "What you hold to be true, one statement to an item. The consistency check uses only the items that you have ticked.\n\n- [ ] Replace this with a principle of yours, then tick it.\n",
  },
  zh: {
    map: "你的索引。每篇笔记写成一个链接加一句摘要，标题随意：\n`- [[笔记]]：它讲了什么`\n\n## 笔记\n",
    principles:
      "你认定成立的命题，每项一条。一致性检查只使用你勾选过的条目。\n\n- [ ] 把这一行换成你的一条原则，然后勾选它。\n",
  },
};

/** Creates whichever of the map and principles notes is missing. */
export const scaffoldTask = (parts: ConsistencyParts): TaskHandler<null> => ({
  taskType: GUIDE_SCAFFOLD,
  payload: z.null(),
  needs: [],

  async run() {
    const { consistency, language } = parts.settings();
    const existing = guidePaths(parts, await parts.catalog.index());
    const missing = (["map", "principles"] as const).filter((guide) => existing[guide] === null);
    const texts = new Map(
      missing.map((guide) => [`${consistency[`${guide}Note`]}.md`, TEMPLATES[language][guide]]),
    );
    const files = Array.from(texts, ([path, after]) => ({ path, before: null, after }));
    return { changes: fileChanges(...files) };
  },
});

const entrySchema = z.object({ path: z.string(), map: z.string(), summary: z.string() });

export type EntryPayload = z.infer<typeof entrySchema>;

/** Lists a note at the end of the map, unless it is listed already. */
export const mapEntryTask = ({ catalog }: ConsistencyParts): TaskHandler<EntryPayload> => ({
  taskType: MAP_ENTRY,
  payload: entrySchema,
  needs: [],

  async run({ path, map, summary }) {
    const { links } = await catalog.index();
    const before = await catalog.textAt(map);
    if (entriesFor(path, { path: map, text: before }, links).length > 0) {
      return { changes: fileChanges() };
    }
    const name = links.linkTextFor(path);
    const lineEnd = before.includes("\r\n") ? "\r\n" : "\n";
    const gap = before === "" || before.endsWith("\n") ? "" : lineEnd;
    const entry = [`- [[${name}]]`, inertLine(summary)].filter(Boolean).join(": ");
    return { changes: fileChanges({ path: map, before, after: before + gap + entry + lineEnd }) };
  },
});
