import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { KeyPair } from "./authority.js";

/** A control plane is one. Vary it by spreading: `{ ...plane, name: "eu", token: plane.users.alice }`. */
export interface Context {
  readonly name: string;
  readonly server: string;
  readonly ca: string;
  readonly token: string;
  /** Used in place of the token. */
  readonly certificate?: KeyPair;
  readonly directory: string;
}

/** Writes a file with these contexts and gives its path. The first is current, and the file goes when that plane stops. */
export async function writeKubeconfig(contexts: readonly Context[]): Promise<string> {
  const [first] = contexts;
  if (!first) throw new Error("A kubeconfig needs at least one context.");
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": first.name,
    contexts: contexts.map(({ name }) => ({ name, context: { cluster: name, user: name } })),
    clusters: contexts.map(({ name, server, ca }) => ({
      name,
      cluster: { server, "certificate-authority-data": btoa(ca) },
    })),
    users: contexts.map(({ name, token, certificate }) => ({
      name,
      user: certificate
        ? { "client-certificate-data": btoa(certificate.cert), "client-key-data": btoa(certificate.key) }
        : { token },
    })),
  };
  const path = join(first.directory, `kubeconfig-${randomUUID()}`);
  await writeFile(path, JSON.stringify(config, null, 2), { mode: 0o600 });
  return path;
}
