import type { Command } from "commander";
import { collect, examples, namespaceName, outputOption } from "../options.js";
import type { RenderOptions } from "./run-render.js";

export function addRender(program: Command): void {
  program
    .command("render")
    .description("print the objects that a GPUCluster, PodCliqueSet or LeaderWorkerSet calls for, without a cluster")
    .requiredOption("-f, --filename <path>", "a manifest: a file, a folder or - (repeatable)", collect)
    .option("-n, --namespace <name>", "the operands' namespace, and that of sets without one", namespaceName)
    .option("--cluster <name>", "use this cluster's settings from --config")
    .option(
      "--api-versions <group/version>",
      "another version of resource.k8s.io than v1, or monitoring.coreos.com/v1 or security.openshift.io/v1 (repeatable)",
      collect,
    )
    .addOption(outputOption("yaml", "json").default("yaml"))
    .addHelpText(
      "after",
      "\nImages that a GPUCluster leaves open come from DRA_DRIVER_IMAGE, DCGM_IMAGE, DCGM_EXPORTER_IMAGE and\n" +
        "VALIDATOR_IMAGE. The last has no field in the spec, so it is always needed.\n" +
        examples(
          "muster render -f gpucluster.yaml | kubectl diff -f -",
          "muster render -f gpucluster.yaml -n nvidia --api-versions monitoring.coreos.com/v1",
          "kubectl get lws chat -o yaml | muster render -f -",
        ),
    )
    .action(async (options: RenderOptions) => {
      const { render } = await import("./run-render.js");
      await render(options);
    });
}
