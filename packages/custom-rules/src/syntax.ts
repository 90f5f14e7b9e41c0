import type { parse } from "@bufbuild/cel";

export type Parsed = ReturnType<typeof parse>;
export type Expr = Parsed["expr"];

export function childrenOf({ exprKind: node }: Expr): Expr[] {
  const present = (...children: (Expr | undefined)[]): Expr[] => children.filter((child) => child !== undefined);
  switch (node.case) {
    case "selectExpr":
      return present(node.value.operand);
    case "callExpr":
      return present(node.value.target, ...node.value.args);
    case "listExpr":
      return node.value.elements;
    case "structExpr":
      return node.value.entries.flatMap(({ keyKind, value }) =>
        present(keyKind.case === "mapKey" ? keyKind.value : undefined, value),
      );
    case "comprehensionExpr": {
      const { iterRange, accuInit, loopCondition, loopStep, result } = node.value;
      return present(iterRange, accuInit, loopCondition, loopStep, result);
    }
    default:
      return [];
  }
}

export function* nodesOf(expr: Expr): Generator<Expr> {
  yield expr;
  for (const child of childrenOf(expr)) yield* nodesOf(child);
}
