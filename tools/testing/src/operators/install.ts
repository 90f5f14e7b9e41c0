import type { Client } from "../client.js";
import type { ApiObject, Manifest } from "../objects.js";
import { waitFor } from "../wait.js";

interface Webhook {
  readonly clientConfig?: { readonly service?: { readonly path?: string } };
}

export interface WebhookServer {
  readonly port: number;
  /** In PEM. */
  readonly ca: string;
}

/**
 * Applies the CRDs and webhook configurations among an operator's manifests, with every webhook pointed at loopback.
 * Gives the webhook configurations.
 */
export async function install(
  client: Client,
  operator: string,
  manifests: readonly Manifest[],
  { port, ca }: WebhookServer,
): Promise<ApiObject[]> {
  function onLoopback(webhook: Webhook): object {
    const url = `https://127.0.0.1:${port}${webhook.clientConfig?.service?.path ?? ""}`;
    return { ...webhook, clientConfig: { url, caBundle: btoa(ca) } };
  }

  async function apply(object: Manifest): Promise<ApiObject> {
    const path = `${await client.pathOf(object)}?fieldManager=test-harness&force=true`;
    const headers = { "content-type": "application/apply-patch+yaml" };
    return (await client.request("PATCH", path, { body: object, headers })) as ApiObject;
  }

  async function installCrd(crd: Manifest): Promise<void> {
    const spec = crd.spec as { readonly conversion?: { readonly webhook?: Webhook } };
    const conversion = spec.conversion?.webhook && { ...spec.conversion, webhook: onLoopback(spec.conversion.webhook) };
    await apply({ ...crd, spec: { ...spec, conversion } });
    await waitFor(`${crd.metadata.name ?? ""} to be established`, async () => {
      const { conditions } = (await client.get(crd)).status as { conditions?: Record<string, string>[] | null };
      return conditions?.some(({ type, status }) => type === "Established" && status === "True");
    });
  }

  function installWebhooks(configuration: Manifest): Promise<ApiObject> {
    // Kubebuilder gives every project's configurations the same names.
    const metadata = { name: `${operator}-${configuration.metadata.name ?? ""}` };
    return apply({ ...configuration, metadata, webhooks: (configuration.webhooks as Webhook[]).map(onLoopback) });
  }

  // One at a time: some are megabytes, and together they outlast the API server's timeout on a busy machine.
  for (const crd of manifests.filter(({ kind }) => kind === "CustomResourceDefinition")) await installCrd(crd);
  return Promise.all(manifests.filter(({ kind }) => kind.endsWith("WebhookConfiguration")).map(installWebhooks));
}
