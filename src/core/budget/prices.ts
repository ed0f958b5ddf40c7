import * as z from "zod";
import { isLocal, type ProviderProfile } from "../models/profile";
import type { Rates } from "../trace/charges";

const usd = z.number().nonnegative();

/** US dollars per million tokens, and per thousand searches. A rate left out is that of its plain kind. */
export const priceSchema = z.object({
  input: usd,
  output: usd,
  cachedInput: usd.optional(),
  cacheWrite: usd.optional(),
  reasoning: usd.optional(),
  search: usd.optional(),
  /** The day on which it was right. */
  asOf: z.iso.date(),
});

export type Price = z.output<typeof priceSchema>;

export const RATE_NAMES = [
  "input",
  "cachedInput",
  "cacheWrite",
  "output",
  "reasoning",
  "search",
] as const satisfies readonly (keyof Rates)[];

/** The user's own rows, by model name. They replace the bundled ones. */
export const ownPricesSchema = z.record(z.string(), priceSchema).default({});
export type OwnPrices = Readonly<Record<string, Price>>;

const openAi = (input: number, cachedInput: number, output: number, asOf: string): Price => ({
  input,
  cachedInput,
  output,
  asOf,
  cacheWrite: 1.25 * input,
  search: 10,
});

const gemini = (input: number, cachedInput: number, output: number, asOf: string): Price => ({
  input,
  cachedInput,
  output,
  asOf,
  search: 14,
});

const embedding = (input: number, asOf: string): Price => ({ input, output: 0, asOf });

/** Standard tiers, from public price catalogues. A model's later rows are announced changes. */
const BUNDLED: Readonly<Record<string, readonly [Price, ...Price[]]>> = {
  "gpt-6-luna": [openAi(0.1, 0.01, 0.5, "2026-09-22")],
  "gpt-6.1-terra": [openAi(1, 0.05, 5, "2026-11-12")],
  "gemini-3.5-flash-lite": [gemini(0.3, 0.03, 2.5, "2026-10-22")],
  "gemini-3.8-flash": [
    gemini(0.75, 0.075, 3.75, "2026-11-12"),
    gemini(1.5, 0.15, 7.5, "2027-01-01"),
  ],
  "gemini-4-hydrogen": [gemini(1.5, 0.075, 7.5, "2026-11-12")],
  "deepseek-flash": [{ input: 0.3, cachedInput: 0.006, output: 1.2, asOf: "2026-09-14" }],
  "text-embedding-3-small": [embedding(0.02, "2025-07-04")],
  "text-embedding-3-large": [embedding(0.13, "2025-07-04")],
  "gemini-embedding-2": [embedding(0.2, "2026-07-22")],
  "gemini-embedding-001": [embedding(0.15, "2026-07-22")],
};

export type PriceRow = Price & Readonly<{ model: string; isOwn: boolean }>;

/** How a model is named in the table. Gemini accepts its names with a prefix. */
export const priceKey = (modelName: string): string =>
  modelName
    .trim()
    .toLowerCase()
    .replace(/^models\//, "");

/** The prices in force on `day`, by model name. */
export function priceTable(own: OwnPrices, day: string): PriceRow[] {
  const rows = new Map<string, PriceRow>();
  for (const [model, prices] of Object.entries(BUNDLED)) {
    const price = prices.findLast(({ asOf }) => asOf <= day) ?? prices[0];
    rows.set(model, { model, ...price, isOwn: false });
  }
  for (const [name, price] of Object.entries(own))
    rows.set(priceKey(name), { model: priceKey(name), ...price, isOwn: true });
  return [...rows.values()];
}

const FREE: Omit<Price, "asOf"> = { input: 0, output: 0, search: 0 };

/**
 * The profile's own prices, else those of the table's row with this very name. A local model is free,
 * unless it has a vendor's name behind a compatible API, as at a proxy.
 */
export function ratesFor(profile: ProviderProfile, table: readonly PriceRow[]): Rates | null {
  const row = table.find(({ model }) => model === priceKey(profile.modelName));
  const runsItself = isLocal(profile) && ["ollama", "embedded"].includes(profile.apiType);
  const listed = row?.isOwn || !runsItself ? row : undefined;
  const price: typeof FREE | undefined = profile.prices
    ? {
        search: listed?.search,
        cacheWrite: cacheWriteAt(profile.prices.input, listed),
        ...profile.prices,
      }
    : (listed ?? (isLocal(profile) ? FREE : undefined));
  if (!price) return null;
  const { input, output, cachedInput = input, cacheWrite = input, reasoning = output } = price;
  return { input, cachedInput, cacheWrite, output, reasoning, search: price.search ?? null };
}

/** A profile names no price for cache writes, so the table's surcharge holds. */
const cacheWriteAt = (input: number, listed: Price | undefined): number | undefined =>
  listed?.cacheWrite && listed.input > 0 ? (input * listed.cacheWrite) / listed.input : undefined;
