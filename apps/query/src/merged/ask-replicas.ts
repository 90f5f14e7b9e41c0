import type { CallOptions, Fleet, FleetError } from "@muster/api/fleet";
import { abortError } from "@muster/api/server";
import { sourceOf, isUnsynced, mentioned, nothingIn, refusalOf } from "./ownership.js";
import type { Scope, Report } from "./ownership.js";
import type { Peer, Peers } from "./peers.js";

export interface Question<Answer> {
  readonly scope: Scope;
  ask(fleet: Fleet): Promise<Answer>;
  /** The cluster of each thing in the answer. */
  clustersIn(answer: Answer): readonly string[];
}

export interface MergedAnswers<Answer> {
  /** Gathers a part of all the answers, each cluster's from just one replica. */
  collect<Item>(part: (answer: Answer) => readonly Item[], clusterOf: (item: Item) => string): Item[];
  readonly unsynced: readonly string[];
  /** Those of the unsynced that no answering replica runs, each with the reason. */
  readonly unassigned: ReadonlyMap<string, string>;
}

interface Reply<Answer> extends Report {
  /** Absent if its clusters lack the kind. */
  readonly answer?: Answer;
}

/** Puts a question to the replicas. One that fails costs only its own clusters. */
export async function askReplicas<Answer extends { readonly unsynced: readonly string[] }>(
  peers: Peers,
  question: Question<Answer>,
  { signal }: CallOptions = {},
): Promise<MergedAnswers<Answer>> {
  const { scope } = question;
  // As they are now, so that they fit those who are asked.
  const { owners } = peers;
  const namedAreClaimed = peers.areClaimed(scope.clusters);
  const replies: Reply<Answer>[] = [];
  const failures = new Map<Peer, FleetError>();

  async function askOne(peer: Peer): Promise<void> {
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
      failures.set(peer, peer.errorFor(error));
    }
  }

  /** What another replica accepts is no bad request: this one's clusters lack the kind, as far as it can see them. */
  async function askAgain(peer: Peer): Promise<void> {
    try {
      const { unsynced } = await peer.fleet.listStatuses(nothingIn(scope), { signal });
      // A cluster that has the kind may have just come into sync.
      await askOne(peer);
      if (failures.get(peer)?.code !== "invalid-argument") return;
      replies.push({ peer, unsynced: new Set(unsynced), clusters: new Set() });
    } catch (error) {
      failures.set(peer, peer.errorFor(error));
    }
  }

  await Promise.all(peers.concerned(scope.clusters).map(askOne));
  const refusing = [...failures].filter(([, { code }]) => code === "invalid-argument").map(([peer]) => peer);
  if (replies.length > 0) await Promise.all(refusing.map(askAgain));
  if (signal?.aborted) throw abortError(signal);
  const refusal = replies.length === 0 ? refusalOf([...failures.values()], namedAreClaimed) : undefined;
  if (refusal) throw refusal;

  const clusters = [...mentioned(owners, replies)].sort();
  const sources = new Map(clusters.map((name) => [name, sourceOf(name, owners.get(name), replies, scope)]));
  function reasonFor(cluster: string): string {
    const owner = owners.get(cluster);
    return (owner && failures.get(owner)?.message) ?? "no replica runs it just now";
  }
  return {
    collect: (part, clusterOf) =>
      replies.flatMap((reply) =>
        (reply.answer ? part(reply.answer) : []).filter((item) => sources.get(clusterOf(item)) === reply),
      ),
    unsynced: clusters.filter((name) => isUnsynced(name, sources.get(name))),
    unassigned: new Map(
      clusters.filter((name) => sources.get(name) === "unassigned").map((name) => [name, reasonFor(name)]),
    ),
  };
}
