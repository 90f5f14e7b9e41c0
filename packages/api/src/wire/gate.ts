import { forGate } from "../fleet/index.js";
import type { Comparison, GateProgress, GateRequest, Listing } from "../fleet/index.js";
import type * as wire from "../generated/muster/v1/gate.js";
import type { CompareResponse, WaitAllResponse } from "../generated/muster/v1/readiness_service.js";
import { parseManifests } from "./capacity.js";
import { encodeStatus } from "./encode.js";
import { outcomes, stages } from "./enums.js";
import { required } from "./values.js";

export function encodeGate(request: GateRequest): wire.Gate {
  const { manifests, objects, ...rest } = forGate(request);
  return {
    ...rest,
    manifests: manifests.map((manifest) => JSON.stringify(manifest)),
    objects: objects.map(({ kind = "", namespace = "", name = "", labelSelector = "" }) => {
      return { kind, namespace, name, labelSelector };
    }),
  };
}

export function decodeGate(gate: wire.Gate | undefined): GateRequest {
  return forGate({ ...gate, manifests: parseManifests(gate?.manifests ?? []) });
}

function encodeComparison(one: Comparison): wire.Comparison {
  return { ...one, outcome: outcomes.encode(one.outcome), generation: BigInt(Math.trunc(one.generation)) };
}

export function encodeComparisons({ items, unsynced }: Listing<Comparison>): CompareResponse {
  return { items: items.map(encodeComparison), unsynced };
}

export function decodeComparisons({ items, unsynced }: CompareResponse): Listing<Comparison> {
  return {
    items: items.map((one) => ({
      ...one,
      ref: required(one.ref, "ref"),
      outcome: outcomes.decode(one.outcome),
      generation: Number(one.generation),
    })),
    unsynced,
  };
}

export function encodeProgress({ stage, items, passedOver, ...rest }: GateProgress): WaitAllResponse {
  return {
    ...rest,
    stage: stages.encode(stage),
    items: items.map(encodeStatus),
    passedOver: passedOver.map(encodeComparison),
  };
}
