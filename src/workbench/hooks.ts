import { useEffect, useRef } from "preact/hooks";
import { useSignal } from "@preact/signals";
import type { Topic } from "../core/engine/razor";
import { problemOf, type Problem } from "../core/ports/problem";
import { coalesce } from "../core/storage/coalesce";
import { useWorkbench } from "./workbench";

/** Both are null until the first answer. A reload keeps showing the last one. */
export type Loaded<T> = Readonly<{ value: T | null; problem: Problem | null }>;

/** Asks the core, and again when `inputs` or one of the watched things changes. Bursts are coalesced, and with `gatherMs` a reload first waits for more changes. */
export function useLoaded<T>(
  load: () => T | Promise<T>,
  inputs: readonly unknown[],
  watched: readonly Topic[] = [],
  gatherMs = 0,
): Loaded<T> {
  const { razor } = useWorkbench();
  const loaded = useSignal<Loaded<T>>({ value: null, problem: null });
  const latestLoad = useRef(load);
  latestLoad.current = load;

  useEffect(() => {
    const stale = new AbortController();
    let isFirst = true;
    const gather = async (): Promise<void> => {
      if (!isFirst && gatherMs > 0) await new Promise((done) => window.setTimeout(done, gatherMs));
      isFirst = false;
    };
    const reload = coalesce(async () => {
      let answer: Loaded<T>;
      try {
        answer = { value: await latestLoad.current(), problem: null };
      } catch (error) {
        answer = { value: null, problem: problemOf(error) };
      }
      if (!stale.signal.aborted) loaded.value = answer;
    }, gather);
    void reload();
    const unsubscribe = razor.subscribe((change) => {
      if (watched.includes(change)) void reload();
    });
    return () => {
      stale.abort();
      unsubscribe();
    };
  }, [...inputs]);
  return loaded.value;
}

/** The note that the user is in, if any. */
export function useActiveNote(): string | null {
  const { shell } = useWorkbench();
  const active = useSignal(shell.activeNote());
  useEffect(() => shell.onActiveNote(() => (active.value = shell.activeNote())), []);
  return active.value;
}

/** The value, once it has stopped changing for `pauseMs`. */
export function useSettled<T>(value: T, pauseMs: number): T {
  const settled = useSignal(value);
  useEffect(() => {
    const timer = window.setTimeout(() => (settled.value = value), pauseMs);
    return () => window.clearTimeout(timer);
  }, [value]);
  return settled.value;
}

export interface ActionState {
  readonly busy: boolean;
  /** Why the last run failed. */
  readonly problem: Problem | null;
  /** Ignored while busy, so that a double click does nothing twice. */
  readonly run: (work: () => Promise<unknown>) => void;
}

/** Something the user sets off, with its progress and failure for the component to show. */
export function useAction(): ActionState {
  const busy = useSignal(false);
  const problem = useSignal<Problem | null>(null);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (busy.peek()) return;
    [busy.value, problem.value] = [true, null];
    try {
      await work();
    } catch (error) {
      problem.value = problemOf(error);
    } finally {
      busy.value = false;
    }
  };
  return { busy: busy.value, problem: problem.value, run: (work) => void run(work) };
}
