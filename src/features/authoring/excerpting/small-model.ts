// All that a task does otherwise when its model is too small to compose.
import type { Razor } from "../../../core/engine/razor";
import type { Source } from "../../../core/engine/sources";

const isSmall = ({ providers }: Razor, taskType: string): boolean =>
  providers.profileFor(taskType).excerptsOnly === true;

/** It chooses among the sentences of the sources, if there are any. */
export const takesExcerpts = (
  razor: Razor,
  taskType: string,
  sources: readonly Source[],
): boolean => sources.length > 0 && isSmall(razor, taskType);

/** It would only mix other notes up with its subject. */
export const takesContext = (razor: Razor, taskType: string): boolean => !isSmall(razor, taskType);

/** It makes its aliases up. */
export const credibleAliases = (razor: Razor, taskType: string, offered: string[]): string[] =>
  isSmall(razor, taskType) ? [] : offered;

/** It cannot say what language a phrase is in, or translate a heading. */
export const knowsLanguages = (razor: Razor, taskType: string): boolean =>
  !isSmall(razor, taskType);
