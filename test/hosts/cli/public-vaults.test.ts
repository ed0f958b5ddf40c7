import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { hasPublicData, publicData } from "../../support/public-data";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

test.skipIf(!hasPublicData).each(["lextoumbourou-notes", "oldwinter-knowledge-garden"])(
  "create and undo leave every byte and folder of %s as it was",
  async (name) => {
    const [vault, server] = [tempVault(), await testServer()];
    const archive = publicData("vaults", `${name}.tar.gz`);
    execFileSync("tar", ["-xzf", archive, "--strip-components=1", "-C", vault.root]);
    const before = vault.picture();
    expect(Object.keys(before).length).toBeGreaterThan(100);

    const create = [
      "create",
      "潮汐锁定",
      "--type",
      "Mechanism",
      "--name",
      "潮汐锁定: why?",
      "--json",
    ];
    const { json } = await runCli(vault, create, { server });
    expect(json.notes).toMatchObject([{ nodeState: "Draft" }]);
    expect(vault.picture()).toMatchObject({ ...before, [json.notes[0].path]: expect.any(String) });

    expect((await runCli(vault, ["undo", "--all"])).code).toBe(0);
    expect(vault.picture()).toEqual(before);
  },
);
