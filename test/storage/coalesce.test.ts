import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { coalesce } from "../../src/storage/coalesce";

test("a burst costs two saves, and the last holds the latest state", async () => {
  let state = 0;
  const saved: number[] = [];
  const save = coalesce(async () => {
    saved.push(state);
    await nextTurn();
  });
  const calls = [];
  while (state < 9) {
    state++;
    calls.push(save());
    await Promise.resolve();
  }
  await Promise.all(calls);
  expect(saved).toEqual([1, 9]);
});

test("a failed save is reported, and does not stop the next", async () => {
  const save = coalesce(vi.fn().mockRejectedValueOnce(new Error("full")));
  await expect(save()).rejects.toThrow("full");
  await expect(save()).resolves.toBeUndefined();
});
