/** Processor time rather than the clock's, so that other programs on the machine count for less. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export type Timed<T> = { ms: number; result: T };

/** The quickest of `runs`. */
export function time<T>(runs: number, work: () => T): Timed<T> {
  const timings = Array.from({ length: runs }, () => {
    const start = cpuMs();
    const result = work();
    return { ms: cpuMs() - start, result };
  });
  return timings.sort((a, b) => a.ms - b.ms)[0];
}

/** The mean over `queries` of the quickest of five passes. */
export function timeEach<T>(queries: number[], ask: (query: number) => T): Timed<T[]> {
  const quickest = queries.map(() => Infinity);
  const passes = Array.from({ length: 5 }, () =>
    queries.map((query, at) => {
      const start = cpuMs();
      const answer = ask(query);
      quickest[at] = Math.min(quickest[at], cpuMs() - start);
      return answer;
    }),
  );
  return { ms: quickest.reduce((sum, ms) => sum + ms) / queries.length, result: passes[0] };
}

export const showMs = (ms: number): string => `${Number(ms.toPrecision(3))} ms`;

export function printRow(label: string, figures: string, target?: string, met?: boolean): void {
  const verdict = target === undefined ? "" : `target ${target}: ${met ? "met" : "MISSED"}`;
  console.log(`${label.padEnd(52)} ${figures.padEnd(36)} ${verdict}`.trimEnd());
}

export function printRatio(label: string, ours: number, theirs: number, target?: number): void {
  const ratio = theirs / ours;
  const figures = `${showMs(ours)} vs ${showMs(theirs)} = ${ratio.toFixed(1)}x`;
  if (target === undefined) printRow(label, figures);
  else printRow(label, figures, `${target}x`, ratio >= target);
}
