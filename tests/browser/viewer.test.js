// The counts in the window on the searches.

import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { hosts } from "./hosts.js";
import { visit } from "./visitor.js";

let host;
before(async () => (host = await hosts.server()));
after(() => host.stop());

const number = (text) => Number(text.replace(/\D/g, ""));

/** The count in the pane's words is the sum of the root's rows, and a move's that of its own. */
async function addsUp(pane, words, underWay = 0) {
  const status = pane.getByRole("status").filter({ hasText: words });
  const total = number((await status.innerText()).match(/\d[\d,]*/)[0]) - underWay;
  const rows = await pane
    .locator(".tree tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [
        row.style.getPropertyValue("--plies"),
        row.querySelector(".work")?.innerText,
      ]),
    );
  const open = [{ left: total }];
  const close = ({ left, hasRows }) => assert.ok(!hasRows || left === 0, `${words}: ${left} left`);
  for (const [plies, work = "0"] of rows) {
    assert.doesNotMatch(work, /-/);
    open.splice(Number(plies) + 1).forEach(close);
    Object.assign(open.at(-1), { left: open.at(-1).left - number(work), hasRows: true });
    open.push({ left: number(work) });
  }
  assert.ok(open[0].hasRows);
  open.forEach(close);
}

for (const game of ["tictactoe", "xiangqi"]) {
  it(`adds up to the work done, at ${game}`, async (t) => {
    const me = await visit(t, host.url);
    await me.start(game, "Two people");
    await me.press("More", "Watch the searches");
    await me.choose("Both");
    const [alphaBeta, monteCarlo] = ["Alpha-beta", "Monte Carlo"].map((name) =>
      me.page.getByRole("region", { name }),
    );
    const use = (pane, name) => pane.getByRole("button", { name, exact: true }).click();
    await addsUp(alphaBeta, "Node 1,");
    await use(alphaBeta, "Step");
    await addsUp(alphaBeta, "Node 2,");
    await use(alphaBeta, "Run");
    await addsUp(alphaBeta, /Node 102,|Finished/);
    await use(alphaBeta, "Reset");
    await addsUp(alphaBeta, "Node 1,");
    await use(alphaBeta, "To the end");
    await addsUp(alphaBeta, "Finished");
    await alphaBeta.locator("[aria-expanded=false]").first().click();
    await addsUp(alphaBeta, "Finished");

    await use(monteCarlo, "Run");
    await addsUp(monteCarlo, "Simulation 100. Backup");
    await use(monteCarlo, "Step");
    await addsUp(monteCarlo, "Simulation 101. Selection", 1);
    await me.checkAccessibility();
  });
}
