import type { Razor } from "../engine/razor";
import type { NodeType } from "../notes/node-types";
import { commandWords } from "../words/vocabulary";
import { UsageError } from "./command";
import type { Session } from "./session";

/** The type that was typed for `--type`: by its name in any language and letter case. */
export async function typeNamed(razor: Razor, typed?: string): Promise<NodeType | undefined> {
  if (typed === undefined) return undefined;
  const types = await razor.types.load();
  const id = types.idOf(typed);
  if (id) return id;
  const { usage } = commandWords(razor.words);
  const choices = new Set([...types.usable, ...types.unconfirmed].map((one) => one.id));
  throw new UsageError(`--type: ${usage.oneOf([...choices])}`);
}

/** The same, which also confirms the type's note. Throws if that is faulty. */
export async function confirmedType(
  { razor, options, terminal, words }: Session,
  typed?: string,
): Promise<NodeType | undefined> {
  const id = await typeNamed(razor, typed);
  if (id === undefined) return undefined;
  const { types } = razor;
  const waiting = types.current.unconfirmed.find((entry) => entry.id === id);
  if (waiting) {
    terminal.say(words.usesTypeNote(id, waiting.note.path));
    if (options.preview) types.confirmForThisRun(waiting);
    else await types.confirm(waiting);
  }
  return types.current.forWriting(id).id;
}
