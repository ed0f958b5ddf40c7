import { describe, expect, test } from "vitest";
import { pdfText } from "../../../src/core/documents/pdf-text";
import { LIMITS } from "../../../src/core/ports/limits";
import { nodeClock } from "../../../src/hosts/cli/node-clock.mts";
import { nodePdfJs } from "../../../src/hosts/cli/node-pdf-js.mts";
import { pdfOf } from "../../support/pdf";
import { problem } from "../ports/temp-folder";

const host = { pdfJs: nodePdfJs, clock: nodeClock };
const textOf = (bytes) => pdfText(host, "a.pdf", bytes);

test("gives each passage its page, and leaves the caller its bytes", async () => {
  const bytes = pdfOf(["Heat flows to the cold.", "", "熵永不减少。"], { title: "On heat" });
  expect(await textOf(bytes)).toEqual({
    title: "On heat",
    passages: [
      { page: 1, heading: null, text: "Heat flows to the cold." },
      { page: 3, heading: null, text: "熵永不减少。" },
    ],
  });
  expect(bytes.length).toBeGreaterThan(0);
});

test("reads Chinese that only a character map can spell", async () => {
  const { passages } = await textOf(pdfOf(["孤立系统的熵永不减少。"], { needsCMaps: true }));
  expect(passages[0].text).toBe("孤立系统的熵永不减少。");
});

describe("names what is wrong with a file", () => {
  test.each([
    ["pdf-no-text", () => pdfOf(["", ""])],
    ["pdf-password", () => pdfOf(["Secret."], { isLocked: true })],
    ["pdf-empty", () => Buffer.alloc(0)],
    ["pdf-broken", () => Buffer.from("<html><h1>403 Forbidden</h1></html>")],
    ["pdf-broken", () => pdfOf(["Cut short."]).subarray(0, 200)],
    ["pdf-too-long", () => pdfOf(Array(LIMITS.pdfPages + 1).fill(""))],
    ["pdf-too-large", () => Buffer.alloc(LIMITS.pdfBytes + 1)],
  ])("%s", async (code, make) => {
    await expect(textOf(make())).rejects.toMatchObject(problem(code));
  });
});
