/** A uid, a sandbox's id, an address, or the volume with a pod's token. */
const generated = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-|[0-9a-f]{32}|^\d+(\.\d+){3}|^kube-api-access-/;

/** The kubelet's words without what differs from pod to pod, so that pods with one fault can be counted together. */
export function withoutParticulars(message: string, podName: string, nodeName: string | undefined): string {
  // Claims and ephemeral volumes are named after their pod.
  const namesPod = (word: string): boolean => word.startsWith(podName) && !/[a-z0-9]/.test(word.charAt(podName.length));
  return message.replace(/[\w.-]+/g, (word) =>
    namesPod(word) || word === nodeName || generated.test(word) ? "*" : word,
  );
}

const errorLine = /error|exception|fatal|panic|fail/i;
/** A status or an error code, which is kept; or a time, process, rank, size or address, which is not. */
const number =
  /\b(?:status|statuscode|code|error|errno|xid)\W{1,3}\d{1,3}\b|\b([45]\d\d)(?= [A-Z][a-z]{2})|0x[\da-f]+|\d+/gi;

/** What two reports of one error have in common: the lines that name an error, or else the last, without numbers. */
export function errorGist(text: string | undefined): string {
  const lines = (text ?? "").trim().split("\n");
  // The tail of a log begins in the middle of a line.
  const errors = lines.slice(1).filter((line) => errorLine.test(line));
  const masked = (errors.length > 0 ? errors : lines.slice(-1)).map((line) =>
    line.trim().replace(number, (found, status) => (status !== undefined || /^\D/.test(found) ? found : "#")),
  );
  return [...new Set(masked)].sort().join("\n");
}
