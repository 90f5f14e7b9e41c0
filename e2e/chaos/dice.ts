import { createHash } from "node:crypto";

export type Dice = ReturnType<typeof createDice>;

/** Each purpose has a sequence of its own, so that how the others interleave with it does not change it. */
export function createDice(seed: number, purpose: string) {
  let throws = 0;
  const next = () => createHash("sha256").update(`${seed} ${purpose} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    between: (least: number, most: number) => Math.round(least + next() * (most - least)),
    pick: <T>(choices: readonly T[]) => choices[Math.floor(next() * choices.length)]!,
    /** Deals every card once before it deals any again. */
    deck<T>(cards: readonly T[]) {
      const left: T[] = [];
      return () => {
        if (left.length === 0) left.push(...cards);
        return left.splice(Math.floor(next() * left.length), 1)[0]!;
      };
    },
  };
}
