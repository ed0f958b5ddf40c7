import { expect, test } from "vitest";
import { Corrections } from "../../../src/features/lessons/corrections";
import { withRemoteModel } from "../../core/privacy/harness";
import { changing } from "../../support/edit-replies";

test("what is learnt from a rejected review holds no comment", async () => {
  const { razor, revise, server } = await withRemoteModel({
    "A.md": "Intro %%first\nZorb second%% teh water %%Zorb%% boils.\n",
  });
  server.script(changing([1, "teh", "the"]));
  const [{ taskId }] = await revise("A.md");
  await razor.reviews.reject(taskId);
  expect(await razor.get(Corrections).unexplained()).toMatchObject({
    before: "the water boils.",
    after: "teh water boils.",
  });
});
