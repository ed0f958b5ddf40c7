import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import { useWorkbench } from "../../../workbench/workbench";
import { sectionOf, type HitPlace } from "../finding";

interface PassageLinkProps {
  readonly place: HitPlace;
  /** Its number among an answer's sources. */
  readonly number?: number;
  readonly text: string;
  readonly open: () => void;
}

/** A passage under its note's name and heading. All of it is one button. */
export function PassageLink({ place, number, text, open }: PassageLinkProps): VNode {
  const section = sectionOf(place, useWorkbench().words);
  return (
    <li>
      <button type="button" class="razor-passage" title={place.path} onClick={open}>
        <span class="razor-clip">
          {number !== undefined && <span class="razor-count">{number}</span>}
          <span class="razor-passage-name">{noteNameOf(place.path)}</span>
          {section && <span class="razor-muted"> › {section}</span>}
        </span>
        <span class="razor-muted" dir="auto">
          {text}
        </span>
      </button>
    </li>
  );
}
