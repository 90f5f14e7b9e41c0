import type { Identity, View } from "@muster/predicates";
import { failing } from "../core/findings.js";
import { joined, quoted } from "../core/text.js";
import type { Finding, Hint } from "../core/verdict.js";
import { abortedAgain } from "./containers.js";
import type { ContainerStatus } from "./container-status.js";
import { warningEvents } from "./events.js";
import { errorGist } from "./pod-fault.js";

/** The kubelet alternates between a failed attempt and the back-off; all are reported as the back-off. */
const pullReasons = new Set(["ImagePullBackOff", "ErrImagePull", "RegistryUnavailable", "SignatureValidationFailed"]);

/** Such as `ErrImageNeverPull`, `CreateContainerConfigError` and `PreCreateHookError`. */
const refusal = /^Err|Error$|^InvalidImageName$/;

const refusedCredentials = /\b40[13] |unauthorized|forbidden|denied|authenticat|authoriz|credentials/i;

/** A container whose image or configuration is at fault. */
export function cannotStart(container: ContainerStatus, pod: Identity, view: View): Finding | undefined {
  const { name = "", state } = container;
  const { reason = "", message } = state.waiting ?? {};
  if (pullReasons.has(reason)) return cannotPull(container, pod, view);
  if (!refusal.test(reason) || abortedAgain(container)) return undefined;
  const detail = quoted(message);
  return failing(
    reason,
    joined(": ", `${reason} in container ${name}`, detail),
    missingConfiguration(detail, pod.metadata.namespace),
  );
}

function cannotPull({ name = "", image = "", state }: ContainerStatus, pod: Identity, view: View): Finding {
  const { reason = "", message } = state.waiting ?? {};
  const said = quoted(message);
  // While they back off, kubelets before 1.32 keep the registry's answer out of the status.
  const answer = /^(Back-off pulling image "[^"]*")?$/.test(said)
    ? warningEvents(view, pod, ["Failed"]).find(
        (event) => (event.container ?? name) === name && event.message.startsWith(`Failed to pull image "${image}"`),
      )?.message
    : said;
  const detail = answer ?? said;
  const summary = `ImagePullBackOff in container ${name}`;
  const attempt = reason !== "ImagePullBackOff" && !detail.includes(reason) && reason;
  // Each workload has pull secrets of its own.
  const genericFault = refusedCredentials.test(detail.replaceAll(image, ""));
  return failing("ImagePullBackOff", joined(": ", summary, !detail.includes(image) && image, attempt, detail), {
    // Each layer of the runtime wraps the error in its own words, so the registry's come last.
    fault: joined(" ", summary, image, errorGist(answer?.split(": ").at(-1))),
    genericFault,
    ...(!genericFault && image !== "" && { lacks: `Image/${image}` }),
  });
}

/** If the kubelet misses a Secret or ConfigMap, that one object is at fault, whichever pods need it. */
export function missingConfiguration(
  complaint: string,
  namespace: string,
): { readonly hint: Hint; readonly genericFault: false; readonly lacks: string } | undefined {
  const create = (what: string, lacks: string): ReturnType<typeof missingConfiguration> => ({
    hint: { advice: `${what}, or correct its name in the pod template` },
    genericFault: false,
    lacks,
  });
  const [, type, name] = /(?:^|: )(secret|configmap) "([^"]+)" not found/.exec(complaint) ?? [];
  if (name !== undefined) {
    const kind = type === "secret" ? "Secret" : "ConfigMap";
    return create(`Create ${kind} ${name} in namespace ${namespace}`, `${kind}/${name}`);
  }
  const [, key, holder = ""] = /^couldn't find (key \S+) in ((?:Secret|ConfigMap) \S+)/.exec(complaint) ?? [];
  return key === undefined ? undefined : create(`Add ${key} to ${holder}`, holder.replace(/\b (?:[^ /]+\/)?/, "/"));
}
