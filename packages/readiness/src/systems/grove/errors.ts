import { quoted } from "../../authoring.js";

const layer = /\[Operation: \w*, Code: \w*\] message: /;

/** Grove wraps an error once for each caller, with a summary of its tasks. The innermost says what went wrong. */
export function innermost(description: string | undefined): string {
  return quoted(description?.split(layer).at(-1)?.replace(", cause: ", ": "));
}

/** Why a pod was refused, from an Event or an error, in the words of Kubernetes' own controllers. */
export function asRefusal(text: string): string {
  return quoted(
    text
      .split(layer)
      .at(-1)
      ?.replace(/Error creating pod \S*: |failed to create Pod: \S* for PodClique \S+, cause: /, "Error creating: "),
  );
}
