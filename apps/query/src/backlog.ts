import { limits } from "./limits.js";

/** Notes bytes that wait for a connection to take them, and returns the function to call once it has. */
export type Backlog = (peer: string, bytes: number) => () => void;

/**
 * Neither a deadline nor a status frees what a client leaves unread: only the end of its connection does. So when
 * the server holds too much, the connection with the most is cut, and the others never notice.
 */
export function createBacklog(cut: (peer: string) => void, limit: number = limits.unreadBytes): Backlog {
  const accounts = new Map<string, { bytes: number }>();
  let total = 0;

  return (peer, bytes) => {
    const account = accounts.get(peer) ?? { bytes: 0 };
    accounts.set(peer, account);
    account.bytes += bytes;
    total += bytes;
    while (total > limit) {
      const [worst, held] = [...accounts].reduce((a, b) => (b[1].bytes > a[1].bytes ? b : a));
      accounts.delete(worst);
      total -= held.bytes;
      cut(worst);
    }
    return () => {
      if (accounts.get(peer) !== account) return;
      account.bytes -= bytes;
      total -= bytes;
      if (account.bytes === 0) accounts.delete(peer);
    };
  };
}
