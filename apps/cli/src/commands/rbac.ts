import { InvalidArgumentError } from "commander";
import type { Command } from "commander";
import { namespacesOption } from "../inventory.js";
import { controllerList, examples, outputOption } from "../options.js";
import type { RbacOptions, RoleSubject } from "./run-rbac.js";

const apiGroup = "rbac.authorization.k8s.io";

export function addRbac(program: Command): void {
  program
    .command("rbac")
    .description("print the least permissions that Muster needs in a member cluster")
    .option("--manage <controllers>", "also what these controllers read and write", controllerList)
    .option("--plan <controllers>", "also what these read, for muster plan", controllerList)
    .option("--logs", "also the right to read containers' logs")
    .addOption(namespacesOption())
    .option("--cluster <name>", "use this cluster's settings from --config")
    .option("--name <name>", "the name of the roles and bindings", roleName, "muster")
    .addOption(outputOption("yaml", "json").default("yaml"))
    .optionsGroup("Whom to bind the roles to (each repeatable):")
    .option("--serviceaccount <namespace:name>", "a service account", adding(serviceAccount))
    .option("--user <name>", "a user", adding(named("User")))
    .option("--group <name>", "a group", adding(named("Group")))
    .addHelpText(
      "after",
      examples(
        "muster rbac --serviceaccount muster:muster | kubectl apply -f -",
        "muster rbac --manage mnnvl,dgd-status --namespaces serving --user muster",
        "muster rbac --config muster.yaml --cluster us-east --group sre",
      ),
    )
    .action(async (options: RbacOptions) => {
      const { printRbac } = await import("./run-rbac.js");
      await printRbac(options);
    });
}

function adding(
  parse: (text: string) => RoleSubject,
): (text: string, earlier?: readonly RoleSubject[]) => RoleSubject[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function named(kind: "User" | "Group"): (name: string) => RoleSubject {
  return (name) => {
    if (name === "") throw new InvalidArgumentError("It must not be empty.");
    return { apiGroup, kind, name };
  };
}

function serviceAccount(text: string): RoleSubject {
  const [, namespace, name] = /^([a-z0-9-]+):([a-z0-9.-]+)$/.exec(text) ?? [];
  if (namespace && name) return { kind: "ServiceAccount", namespace, name };
  throw new InvalidArgumentError("It must be NAMESPACE:NAME, such as muster:muster.");
}

function roleName(name: string): string {
  if (/^[a-z0-9][a-z0-9.:-]*$/.test(name)) return name;
  throw new InvalidArgumentError("It must be made of lower-case letters, digits, dots, colons and dashes.");
}
