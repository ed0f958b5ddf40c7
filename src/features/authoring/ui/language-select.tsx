import type { VNode } from "preact";
import type { Signal } from "@preact/signals";
import { languageChoices } from "../../../core/ports/language-tag";
import { Field } from "../../../workbench/dialogs/fields";
import { useWorkbench } from "../../../workbench/workbench";
import { authoringWords } from "../words";

interface LanguageSelectProps {
  /** Undefined leaves the language to the job. */
  readonly value: string | undefined;
  /** What that is called. */
  readonly usual: string;
  readonly class?: string;
  readonly onChoose: (tag: string | undefined) => void;
}

/** The language of one job. */
export function LanguageSelect({
  value,
  usual,
  class: style = "",
  onChoose,
}: LanguageSelectProps): VNode {
  const { razor, words } = useWorkbench();
  return (
    <select
      class={`dropdown ${style}`}
      aria-label={authoringWords(words).language.label}
      value={value ?? ""}
      onChange={({ currentTarget }) => onChoose(currentTarget.value || undefined)}
    >
      <option value="">{usual}</option>
      {languageChoices(words.language, razor.noteLanguage).map(([tag, name]) => (
        <option key={tag} value={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** In a dialog that writes into a note, or from it. */
export function LanguageField({
  language,
}: Readonly<{ language: Signal<string | undefined> }>): VNode {
  const { label, ofNote } = authoringWords(useWorkbench().words).language;
  return (
    <Field name={label}>
      <LanguageSelect
        value={language.value}
        usual={ofNote}
        onChoose={(tag) => (language.value = tag)}
      />
    </Field>
  );
}
