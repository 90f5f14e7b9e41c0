// Who holds most of something that a pod waits for.
import { compareText } from "../core/text.js";
import { formatAmount } from "./requests.js";
import type { Named } from "./room.js";

export interface Share {
  readonly workload: Named;
  readonly amount: number;
}

const mostNamed = 3;

/** Summed by workload, largest first. There is one more than are named, since the asker may be among them. */
export function largestShares(shares: Iterable<Share>): Share[] {
  const sums = new Map<string, Share>();
  for (const { workload, amount } of shares) {
    const key = `${workload.metadata.namespace}/${workload.kind}/${workload.metadata.name}`;
    if (amount > 0) sums.set(key, { workload, amount: amount + (sums.get(key)?.amount ?? 0) });
  }
  return [...sums]
    .sort(([a, one], [b, other]) => other.amount - one.amount || compareText(a, b))
    .slice(0, mostNamed + 1)
    .map(([, share]) => share);
}

/** `Job/train in namespace research (8), Deployment/chat (4)`, for a reader in the namespace `from`. */
export function namesOfHolders(shares: readonly Share[], resource: string, from: string): string {
  return shares
    .slice(0, mostNamed)
    .map(({ workload: { kind, metadata }, amount }) => {
      const where = metadata.namespace === from ? "" : ` in namespace ${metadata.namespace}`;
      return `${kind}/${metadata.name}${where} (${formatAmount(resource, amount)})`;
    })
    .join(", ");
}
