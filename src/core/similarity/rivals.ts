/** Below these odds a link is neither a duplicate nor a rival to one, and is not kept. */
export const MIN_ODDS = -5;

type Edge = Readonly<{ a: number; b: number; odds: number }>;

/** For each of a link's two notes, the log-odds of its best link to any third note. */
export type Rivals = readonly [number, number];

export function rivalsAmong(links: readonly Edge[]): (link: Edge) => Rivals {
  const leaders = new Map<number, { partner: number; best: number; runnerUp: number }>();
  const offer = (note: number, partner: number, odds: number): void => {
    const known = leaders.get(note);
    if (known && odds <= known.best) known.runnerUp = Math.max(known.runnerUp, odds);
    else leaders.set(note, { partner, best: odds, runnerUp: known?.best ?? MIN_ODDS });
  };
  for (const { a, b, odds } of links) {
    offer(a, b, odds);
    offer(b, a, odds);
  }
  const rivalOf = (note: number, partner: number): number => {
    const known = leaders.get(note);
    return (known?.partner === partner ? known.runnerUp : known?.best) ?? MIN_ODDS;
  };
  return ({ a, b }) => [rivalOf(a, b), rivalOf(b, a)];
}
