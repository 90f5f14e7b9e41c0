/** A name up to this long is shown as it is. */
const short = 24;
/** Leading words that all share are left out from this length on: `acme-ml-platform-`, but not the `us-` of a region. */
const longPrefix = 8;
const awsAccount = /^\d{12}$/;

const fieldsOf = (name: string): string[] => name.split(/[_:/]/);

/**
 * For each long name, the part that tells it from names of the same form:
 * `gke_acme-ml-prod_us-east4_a` beside `gke_acme-ml-test_us-west1_a` is `prod/us-east4/a`. No two come out the same.
 */
export function shortNamesOf(names: readonly string[]): Map<string, string> {
  const families = new Map<string, string[]>();
  for (const name of names.filter(({ length }) => length > short)) {
    const form = `${fieldsOf(name).length} ${name.split(/[-_:/]/, 1).join()}`;
    if (!families.get(form)?.push(name)) families.set(form, [name]);
  }
  const shown = new Map(names.map((name) => [name, name]));
  const taken = new Set(names);
  for (const family of families.values()) {
    const differing = withoutCommonParts(family.map(fieldsOf));
    const labels = [
      differing.map((fields) => fields.filter((field) => !awsAccount.test(field)).join("/")),
      differing.map((fields) => fields.join("/")),
    ].find((all) => new Set(all).size === all.length && all.every((label) => label !== "" && !taken.has(label)));
    for (const [at, name] of family.entries()) {
      const label = labels?.[at] ?? name;
      shown.set(name, label);
      taken.add(label);
    }
  }
  return shown;
}

/** The last field is the cluster's own name. It stays whole, unless it is the only one. */
function withoutCommonParts(family: readonly (readonly string[])[]): string[][] {
  const [first = []] = family;
  const cuts = first.map((field, at) => {
    const values = family.map((fields) => fields[at] ?? "");
    const isLast = at === first.length - 1;
    if (values.every((value) => value === field)) return isLast ? 0 : Infinity;
    if (isLast && at > 0) return 0;
    let cut = 0;
    for (const { index } of field.matchAll(/-/g)) {
      const prefix = field.slice(0, index + 1);
      // What is left must still be a word.
      if (values.every((value) => value.startsWith(prefix) && value.length > prefix.length + 2)) cut = prefix.length;
    }
    return cut >= longPrefix ? cut : 0;
  });
  return family.map((fields) => fields.map((field, at) => field.slice(cuts[at])).filter(Boolean));
}
