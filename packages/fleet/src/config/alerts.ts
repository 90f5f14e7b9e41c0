// What the configuration and the flags both need to know of alerts and metrics.

/** Those of Muster's alerts and workload metrics, and those that a Prometheus adds to a target's series. */
const takenNames = new Set([
  ...["alertname", "cluster", "namespace", "cause", "reason", "severity"],
  ...["workload", "workload_namespace", "kind", "state"],
  ...["job", "instance", "pod", "container", "service", "endpoint"],
]);

/** Whether Prometheus allows it, and it is nobody else's. */
export function isFreeLabelName(name: string): boolean {
  return /^[A-Za-z]\w*$/.test(name) && !takenNames.has(name);
}

/** What a Kubernetes label is called in alerts and metrics: `example.com/team` is `example_com_team`. */
export function prometheusName(key: string): string {
  const name = key.replace(/\W/g, "_");
  return isFreeLabelName(name) ? name : `label_${name}`;
}

/** It never repeats the text, which may hold a password. */
export const urlForm = "must be an http:// or https:// URL, with special characters in a password percent-encoded";

export function isHttpUrl(text: string): boolean {
  if (!/^https?:\/\/\S+$/i.test(text) || !URL.canParse(text)) return false;
  // After a bare `/`, `?` or `#` in a password, its start would be taken for the host and its end be shown.
  const { pathname, search, hash } = new URL(text);
  return !(pathname + search + hash).includes("@");
}
