import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";
import { GROUP } from "../queue/harness";

/** A dollar for a thousand tokens in, and two for a thousand out. */
export const DEAR = { input: 1000, output: 2000 };

/** The core with a saved, priced profile called "main". */
export async function setUp(files = {}, options = {}) {
  const vault = tempVault(files);
  const server = await testServer();
  const razor = await openRazor(vault, options);
  await razor.providers.save(server.profile("openai", { providerId: "main", prices: DEAR }));
  const run = async (...requests) => razor.log.settle(await razor.queue.submit(requests, GROUP));
  const eventsOf = async ({ taskId }, type: string) =>
    (await razor.log.traceOf(taskId))
      .filter((event) => event.type === type)
      .map(({ payload }) => payload);
  return { vault, server, razor, spending: razor.spending, run, eventsOf };
}
