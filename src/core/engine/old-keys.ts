import * as z from "zod";
import { bareAddress, withoutStoredKeys } from "../models/address";
import type { DataFiles } from "../ports/data-files";
import type { Host } from "../ports/host";
import { groupBy } from "../ports/lists";
import { joinPath } from "../ports/vault";
import { hashRequest } from "../queue/queue-state";
import { shardPrefixOf, VECTORS_FOLDER } from "../similarity/vectors/vector-store";
import { recalled } from "../storage/device-memory";
import { hashJson } from "../storage/hash";
import { DAMAGED_FOLDER, parseJson } from "../storage/json-store";
import { VaultLock } from "../storage/vault-lock";

const MEMORY = "keys-checked.json";

/** Where 0.1.0 stored an address, with the copies that sync makes. Its traces, snapshots and exports have none. */
const MAY_HOLD_KEY =
  /^data(?:[^/]+|\/(?:queue_state|provider_adaptations|dedup_clusters|journals\/|devices\/|last-good\/|damaged\/|history\/|vectors\/).*)\.json(?:\.tmp)?$/;
const FOLDERS = ["", "data", "data/journals", "data/devices", "data/last-good", DAMAGED_FOLDER];
const HISTORY = "data/history";

/** The rest of a JSON string. A damaged file may end within it. */
const STRING = String.raw`((?:[^"\\\r\n]|\\.)*)`;
const stringAfter = (start: string): RegExp => new RegExp(`(${start})${STRING}`, "g");

const EVIDENCE = stringAfter(String.raw`"kind": "(?:searxng|wikipedia)",\s*"address": "`);
/** An embedder's id, or an adaptation's key: the API, the address and the model. */
const idAfter = (start: string): RegExp =>
  stringAfter(String.raw`${start}"(?:lexical\+)?(?:openai|gemini|ollama) (?=https?:)`);
const EMBEDDER = idAfter('"(?:embedder|embedderId|similarityMetric)": ');
const ADAPTATION = idAfter(String.raw`\n\t\t\[\s*`);
/** A problem has a field on each line. */
const PROBLEM = /"(?:reason|pause)": \{\s*"code": .*(?:\r?\n\t*"\w+": .*)*/g;
const IN_PROBLEM = stringAfter('"(?:address|detail)": "');
/** A server may quote the path that it was asked for. 0.1.0 hid the query's values. */
const KEY_IN_QUOTE = /\/(?:sk-|AIza)[\w-]{6,}|(\/[\w.-]{0,80});[\w-]+=[^\s/"\\]*/g;

const bareId = (_: string, start: string, id: string): string =>
  start + id.replace(/^\S+/, bareAddress);

function withoutOldKeys(text: string): string {
  // Only in the settings are all fields ours.
  return (text.includes('"format": "cognitive-razor/settings"') ? withoutStoredKeys(text) : text)
    .replace(EVIDENCE, (_, start: string, address: string) => start + bareAddress(address))
    .replace(EMBEDDER, bareId)
    .replace(ADAPTATION, bareId)
    .replace(PROBLEM, (problem) =>
      problem.replace(
        IN_PROBLEM,
        (_, start: string, said: string) => start + said.replace(KEY_IN_QUOTE, "$1"),
      ),
    );
}

const taskSchema = z.object({
  record: z.object({ taskType: z.string(), payloadHash: z.string() }),
  payload: z.unknown(),
});
const tasksSchema = z.object({
  tasks: z.array(taskSchema).default([]),
  commit: z.object({ task: taskSchema }).nullish(),
});

/** A queued task is known by the hash of its payload. */
function rehashed(text: string): string {
  const { tasks = [], commit } = tasksSchema.safeParse(parseJson(text)).data ?? {};
  const hashes = new Map(
    [...tasks, ...(commit ? [commit.task] : [])].map(({ record, payload }) => [
      record.payloadHash,
      hashRequest({ ...record, payload }),
    ]),
  );
  return text.replace(
    stringAfter('"payloadHash": "'),
    (_, start: string, old: string) => start + (hashes.get(old) ?? old),
  );
}

const LATER_FORMAT = /^\t"formatVersion": (?!1\b)\d/m;

/** The same text for a newer file, and for a note's text that was kept after a crash. */
function cleanText(path: string, text: string): string {
  const clean = MAY_HOLD_KEY.test(path) && !LATER_FORMAT.test(text) ? withoutOldKeys(text) : text;
  return clean === text ? text : rehashed(clean);
}

/** The files as if they had been cleaned already, so that one that arrives at any moment shows no key. */
export const hidingOldKeys = (files: DataFiles): DataFiles => ({
  async read(path) {
    const text = await files.read(path);
    // Nothing of a shard is shown, and it must match its name.
    return text === null || path.startsWith(VECTORS_FOLDER) ? text : cleanText(path, text);
  },
  write: (path, text) => files.write(path, text),
  rename: (from, to) => files.rename(from, to),
  remove: (path) => files.remove(path),
  list: (folder) => files.list(folder),
  size: (path) => files.size(path),
});

/** What this device has read already. */
const checkedSchema = z.object({
  /** For each folder, how many of its files from the first on, and a hash of their names. */
  folders: z.record(z.string(), z.tuple([z.number(), z.string()])),
  /** The sizes of finished tasks that had a key or were torn, and so may change under the same name. */
  doubted: z.record(z.string(), z.number().nullable()),
});

type Checked = z.infer<typeof checkedSchema>;

const digest = (marks: readonly string[]): string => hashJson(marks.join("\n")).slice(0, 12);

/** Tasks and groups together in the order of their times, so that a new one comes last. */
const timeIn = (path: string): string => path.replace(/^.*\/[a-z]+-/, "");

/** The files that are new or changed since `before`, and the folders as they are now. */
async function unchecked(
  files: DataFiles,
  before: Checked,
): Promise<Readonly<{ paths: string[]; folders: Checked["folders"] }>> {
  const inside = async (folder: string): Promise<string[]> =>
    (await files.list(folder)).map((name) => joinPath(folder, name));
  const days = (await inside(HISTORY)).filter((path) => /\/\d{8}$/.test(path));
  const paths: string[] = [];
  const folders: Checked["folders"] = {};
  for (const folder of [...FOLDERS, ...days]) {
    const all = (await inside(folder)).filter((path) => MAY_HOLD_KEY.test(path));
    all.sort((a, b) => (timeIn(a) < timeIn(b) ? -1 : 1));
    // A finished task gains no address, so its name is enough.
    const marks = folder.startsWith(HISTORY)
      ? all
      : await Promise.all(all.map(async (path) => `${path} ${await files.size(path)}`));
    const [count = 0, hash] = before.folders[folder] ?? [];
    for (const path of all.slice(hash === digest(marks.slice(0, count)) ? count : 0))
      paths.push(path);
    folders[folder] = [all.length, digest(marks)];
  }
  for (const [path, size] of Object.entries(before.doubted))
    if ((await files.size(path)) !== size) paths.push(path);
  return { paths: [...new Set(paths)], folders };
}

/** Shards whose names begin alike have one embedder, so one that is whole speaks for the rest. */
async function shardsWithKeys(files: DataFiles): Promise<string[]> {
  const shards = (await files.list(VECTORS_FOLDER)).map((name) => `${VECTORS_FOLDER}/${name}`);
  const found: string[] = [];
  for (const alike of groupBy(shards, (path) => path.replace(/-.*/, "")).values()) {
    for (const path of alike) {
      const text = (await files.read(path)) ?? "";
      if (cleanText(path, text) !== text) found.push(path);
      else if (text.trimEnd().endsWith("}")) break;
    }
  }
  return found;
}

/** A shard is named after its embedder, so it moves, and its vectors need not be paid for again. */
function placeFor(path: string, text: string): string {
  const embedder = /"embedder": (".*")/.exec(text)?.[1];
  const id = path.startsWith(VECTORS_FOLDER) && parseJson(embedder ?? "");
  return typeof id === "string" ? path.replace(/^[^-]*-/, shardPrefixOf(id)) : path;
}

async function clean(files: DataFiles, path: string): Promise<void> {
  const stored = (await files.read(path)) ?? "";
  const text = cleanText(path, stored);
  if (text === stored) return;
  const place = placeFor(path, text);
  // A file with the usual ending may be the last sound copy.
  const isTaken = (await files.read(`${place}.tmp`)) !== null;
  const pending = place + (isTaken ? ".new" : ".tmp");
  await files.write(pending, text);
  await files.rename(pending, place);
  if (place !== path) await files.remove(path);
}

/**
 * Takes out the keys that 0.1.0 stored with addresses, from the files that have arrived since the last
 * call. Only the fields that we filled with an address change, so a link in the user's text keeps its
 * query. If it throws, as while another process works on the vault, the next call goes on.
 */
export async function removeOldKeys(host: Host): Promise<void> {
  const { data: files, memory } = host;
  const remembered = await memory.read(MEMORY).catch(() => null);
  const before = recalled(remembered, checkedSchema) ?? { folders: {}, doubted: {} };
  const { paths, folders } = await unchecked(files, before);
  const doubted = new Map(Object.entries(before.doubted));
  const [withKeys, toWatch] = [await shardsWithKeys(files), new Set<string>()];
  for (const path of paths) {
    const text = await files.read(path);
    if (text === null) doubted.delete(path);
    else if (cleanText(path, text) !== text) withKeys.push(path);
    else if (doubted.has(path) || !text.trimEnd().endsWith("\n}")) toWatch.add(path);
  }
  if (withKeys.length > 0) {
    const lock = new VaultLock(host);
    await lock.acquire(0);
    try {
      for (const path of withKeys) await clean(files, path);
    } finally {
      await lock.release();
    }
  }
  for (const path of [...withKeys, ...toWatch])
    if (path.startsWith(HISTORY)) doubted.set(path, await files.size(path));
  const text = JSON.stringify({ folders, doubted: Object.fromEntries(doubted) });
  if (text !== remembered) await memory.write(MEMORY, text);
}
