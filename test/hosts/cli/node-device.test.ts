import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { nodeDevice } from "../../../src/hosts/cli/node-device.mts";
import { computer } from "../../../src/core/ports/computer";

test("the name is the host name's first label, in lower case", () => {
  expect(computer("Study-Mac.local", process).name).toBe("study-mac");
});

test("tells an ended process from a live one", () => {
  expect(nodeDevice().hasEnded(process.pid)).toBe(false);
  expect(nodeDevice().hasEnded(spawnSync(process.execPath, ["--version"]).pid)).toBe(true);
});
