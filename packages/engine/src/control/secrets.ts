import { isRecord, messageOf } from "@muster/predicates";

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration";

/** A copy without environment values. One that differs from its counterpart in `earlier` says so. */
export function withoutSecrets(value: unknown, earlier?: unknown, key = ""): unknown {
  if (Array.isArray(value)) {
    const counterpart = counterpartsIn(earlier);
    return value.map((item, at) => withoutSecrets(item, counterpart(item, at), key));
  }
  if (!isRecord(value)) return value;
  const before = isRecord(earlier) ? earlier : {};
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => {
      const secret = name === lastApplied || (key === "env" && name === "value");
      if (!secret) return [name, withoutSecrets(field, before[name], name)];
      return [name, name in before && before[name] !== field ? "(hidden, changed)" : "(hidden)"];
    }),
  );
}

/** Items of Kubernetes lists go by their name or type, where they have one. */
export function counterpartsIn(list: unknown): (item: unknown, at: number) => unknown {
  if (!Array.isArray(list)) return () => undefined;
  const firsts = new Map<string | undefined, unknown>(
    (list as unknown[]).map((one) => [idOf(one), one] as const).reverse(),
  );
  return (item, at): unknown => {
    const id = idOf(item);
    return id === undefined || id === idOf(list[at]) ? list[at] : firsts.get(id);
  };
}

function idOf(item: unknown): string | undefined {
  if (!isRecord(item)) return undefined;
  if (typeof item.name === "string") return `name ${item.name}`;
  return typeof item.type === "string" ? `type ${item.type}` : undefined;
}

const longestMessage = 400;
/** A shorter value, such as `true`, is hidden only where it is quoted. */
const shortestTelling = 8;

/** A server's complaint can quote what was sent, or a whole object, or go on with a diff of one. */
export function safeMessage(error: unknown, sent: unknown): string {
  let message = messageOf(error);
  for (const value of environmentValues(sent)) {
    message = message.replaceAll(JSON.stringify(value), "(hidden)");
    if (value.length >= shortestTelling) message = message.replaceAll(value, "(hidden)");
  }
  const [line = ""] = message.split("\n", 1);
  const unquoted = line.replace(/(Invalid value: )(?:"?[{[]|[\w.*&[\]]+\{)(?:.*[}\]]"?(?=: |$)|.*)/, "$1(hidden)");
  return unquoted.length > longestMessage ? `${unquoted.slice(0, longestMessage)}…` : unquoted;
}

function environmentValues(value: unknown, key = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => environmentValues(item, key));
  if (!isRecord(value)) return [];
  if (key === "env" && typeof value.value === "string") return value.value === "" ? [] : [value.value];
  return Object.entries(value).flatMap(([name, field]) => environmentValues(field, name));
}
