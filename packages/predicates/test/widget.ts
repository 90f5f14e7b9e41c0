import { defineKind } from "../src/index.js";
import type { KubeObject } from "../src/index.js";

/** Written as the official client writes its types: all optional, and timestamps as `Date`. */
export interface WidgetType {
  metadata?: { generation?: number; creationTimestamp?: Date; labels?: Record<string, string> };
  spec?: { replicas?: number; paused?: boolean; next?: string; multinode?: { nodeCount?: number } };
  status?: {
    observedGeneration?: number;
    readyReplicas?: number;
    parts?: { name: string; size?: number }[];
    conditions?: { type: string; status: string; reason?: string }[];
  };
}

export const resource = {
  group: "example.com",
  kind: "Widget",
  plural: "widgets",
  versions: ["v1"],
  namespaced: true,
} as const;

export const Widget = defineKind<WidgetType>(resource);

export function widget(name: string, fields: { metadata?: object; spec?: unknown; status?: unknown } = {}): KubeObject {
  const metadata = { name, namespace: "serving", uid: `uid-${name}`, ...fields.metadata };
  return { apiVersion: "example.com/v1", kind: "Widget", ...fields, metadata };
}
