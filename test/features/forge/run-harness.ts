import { Forge } from "../../../src/features/forge/forge";
import { setUp as setUpQueue } from "../../core/queue/harness";

export const NOTE = "\uFEFF# Tides\r\n\r\nThe Moon raises tides.\r\n";

export async function setUp(files = {}) {
  const core = await setUpQueue({ "Tides.md": NOTE, ...files });
  const { reviews, log } = core.razor;
  const forge = core.razor.get(Forge);
  const launch = async (value, path = "Tides.md") =>
    (await core.start(await forge.run({ id: "Test", value }, [path])))[0];
  return {
    ...core,
    forge,
    launch,
    reportOf: async (value) => forge.reportOf((await launch(value)).taskId),
    accept: (task) => reviews.accept(task.taskId).then(() => log.settle([task])),
  };
}
