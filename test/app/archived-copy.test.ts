import { expect, test } from "vitest";
import { testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { nodeText, tempVault } from "../support/temp-vault";

const COPY = "Concepts/Archive/Tin (archived).md";
const TIN = `${nodeText({ nodeState: "Draft" })}Tin melts at 232 degrees.\n`;

test.each(
  [
    ["generate", COPY],
    ["revise", COPY, "Shorten"],
    ["promote", COPY],
    ["tree", COPY],
    ["verify", COPY, "--evidence", "vault:Sources"],
    ["check", COPY],
    ["run", "summary", COPY],
    ["run", "summary", "Concepts/Archive"],
    ["merge", COPY, "Lead"],
    ["merge", "Lead", COPY],
    ["keep", "Lead", COPY],
  ].map((args) => [args]),
)("%j does not reach the live note by its id", async (args) => {
  const vault = tempVault({
    "Tin.md": TIN,
    [COPY]: TIN,
    "Lead.md": "Lead is soft.\n",
    "Sources/Book.md": "Tin melts.\n",
  });
  const [before, server] = [vault.picture(), await testServer()];
  const { json } = await runCli(vault, [...args, "--yes", "--json"], { server });
  expect(json.error).toMatchObject({ code: "note-archived" });
  expect([vault.picture(), server.requests]).toEqual([before, []]);
});
