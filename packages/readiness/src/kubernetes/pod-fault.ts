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
/** `status code: 404`, `Xid 79`, `401 Unauthorized`. */
const errorCode =
  /\b(?:status|statuscode|code|error|errno|xid)[ :=]{1,2}\d{1,3}(?![\d:.-])|\b[45]\d\d (?:client|server|unauth|payment|forbid|not|too|bad|internal|service|gateway)/;
/** Any other number is a time, a process, a rank, a size or an address. */
const number = new RegExp(`(${errorCode.source})|0x[\\da-f]+|\\d+`, "gi");

/** The kubelet keeps 2,048 bytes of a log as the termination message, so one that long begins in mid-line. */
const mayBeCutFrom = 1500;

/** What two reports of one error have in common: the lines that name an error, or else the last, without numbers. */
export function errorGist(text = ""): string {
  // A quotation has its lines joined.
  const lines = text.trim().split(/\n| \| /);
  const errors = lines.slice(text.length >= mayBeCutFrom ? 1 : 0).filter((line) => errorLine.test(line));
  const masked = (errors.length > 0 ? errors : lines.slice(-1)).map((line) =>
    line.trim().replace(number, (_, code: string | undefined) => code ?? "#"),
  );
  return [...new Set(masked)].sort().join("\n");
}
