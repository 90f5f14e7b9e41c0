// The only generated code. V8 gives an object literal its exact size and builds it in one step; an object filled key
// by key takes several times as long, and keeps unused room. Keys are quoted, so nothing in them is ever code.

/** Gives a function that makes a record with these keys, of the values that start at `from`. @internal */
export function compileLiteral(keys: readonly string[]): (values: readonly unknown[], from: number) => unknown {
  const fields = keys.map((key, at) => `${quoted(key)}: values[from + ${at}]`);
  return compile(["values", "from"], `return { ${fields.join(", ")} };`);
}

type Convert = (value: unknown) => unknown;

/** Gives a function that makes a record of a record's converted fields. `blame` gives the error to throw instead. */
export function compileConversion(
  fields: readonly (readonly [key: string, convert: Convert])[],
  blame: (error: unknown, key: string) => unknown,
): (from: Readonly<Record<string, unknown>>) => unknown {
  const picks = fields.map(([key], at) => `${quoted(key)}: convert${at}(from[key = ${JSON.stringify(key)}])`);
  const make: (...bound: unknown[]) => ReturnType<typeof compileConversion> = compile(
    ["blame", ...fields.map((_, at) => `convert${at}`)],
    `return (from) => { let key; try { return { ${picks.join(", ")} }; } catch (error) { throw blame(error, key); } };`,
  );
  return make(blame, ...fields.map(([, convert]) => convert));
}

/** Written plainly, this one key would set the prototype. */
function quoted(key: string): string {
  return key === "__proto__" ? '["__proto__"]' : JSON.stringify(key);
}

function compile(parameters: readonly string[], body: string): never {
  // eslint-disable-next-line @typescript-eslint/no-implied-eval
  return new Function(...parameters, `"use strict"; ${body}`) as never;
}
