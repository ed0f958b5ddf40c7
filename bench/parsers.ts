// How each parser's time grows on its worst inputs: one mark, or two, repeated. Linear is a ratio of 4.
// npm run bench parsers
import { attempt, PARSERS, PIECES } from "../test/faults/parsers";

const SMALL = 10_000;
const MOST_GROWTH = 9;
/** Below this, the clock is mostly noise. */
const LEAST_MS = 40;

function timeOf(parse: (text: string) => unknown, unit: string, size: number): number {
  const text = unit.repeat(Math.ceil(size / unit.length));
  const start = process.cpuUsage();
  attempt(parse, text);
  return process.cpuUsage(start).user / 1000;
}

const units = [...PIECES, ...PIECES.flatMap((piece) => [`${piece}a`, `${piece} a `])];
for (const [name, parse] of Object.entries(PARSERS)) {
  const steep = units.flatMap((unit) => {
    if (timeOf(parse, unit, 4 * SMALL) < LEAST_MS) return [];
    const [small, large] = [SMALL, 4 * SMALL].map((size) =>
      Math.min(timeOf(parse, unit, size), timeOf(parse, unit, size)),
    );
    return large > LEAST_MS && large / small > MOST_GROWTH
      ? `${JSON.stringify(unit)} ${(large / small).toFixed(0)}× (${large.toFixed(0)} ms)`
      : [];
  });
  console.log(`${name}: ${steep.join(", ") || `linear on all ${units.length} inputs`}`);
  if (steep.length > 0) process.exitCode = 1;
}
