import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { hasPublicData, publicData } from "../../support/public-data";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { edits } from "../../support/edit-replies";

test.skipIf(!hasPublicData)(
  "adopt, complete, deepen, revise and tree on a real vault are undone to the byte",
  async () => {
    const [vault, server] = [tempVault(), await testServer()];
    const run = (...args: string[]) => runCli(vault, [...args, "--json"], { server });
    const archive = publicData("vaults", "lextoumbourou-notes.tar.gz");
    execFileSync("tar", ["-xzf", archive, "--strip-components=1", "-C", vault.root]);
    const before = vault.picture();
    const notes = Object.keys(before).filter((path) => path.endsWith(".md") && path[0] !== ".");
    const chosen = notes.filter((_, position) => position % 100 === 10);

    const adopted = await run("adopt", ...chosen, "--type", "Theory");
    expect(adopted.json.notes).toHaveLength(chosen.length);
    const [note] = chosen;
    for (const command of [
      ["generate", note],
      ["deepen", note, "--limit", "2"],
      ["revise", note, "Tidy it", "--from", chosen[1]],
      ["tree", note],
    ]) {
      if (command[0] === "revise")
        server.script(edits({ insertions: [{ after: 1, text: "New." }] }));
      expect(await run(...command, "--yes")).toMatchObject({ code: 0 });
    }
    expect((await run("undo", "--all", "--yes")).code).toBe(0);
    expect(vault.picture()).toEqual(before);
  },
  180_000,
);
