declare module "../../ports/problem" {
  interface ProblemKinds {
    "summary-too-long": { limit: number };
    "no-map-note": { name: string };
  }
}

export {};
