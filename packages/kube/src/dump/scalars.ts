import { CORE_SCHEMA, defineScalarTag, mergeTag, NOT_RESOLVED } from "js-yaml";
import type { ScalarTagDefinition } from "js-yaml";

// kubectl follows neither YAML 1.1 nor 1.2: `on` is true and `010` is 8, but `12:30` and dates are strings.

const booleans = new Map([
  ..."y Y yes Yes YES on On ON true True TRUE".split(" ").map((word) => [word, true] as const),
  ..."n N no No NO off Off OFF false False FALSE".split(" ").map((word) => [word, false] as const),
]);

const integer = /^([-+]?)(?:(0x[\da-f]+|0o[0-7]+|0b[01]+|[1-9]\d*|0)|0([0-7]+))$/i;
const float = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const notInJson = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

function readInteger(source: string): number | undefined {
  const [, sign, digits, octal] = integer.exec(source.replaceAll("_", "")) ?? [];
  if (sign === undefined) return undefined;
  const size = Number(digits ?? `0o${octal ?? ""}`);
  if (digits !== undefined && size >= 2 ** 64) return undefined;
  return sign === "-" ? 0 - size : size;
}

function readFloat(source: string): number | undefined {
  if (notInJson.test(source)) throw new RangeError(`${source} is not a number that Kubernetes can hold; quote it`);
  const digits = source.replaceAll("_", "");
  return float.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

function scalar(name: string, firstCharacters: string, read: (source: string) => unknown): ScalarTagDefinition {
  return defineScalarTag(`tag:yaml.org,2002:${name}`, {
    implicit: true,
    implicitFirstChars: firstCharacters.split(""),
    resolve: (source) => read(source) ?? NOT_RESOLVED,
    identify: () => false,
  });
}

const numberStarts = "+-.0123456789";

export const readingSchema = CORE_SCHEMA.withTags(
  mergeTag,
  scalar("bool", "yYnNoOtTfF", (source) => booleans.get(source)),
  scalar("int", numberStarts, readInteger),
  scalar("float", numberStarts, readFloat),
);
