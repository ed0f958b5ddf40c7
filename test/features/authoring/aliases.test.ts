import { expect, test } from "vitest";
import { readFrontmatter } from "../../../src/core/notes/frontmatter";
import { metadataReply } from "../../support/authoring-replies";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

test("a sentence that the model offers as an alias is left out", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const sentences = ["A company that designs phones and computers.", "一家设计手机的公司。"];
  server.script(metadataReply({ aliases: ["Apple Inc.", ...sentences, "苹果公司"] }));
  const create = ["create", "apple", "--name", "Apple", "--type", "Entity", "--stub", "--json"];
  const { json } = await runCli(vault, [...create, "--base-url", server.baseUrl, "--model", "m"]);

  const [{ path }] = json.notes;
  const { aliases } = readFrontmatter(path, vault.read(path)).properties;
  expect(aliases).toEqual(["Apple Inc.", "苹果公司"]);
});
