import { messageOf, ProblemError } from "../../core/ports/problem";

/** Runs Obsidian's file calls, and reports their refusals as `file-error`. */
export async function onDisk<T>(path: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof ProblemError) throw error;
    throw new ProblemError({ code: "file-error", path, detail: messageOf(error) });
  }
}
