import type { Condition, FieldType } from "./contract";

export type Value = string | number | boolean | readonly string[];

const fold = (value: unknown): unknown =>
  typeof value === "string" ? value.trim().toLowerCase() : value;

/** Texts are compared in any letter case. A field with no value meets no condition. */
export function holds({ op, value: wanted }: Condition, value: Value | undefined): boolean {
  if (value === undefined) return false;
  const texts = [value]
    .flat()
    .map((item) => String(fold(item)))
    .filter(Boolean);
  switch (op) {
    case "eq":
      return fold(value) === fold(wanted);
    case "ne":
      return fold(value) !== fold(wanted);
    case "gt":
      return Number(value) > Number(wanted);
    case "gte":
      return Number(value) >= Number(wanted);
    case "lt":
      return Number(value) < Number(wanted);
    case "lte":
      return Number(value) <= Number(wanted);
    case "contains":
      return texts.some((text) => text.includes(String(fold(wanted))));
    case "empty":
      return texts.length === 0;
    case "not_empty":
      return texts.length > 0;
  }
}

/** Whether the operator and the value suit a field of this type. */
export function suits({ op, value }: Condition, type: FieldType): boolean {
  if (op === "eq" || op === "ne") return typeof value === type;
  const isText = type === "string" || type === "string[]";
  if (op === "contains") return isText && typeof value === "string";
  return op === "empty" || op === "not_empty"
    ? isText
    : type === "number" && typeof value === "number";
}

/** Whether every value of the type meets one of the conditions. It tries each boundary, and each side of it. */
export function cover(conditions: readonly Condition[], type: FieldType): boolean {
  const named = conditions.flatMap(({ value }) => value ?? []);
  const numbers = named.map(Number);
  const texts = ["", "\0", ...named.flatMap((value) => [String(value), `${String(value)}\0`])];
  const probes: Record<FieldType, Value[]> = {
    boolean: [true, false],
    number: [-Infinity, Infinity, ...numbers.flatMap((a) => numbers.map((b) => (a + b) / 2))],
    string: texts,
    "string[]": texts.map((text) => [text]),
  };
  return probes[type].every((probe) => conditions.some((condition) => holds(condition, probe)));
}

const SIGNS = {
  eq: "=",
  ne: "≠",
  gt: ">",
  gte: "≥",
  lt: "<",
  lte: "≤",
  contains: "∋",
  empty: "= ∅",
  not_empty: "≠ ∅",
};

/** The same in every language. */
export const conditionText = ({ field, op, value = "" }: Condition): string =>
  `${field} ${SIGNS[op]} ${String(value)}`.trim();
