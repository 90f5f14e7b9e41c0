import type { MemberCluster } from "../members/member-cluster.js";

/**
 * Asks each cluster, and gives the answers in order. Those whose worker is unresponsive are given up, as undefined,
 * once all the others have answered. If there are no others it waits on, since then it keeps nobody else waiting.
 */
export async function fanOut<Item extends { readonly member: MemberCluster }, Answer>(
  items: readonly Item[],
  ask: (item: Item) => Promise<Answer>,
): Promise<(Answer | undefined)[]> {
  const answers = new Map<Item, Answer>();
  const waiting = new Set(items);
  let finish: () => void = () => undefined;
  const enough = new Promise<void>((resolve) => (finish = resolve));

  function check(): void {
    for (const { member } of waiting) if (!member.unresponsive) return;
    if (answers.size > 0) finish();
  }

  for (const { member } of items) member.onUnresponsive.add(check);
  try {
    const all = items.map(async (item) => {
      answers.set(item, await ask(item));
      waiting.delete(item);
      check();
    });
    await Promise.race([Promise.all(all), enough]);
    return items.map((item) => answers.get(item));
  } finally {
    for (const { member } of items) member.onUnresponsive.delete(check);
  }
}
