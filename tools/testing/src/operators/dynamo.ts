import type { ControlPlane } from "../control-plane.js";
import type { Manifest } from "../objects.js";
import { freePort, startRealOperator } from "./real-operator.js";
import type { Launch, RealOperator, Surroundings } from "./real-operator.js";

const namespace = "dynamo-system";
const crdType = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };

interface CrdSpec {
  readonly group: string;
  readonly conversion?: { readonly webhook?: { readonly clientConfig: object } };
}

/** The real Dynamo operator. It takes the Grove pathway only if Grove's CRDs are there when it starts. */
export async function startDynamo(plane: ControlPlane, program = "dynamo-operator"): Promise<RealOperator> {
  const { client } = plane;
  for (const object of prerequisites(plane.ca)) if (!(await client.find(object))) await client.create(object);

  const convertAt = (crd: Manifest, clientConfig: object): Promise<unknown> =>
    client.mergePatch(crd, { spec: { conversion: { webhook: { clientConfig } } } });
  let restore = (): Promise<unknown> => Promise.resolve();

  // It exits at its start unless its CRDs name a Service for conversion. So they do, until it listens.
  const operator = await startRealOperator(plane, program, async (surroundings) => {
    const converted = (await client.list(crdType)).flatMap((crd) => {
      const { group, conversion } = crd.spec as CrdSpec;
      return group === "nvidia.com" && conversion?.webhook ? [{ crd, ...conversion.webhook }] : [];
    });
    await Promise.all(
      converted.map(({ crd }) => convertAt(crd, { url: null, service: { namespace, name: "absent" } })),
    );
    restore = () =>
      Promise.all(converted.map(({ crd, clientConfig }) => convertAt(crd, { ...clientConfig, service: null })));
    return launch(surroundings, await freePort());
  });
  await restore();
  return { ...operator, restart: (whileDown) => operator.restart(whileDown).finally(() => restore()) };
}

function prerequisites(ca: string): Manifest[] {
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
    { apiVersion: "v1", kind: "Secret", metadata: { namespace, name: "webhook" }, stringData: { "ca.crt": ca } },
  ];
}

function launch({ webhookPort, healthPort, certDir }: Surroundings, metricsPort: number): Launch {
  const config = {
    apiVersion: "operator.config.dynamo.nvidia.com/v1alpha1",
    kind: "OperatorConfiguration",
    server: {
      // Its metrics cannot be switched off, and port 0 stands for 8080.
      metrics: { bindAddress: "127.0.0.1", port: metricsPort, secure: false },
      healthProbe: { bindAddress: "127.0.0.1", port: healthPort },
      webhook: { host: "127.0.0.1", port: webhookPort, certDir, certProvisionMode: "manual", secretName: "webhook" },
    },
    mpi: { sshSecretName: "mpi-ssh", sshSecretNamespace: namespace },
    rbac: { plannerClusterRoleName: "view", dgdrProfilingClusterRoleName: "view", eppClusterRoleName: "view" },
  };
  return {
    flags: { config: "config.json", "operator-version": "1.4.0" },
    files: { "config.json": JSON.stringify(config) },
    podNamespace: namespace,
  };
}
