import { SAVED_SCOPES } from "../budget/caps";
import { localityOf, serverOf, type ProviderProfile } from "../models/profile";
import { problemOf } from "../ports/problem";
import type { Job } from "../queue/job";
import type { Session } from "./session";

/** The servers that each run has asked about. */
const asked = new WeakMap<Session, Set<string>>();

export const hasDollarCap = ({ options, razor }: Session): boolean =>
  options.maxUsd !== undefined ||
  SAVED_SCOPES.some((scope) => razor.spending.caps[scope].usd !== null);

/** Asks once a run, and only a person: `--yes` vouches for no server. */
export async function asksIfLocal(session: Session, profile: ProviderProfile): Promise<boolean> {
  const { terminal, words } = session;
  const [server, servers] = [serverOf(profile), asked.get(session) ?? new Set<string>()];
  if (!terminal.isInteractive || servers.has(server)) return false;
  asked.set(session, servers.add(server));
  return terminal.confirm(words.questions.isLocal(server), false);
}

/** Whether the user now says that this provider is local. A saved one keeps the answer. */
async function settles(session: Session, profile: ProviderProfile): Promise<boolean> {
  if (localityOf(profile) !== "unknown" || !(await asksIfLocal(session, profile))) return false;
  await session.razor.providers.stateLocal(profile.providerId);
  return true;
}

/** Runs `work` again if it was refused for want of an answer that the user then gives. */
export async function askingIfLocal<T>(session: Session, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const problem = problemOf(error);
    const profile =
      problem.code === "locality-unknown" && session.razor.providers.inUse(problem.provider);
    if (profile && (await settles(session, profile))) return askingIfLocal(session, work);
    throw error;
  }
}

/** Under a cap in dollars, asks about each unpriced server before the job's tasks would fail on it. */
export async function settleFreeServers(session: Session, job: Job): Promise<void> {
  const { jobs, providers, spending } = session.razor;
  if (!session.terminal.isInteractive || !hasDollarCap(session)) return;
  for (const { providerId } of (await jobs.preview(job)).destinations) {
    const profile = providers.inUse(providerId);
    if (profile && !spending.ratesFor(profile)) await settles(session, profile);
  }
}
