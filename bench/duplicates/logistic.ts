import { sigmoid, type Features } from "../../src/core/similarity/scoring";

export type Example = Readonly<{ features: Features; isDuplicate: boolean }>;

const NEWTON_STEPS = 12;

/** Logistic regression by Newton's method. `ridge` pulls every weight but the bias towards 0. */
export function fitLogistic(examples: readonly Example[], ridge: number): Features {
  const names = Object.keys(examples[0]?.features ?? {});
  const rows = examples.map(({ features }) => names.map((name) => features[name]));
  let weights = names.map(() => 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const pull = names.map((name) => (name === "bias" ? 1e-6 : ridge));
    // The Hessian, with the gradient as its last column.
    const system = names.map((_, i) => [
      ...names.map((_, j) => (i === j ? pull[i] : 0)),
      pull[i] * weights[i],
    ]);
    rows.forEach((row, at) => {
      const p = sigmoid(row.reduce((sum, value, i) => sum + value * weights[i], 0));
      const error = p - Number(examples[at].isDuplicate);
      for (let i = 0; i < row.length; i++) {
        for (let j = 0; j < row.length; j++) system[i][j] += p * (1 - p) * row[i] * row[j];
        system[i][row.length] += error * row[i];
      }
    });
    const change = solve(system);
    weights = weights.map((weight, i) => weight - change[i]);
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i].toFixed(3))]));
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(system: number[][]): number[] {
  for (let pivot = 0; pivot < system.length; pivot++) {
    const unit = system[pivot].map((value) => value / system[pivot][pivot]);
    system = system.map((row, i) =>
      i === pivot ? unit : row.map((value, j) => value - row[pivot] * unit[j]),
    );
  }
  return system.map((row) => row[system.length]);
}
