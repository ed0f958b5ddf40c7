export const RECIPE = `---
razorType: Recipe
folder: Kitchen
---
A dish, and how to make it.

## Origin
Where it comes from, in two sentences.

## Ingredients
- Each with its quantity.

## Techniques
- [[Mechanism]] The processes that it depends on.
`;
