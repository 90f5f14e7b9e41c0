// Each function takes an answer, and gives what is left of it for a caller.
import type { Blocker, Cause, ClusterInfo, Explanation, Fault, FleetCause } from "@muster/api/fleet";
import type { Plan, Ref, Rollout, Status, StatusTree } from "@muster/api/fleet";
import { withoutMembersVerdicts } from "./releases.js";
import { keep, type Viewer } from "./viewer.js";
import { censorFor, HiddenObjects, withheld, type Censor } from "./text.js";

export function visibleIn<T extends { readonly ref: Ref }>(viewer: Viewer, items: readonly T[]): Promise<T[]> {
  return keep(items, ({ ref }) => viewer.sees(ref));
}

/** With these, the message is about the way to the cluster, and names servers, replicas, proxies or files. */
const connectionReasons = new Set(["ClusterUnreachable", "Disconnected", "WorkerLost"]);

/** For a status that the caller may see. `hidden` are further objects that its words may have come from. */
export async function redactStatus(
  viewer: Viewer,
  whole: Status,
  hidden: readonly HiddenObjects[] = [],
): Promise<Status> {
  const { ref, state, blocker } = whole;
  const reduced = whole.release && (await withoutMembersVerdicts(viewer, whole));
  if (reduced) return reduced;
  if (await viewer.sees({ cluster: ref.cluster, namespace: "" })) return whole;
  const { mentions, ...status } = whole;
  const isBlockerHidden = blocker !== undefined && !(await viewer.sees(blocker.ref));
  const sources = isBlockerHidden ? [new HiddenObjects([blocker]), ...hidden] : hidden;
  const censor = await censorFor(viewer, ref.cluster, mentions, sources);
  // An object that cannot be judged repeats the words of a child, which need not be its worst cause.
  const message = messageOf(status, state === "unknown" && isBlockerHidden ? () => undefined : censor);
  return {
    ...status,
    message,
    warnings: status.warnings.flatMap((warning) => censor(warning) ?? []),
    ...(blocker && { blocker: isBlockerHidden ? standInFor(blocker) : await redactBlocker(viewer, blocker, sources) }),
  };
}

function messageOf({ reason, message }: Pick<Blocker, "reason" | "message">, censor: Censor): string {
  return connectionReasons.has(reason) ? "Muster cannot see the cluster just now" : (censor(message) ?? withheld);
}

async function redactBlocker(viewer: Viewer, blocker: Blocker, hidden: readonly HiddenObjects[]): Promise<Blocker> {
  const { mentions, ...rest } = blocker;
  return { ...rest, message: messageOf(blocker, await censorFor(viewer, blocker.ref.cluster, mentions, hidden)) };
}

export async function redactExplanation(viewer: Viewer, explanation: Explanation): Promise<Explanation> {
  const reduced = await withoutMembersVerdicts(viewer, explanation);
  if (reduced) return { ...reduced, rootCauses: [], children: [] };
  const { rootCauses, children, rollouts = [], workloads = [], ...status } = explanation;
  const ownWorkloads = await visibleIn(viewer, workloads);
  const ownRollouts = await redactRollouts(viewer, rollouts);
  const flatten = (nodes: readonly StatusTree[]): StatusTree[] =>
    nodes.flatMap((node) => [node, ...flatten(node.children)]);
  const unseen = await keep([...flatten(children), ...rootCauses], async ({ ref }) => !(await viewer.sees(ref)));
  const hidden = [new HiddenObjects(unseen)];

  function redactNodes(nodes: readonly StatusTree[]): Promise<StatusTree[]> {
    return withOneStandIn(viewer, nodes, standInNode, async ({ count, repeated, children, ...node }) => ({
      ...(await redactStatus(viewer, node, hidden)),
      count,
      repeated,
      children: await redactNodes(children),
    }));
  }

  async function withOthers(cause: Cause, fault: Fault): Promise<Cause> {
    return { ...fault, alsoBlocks: await visibleRefs(viewer, cause.alsoBlocks) };
  }

  return {
    ...(await redactStatus(viewer, status, hidden)),
    ...(ownRollouts.length > 0 && { rollouts: ownRollouts }),
    ...(ownWorkloads.length > 0 && { workloads: ownWorkloads }),
    children: await redactNodes(children),
    rootCauses: await withOneStandIn(
      viewer,
      rootCauses,
      (cause) => withOthers(cause, standInFault(cause)),
      async (cause) => withOthers(cause, await redactFault(viewer, cause, hidden)),
    ),
  };
}

/** The way back, the chart and the change-cause may have been read from the owner. */
async function redactRollouts(viewer: Viewer, rollouts: readonly Rollout[]): Promise<Rollout[]> {
  const ofHiddenOwner = { undo: askAround, changeCause: "", chart: "", previousChart: "" };
  const visible = await visibleIn(viewer, rollouts);
  return Promise.all(visible.map(async (one) => ((await viewer.sees(one.owner)) ? one : { ...one, ...ofHiddenOwner })));
}

/** A cluster's hidden causes become one, in the place of the worst. */
export async function redactCauses(viewer: Viewer, causes: readonly FleetCause[]): Promise<FleetCause[]> {
  const judged = await Promise.all(
    causes.map(async (cause) => ({
      cause,
      fault: (await viewer.sees(cause.ref)) ? await redactFault(viewer, cause, []) : undefined,
      blocks: await visibleRefs(viewer, cause.blocks),
    })),
  );
  const merged = new Map<FleetCause | string, { readonly fault: Fault; readonly blocked: Map<string, Ref> }>();
  for (const { cause, fault, blocks } of judged.filter(({ blocks }) => blocks.length > 0)) {
    const key = fault ? cause : cause.ref.cluster;
    const entry = merged.get(key) ?? { fault: fault ?? standInFault(cause), blocked: new Map<string, Ref>() };
    for (const ref of blocks) entry.blocked.set(JSON.stringify(ref), ref);
    merged.set(key, entry);
  }
  return [...merged.values()].map(({ fault, blocked }) => ({ ...fault, blocks: [...blocked.values()] }));
}

export async function redactPlan(viewer: Viewer, { changes, notes, unsynced }: Plan): Promise<Plan> {
  const shown = await keep(await visibleIn(viewer, changes), ({ subject }) => viewer.sees(subject));
  return {
    changes: await Promise.all(
      shown.map(async ({ mentions, ...change }) => {
        const censor = await censorFor(viewer, change.ref.cluster, mentions);
        return { ...change, summary: censor(change.summary) ?? withheld, held: censor(change.held) ?? withheld };
      }),
    ),
    notes: await Promise.all(
      (await visibleIn(viewer, notes)).map(async ({ mentions, ...note }) => {
        const censor = await censorFor(viewer, note.ref.cluster, mentions);
        return { ...note, message: censor(note.message) ?? withheld };
      }),
    ),
    unsynced: await knownOf(viewer, unsynced),
  };
}

/** Field by field, so that a new one is not shown until someone has decided that it may be. */
export async function redactCluster(viewer: Viewer, cluster: ClusterInfo): Promise<ClusterInfo> {
  const { name, state, message, kinds, takenAt, labels, lastContact } = cluster;
  if (await viewer.sees({ cluster: name, namespace: "" })) return cluster;
  return {
    name,
    state,
    takenAt,
    labels,
    lastContact,
    message: message && "the details are for those who may see the whole cluster",
    kinds: kinds.map(({ group, kind, state, aliases }) => ({
      group,
      kind,
      state,
      message: "",
      objects: 0,
      ...(aliases && { aliases }),
    })),
    server: "",
    missingPermissions: [],
  };
}

export function knownOf(viewer: Viewer, clusters: readonly string[]): Promise<string[]> {
  return keep(clusters, (cluster) => viewer.knows(cluster));
}

function visibleRefs(viewer: Viewer, refs: readonly Ref[]): Promise<Ref[]> {
  return keep(refs, (ref) => viewer.sees(ref));
}

async function redactFault(viewer: Viewer, fault: Fault, hidden: readonly HiddenObjects[]): Promise<Fault> {
  const censor = await censorFor(viewer, fault.ref.cluster, fault.mentions, hidden);
  const seesAll = await viewer.sees({ cluster: fault.ref.cluster, namespace: "" });
  const { ref, state, reason, waitsForCapacity, log, victimLogs, logNote } = fault;
  const alike = await visibleRefs(viewer, fault.alike);
  return {
    ref,
    state,
    reason,
    waitsForCapacity,
    alike,
    count: alike.length === fault.alike.length ? fault.count : alike.length + 1,
    message: seesAll ? fault.message : messageOf(fault, censor),
    // A command with a part left out would not run.
    hint: censor(fault.hint) === fault.hint ? fault.hint : askAround,
    // These take a right of their own: see logs.ts.
    ...(log && { log }),
    ...(victimLogs && { victimLogs }),
    ...(logNote !== undefined && { logNote }),
  };
}

/** Keeps the order. Not even the number of hidden items shows. */
async function withOneStandIn<T extends { readonly ref: Ref }>(
  viewer: Viewer,
  items: readonly T[],
  standIn: (item: T) => T | Promise<T>,
  redact: (item: T) => Promise<T>,
): Promise<T[]> {
  const seen = await Promise.all(items.map(({ ref }) => viewer.sees(ref)));
  const first = seen.indexOf(false);
  return Promise.all(
    items.flatMap((item, at) => (seen[at] ? [redact(item)] : at === first ? [Promise.resolve(standIn(item))] : [])),
  );
}

const askAround = "Ask someone who may see the whole cluster";

/** That something blocks the caller's object is the caller's business, and `wait --fail-fast` needs the flag. */
function standInFor({ ref, waitsForCapacity }: Pick<Blocker, "ref" | "waitsForCapacity">): Blocker {
  return {
    ref: { cluster: ref.cluster, apiVersion: "", kind: "Object", namespace: "", name: "(hidden)" },
    reason: "Hidden",
    message: "it is in a part of the cluster that you may not see",
    waitsForCapacity,
  };
}

function standInFault(fault: Fault): Fault {
  const { state, victimLogs } = fault;
  // The logs that led here may be those of the caller's own pods.
  return { ...standInFor(fault), state, hint: askAround, count: 1, alike: [], ...(victimLogs && { victimLogs }) };
}

function standInNode({ ref: hidden, state, ready }: StatusTree): StatusTree {
  const { ref, reason, message } = standInFor({ ref: hidden, waitsForCapacity: false });
  const blank = { drift: false, generation: 0, since: "", warnings: [], count: 1, repeated: false, children: [] };
  return { ref, reason, message, state, ready, ...blank };
}
