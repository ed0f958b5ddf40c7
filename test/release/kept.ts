import { expect } from "vitest";
import { freeze, recorded, versions } from "./releases";

/** Later versions may add to an interface, and take nothing from it. */
export function expectKept(name: string, now: string[]) {
  if (process.env.RAZOR_FREEZE) return freeze(name, [...new Set(now)].sort());
  for (const version of versions)
    expect(
      recorded(version, name).filter((entry) => !now.includes(entry)),
      version,
    ).toEqual([]);
}

/** Each key's path and type, three levels deep. Dates and paths that serve as keys are left out. */
export function shapeOf(value: unknown, path: string, depth = 3): string[] {
  if (value === null) return [path];
  if (Array.isArray(value))
    return [path, ...value.flatMap((item) => shapeOf(item, `${path}[]`, depth))];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  const fields =
    depth === 0 ? [] : Object.entries(value).filter(([key]) => /^[a-z]\w*$/i.test(key));
  return [path, ...fields.flatMap(([key, field]) => shapeOf(field, `${path}.${key}`, depth - 1))];
}
