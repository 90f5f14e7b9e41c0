import { FleetError, refKey, targetOfRef } from "@muster/api/fleet";
import type { Explanation, Fleet, StatusTree } from "@muster/api/fleet";
import type { Command } from "commander";
import { findByName } from "../bare-name.js";
import { usageError } from "../exit.js";
import { examples, noLogsOption, outputOption, parseObject, withNamespace, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { isStructured } from "../output/structured.js";
import { warnOfUnsynced } from "../output/terminal.js";
import { targetOf, withFleet } from "../sources.js";

export function addExplain(program: Command): void {
  const command = program
    .command("explain")
    .alias("describe")
    .description("the tree from an object down to what blocks it")
    .argument("<[KIND/]NAME>", "such as dgd/chat, or chat for all that have the name")
    .argument("[NAME]");
  withSources(
    withNamespace(command)
      .addOption(noLogsOption())
      .addOption(outputOption("json", "yaml", "wide")),
  )
    .addHelpText(
      "after",
      examples(
        "muster explain dgd/chat -n serving",
        "muster explain chat --all-contexts",
        "muster explain gpucluster/gpu-cluster -f dump.yaml -o json",
      ),
    )
    .action(async (first: string, second: string | undefined, options: QueryOptions) => {
      if (parseObject(first, second).name === undefined)
        return withFleet(options, (fleet) => explainAll(fleet, first, options));
      const target = targetOf(first, second, options);
      await withFleet(options, async (fleet) => {
        const explanation = await fleet.explain(target, { logs: options.logs });
        await print(fleet, explanation, [explanation], options);
      });
    });
}

async function explainAll(fleet: Fleet, word: string, options: QueryOptions): Promise<void> {
  const found = await findByName(fleet, { kind: word, clusters: options.cluster, namespace: options.namespace });
  if (!found) throw usageError("name one object as KIND/NAME, such as dgd/chat");
  const all = await Promise.all(
    found.items.map((status) =>
      fleet.explain(targetOfRef(status.ref), { logs: options.logs }).catch((error: unknown) => {
        // A cluster that has just gone out of sight, or an object that has just gone, must not cost the others.
        if (!["unavailable", "not-found"].includes(FleetError.from(error).code)) throw error;
        return { ...status, rootCauses: [], children: [] };
      }),
    ),
  );
  // Operators name a child after its parent, in whose tree it then stands already.
  const keysIn = (nodes: readonly StatusTree[]): string[] =>
    nodes.flatMap(({ ref, children }) => [refKey(ref), ...keysIn(children)]);
  const below = new Set(all.flatMap(({ children }) => keysIn(children)));
  const tops = all.filter(({ ref }) => !below.has(refKey(ref)));
  await print(fleet, { items: all, unsynced: found.unsynced }, tops.length > 0 ? tops : all, options);
  if (!isStructured(options.output)) warnOfUnsynced(found.unsynced, await fleet.listClusters());
}

async function print(
  fleet: Fleet,
  value: unknown,
  trees: readonly Explanation[],
  { output }: QueryOptions,
): Promise<void> {
  await printAnswer(value, output, await fleet.listClusters(), ({ explanationLines }, screen) =>
    trees.flatMap((tree, at) => [
      ...(at > 0 ? [""] : []),
      ...explanationLines(output === "wide" ? { ...screen, columns: Infinity } : screen, tree),
    ]),
  );
}
