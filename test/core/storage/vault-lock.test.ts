import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { VaultLock } from "../../../src/core/storage/vault-lock";
import { problem } from "../ports/temp-folder";
import { beforeEachWrite } from "../../support/faults";
import { manualClock } from "../../support/manual-clock";
import { nodeHost } from "../../support/node-host";
import { tempVault } from "../../support/temp-vault";

const START = Date.UTC(2026, 0, 31);
const device = (name, ended = false) => ({ name, processId: 7, hasEnded: () => ended });

/** The holder's timers fire only when its own clock is advanced; `sleep` moves time without them. */
async function heldLock() {
  const vault = tempVault();
  const host = nodeHost(vault);
  const clock = manualClock(START);
  let slept = 0;
  const now = () => clock.now() + slept;
  const holder = new VaultLock({ ...host, clock: { ...clock, now }, device: device("desk") });
  await holder.acquire(0);
  const rival = (parts = {}) =>
    new VaultLock({ ...host, clock: { ...manualClock(), now }, device: device("desk"), ...parts });
  return { vault, host, clock, holder, rival, sleep: (ms) => (slept += ms) };
}

test("a second writer is refused by name until the first lets go", async () => {
  const { vault, holder, rival } = await heldLock();
  const second = rival();
  expect(await second.isHeldElsewhere()).toBe(true);
  await expect(second.acquire(0)).rejects.toMatchObject({
    problem: { code: "vault-busy", device: "desk", processId: 7 },
  });
  await holder.confirm();
  await holder.release();
  expect(vault.stored()).toEqual({});
  await second.acquire(0);
});

test("writers that start together take turns", async () => {
  const host = nodeHost(tempVault());
  const steps: string[] = [];
  await Promise.all(
    [1, 2, 3].map(async () => {
      const vaultLock = new VaultLock(host);
      await vaultLock.acquire(30_000);
      steps.push("in");
      await delay(10);
      steps.push("out");
      await vaultLock.release();
    }),
  );
  expect(steps).toEqual(["in", "out", "in", "out", "in", "out"]);
});

test("a process that has ended loses its lock at once, but only its own device can tell", async () => {
  const { rival } = await heldLock();
  await expect(rival({ device: device("laptop", true) }).acquire(0)).rejects.toMatchObject(
    problem("vault-busy"),
  );
  await rival({ device: device("desk", true) }).acquire(0);
});

test("the heartbeat keeps a long job's lock alive", async () => {
  const { vault, clock, holder, rival } = await heldLock();
  for (let beat = 0; beat < 12; beat++) {
    clock.advance(5_000);
    await holder.confirm();
  }
  await expect(rival().acquire(0)).rejects.toMatchObject(problem("vault-busy"));
  expect(Object.keys(vault.stored())).toHaveLength(1);
});

test("a holder that slept through a takeover learns of it, and does not come back", async () => {
  const { clock, holder, rival, sleep } = await heldLock();
  sleep(60_000);
  const successor = rival();
  await successor.acquire(0);
  clock.advance(5_000);
  await expect(holder.confirm()).rejects.toMatchObject(problem("claim-lost"));
  await holder.release();
  await successor.confirm();
});

test("a holder that wakes in the middle of a takeover gives way", async () => {
  const { host, holder, rival, sleep } = await heldLock();
  sleep(60_000);
  const wake = vi.fn(() => expect(holder.confirm()).rejects.toMatchObject(problem("claim-lost")));
  const { data } = beforeEachWrite(host, (name) => name === "remove" && wake());
  await rival({ data }).acquire(0);
  expect(wake).toHaveBeenCalledOnce();
});

test("a holder that slept undisturbed goes on", async () => {
  const { holder, rival, sleep } = await heldLock();
  sleep(60_000);
  await holder.confirm();
  await expect(rival().acquire(0)).rejects.toMatchObject(problem("vault-busy"));
});
