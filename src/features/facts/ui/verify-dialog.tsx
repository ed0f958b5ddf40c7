import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import type { NoteStatus } from "../../../core/engine/note-status";
import { choiceIn } from "../../../core/evidence/evidence-choice";
import { EVIDENCE_KINDS } from "../../../core/evidence/settings";
import { noteNameOf } from "../../../core/notes/names";
import { Choose, Field } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded } from "../../../workbench/hooks";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { FactChecker, type FactJob } from "../fact-checker";
import { factWords } from "../words";

type VerifyStart = Readonly<{ status: NoteStatus; selection?: string }>;

export function openVerify({ shell, words }: Workbench, start: VerifyStart): void {
  shell.openDialog({
    title: factWords(words).dialog.title(noteNameOf(start.status.path)),
    content: (close) => <VerifyForm {...start} close={close} />,
  });
}

function VerifyForm(props: VerifyStart & Readonly<{ close: () => void }>): VNode {
  const { status, selection, close } = props;
  const { razor, words } = useWorkbench();
  const { dialog: text, sources } = factWords(words);
  const source = useSignal(razor.settings.current.evidence.source);
  const plan = (): Promise<FactJob> => {
    const evidence = choiceIn({ ...razor.settings.current.evidence, source: source.value });
    return razor.get(FactChecker).verify(status.path, { selection, evidence });
  };
  const claims = useLoaded(plan, []).value?.claims;

  return (
    <JobForm plan={plan} inputs={[source.value]} confirm={text.confirm} close={close}>
      <Field name={text.source}>
        <Choose
          label={text.source}
          value={source.value}
          choices={EVIDENCE_KINDS}
          names={sources}
          onChoose={(kind) => (source.value = kind)}
        />
      </Field>
      {claims !== undefined && (
        <p>
          {text.cost(claims)} {source.value === "provider" && text.billed}
        </p>
      )}
      <p>
        {text.promise} {status.node?.nodeState === "Evergreen" && text.returnsToDraft}
      </p>
    </JobForm>
  );
}
