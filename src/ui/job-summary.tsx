export const JobSummary = (_: object): null => null;
