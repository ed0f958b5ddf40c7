import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import type { PhraseMatch } from "../../../core/similarity/phrase";
import { Callout, Icon, TypeChip } from "../../../workbench/controls";
import { moveAmongCheckboxes, toggled } from "../../../workbench/dialogs/checklist";
import { Field, GuidanceField } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { Paged } from "../../../workbench/paged";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { Authoring } from "../authoring";
import { DEFAULT_CHILD_LIMIT, type NamedChild } from "../children";
import { suggestionsForChildren } from "../suggestions";
import { authoringWords } from "../words";
import { LanguageField } from "./language-select";

const CHILDREN_SHOWN = 100;

export async function openDeepen({ razor, shell, words }: Workbench, path: string): Promise<void> {
  const named = await razor.get(Authoring).children(path);
  const similar = await suggestionsForChildren(razor, path, named);
  shell.openDialog({
    title: authoringWords(words).deepen.title(noteNameOf(path)),
    content: (close) => <DeepenForm path={path} named={named} similar={similar} close={close} />,
  });
}

type DeepenProps = Readonly<{
  path: string;
  named: readonly NamedChild[];
  similar: readonly PhraseMatch[];
  close: () => void;
}>;

function DeepenForm({ path, named, similar, close }: DeepenProps): VNode {
  const { razor, words } = useWorkbench();
  const { deepen: text, known } = authoringWords(words);
  const unwanted = useSignal<ReadonlySet<string>>(new Set());
  const typedLimit = useSignal(String(DEFAULT_CHILD_LIMIT));
  const guidance = useSignal("");
  const stubOnly = useSignal(false);
  const language = useSignal<string | undefined>(undefined);

  const limit = Math.max(0, Math.floor(Number(typedLimit.value)));
  const names = named
    .filter(({ name, existing }) => !existing && !unwanted.value.has(name))
    .slice(0, limit)
    .map(({ name }) => name);
  const options = {
    names,
    limit,
    guidance: guidance.value,
    stubOnly: stubOnly.value,
    language: language.value,
  };

  const row = ({ name, type, description, existing }: NamedChild): VNode => {
    const Row = existing ? "div" : "label";
    const isWanted = !existing && !unwanted.value.has(name);
    return (
      <li key={name}>
        <Row class="razor-row razor-paged-row">
          {existing ? (
            <Icon name="file-check" />
          ) : (
            <input
              type="checkbox"
              data-autofocus
              checked={isWanted}
              onChange={() => (unwanted.value = toggled(unwanted.value, name))}
            />
          )}
          <span class="razor-grow">
            {name}
            <span class="razor-muted razor-clip">{description}</span>
          </span>
          {existing && <span class="razor-muted">{text.exists}</span>}
          {isWanted && !names.includes(name) && <span class="razor-muted">{text.overLimit}</span>}
          <TypeChip type={type} />
        </Row>
      </li>
    );
  };

  return (
    <JobForm
      plan={() => razor.get(Authoring).deepen(path, options)}
      inputs={[unwanted.value, limit, guidance.value, stubOnly.value, language.value]}
      isComplete={names.length > 0}
      confirm={text.confirm(names.length)}
      close={close}
    >
      <div class="razor-field" onKeyDown={moveAmongCheckboxes}>
        <span class="razor-field-name">{text.children}</span>
        <Paged items={named} first={CHILDREN_SHOWN} class="razor-box">
          {row}
        </Paged>
      </div>
      {similar.length > 0 && (
        <Callout tone="info">
          {known.similar}
          {similar.map((match) => (
            <div key={match.path}>{known.match(match)}</div>
          ))}
        </Callout>
      )}
      <div class="razor-form-pair">
        <GuidanceField guidance={guidance} />
        <Field name={text.limit}>
          <input
            type="number"
            min={1}
            value={typedLimit.value}
            onInput={(event) => (typedLimit.value = event.currentTarget.value)}
          />
        </Field>
      </div>
      <LanguageField language={language} />
      <label class="razor-row">
        <input
          type="checkbox"
          checked={stubOnly.value}
          onChange={(event) => (stubOnly.value = event.currentTarget.checked)}
        />
        {text.stubOnly}
      </label>
    </JobForm>
  );
}
