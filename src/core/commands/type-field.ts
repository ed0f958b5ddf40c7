import type { Razor } from "../engine/razor";
import type { NodeType } from "../notes/node-types";
import { ProblemError } from "../ports/problem";
import { commandWords } from "../words/vocabulary";
import { UsageError } from "./command";
import type { Session } from "./session";

/** The type that was typed for a field: by its name in any language and letter case. */
export async function typeNamed(razor: Razor, typed: string, field = "--type"): Promise<NodeType> {
  const types = await razor.types.load();
  const id = types.idOf(typed);
  if (id) return id;
  const choices = new Set([...types.ids, ...types.unconfirmed.map((entry) => entry.id)]);
  throw new UsageError(`${field}: ${commandWords(razor.words).usage.oneOf([...choices])}`);
}

/** The same, which also confirms the type's note. Throws if that is faulty. */
export async function confirmedType(
  { razor, options, terminal, words }: Session,
  typed: string,
  field?: string,
): Promise<NodeType> {
  const { types } = razor;
  const id = await typeNamed(razor, typed, field);
  const entry = types.current.entryOf(id);
  if (entry?.fault) throw new ProblemError(entry.fault);
  if (entry && !entry.isConfirmed) {
    if (options.preview) types.confirmForThisRun(entry);
    else await types.confirm(entry);
    if (!options.preview) terminal.say(words.usesTypeNote(id, entry.note.path));
  }
  return id;
}
