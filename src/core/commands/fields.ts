import * as z from "zod";
import type { CapUnit } from "../budget/caps";
import { mayHoldKey, parseAddress } from "../models/address";
import type { CommandWords } from "../words/vocabulary";
import { UsageError } from "./command";

/** What a host needs to know of a field of a command's input, beyond its schema. */
export interface FieldTraits {
  /** Stands for the value in the help. */
  readonly placeholder?: string;
  /** From the text that is typed to the value that the schema checks. May throw a `UsageError`. */
  readonly fromText?: (typed: string, words: CommandWords) => unknown;
  /** What to give instead of a wrong value. */
  readonly expected?: (words: CommandWords) => string;
  /** The command is given the note's vault path. */
  readonly isNote?: true;
  /** Of such a field: a PDF will do too. */
  readonly takesPdf?: true;
  /** A flag that takes all the words after it, and not only one each time that it is given. */
  readonly takesRest?: true;
}

const TRAITS = new WeakMap<z.core.$ZodType, FieldTraits>();

/** Wrap the result in `optional`, `default` or `z.array` as needed. */
export function field<Schema extends z.ZodType>(schema: Schema, traits: FieldTraits): Schema {
  TRAITS.set(schema, traits);
  return schema;
}

export type InputField = FieldTraits &
  Readonly<{
    isFlag: boolean;
    isList: boolean;
    isRequired: boolean;
    choices?: readonly string[];
    byDefault: unknown;
  }>;

export function describeField(schema: z.core.$ZodType): InputField {
  const absent = z.safeParse(schema, undefined);
  let [inner, isList] = [schema, false];
  while (
    !TRAITS.has(inner) &&
    (inner instanceof z.ZodOptional || inner instanceof z.ZodDefault || inner instanceof z.ZodArray)
  ) {
    isList ||= inner instanceof z.ZodArray;
    inner = inner.unwrap();
  }
  return {
    ...TRAITS.get(inner),
    isList,
    isFlag: inner instanceof z.ZodBoolean,
    isRequired: !absent.success,
    choices: inner instanceof z.ZodEnum ? inner.options.map(String) : undefined,
    byDefault: absent.data,
  };
}

export const flag = z.boolean().optional();

export const textField = (placeholder = "text"): z.ZodString => field(z.string(), { placeholder });

export const noteField = (traits: FieldTraits = {}): z.ZodString =>
  field(z.string(), { placeholder: "note", isNote: true, ...traits });

export const wholeNumber = (most: number): z.ZodInt =>
  field(z.int().min(1).max(most), {
    placeholder: "n",
    fromText: Number,
    expected: (words) => words.usage.wholeNumber(most),
  });

/** In any letter case. */
export const oneOf = <const Choice extends string>(
  choices: readonly Choice[],
): z.ZodType<Choice, Choice> =>
  field(z.enum(choices), {
    fromText: (typed) => choices.find((one) => one.toLowerCase() === typed.trim().toLowerCase()),
    expected: (words) => words.usage.oneOf(choices),
  });

/** Takes dollars with or without their sign, and tokens with or without commas. */
export function amountIn(unit: CapUnit, typed: string): number {
  const digits = typed.trim().replace(unit === "usd" ? /^\$/ : /,(?=\d{3}\b)/g, "");
  return digits === "" ? NaN : Number(digits);
}

export const amountField = (unit: CapUnit): z.ZodNumber =>
  field((unit === "usd" ? z.number() : z.int()).nonnegative(), {
    placeholder: "n",
    fromText: (typed) => amountIn(unit, typed),
    expected: (words) => words.usage.notAnAmount,
  });

const MOST_POSITIONS = 1_000_000;

/** Typed as `all`, `none` or `1,3`, and counted from 0. */
export const positionsField = field(
  z.union([z.literal("all"), z.array(z.int().min(0).lt(MOST_POSITIONS))]),
  {
    placeholder: "numbers",
    fromText(typed) {
      const choice = typed.trim().toLowerCase();
      if (choice === "all") return choice;
      return choice === "none"
        ? []
        : choice.split(/[,，、،\s]+/).map((number) => Number(number) - 1);
    },
    expected: (words) => words.usage.notPositions,
  },
);

/** Refuses an address that is none, or that may hold a key, without quoting it. */
export function addressIn(
  typed: string,
  words: CommandWords,
  flagName: string,
  keyVariable: string | null,
): string {
  if (mayHoldKey(typed)) throw new UsageError(words.usage.keyInAddress(flagName, keyVariable));
  if (!parseAddress(typed)) throw new UsageError(words.usage.notAnAddress(flagName));
  return typed;
}

/** A field's value from what was typed for it, or from a program. `name` is what the user knows it by. */
export function readField<Schema extends z.core.$ZodType>(
  schema: Schema,
  given: unknown,
  words: CommandWords,
  name: string,
): z.output<Schema> {
  const { fromText, expected, isList } = describeField(schema);
  const valueOf = (one: unknown): unknown =>
    // Text that means nothing must not pass for a field that was left out.
    fromText && typeof one === "string" ? (fromText(one, words) ?? NaN) : one;
  const value = isList && given !== undefined ? [given].flat().map(valueOf) : valueOf(given);
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  throw new UsageError(
    given !== undefined && expected ? `${name}: ${expected(words)}` : words.usage.required(name),
  );
}

export const readInput = <Shape extends z.ZodRawShape>(
  shape: Shape,
  given: Readonly<Record<string, unknown>>,
  words: CommandWords,
  nameOf: (key: string) => string = String,
): z.output<z.ZodObject<Shape>> =>
  Object.fromEntries(
    Object.entries(shape)
      .map(([key, schema]) => [key, readField(schema, given[key], words, nameOf(key))] as const)
      .filter(([, value]) => value !== undefined),
  ) as z.output<z.ZodObject<Shape>>;
