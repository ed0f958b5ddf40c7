import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { attempt } from "../../../workbench/attempt";
import { IconButton, isEnter } from "../../../workbench/controls";
import { useLoaded } from "../../../workbench/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { Corrections } from "../corrections";
import { lessonWords, whyQuestion } from "../words";

/** Asks for the reason behind the latest correction. It takes no focus, and holds nothing up. */
export function WhyLine(): VNode | null {
  const workbench = useWorkbench();
  const { razor, shell, words } = workbench;
  const corrections = razor.get(Corrections);
  const { why } = lessonWords(words);
  const typed = useSignal("");
  const { value: incident } = useLoaded(
    () => (razor.settings.current.lessons.askWhy ? corrections.unexplained() : null),
    [],
    ["lessons", "settings"],
  );
  const question = whyQuestion(incident, lessonWords(words));
  if (!question) return null;

  const answer = async (): Promise<void> => {
    await corrections.explain(typed.value);
    typed.value = "";
    shell.notify(why.kept);
  };
  const stopAsking = (): Promise<void> =>
    razor.settings.update((all) => ({ ...all, lessons: { ...all.lessons, askWhy: false } }));
  return (
    <div class="razor-why razor-row">
      <label class="razor-grow">
        <span class="razor-clip" title={question}>
          {question}
        </span>
        <input
          type="text"
          placeholder={why.placeholder}
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
          onKeyDown={(event) => {
            if (isEnter(event) && typed.value.trim() !== "") attempt(workbench, answer);
          }}
        />
      </label>
      <IconButton
        icon="x"
        label={why.skip}
        onPress={() => attempt(workbench, () => corrections.dismiss())}
      />
      <IconButton
        icon="bell-off"
        label={why.never}
        onPress={() => attempt(workbench, stopAsking)}
      />
    </div>
  );
}
