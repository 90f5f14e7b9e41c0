import { FleetError } from "@muster/api/fleet";
import type { Command } from "commander";
import { usageError } from "../exit.js";
import { examples, outputOption, withOrigins } from "../options.js";
import type { OriginOptions } from "../options.js";
import { formatDocument } from "../output/structured.js";
import { note, print } from "../output/terminal.js";
import { clusterSpecs } from "../sources.js";

export function addDump(program: Command): void {
  const command = program
    .command("dump")
    .description("print what the rules read of one cluster, and nothing secret, for use with -f")
    .option("--logs", "add the lines that are quoted of the root causes' logs, with secrets masked")
    .addOption(outputOption("yaml", "json").default("yaml"));
  withOrigins(command)
    .addHelpText(
      "after",
      examples("muster dump --context us-east > us-east.yaml", "muster dump -f everything.json > to-share.yaml"),
    )
    .action(async (options: OriginOptions & { readonly output: "yaml" | "json" }) => {
      const [spec, another] = await clusterSpecs(options);
      if (!spec || another)
        throw usageError("a dump holds one cluster: choose one, and dump each into a folder of its own");
      const [{ takeDump, takeLogs }, { dumpToList }] = await Promise.all([
        import("@muster/fleet"),
        import("@muster/kube/dump"),
      ]);
      const dump = await takeDump(spec);

      const unseen = dump.kinds.filter(({ message }) => message !== undefined);
      if (unseen[0] && !dump.kinds.some(({ state }) => state === "listed")) {
        throw new FleetError("unavailable", `cluster ${dump.cluster}: ${unseen[0].message ?? ""}`);
      }
      for (const { resource, message = "" } of unseen) note(`warning: the dump lacks ${resource.plural}: ${message}`);
      const { logs, notes = [] } = options.logs ? await takeLogs(spec) : {};
      for (const text of notes) note(`warning: ${text}`);
      await print(await formatDocument(dumpToList({ ...dump, logs }), options.output));
    });
}
