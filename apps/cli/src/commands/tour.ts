import type { Fleet } from "@muster/api/fleet";
import type { Servers } from "@muster/query/servers";
import { whileSyncing } from "../output/progress.js";
import { printLines } from "../output/terminal.js";
import { showStatus } from "./status.js";

/** Only such words need no quoting in the commands below. */
const plainWord = /^\w[\w.:@/-]*$/;

/** Prints the fleet's status, and commands to try on it. */
export async function giveTour(fleet: Fleet, { grpc: address, page }: Servers): Promise<void> {
  const { items } = await whileSyncing(fleet, fleet.listStatuses({}));
  await showStatus(fleet, {}, {});

  const nameable = items.filter(({ ref }) =>
    [ref.cluster, ref.kind, ref.namespace, ref.name].every((word) => plainWord.test(word)),
  );
  const { items: causes } = await fleet.listCauses({});
  const worst = nameable.find(({ ref }) =>
    causes[0]?.blocks.some((blocked) => blocked.cluster === ref.cluster && blocked.name === ref.name),
  );
  const { ref } = worst ?? nameable[0] ?? {};
  const muster = `${process.env.npm_lifecycle_event === undefined ? "" : "npx "}muster`;
  const server = address.startsWith("[") ? `'${address}'` : address;
  await printLines([
    "",
    ...(page ? [`The fleet page is at ${page}`] : []),
    `Serving gRPC on ${address} until Ctrl-C. In another terminal, try:`,
    ...(ref
      ? [`  ${muster} explain ${ref.kind}/${ref.name} -n ${ref.namespace} --cluster ${ref.cluster} --server ${server}`]
      : []),
    `  ${muster} status --by-cause --server ${server}`,
    `  grpcurl -plaintext ${server} muster.v1.ReadinessService/ListStatuses`,
  ]);
}
