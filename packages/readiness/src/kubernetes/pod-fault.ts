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
