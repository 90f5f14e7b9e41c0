export { escapeInQuotes, visible, visibleLines } from "@muster/api/fleet";
