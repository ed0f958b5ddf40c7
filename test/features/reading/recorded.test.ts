import { expect, test } from "vitest";
import recording from "../../fixtures/recordings/reading.json";
import { actionsOf, dataOf, setUp } from "./harness";

test("a capable model's reading gives new notes, additions and a disagreement, with no second call", async () => {
  const { vault, own, cli, read, asked } = await setUp(recording.files);
  for (const name of ["reading", "reading-comparison", "extension"])
    own[name] = () => ({ value: recording[name] });
  own.content = (request) => ({
    value: recording[`content ${dataOf(request, "concept")[0].split(":")[0]}`],
  });
  await cli("config", "consistency.checkChanges", "false");

  expect(actionsOf(await read("Kilns", "--list"))).toEqual([
    ...["Bisque firing create", "Glaze (pottery) extend", "Quartz inversion create"],
    ...["Cone (pottery) create", "Flux (pottery) create", "Alumina create", "Crazing covered"],
  ]);
  const { code, json } = await read("Kilns", "--limit", "4", "--yes");
  expect([code, asked().length]).toEqual([0, 6]);
  const written = json.notes.filter(({ nodeState }) => nodeState === "Draft");
  expect(written.map(({ cited }) => cited)).toEqual([8, 6, 3]);

  const glaze = vault.read("Glaze.md");
  for (const line of recording.files["Glaze.md"].split("\n")) expect(glaze).toContain(line);
  expect(glaze).toContain("a fault called [[Crazing|crazing]].[^3]");
  expect(glaze).toContain(
    "> - This note: “It swells as it cools, which is why mine flakes.”\n> - The source: “Glaze shrinks as it cools.”[^4]",
  );
  expect(vault.read("Cone.md")).toBe(recording.files["Cone.md"]);
  expect((await cli("duplicates")).json.clusters).toEqual([]);
});
