declare module "../../ports/problem" {
  interface ProblemKinds {
    "embedding-download": { host: string; detail: string };
    "embedding-checksum": { host: string };
  }
}

export {};
