// Plays on the page of a binary that `.ci/install` has installed.

import assert from "node:assert/strict";
import { it } from "node:test";
import { serve } from "./hosts.js";
import { visit } from "./visitor.js";

it("plays xiangqi against an installed binary", async (t) => {
  const host = await serve(process.env.QIPAN_BINARY, 0);
  t.after(() => host.stop());
  const me = await visit(t, host.url);
  await me.start("xiangqi");
  await me.play("h2e2");
  await me.page.locator(".record li .second").waitFor();
  assert.equal((await me.moves()).length, 2);
});
