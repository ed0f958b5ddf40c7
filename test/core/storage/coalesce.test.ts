import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { coalesce } from "../../../src/core/storage/coalesce";

test("a burst costs two saves, and the last holds the latest state", async () => {
  let state = 0;
  const saved: number[] = [];
  const save = coalesce(async () => {
    saved.push(state);
    await nextTurn();
    await nextTurn();
  });
  const calls = [save()];
  await nextTurn();
  while (state < 9) {
    state++;
    calls.push(save());
  }
  await Promise.all(calls);
  expect(saved).toEqual([0, 9]);
});

test("calls made while a save is being prepared share it", async () => {
  const write = vi.fn(async () => {});
  const save = coalesce(write, () => nextTurn());
  await Promise.all([save(), Promise.resolve().then(save)]);
  expect(write).toHaveBeenCalledOnce();
});

test("a failed save is reported, and does not stop the next", async () => {
  const save = coalesce(vi.fn().mockRejectedValueOnce(new Error("full")));
  await expect(save()).rejects.toThrow("full");
  await expect(save()).resolves.toBeUndefined();
});
