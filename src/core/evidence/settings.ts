import * as z from "zod";
import { bareAddress, parseAddress } from "../models/address";
import { anyFolder } from "../notes/folder-setting";

export const EVIDENCE_KINDS = ["provider", "wikipedia", "searxng", "vault"] as const;

const address = z
  .string()
  .trim()
  .refine((text) => text === "" || parseAddress(text)?.password === "", "address")
  // Earlier versions stored a query, which was never sent and may hold a key.
  .overwrite(bareAddress)
  .default("");

/** Where claims are looked up. */
export const evidenceSettingsSchema = z.strictObject({
  source: z.enum(EVIDENCE_KINDS).default("provider"),
  folder: anyFolder.default("Sources"),
  /** Empty is Wikipedia in the note's language. */
  wikipediaUrl: address,
  searxngUrl: address,
  /** Told to Wikipedia in a header, which earns a faster pace. */
  contact: z
    .string()
    .trim()
    .regex(/^[!-'*-~]*$/, "contact")
    .default(""),
  /** The user has accepted the terms of Grounding with Google Search. */
  geminiGrounding: z.boolean().default(false),
});

export type EvidenceSettings = z.output<typeof evidenceSettingsSchema>;
