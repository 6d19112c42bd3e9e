// Hints, analysis, reviews and the window on the searches, on both hosts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { hosts } from "./hosts.js";
import { PHONE, visit } from "./visitor.js";

async function openViewer(me, search) {
  await me.press("More", "Watch the searches");
  await me.choose(search);
  return (name) => {
    const pane = me.page.getByRole("region", { name });
    return Object.assign(pane, {
      use: (name) => pane.getByRole("button", { name, exact: true }).click(),
      says: (hasText) => pane.getByRole("status").filter({ hasText }).waitFor(),
      async set(label, value) {
        await pane.getByLabel(label, { exact: true }).fill(value);
        await pane.getByLabel(label, { exact: true }).blur();
      },
    });
  };
}

for (const [name, start] of Object.entries(hosts)) {
  describe(`study on the ${name}`, () => {
    let host;
    before(async () => (host = await start()));
    after(() => host.stop());

    it("draws a hint and gives its reason", async (t) => {
      const me = await visit(t, host.url);
      await me.start("gomoku", "Two people");
      await me.play("h8 g8 i8 h9 j8 j9 k8");
      await me.press("Hint");
      await me.reads("Hint: l8, blocks a four");
      assert.equal(await me.count(".advice-ring"), 1);
    });

    it("changes the level in mid-game", async (t) => {
      const me = await visit(t, host.url);
      await me.start("gomoku", "1", "Monte Carlo");
      await me.play("h8");
      await me.press(/level 1, MCTS/);
      await me.choose("6");
      await me.press("Change");
      await me.button(/level 6, MCTS/).waitFor();
      assert.equal((await me.moves())[0], "h8");
    });

    it("analyses three lines on a phone, and plays one of them", async (t) => {
      const me = await visit(t, host.url, PHONE);
      await me.start("xiangqi", "Two people");
      await me.play("h2e2 a9a8 e2e6 a8a9 b2b4 a9a8");
      await me.press("Analyse");
      await me.page.locator(".line-3 .advice").waitFor();
      assert.match(await me.page.locator(".balance").innerText(), /Red 100%/);
      await me.checkAccessibility();
      await me.press(/^1 Red wins in 1 b4e4$/);
      await me.reads("Red wins");
    });

    it("reviews a game, goes to its mistake, and saves a copy with notes", async (t) => {
      const me = await visit(t, host.url);
      await me.start("tictactoe", "Two people");
      await me.play("a1 b1 b2 c3 a3 a2 c1");
      await me.press("Review");
      await me.button("Download with notes").waitFor();
      assert.deepEqual(await me.moves(), ["a1", "b1??", "b2", "c3", "a3", "a2", "c1"]);
      await me.press("Next mistake");
      await me.page.getByText("b1?? Blunder: 50% to 0%. Better: b2").waitFor();
      assert.equal(await me.count(":is(.advice-ring, .badge.blunder)"), 2);
      await me.checkAccessibility();
      const download = me.page.waitForEvent("download");
      await me.press("Download with notes", /^tictactoe.json/);
      assert.match(readFileSync(await (await download).path(), "utf8"), /Blunder: 50% to 0%/);
    });

    it("steps through a simulation, phase by phase", async (t) => {
      const me = await visit(t, host.url);
      const scripts = [];
      me.page.on("request", (it) => it.url().includes("/viewer/") && scripts.push(it.url()));
      await me.start("tictactoe", "Two people");
      const isLoaded = () => performance.getEntries().some(({ name }) => name.includes("/viewer/"));
      assert.equal(await me.page.evaluate(isLoaded), false);
      const pane = (await openViewer(me, "Monte Carlo"))("Monte Carlo");
      assert.notEqual(scripts.length, 0);
      await pane.says("Simulation 1. Selection");
      await pane.use("Run");
      await pane.says("Simulation 100. Backup");
      const visits = await pane.locator(".visits").allTextContents();
      assert.equal(
        visits.reduce((sum, it) => sum + Number(it), 0),
        100,
      );
      assert.equal(await pane.locator(".heat").count(), 9);
      for (const phase of ["Selection", "Expansion", "Playout"]) {
        await pane.use("Step");
        await pane.says(`Simulation 101. ${phase}`);
      }
      await pane.locator(".number").nth(4).waitFor();
      await me.checkAccessibility();
      await pane.use("Play");
      await pane.says("Simulation 102");
      await pane.use("Pause");
      await pane.use("Reset");
      await pane.says("Simulation 1. Selection");
    });

    it("shows what alpha-beta's switches save, beside the other search", async (t) => {
      const me = await visit(t, host.url);
      await me.start("tictactoe", "Two people");
      const panes = await openViewer(me, "Both");
      const pane = panes("Alpha-beta");
      await panes("Monte Carlo").says("Simulation 1.");
      await pane.use("Step");
      await pane.says("Node 2, depth 1");
      await pane.set("Depth", "9");
      await pane.use("To the end");
      await pane.says("Finished");
      await pane.locator("[aria-expanded]").nth(1).click();
      await pane.locator(".idle", { hasText: "cut off" }).first().waitFor();
      await me.checkAccessibility();
      for (const it of await pane.getByRole("switch").all()) await it.uncheck();
      await pane.use("To the end");
      await pane.says("Finished after 549,946 nodes");
      assert.equal(await pane.locator(".extras table").first().locator("tr").count(), 3);
      await me.press("Close");
      await me.play("b2");
    });
  });
}
