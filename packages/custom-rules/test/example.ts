import { systemOf } from "@muster/custom-rules";
import { builtInSystems, evaluate } from "@muster/readiness";

const rule = {
  apiVersion: "example.com/v1",
  kind: "Model",
  failed: "status.phase == 'Broken'",
  current: "status.phase == 'Serving'",
  message: "status.note",
};
const model = {
  apiVersion: "example.com/v1",
  kind: "Model",
  metadata: { name: "llama", namespace: "serving" },
  status: { phase: "Broken", note: "shard 3 is corrupt" },
};

const systems = [...builtInSystems, systemOf([rule])];
for (const { ref, state, message } of evaluate([model], new Date(), { systems })) {
  console.log(`${ref.name} is ${state}: ${message}`);
}
