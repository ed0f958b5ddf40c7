import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import type { TaskRecord } from "../../../core/queue/task";
import { attempt } from "../../../workbench/attempt";
import { Callout, IconButton, NoteLink, ProblemCallout } from "../../../workbench/controls";
import { viewsOf, type Views } from "../../../workbench/feature";
import { runToEnd, untilDone } from "../../../workbench/free-job";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { citedNotes, isAnswered, type AnswerSource, type VaultAnswer } from "../answer";
import { Answers } from "../answers";
import { ANSWER } from "../evidence";
import { searchWords } from "../words";
import { caveatsOf } from "../words/caveats";
import { PassageLink } from "./passage-link";

type OfAnswer = Readonly<{ answer: VaultAnswer }>;

const openSource = (workbench: Workbench, source: AnswerSource): void =>
  attempt(workbench, async () => {
    if (source.page !== null) {
      workbench.shell.openPdf(source.path, source.page);
      return;
    }
    const passage = await workbench.razor.get(Answers).passageOf(source);
    workbench.shell.openNote(source.path, passage && passage.line - 1);
  });

/** A model's words are drawn as text, never as Markdown. */
export function AnswerView({ answer }: OfAnswer): VNode {
  const workbench = useWorkbench();
  const say = searchWords(workbench.words).answer;
  const { statements, citations } = answer;
  const mark = (cite: number): VNode | undefined => {
    const source = citations[cite - 1];
    return (
      source && (
        <button
          key={cite}
          type="button"
          class="razor-count razor-cite"
          aria-label={say.source(cite, noteNameOf(source.path))}
          onClick={() => openSource(workbench, source)}
        >
          {cite}
        </button>
      )
    );
  };

  return (
    <div class="razor-answer razor-stack">
      {isAnswered(answer) && (
        <p class="razor-answer-text razor-selectable">
          {statements.map(({ text, cites }, at) => (
            <span key={at}>
              {text}
              {cites.map(mark)}{" "}
            </span>
          ))}
        </p>
      )}
      {caveatsOf(answer, workbench.words.language).map((caveat) => (
        <Callout key={caveat} tone="info">
          {caveat}
        </Callout>
      ))}
      {isAnswered(answer) && <Keeping answer={answer} />}
      <ul class="razor-items">
        {citations.map((source, at) => (
          <PassageLink
            key={at}
            number={at + 1}
            place={source}
            text={`“${source.quote}”`}
            open={() => openSource(workbench, source)}
          />
        ))}
      </ul>
    </div>
  );
}

/** The ways to keep an answer: as it is, or as a concept written from its sources. */
function Keeping({ answer }: OfAnswer): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const say = searchWords(words).answer;
  const [openCreate] = viewsOf(workbench, "openCreate");
  const action = useAction();
  const saving = useSignal<TaskRecord | undefined>(undefined);
  const task = saving.value;
  // It may be undone from the history too.
  const path = useLoaded(
    async () => (await razor.catalog.index()).at(task?.paths[0] ?? "")?.path,
    [task],
    ["notes"],
  ).value;

  const save = async (): Promise<void> => {
    [saving.value] = await runToEnd(razor, razor.get(Answers).save(answer));
  };
  const undo = async ({ taskId }: TaskRecord): Promise<unknown> =>
    untilDone(razor, await razor.undo.byId(taskId));
  const start = {
    text: answer.concept || answer.question,
    sources: citedNotes(answer).map((cited) => ({ path: cited })),
  };

  return (
    <>
      <div class="razor-fixes">
        {task && path ? (
          <span class="razor-row" role="status">
            <NoteLink path={path}>{say.saved}</NoteLink>
            <IconButton
              icon="undo-2"
              label={say.undo}
              onPress={() => action.run(() => undo(task))}
            />
          </span>
        ) : (
          <button type="button" disabled={action.busy} onClick={() => action.run(save)}>
            {say.save}
          </button>
        )}
        {openCreate && (
          <button type="button" onClick={() => openCreate(workbench, start)}>
            {say.makeConcept}
          </button>
        )}
      </div>
      <ProblemCallout problem={action.problem} />
    </>
  );
}

function EarlierAnswer({ taskId }: Readonly<{ taskId: string }>): VNode {
  const { razor } = useWorkbench();
  const { value, problem } = useLoaded(
    () => razor.get(Answers).answerOf(taskId),
    [taskId],
    ["settings", "notes"],
  );
  return value ? <AnswerView answer={value} /> : <ProblemCallout problem={problem} />;
}

export const answerInHistory: Views["result"] = ({ taskType, taskId }) =>
  taskType === ANSWER ? <EarlierAnswer taskId={taskId} /> : null;
