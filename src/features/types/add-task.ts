import * as z from "zod";
import { fileChanges, NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { freePath } from "../../core/notes/free-path";
import { tidyName, toFileName } from "../../core/notes/names";
import { isTypeName } from "../../core/notes/types/type-note";
import { LANGUAGES } from "../../core/ports/language";
import { ProblemError } from "../../core/ports/problem";
import { joinPath } from "../../core/ports/vault";
import { AT_ONCE, type Job } from "../../core/queue/job";
import type { TaskHandler } from "../../core/queue/task-handler";
import { nameFor, shippedAs, typeNoteText } from "./type-texts";
import { typeWords } from "./words";

declare module "../../core/ports/problem" {
  interface ProblemKinds {
    "bad-type-name": { name: string };
  }
}

const TYPE_ADDITION = "TypeAddition";

const payloadSchema = z.object({ id: z.string(), language: z.enum(LANGUAGES) });
type Payload = z.output<typeof payloadSchema>;

/** The id that a type of this name has, or would have. */
export async function idFor({ types }: Razor, typed: string): Promise<string> {
  const name = tidyName(typed);
  const id = (await types.load()).idOf(name) ?? shippedAs(name) ?? name;
  if (!isTypeName(id)) throw new ProblemError({ code: "bad-type-name", name });
  return id;
}

/** Gives a type its note, unless it has one. */
export async function additionJob(razor: Razor, typed: string): Promise<Job> {
  const id = await idFor(razor, typed);
  if (razor.types.current.entryOf(id)) return { requests: [] };
  const payload: Payload = { id, language: razor.words.language };
  return {
    requests: [
      {
        taskType: TYPE_ADDITION,
        label: nameFor(id, payload.language),
        targetId: `type-${id}`,
        payload,
      },
    ],
    ...AT_ONCE,
  };
}

export const addTask = ({ vault, settings, types }: Razor): TaskHandler<Payload> => ({
  taskType: TYPE_ADDITION,
  payload: payloadSchema,
  needs: [],
  writesTypes: true,

  async run({ id, language }) {
    if ((await types.load()).entryOf(id)) return { changes: NO_CHANGES };
    // Under its bare name it would capture links to a note such as "Work".
    const name = toFileName(typeWords(language).fileName(nameFor(id, language)));
    const path = await freePath(vault, joinPath(settings.current.typesFolder, `${name}.md`));
    return { changes: fileChanges({ path, before: null, after: typeNoteText(id, language) }) };
  },

  async afterCompletion({ id, language }, { paths: [path] }) {
    if (path) await types.confirm({ id, note: { path, text: typeNoteText(id, language) } });
  },
});
