// Seeded vectors with the structure of embeddings, and the plain arithmetic to check searches by.

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

export class RandomVectors {
  private state = 1;

  constructor(private readonly dimension: number) {}

  uniform(low = 0, high = 1): number {
    this.state = (this.state * 48_271) % 0x7fffffff;
    return low + ((high - low) * this.state) / 0x7fffffff;
  }

  direction(): Float32Array {
    const gaussian = () =>
      Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(this.uniform(0, 2 * Math.PI));
    return normalize(new Float32Array(this.dimension).map(gaussian));
  }

  /** At exactly `cosine` from `origin`, on the side of `towards`. */
  near(origin: Float32Array, cosine: number, towards = this.direction()): Float32Array {
    const along = dot(origin, towards);
    const across = normalize(towards.map((value, at) => value - along * origin[at]));
    const sine = Math.sqrt(1 - cosine * cosine);
    return origin.map((value, at) => cosine * value + sine * across[at]);
  }
}

/**
 * Topics of about 100 vectors, whose members have a cosine of about 0.5 before all are tilted
 * towards one direction to give `meanCosine`. Every tenth vector is then a copy of the one before,
 * at a cosine from 0.6 to 1.
 */
export function clustered(count: number, dimension: number, meanCosine = 0): Float32Array[] {
  const random = new RandomVectors(dimension);
  const common = random.direction();
  const topics = Array.from({ length: Math.ceil(count / 100) }, () => random.direction());
  const vectors: Float32Array[] = [];
  for (let index = 0; index < count; index++) {
    if (index % 10 === 9) {
      vectors.push(random.near(vectors[index - 1], random.uniform(0.6, 1)));
    } else {
      const topic = topics[Math.floor(random.uniform(0, topics.length))];
      const member = random.near(topic, random.uniform(0.6, 0.8));
      vectors.push(random.near(common, Math.sqrt(meanCosine), member));
    }
  }
  return vectors;
}
