import type { VNode } from "preact";
import type { Table } from "../../core/words/report-tables";

export function FigureTable({
  table: [headings = [], ...rows],
}: Readonly<{ table: Table }>): VNode {
  return (
    <table class="razor-chart razor-figures">
      <thead>
        <tr>{headings.map((heading) => (heading ? <th scope="col">{heading}</th> : <td />))}</tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
