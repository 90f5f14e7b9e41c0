/**
 * When the element with the focus is removed, the browser sends a keyboard user back to the start of the page. This
 * gives the focus to the field or heading of the nearest part that is left.
 */
export function keepFocusWithin(root: Element): void {
  let path: Element[] = [];
  root.addEventListener("focusin", (event) => (path = event.composedPath().filter((one) => one instanceof Element)));
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const part = path.find((one) => one.isConnected && one.matches("section, dialog")) ?? root.querySelector("main");
    const target = part?.querySelector<HTMLElement>("input") ?? part?.querySelector<HTMLElement>("h1, h2, h3");
    if (target instanceof HTMLHeadingElement) target.tabIndex = -1;
    target?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
