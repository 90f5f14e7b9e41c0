import { defineIndex } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { containerStatusFields, failing, followsFault, howItEnded, logsOfLastRun, usesGpus } from "../../authoring.js";
import type { NodeSignal } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { operands } from "./operands.js";

const step = "cuda-validation";

const validatorFields = Pod.select({
  metadata: { labels: { app: String } },
  spec: { nodeName: String },
  status: { initContainerStatuses: [containerStatusFields] },
});
type Validator = InputOf<typeof validatorFields>;
type Step = Validator["status"]["initContainerStatuses"][number];

function failedStep({ metadata, status }: Validator): Step | undefined {
  const { app } = metadata.labels;
  if (app !== operands.cudaCheck.name && app !== operands.validator.name) return undefined;
  return status.initContainerStatuses.find(
    ({ name, state, lastState }) => name === step && (state.terminated ?? lastState.terminated)?.exitCode,
  );
}

const failingOn = defineIndex(validatorFields, (pod) => (failedStep(pod) ? [pod.spec.nodeName] : []));

/**
 * The device plugin hands out GPUs whether or not CUDA can start on them, as without a Fabric Manager.
 * The test pod has the error, and the validator speaks for it while it is made anew.
 */
export const cudaTestFails: NodeSignal = {
  find({ metadata: { name } }, view) {
    const pods = view.list(validatorFields, failingOn(name));
    const pod = pods.find(({ metadata }) => metadata.labels.app === operands.cudaCheck.name) ?? pods[0];
    const failed = pod && failedStep(pod);
    const end = failed?.state.terminated ?? failed?.lastState.terminated;
    if (!pod || !failed || !end) return undefined;
    const message = `fails the GPU Operator's CUDA test: container ${step} of Pod/${pod.metadata.name} ended with ${howItEnded(end)}`;
    return failing("GpuValidationFailed", message, {
      fault: "fails the CUDA test",
      hint: logsOfLastRun(pod, failed),
      logOf: { namespace: pod.metadata.namespace, pod: pod.metadata.name, container: step },
    });
  },
  // The test runs when the driver starts, so its failure does not tell when the fault began.
  explains: (pod, view) => followsFault(pod, [], view),
  concerns: usesGpus,
};

export const validationReads = [failingOn];
