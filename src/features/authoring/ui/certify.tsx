import { askFirst } from "../../../workbench/confirmation";
import { Callout } from "../../../workbench/controls";
import { startFree } from "../../../workbench/free-job";
import type { Workbench } from "../../../workbench/workbench";
import { Editing } from "../editing";
import { authoringWords } from "../words";

/** Makes a note an Evergreen: at once, unless a check has something against it. */
export async function certify(workbench: Workbench, path: string): Promise<void> {
  const { razor, words } = workbench;
  const work = async (): Promise<unknown> =>
    startFree(razor, await razor.get(Editing).promote(path));
  const doubts = (await razor.gather("doubts", path)).flat();
  if (doubts.length === 0) {
    await work();
    return;
  }
  const { question, yes } = authoringWords(words).certify;
  const body = doubts.map((doubt) => <Callout tone="warning">{doubt}</Callout>);
  askFirst(workbench, { title: question, body, yes, isDestructive: true, work });
}
