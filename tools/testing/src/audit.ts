import { readFile } from "node:fs/promises";

export interface AuditEvent {
  /** `ResponseStarted` for a watch that has begun; every request ends with `ResponseComplete`. */
  readonly stage: "ResponseStarted" | "ResponseComplete" | "Panic";
  readonly verb: string;
  readonly requestURI: string;
  readonly user: { readonly username: string };
  /** `test-harness` for a control plane's own client. */
  readonly userAgent?: string;
  readonly objectRef?: Partial<Record<"apiGroup" | "resource" | "subresource" | "namespace" | "name", string>>;
  readonly responseStatus?: { readonly code: number };
}

export const auditPolicy = {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["RequestReceived"],
  rules: [{ level: "None", users: ["system:apiserver"] }, { level: "Metadata" }],
};

export async function readAuditLog(path: string): Promise<AuditEvent[]> {
  const completeLines = (await readFile(path, "utf8")).split("\n").slice(0, -1);
  return completeLines.map((line) => JSON.parse(line) as AuditEvent);
}
