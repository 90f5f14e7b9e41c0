import { expect, it, vi } from "vitest";
import { Mailbox } from "./mailbox.js";

function filled() {
  const mailbox = new Mailbox<number>();
  for (let count = 1; ; count++) {
    const emptied = mailbox.put(count);
    if (emptied) return { mailbox, emptied, count };
  }
}

it("holds the sender back until all is read, and loses nothing that it is given meanwhile", async () => {
  const { mailbox, emptied, count } = filled();
  expect(mailbox.put(count + 1)).toBe(emptied);
  for (let value = 1; value <= count + 1; value++) {
    expect(mailbox.full).toBe(true);
    expect(await mailbox.next()).toEqual({ done: false, value });
  }
  await emptied;
  expect(mailbox.full).toBe(false);
});

it("lets the sender go when the reader leaves", async () => {
  const { mailbox, emptied } = filled();
  mailbox.onClose = vi.fn();
  await mailbox.return();
  await emptied;
  expect(await mailbox.next()).toMatchObject({ done: true });
  expect(mailbox.onClose).toHaveBeenCalledOnce();
});

it("ends a waiting reader when it is closed", async () => {
  const mailbox = new Mailbox<number>();
  const waiting = mailbox.next();
  mailbox.close();
  expect(await waiting).toMatchObject({ done: true });
});
