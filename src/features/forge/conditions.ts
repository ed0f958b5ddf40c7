import type { Condition, FieldType } from "./contract";

export type Value = string | number | boolean | readonly string[];

const fold = (value: unknown): unknown =>
  typeof value === "string" ? value.trim().toLowerCase() : value;

const textsIn = (value: Value): string[] =>
  [value]
    .flat()
    .map((item) => String(fold(item)))
    .filter(Boolean);

type Operator = Readonly<{ sign: string; test: (value: Value, wanted: unknown) => boolean }>;

const OPERATORS: Readonly<Record<Condition["op"], Operator>> = {
  eq: { sign: "=", test: (value, wanted) => fold(value) === fold(wanted) },
  ne: { sign: "≠", test: (value, wanted) => fold(value) !== fold(wanted) },
  gt: { sign: ">", test: (value, wanted) => Number(value) > Number(wanted) },
  gte: { sign: "≥", test: (value, wanted) => Number(value) >= Number(wanted) },
  lt: { sign: "<", test: (value, wanted) => Number(value) < Number(wanted) },
  lte: { sign: "≤", test: (value, wanted) => Number(value) <= Number(wanted) },
  contains: {
    sign: "∋",
    test: (value, wanted) => textsIn(value).some((text) => text.includes(String(fold(wanted)))),
  },
  empty: { sign: "= ∅", test: (value) => textsIn(value).length === 0 },
  not_empty: { sign: "≠ ∅", test: (value) => textsIn(value).length > 0 },
};

/** Texts are compared in any letter case. A field with no value meets no condition. */
export const holds = ({ op, value: wanted }: Condition, value: Value | undefined): boolean =>
  value !== undefined && OPERATORS[op].test(value, wanted);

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

/** The same in every language. */
export const conditionText = ({ field, op, value = "" }: Condition): string =>
  `${field} ${OPERATORS[op].sign} ${String(value)}`.trim();
