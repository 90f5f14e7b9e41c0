import { fileURLToPath } from "node:url";
import { FleetError } from "@muster/api/fleet";
import type { ControllerDefinition } from "@muster/controllers/define";
import { defaultSettings } from "@muster/controllers/settings";
import { CircularError, entry, isRecord, MalformedError, messageOf, UnseenError } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import { builtInSystems } from "@muster/readiness";
import type { System } from "@muster/readiness";
import { catalogOf } from "@muster/readiness/rules";
import { isSharedKind } from "./shared-kinds.js";
import { shareModules } from "./shared-modules.js";

export interface Plugin {
  readonly systems: readonly System[];
  readonly controllers: readonly ControllerDefinition[];
  /** All that they read. */
  readonly kinds: readonly Kind[];
}

const plugins = new Map<string, Promise<Plugin>>();

/** Fails as an `invalid-argument` that names the file, whose cause is what went wrong. */
export function loadPlugin(url: string): Promise<Plugin> {
  return entry(plugins, url, async () => {
    try {
      shareModules();
      return pluginOf((await import(url)) as Readonly<Record<string, unknown>>);
    } catch (cause) {
      const message = `cannot load the plug-in ${fileURLToPath(url)}: ${messageOf(cause)}`;
      throw new FleetError("invalid-argument", message, { cause });
    }
  });
}

function pluginOf(exports: Readonly<Record<string, unknown>>): Plugin {
  const systems = listOf<System>(exports.systems, "selections", "systems must be a list of what defineSystem gives");
  const controllers = listOf<ControllerDefinition>(
    exports.controllers,
    "create",
    "controllers must be a list of what defineController gives",
  );
  if (systems.length + controllers.length === 0) {
    throw new Error("it exports no systems and no controllers, as in: export const systems = [mine]");
  }

  // A controller that cannot even be set up is refused now, and not by each cluster.
  const context = { catalog: catalogOf(builtInSystems), settings: defaultSettings };
  const selections = [...systems, ...controllers.map(({ create }) => create(context))].flatMap((one) => one.selections);
  const kinds = [...new Set(selections.map(({ kind }) => kind))];
  if (kinds.some(({ id }) => id === "Secret")) throw new Error("Muster never reads Secrets");
  const foreign = kinds.find((kind) => !isSharedKind(kind));
  if (foreign) {
    const remedy = "load @muster/* with import, and leave them out of its bundle";
    throw new Error(`its kind ${foreign.id} comes from another copy of Muster's packages: ${remedy}`);
  }
  return { systems: systems.map(namingItself), controllers, kinds };
}

function listOf<T>(value: unknown = [], telltale: keyof T & string, problem: string): readonly T[] {
  if (Array.isArray(value) && value.every((item) => isRecord(item) && telltale in item)) return value as T[];
  throw new Error(problem);
}

class PluginError extends Error {
  override readonly name = "PluginError";
}

/** Its hooks run inside other systems' rules, whose verdicts would otherwise blame Muster for a fault of the plug-in. */
function namingItself(system: System): System {
  function guard(part: unknown): unknown {
    if (typeof part !== "function") return part;
    return (...parameters: unknown[]): unknown => {
      try {
        return Reflect.apply(part, undefined, parameters);
      } catch (cause) {
        if ([UnseenError, MalformedError, CircularError, PluginError].some((type) => cause instanceof type))
          throw cause;
        throw new PluginError(`the plug-in system ${system.name} failed: ${messageOf(cause)}`, { cause });
      }
    };
  }
  const { name, selections, optionalKinds, onDemandKinds, ...lists } = system;
  const guarded = mapValues(lists, (list) =>
    Array.isArray(list) ? list.map((item) => (isRecord(item) ? mapValues(item, guard) : guard(item))) : list,
  );
  return { ...system, ...guarded };
}

function mapValues(record: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
