import * as z from "zod";
import type { Report } from "../../../core/commands/command";
import { field } from "../../../core/commands/fields";
import type { Session } from "../../../core/commands/session";
import { explain } from "../../../core/commands/task-report";
import type { Razor } from "../../../core/engine/razor";
import { LinkResolver } from "../../../core/notes/link-resolver";
import { requiredText } from "../../../core/notes/typed-text";
import { onProblem, ProblemError } from "../../../core/ports/problem";
import { sourceTestFor } from "./folders";
import { kindOfFile } from "./kinds";
import type { SkippedSource, SourceInput } from "./source";
import { takeIn } from "./take-in";
import { sourceText } from "./taken-source";
import { intakeWords } from "./words";

/** Paths in the vault or from the shell, names of notes, folders and web addresses. */
export const sourcesField = z.array(field(z.string(), { placeholder: "source" })).min(1);

/** A path, a link or a name, as a vault path. One that means nothing stays, for `takeIn` to report. */
export async function vaultPathFor({ vault, catalog }: Razor, typed: string): Promise<string> {
  const name = typed.replace(/^!?\[\[([^|#]+).*\]\]$/, "$1").replace(/^\.(?:\/|$)|\/+$/g, "");
  const spelt = name === "" ? name : await vault.spelling(name).catch(onProblem(null));
  if (spelt !== null) return spelt;
  try {
    return (await catalog.find(name)).path;
  } catch (error) {
    if (!(error instanceof ProblemError) || error.problem.code === "note-ambiguous") throw error;
  }
  const files = new LinkResolver(await vault.list());
  const [path, namesakes] = [files.resolve(name, ""), files.namesakesOf(name)];
  if (!name.includes("/") && namesakes.length > 1)
    throw new ProblemError({ code: "note-ambiguous", name, paths: namesakes.sort() });
  return path ?? name;
}

/** What the values of a `sourcesField` mean. The plugin API has no shell, and gives `shell: null`. */
export async function sourceInputsOf(
  { razor, shell }: Pick<Session, "razor" | "shell">,
  typed: readonly string[],
): Promise<SourceInput[]> {
  const inputsOf = async (one: string): Promise<readonly SourceInput[]> => {
    if (/^[a-z][a-z\d+.-]+:\/\//i.test(one)) return [{ address: one }];
    const place =
      (await shell?.locate(one)) ?? (await vaultPathFor(razor, shell?.note(one) ?? one));
    if (typeof place === "string") return [{ path: place }];
    if (!place.isFolder) return place.files;
    // It may hold the vault, or links into it.
    const isSource = await sourceTestFor(razor, "");
    const files = place.files.flatMap((file): SourceInput[] => {
      if ("path" in file) return isSource(file.path) ? [{ ...file, comesAlong: true }] : [];
      return kindOfFile(file.name) ? [file] : [];
    });
    if (files.length === 0) throw new ProblemError({ code: "folder-without-sources", name: one });
    return files;
  };
  const inputs: (readonly SourceInput[])[] = [];
  // An unset shell variable must not pass for the whole vault.
  for (const one of typed) inputs.push(await inputsOf(requiredText(one) && one.trim()));
  return inputs.flat();
}

/** What a report says of the sources that were left out, for scripts and for people. */
export function skippedReport(
  { words }: Session,
  all: readonly SkippedSource[],
): Readonly<{ skipped: readonly object[]; failures: readonly string[] }> {
  const skipped = all.map(({ name, problem }) => ({
    name,
    error: { ...problem, message: explain(problem, words) },
  }));
  return { skipped, failures: skipped.map(({ error }) => error.message) };
}

/** The sources' text as a model would be shown it. With nothing to show, the first cause is the error. */
export async function extractReport(
  session: Session,
  inputs: readonly SourceInput[],
): Promise<Report> {
  const { razor, words, terminal } = session;
  const { signal } = new AbortController();
  const taken = await takeIn(razor, inputs, signal, ({ name, done, total }) => {
    if (total > 1) terminal.showProgress(name, done / total);
  });
  const [only, ...others] = taken.skipped;
  if (only && others.length + taken.sources.length === 0) throw new ProblemError(only.problem);

  const [sources, passages, lines]: [object[], object[], string[]] = [[], [], []];
  for (const ref of taken.sources) {
    const { path } = ref;
    const { title, isSaved, passages: own } = await sourceText(razor, ref, signal);
    sources.push({ path, title, saved: isSaved });
    let shown = "";
    for (const { page, heading, text } of own) {
      passages.push({ path, page, heading, text });
      const place = [path, page && intakeWords(words).page(page), heading]
        .filter(Boolean)
        .join(" › ");
      if (place !== shown) lines.push(`[${(shown = place)}]`);
      lines.push(text, "");
    }
  }
  const { skipped, failures } = skippedReport(session, taken.skipped);
  return { json: { sources, passages, skipped }, lines: lines.slice(0, -1), failures };
}
