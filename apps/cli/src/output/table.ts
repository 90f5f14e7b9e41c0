import { stringWidth } from "./measure.js";
import type { Screen } from "./terminal.js";
import { hanging } from "./words.js";

const gap = "  ";
const indent = "    ";

/** Aligns rows in columns. Columns only ever widen, so that rows which come later line up as far as they can. */
export class Table {
  readonly #screen: Screen;
  readonly #header: readonly string[];
  readonly #widths: number[] = [];
  readonly #columns: number;
  #headed = false;

  /** Unless `wide`, a last cell that does not fit the screen goes under its row. */
  constructor(screen: Screen, header: readonly string[], wide = false) {
    this.#screen = screen;
    this.#header = header;
    this.#columns = wide ? Infinity : screen.columns;
  }

  /** Cells must already be `visible`. The header comes with the first rows. A `routine` row never takes a second line. */
  lines(rows: readonly (readonly string[])[], routine: ReadonlySet<readonly string[]> = new Set()): string[] {
    const header = this.#header.map((title) => this.#screen.paint("dim", title));
    const all = this.#headed || rows.length === 0 ? rows : [header, ...rows];
    this.#headed ||= rows.length > 0;
    const measured = all.map((row) => ({ row, widths: row.slice(0, -1).map((cell) => stringWidth(cell)) }));
    for (const { widths } of measured)
      widths.forEach((width, at) => (this.#widths[at] = Math.max(this.#widths[at] ?? 0, width)));
    const room = this.#columns - this.#widths.reduce((sum, width) => sum + width + gap.length, 0);
    return measured.flatMap(({ row, widths }) => {
      const padded = widths.map((width, at) => `${row[at] ?? ""}${" ".repeat((this.#widths[at] ?? 0) - width)}`);
      const last = row.at(-1) ?? "";
      if (room === Infinity || stringWidth(last) <= room) return [...padded, last].join(gap).trimEnd();
      const below =
        last === "" || row === header || routine.has(row) ? [] : hanging(this.#screen, indent, indent, last);
      return [padded.join(gap).trimEnd(), ...below];
    });
  }
}
