import type { View } from "@muster/predicates";
import { PodClique } from "./kinds.js";

const roleFields = PodClique.select({ spec: { roleName: String } });

interface Template {
  readonly name: string | undefined;
  readonly spec: { readonly roleName: string | undefined };
}

/**
 * Grove builds a clique from the first template whose name ends the clique's: `gpu-worker` from `worker`.
 * Roles are unique and immutable, so a clique's role shows which template it came from.
 */
export function misbuilt(
  templates: readonly Template[],
  cliqueFor: (template: string) => string,
  view: View,
): string[] {
  return templates.flatMap(({ name = "", spec }) => {
    const first = templates.find((other) => name.endsWith(other.name ?? ""));
    if (!first || first.spec.roleName === spec.roleName) return [];
    const clique = cliqueFor(name);
    if (view.get(roleFields, clique)?.spec.roleName !== first.spec.roleName) return [];
    return `Grove built PodClique/${clique} from the template ${first.name ?? ""}, since ${name} ends with that name; rename one of them`;
  });
}

export const misbuiltReads = [roleFields];
