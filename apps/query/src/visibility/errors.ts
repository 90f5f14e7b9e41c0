import { FleetError, listed, type Target } from "@muster/api/fleet";

/** The same whether the object is hidden or not there. */
export function absence({ kind, name, namespace }: Target, unsynced: readonly string[] = []): FleetError {
  const message = `no ${kind} ${JSON.stringify(name)}${namespace ? ` in namespace ${namespace}` : ""} that you may see`;
  if (unsynced.length === 0) return new FleetError("not-found", message);
  return new FleetError("unavailable", `${message}\nIt may be where Muster cannot see: ${listed(unsynced)}`);
}

/** The fleet words its errors for someone who sees all of it. Only those about the request itself are passed on. */
function reworded(thrown: unknown, target: Target | undefined): FleetError {
  const error = FleetError.from(thrown);
  const saying = (message: string): FleetError => new FleetError(error.code, message, { cause: error });
  switch (error.code) {
    case "invalid-argument":
    case "resource-exhausted":
    case "deadline-exceeded":
    case "cancelled":
      return error;
    case "not-found":
      return target ? absence(target) : saying("a cluster has just left the fleet");
    case "ambiguous":
      return saying("several objects fit; name the cluster and the namespace");
    case "unavailable":
      return saying(`Muster cannot see ${target?.cluster ? `cluster ${target.cluster}` : "the clusters"} just now`);
    case "unauthenticated":
    case "permission-denied":
      return saying("Muster itself was refused by the server behind it");
    case "internal":
      return saying("an internal error, which the server has logged");
  }
}

export function withSafeErrors<T>(answer: Promise<T>, target?: Target): Promise<T> {
  return answer.catch((error: unknown) => Promise.reject(reworded(error, target)));
}

export async function* streamWithSafeErrors<T>(items: AsyncIterable<T>, target?: Target): AsyncGenerator<T> {
  try {
    yield* items;
  } catch (error) {
    throw reworded(error, target);
  }
}
