import { visible } from "@muster/api/fleet";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Shows the first few lines of what is long, and a button for the rest. */
export function Folded({ children }: { children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [isLong, setLong] = useState(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || isOpen) return;
    const observer = new ResizeObserver(() => setLong(element.scrollHeight > element.clientHeight + 1));
    for (const part of [element, ...element.children]) observer.observe(part);
    return () => observer.disconnect();
  }, [isOpen]);
  return (
    <>
      <div ref={box} class={isOpen ? undefined : "folded"}>
        <div>{children}</div>
      </div>
      {isLong && (
        <button class="plain" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show less" : "Show all"}
        </button>
      )}
    </>
  );
}

export function Message({ text }: { text: string }): VNode {
  return (
    <Folded>
      <p class="message">{visible(text)}</p>
    </Folded>
  );
}

/** A next step: a command, which can be copied, or advice. */
export function Hint({ text }: { text: string }): VNode | null {
  if (/^(?:kubectl|helm) /.test(text)) return <Command text={visible(text)} />;
  return text ? <p class="hint advice">{visible(text)}</p> : null;
}

/** What is copied is what is shown: a line break in it would run a command on being pasted. */
function Command({ text }: { text: string }): VNode {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 2500);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setOutcome("Selected");
    }
  }

  return (
    <div class="hint">
      <code ref={code}>
        {/* A line that broke at a hyphen would make `--previous` look like two arguments. */}
        {text.split(/( +)/).map((word, at) => (at % 2 === 0 ? <span key={at}>{word}</span> : word))}
      </code>
      <button aria-live="polite" onClick={() => void copy()}>
        {outcome || "Copy"}
      </button>
    </div>
  );
}
