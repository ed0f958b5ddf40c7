export const CreateFlow = (_: object): null => null;
