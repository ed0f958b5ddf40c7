// What persistence, snapshots and validation cost: real Stub creation against the same requests alone.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import PQueue from "p-queue";
import { FEATURES } from "../src/app/product";
import { Razor } from "../src/core/engine/razor";
import type { ProviderProfile } from "../src/core/models/profile";
import type { HttpRequest } from "../src/core/ports/http";
import { slicedRunner } from "../src/core/similarity/jobs";
import { Authoring } from "../src/features/authoring/authoring";
import { nodeHttp } from "../src/hosts/cli/node-http.mts";
import { startModelServer } from "../test/support/model-server";
import { nodeHost } from "../test/support/node-host";

const TASKS = 200;
const CONCURRENCY = 8;
const DELAY_MS = 200;
const TARGET_RATIO = 1.15;

type Cost = { wallMs: number; cpuMs: number };

async function measure(work: () => Promise<unknown>): Promise<Cost> {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { wallMs: performance.now() - start, cpuMs: (user + system) / 1000 };
}

/** Adds each request that it makes to `sent`. */
async function throughRazor(profile: ProviderProfile, sent: HttpRequest[]): Promise<Cost> {
  const root = mkdtempSync(join(tmpdir(), "razor-bench-"));
  const host = nodeHost({ root, pluginDir: join(root, ".obsidian/plugins/cognitive-razor") });
  const http = (request: HttpRequest) => {
    // Not the question whether the server forwards, which is no call to a model.
    if (request.method === "POST") sent.push(request);
    return nodeHttp(request);
  };
  const razor = new Razor(
    { ...host, http },
    {
      language: "en",
      worker: slicedRunner(host.clock),
      patienceMs: 0,
      concurrency: CONCURRENCY,
      keyFor: () => null,
      forcedProfile: () => profile,
    },
    FEATURES,
  );
  const notes = Array.from({ length: TASKS }, (_, index) => {
    return { name: `Concept ${index}`, nodeType: "Entity", stubOnly: true } as const;
  });
  try {
    await razor.load();
    const cost = await measure(async () =>
      razor.log.settle(await razor.jobs.start(razor.get(Authoring).create(notes))),
    );
    const written = readdirSync(join(root, razor.settings.current.folders.Entity)).length;
    if (written !== TASKS || sent.length !== TASKS) {
      throw new Error(`Expected ${TASKS} of each, but got ${written} notes, ${sent.length} calls.`);
    }
    return cost;
  } finally {
    await razor.close();
    rmSync(root, { recursive: true });
  }
}

function throughBareQueue(requests: readonly HttpRequest[]): Promise<Cost> {
  const send = (request: HttpRequest) => async () => {
    const { body } = await nodeHttp({ ...request, signal: new AbortController().signal });
    return JSON.parse(body);
  };
  return measure(() => new PQueue({ concurrency: CONCURRENCY }).addAll(requests.map(send)));
}

async function serve(): Promise<void> {
  const server = await startModelServer({ delayMs: DELAY_MS });
  process.once("disconnect", () => void server.close());
  process.send(server.profile());
}

async function compare(): Promise<void> {
  const server = fork(process.argv[1], ["serve"]);
  try {
    const [profile] = await once(server, "message");
    const requests: HttpRequest[] = [];
    const razor = await throughRazor(profile, requests);
    const bare = await throughBareQueue(requests);
    const ratio = razor.wallMs / bare.wallMs;
    const row = ({ wallMs, cpuMs }: Cost) => ({
      "wall ms": Math.round(wallMs),
      "CPU ms": Math.round(cpuMs),
    });
    console.log(`${TASKS} tasks, ${CONCURRENCY} at once, ${DELAY_MS} ms a reply`);
    console.table({ "Cognitive Razor": row(razor), "bare p-queue": row(bare) });
    console.log(`Ratio ${ratio.toFixed(3)}; the target is at most ${TARGET_RATIO}.`);
    if (ratio > TARGET_RATIO) process.exitCode = 1;
  } finally {
    server.disconnect();
  }
}

await (process.argv[2] === "serve" ? serve() : compare());
