import { expect, test } from "vitest";
import { EventQueue } from "../src/event-queue.ts";

test("an unread queue keeps the newest events and the latest usage", async () => {
  const queue = new EventQueue();
  for (const input of [1, 2]) queue.push({ type: "usage", usage: { input } });
  for (let count = 1; count <= 1000; count++) queue.push({ type: "message", text: String(count) });
  queue.close();
  const events = [];
  for await (const event of queue) events.push(event.usage ?? event.text);
  expect([events.length, events[0], events[1], events.at(-1)]).toEqual([256, { input: 2 }, "746", "1000"]);
});
