// Tells additions to an API report from removals and changes.
import ts from "typescript";

const prefix = "Released$";
const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, types: ["node"] };

/**
 * What would break a program that was written against the `released` declarations. Each one whose text differs is put
 * beside the `current` one, in a file at `path`, so that both refer to the same types and the compiler can compare them.
 */
export function breaksBetween(released, current, path) {
  const [before, after] = [declarationsIn(released), declarationsIn(current)];
  const breaks = [];
  const changed = [];
  const source = [current];
  for (const [name, old] of before) {
    const now = after.get(name);
    if (old.exported && !now?.exported) breaks.push(`${name} is no longer exported`);
    if (now?.alias && !old.alias) source.push(now.alias);
    if (!now) source.push(old.text);
    else if (old.text !== now.text && !old.imported && (old.exported || !now.imported)) {
      changed.push(name);
      source.push(old.renamed);
    }
  }
  if (changed.length === 0) return breaks;

  const uses = changed.flatMap((name) => before.get(name).uses.map((use) => ({ name, use })));
  const pairs = uses.map(({ name, use }) => `[${use(prefix + name)}, ${use(name)}]`);
  const { checker, file } = compile(path, [...source, `type Pairs = [${pairs.join(", ")}];`].join("\n"));
  file.statements.at(-1).type.elements.forEach(({ elements }, index) => {
    const [old, now] = elements.map((node) => checker.getTypeFromTypeNode(node));
    breaks.push(...differences(checker, old, now, uses[index].name, []));
  });
  return [...new Set(breaks)];
}

/** By name. Overloads, and a type and a value of one name, are taken together. */
function declarationsIn(text) {
  const file = ts.createSourceFile("report.d.ts", text, ts.ScriptTarget.Latest, true);
  const printer = ts.createPrinter({ removeComments: true });
  const found = new Map();
  const entryOf = (name) => found.get(name) ?? found.set(name, { text: "", renamed: "", uses: [] }).get(name);
  for (const statement of file.statements) {
    const printed = printer.printNode(ts.EmitHint.Unspecified, statement, file);
    if (ts.isExportDeclaration(statement)) {
      for (const { name, propertyName } of statement.exportClause.elements) {
        Object.assign(entryOf(name.text), { exported: true }, propertyName && { aliasOf: propertyName.text });
      }
    } else if (ts.isImportDeclaration(statement)) {
      // A report has a statement for each import.
      const { name, namedBindings } = statement.importClause;
      const local = name ?? namedBindings.name ?? namedBindings.elements[0].name;
      Object.assign(entryOf(local.text), { text: printed, imported: true });
    } else {
      const { text: name } = (statement.declarationList?.declarations[0] ?? statement).name;
      const entry = entryOf(name);
      const bare = printed.replace(/^export /, "");
      entry.exported ||= bare !== printed;
      entry.text += `${bare}\n`;
      entry.renamed += `${bare.replace(` ${name}`, () => ` ${prefix}${name}`)}\n`;
      entry.uses.push(...usesOf(statement));
    }
  }
  for (const [name, entry] of found) {
    if (entry.aliasOf) entry.alias = found.get(entry.aliasOf).text.replace(` ${entry.aliasOf}`, ` ${name}`);
  }
  return found;
}

/** The ways in which a program can name the declaration: as a type, as a value, or both. */
function usesOf(statement) {
  const parameters = statement.typeParameters?.map(() => "any").join(", ");
  const asType = (name) => (parameters ? `${name}<${parameters}>` : name);
  const asValue = (name) => `typeof ${name}`;
  if (ts.isClassDeclaration(statement)) return [asType, asValue];
  return ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement) ? [asType] : [asValue];
}

function compile(path, text) {
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === path ? text : readFile(name));
  const program = ts.createProgram([path], options, host);
  return { checker: program.getTypeChecker(), file: program.getSourceFile(path) };
}

/** New members and new alternatives are additions. A function may take more and promise more. */
function differences(checker, old, now, path, visiting) {
  if (old === now || visiting.includes(old)) return [];
  const inner = (from, to, where) => differences(checker, from, to, where, [...visiting, old]);
  const changed = [`${path} was ${checker.typeToString(old)}, and is ${checker.typeToString(now)}`];
  const fits = (from, to) => checker.isTypeAssignableTo(from, to);

  if (old.isUnion() || now.isUnion()) {
    const [olds, nows] = [old, now].map((type) => (type.isUnion() ? type.types : [type]));
    const isBlank = ({ flags }) => (flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Null)) !== 0;
    const kept = olds.every((one) => nows.some((other) => inner(one, other, path).length === 0));
    return kept && olds.some(isBlank) === nows.some(isBlank) ? [] : changed;
  }
  if (old.getCallSignatures().length + old.getConstructSignatures().length > 0) return fits(now, old) ? [] : changed;
  if (checker.isArrayLikeType(old) && checker.isArrayLikeType(now) && old.getNumberIndexType()) {
    return inner(old.getNumberIndexType(), now.getNumberIndexType() ?? now, `${path}[]`);
  }
  const members = old.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) ? old.getProperties() : [];
  if (members.length === 0) return fits(now, old) && fits(old, now) ? [] : changed;
  return members.flatMap((member) => {
    const where = `${path}.${member.name}`;
    const successor = now.getProperties().find(({ escapedName }) => escapedName === member.escapedName);
    if (!successor) return [`${where} is gone`];
    // Both inherit it from today's version of another type, which is compared under its own name.
    const declaration = member.declarations?.[0];
    if (declaration && declaration === successor.declarations?.[0] && member.flags & ts.SymbolFlags.Optional) return [];
    return inner(checker.getTypeOfSymbol(member), checker.getTypeOfSymbol(successor), where);
  });
}
