import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import type { NoteStatus } from "../../../core/engine/note-status";
import { choiceIn } from "../../../core/evidence/evidence-choice";
import { EVIDENCE_KINDS, type EvidenceSettings } from "../../../core/evidence/settings";
import { noteNameOf } from "../../../core/notes/names";
import { attempt } from "../../../workbench/attempt";
import { Choose, Field } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded } from "../../../workbench/hooks";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { FactChecker, type FactJob } from "../fact-checker";
import { factWords } from "../words";

type VerifyStart = Readonly<{ status: NoteStatus; selection?: string }>;

export async function openVerify(
  { razor, shell, words }: Workbench,
  start: VerifyStart,
): Promise<void> {
  const source = await razor.get(FactChecker).workingSource(start.status);
  shell.openDialog({
    title: factWords(words).dialog.title(noteNameOf(start.status.path)),
    content: (close) => <VerifyForm {...start} source={source} close={close} />,
  });
}

type VerifyProps = VerifyStart &
  Readonly<{ source: EvidenceSettings["source"]; close: () => void }>;

function VerifyForm({ status, selection, close, ...start }: VerifyProps): VNode {
  const workbench = useWorkbench();
  const { razor, shell, words } = workbench;
  const { dialog: text, sources } = factWords(words);
  const source = useSignal(start.source);
  const folder = useSignal(razor.settings.current.evidence.folder);
  const isFresh = useSignal(false);
  const chosen = { source: source.value, folder: folder.value };
  const inputs = [source.value, folder.value, isFresh.value];
  const plan = (): Promise<FactJob> => {
    const evidence = choiceIn({ ...razor.settings.current.evidence, ...chosen });
    const options = { selection, evidence, fresh: isFresh.value };
    return razor.get(FactChecker).verify(status.path, options);
  };
  const job = useLoaded(plan, inputs).value;

  const pickFolder = async (): Promise<void> => {
    folder.value = (await shell.pickFolder()) ?? folder.value;
  };
  const remember = (): void =>
    attempt(workbench, () =>
      razor.settings.update((now) => ({ ...now, evidence: { ...now.evidence, ...chosen } })),
    );
  return (
    <JobForm plan={plan} inputs={inputs} confirm={text.confirm} onStarted={remember} close={close}>
      <Field name={text.source}>
        <Choose
          label={text.source}
          value={source.value}
          choices={EVIDENCE_KINDS}
          names={sources}
          onChoose={(kind) => (source.value = kind)}
        />
      </Field>
      {source.value === "vault" && (
        <p>
          {text.inFolder(folder.value)}{" "}
          <button type="button" class="razor-link" onClick={() => attempt(workbench, pickFolder)}>
            {text.otherFolder}
          </button>
        </p>
      )}
      {job && (
        <p>
          {text.cost(job.pending, job.calls)}{" "}
          {job.pending < job.claims && text.unchanged(job.claims - job.pending, source.value)}{" "}
          {source.value === "provider" && text.billed}
        </p>
      )}
      {(isFresh.value || (job && job.pending < job.claims)) && (
        <label class="razor-row">
          <input
            type="checkbox"
            checked={isFresh.value}
            onChange={({ currentTarget }) => (isFresh.value = currentTarget.checked)}
          />
          {text.fresh}
        </label>
      )}
      <p>
        {text.promise} {status.node?.nodeState === "Evergreen" && text.returnsToDraft}
      </p>
    </JobForm>
  );
}
