import type { Razor } from "../engine/razor";
import { isBuiltIn, type NodeType } from "../notes/node-types";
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
  const { usage, hints } = commandWords(razor.words);
  throw new UsageError(`${field}: ${usage.oneOf([...choices])}\n${hints.addType}`);
}

/** Confirms the note that claims a type, if there is one. Throws if it is faulty. */
export async function confirmType(
  { razor, options, terminal, words }: Session,
  id: NodeType,
): Promise<void> {
  const { types } = razor;
  const entry = types.current.entryOf(id);
  if (entry?.fault) throw new ProblemError(entry.fault);
  if (!entry || entry.isConfirmed) return;
  if (options.preview) types.confirmForThisRun(entry);
  else await types.confirm(entry);
  if (!options.preview && !options.dryRun) terminal.say(words.usesTypeNote(id, entry.note.path));
}

/** The value of `--type`, which confirms the note of the type that it names. */
export async function confirmedType(
  session: Session,
  typed?: string,
): Promise<NodeType | undefined> {
  if (typed === undefined) return undefined;
  const { razor, terminal, words } = session;
  const id = await typeNamed(razor, typed);
  const entry = razor.types.current.entryOf(id);
  // Whoever names a built-in type has not named a stranger's note that would replace it.
  if (isBuiltIn(id) && entry && !entry.isConfirmed)
    terminal.say(words.ignoresTypeNote(id, entry.note.path));
  else await confirmType(session, id);
  return id;
}
