import type { CallOptions, Fleet, FleetError } from "@muster/api/fleet";
import { abortError } from "@muster/api/server";
import { authorityOn, isUnsynced, mentioned, nothingIn, refusalOf } from "./authority.js";
import type { Scope, Testimony } from "./authority.js";
import type { Peer, Peers } from "./peers.js";

export interface Question<Answer> {
  readonly scope: Scope;
  ask(fleet: Fleet): Promise<Answer>;
  /** The cluster of each thing in the answer. */
  clustersIn(answer: Answer): readonly string[];
}

export interface Canvass<Answer> {
  /** Gathers a part of all the answers, each cluster's from just one replica. */
  collect<Item>(part: (answer: Answer) => readonly Item[], clusterOf: (item: Item) => string): Item[];
  readonly unsynced: readonly string[];
  /** Those of the unsynced that no answering replica runs, each with the reason. */
  readonly orphans: ReadonlyMap<string, string>;
}

interface Reply<Answer> extends Testimony {
  /** Absent if its clusters lack the kind. */
  readonly answer?: Answer;
}

/** Puts a question to the replicas. One that fails costs only its own clusters. */
export async function canvass<Answer extends { readonly unsynced: readonly string[] }>(
  peers: Peers,
  question: Question<Answer>,
  { signal }: CallOptions = {},
): Promise<Canvass<Answer>> {
  const { scope } = question;
  // As they are now, so that they fit those who are asked.
  const { owners } = peers;
  const namedAreClaimed = peers.areClaimed(scope.clusters);
  const replies: Reply<Answer>[] = [];
  const failures = new Map<Peer, FleetError>();

  async function hear(peer: Peer): Promise<void> {
    try {
      const answer = await question.ask(peer.fleet);
      replies.push({
        peer,
        answer,
        unsynced: new Set(answer.unsynced),
        clusters: new Set(question.clustersIn(answer)),
      });
      failures.delete(peer);
    } catch (error) {
      failures.set(peer, peer.blame(error));
    }
  }

  /** What another replica accepts is no bad request: this one's clusters lack the kind, as far as it can see them. */
  async function hearAgain(peer: Peer): Promise<void> {
    try {
      const { unsynced } = await peer.fleet.listStatuses(nothingIn(scope), { signal });
      // A cluster that has the kind may have just come into sync.
      await hear(peer);
      if (failures.get(peer)?.code !== "invalid-argument") return;
      replies.push({ peer, unsynced: new Set(unsynced), clusters: new Set() });
    } catch (error) {
      failures.set(peer, peer.blame(error));
    }
  }

  await Promise.all(peers.concerned(scope.clusters).map(hear));
  const objectors = [...failures].filter(([, { code }]) => code === "invalid-argument").map(([peer]) => peer);
  if (replies.length > 0) await Promise.all(objectors.map(hearAgain));
  if (signal?.aborted) throw abortError(signal);
  const refusal = replies.length === 0 ? refusalOf([...failures.values()], namedAreClaimed) : undefined;
  if (refusal) throw refusal;

  const clusters = [...mentioned(owners, replies)].sort();
  const authorities = new Map(clusters.map((name) => [name, authorityOn(name, owners.get(name), replies, scope)]));
  function reasonFor(orphan: string): string {
    const owner = owners.get(orphan);
    return (owner && failures.get(owner)?.message) ?? "no replica runs it just now";
  }
  return {
    collect: (part, clusterOf) =>
      replies.flatMap((reply) =>
        (reply.answer ? part(reply.answer) : []).filter((item) => authorities.get(clusterOf(item)) === reply),
      ),
    unsynced: clusters.filter((name) => isUnsynced(name, authorities.get(name))),
    orphans: new Map(
      clusters.filter((name) => authorities.get(name) === "orphan").map((name) => [name, reasonFor(name)]),
    ),
  };
}
