import type { Release, ReleaseReport, Status } from "@muster/api/fleet";
import { keep, type Viewer } from "./viewer.js";

const notJudged = { state: "unknown", reason: "Hidden" } as const;

/** The same for a destination that is hidden and one that is not in the fleet. */
const hidden: ReleaseReport = {
  ...notJudged,
  message: "it has members where you may not see",
  warnings: [],
  hint: "Ask someone who may see all of its members",
};

/**
 * A release's verdict comes from other namespaces, and even its state would tell of them. So the caller gets only what
 * the release says of itself, to be judged anew from what the caller may ask. Undefined if it can be shown as it is.
 */
export async function withoutMembersVerdicts(viewer: Viewer, status: Status): Promise<Status | undefined> {
  const { ref, generation, release } = status;
  if (!release) return undefined;
  if (!release.judgedByFleet && (await viewer.sees({ cluster: ref.cluster, namespace: "" }))) return undefined;
  const shown = (await visibleParts(viewer, ref.cluster, release)) ?? { members: [], own: hidden };
  return {
    ref,
    generation,
    ...notJudged,
    message: "it is judged by the members that you may see",
    ready: false,
    drift: false,
    since: "",
    warnings: [],
    release: { ...shown, judgedByFleet: true },
  };
}

async function visibleParts(viewer: Viewer, home: string, release: Release): Promise<Release | undefined> {
  const cluster = release.destination ? await viewer.clusterAt(release.destination) : home;
  if (cluster === undefined) return undefined;
  const closed = await keep(release.members, async ({ namespace }) => !(await viewer.sees({ cluster, namespace })));
  if (closed.length > 0) return undefined;
  // A server's address is for those who may see the whole cluster.
  return release.destination ? { ...release, destination: { name: cluster, server: "" } } : release;
}
