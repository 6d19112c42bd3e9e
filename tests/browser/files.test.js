// Saves and files, on both hosts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { hosts, program } from "./hosts.js";
import { visit } from "./visitor.js";

const pgn = (event, moves) => `[Event "${event}"]\n[Format "ICCS"]\n\n${moves} *\n\n`;
const GBK_CANNON_TO_CENTRE = Buffer.from("c5dab6fec6bdcee5", "hex");

for (const [name, start] of Object.entries(hosts)) {
  describe(`files on the ${name}`, () => {
    let host;
    before(async () => (host = await start()));
    after(() => host.stop());

    it("survives a reload, even while the computer thinks", async (t) => {
      const me = await visit(t, host.url);
      await me.start("gomoku", "8 hard");
      await me.play("h8");
      await me.page.reload();
      await me.finds("h8, Black stone");
      await me.page.locator(".record li .second").waitFor();
    });

    it("offers an unfinished game another day, though the computer has begun another", async (t) => {
      const me = await visit(t, host.url);
      await me.start("tictactoe", "Two people");
      await me.play("a1 a2 b1 b2");
      await me.page.goBack();
      await me.start("tictactoe", "The computer", "O");
      await me.page.locator(".record li").waitFor();
      me.page = await me.page.context().newPage();
      await me.page.goto(host.url);
      await me.press(/Continue/);
      await me.finds("b2, O nought");
      await me.play("c1");
      await me.press("All games");
      await me.button("Open a file").waitFor();
      assert.equal(await me.button(/Continue/).count(), 0);
    });

    it("catches up with what another tab has played", async (t) => {
      const me = await visit(t, host.url);
      await me.start("gomoku", "Two people");
      await me.play("h8");
      const stale = me.page;
      me.page = await stale.context().newPage();
      await me.page.goto(host.url);
      await me.press(/Continue/);
      await me.finds("h8, Black stone");
      await me.play("h9 h10");
      me.page = stale;
      await me.press("Flip");
      await stale.evaluate(() => dispatchEvent(new Event("focus")));
      await me.finds("h10, Black stone");
    });

    it("takes back a position that it gave out, and reloads at the latest move", async (t) => {
      const me = await visit(t, host.url);
      await me.press("Paste a position");
      await me.page.getByRole("textbox").fill("9/9/9/9/4x4/9/9/9/9 o");
      await me.press("Open");
      await me.finds("e5, Black stone");
      await me.play("a1 i9");
      await me.page.reload();
      await me.finds("i9, Black stone");
    });

    it("plays on when what was stored is damaged", async (t) => {
      const me = await visit(t, host.url);
      await me.start("tictactoe", "Two people");
      await me.page.evaluate(() => {
        sessionStorage["qipan.game"] = '{"file": "{"}';
        localStorage["qipan.preferences"] = "{";
      });
      await me.page.reload();
      await me.press("Close");
      await me.start("tictactoe");
    });

    it("downloads a save that the terminal reads, and opens the terminal's", async (t) => {
      const me = await visit(t, host.url);
      await me.start("xiangqi", "Two people");
      await me.play("h2e2 h9g7");
      const download = me.page.waitForEvent("download");
      await me.press("More", "Download the game", "xiangqi.json");
      const path = await (await download).path();
      execFileSync(program(), ["convert", path, `${path}.json`]);
      await me.press("All games");
      await me.open("game.json", readFileSync(`${path}.json`));
      await me.finds("g7, Black horse");
    });

    it("opens a dropped file in a Chinese encoding", async (t) => {
      const me = await visit(t, host.url);
      const parts = ['[Game "Chinese Chess"]\r\n\r\n1. ', GBK_CANNON_TO_CENTRE, " *\r\n"];
      const bytes = [...Buffer.concat(parts.map((part) => Buffer.from(part)))];
      const dataTransfer = await me.page.evaluateHandle((bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "a.pgn"));
        return transfer;
      }, bytes);
      await me.page.dispatchEvent("body", "drop", { dataTransfer });
      await me.page.locator(".record li button").click();
      await me.finds("e2, Red cannon");
    });

    it("lists a file of several games, and follows variations", async (t) => {
      const me = await visit(t, host.url);
      await me.open("two.pgn", pgn("One", "1. h2e2") + pgn("Two", "1. c3c4 (1. g3g4) h9g7"));
      await me.page.getByRole("searchbox").fill("two");
      await me.press(/^2\. /, "Next move", "Next variation");
      await me.finds("g4, Red soldier");
    });

    it("opens a pasted position, and keeps one that is wrong to be corrected", async (t) => {
      const me = await visit(t, host.url);
      await me.press("Paste a position");
      await me.page.getByRole("textbox").fill("3k5/9/9/9/9/9/9/9/9/R3K3 w");
      await me.press("Open");
      await me.page.locator("dialog .problem", { hasText: /\w/ }).waitFor();
      await me.page.getByRole("textbox").fill("3k5/9/9/9/9/9/9/9/9/R3K4 w");
      await me.press("Open");
      await me.play("a0d0");
      await me.reads("Red wins");
    });

    it("refuses a file that is no game, or too large, and loses nothing", async (t) => {
      const me = await visit(t, host.url);
      await me.start("gomoku", "Two people");
      await me.play("h8");
      for (const contents of ["", "Dear diary", Buffer.alloc((8 << 20) + 1)]) {
        await me.press("More");
        await me.open("x.sgf", contents);
        await me.page.getByRole("dialog", { name: "That did not work" }).waitFor();
        await me.press("Close");
      }
      await me.play("h9");
      assert.deepEqual(await me.moves(), ["h8", "h9"]);
    });

    it("shows hostile names and comments as text", async (t) => {
      const me = await visit(t, host.url);
      const hostile = "<img src=x onerror=alert(1)><script>alert(2)</script>";
      await me.open("a.sgf", `(;GM[4]SZ[15]PB[${hostile}]EV[${hostile}];B[hh]C[${hostile}])`);
      await me.page.locator(".record li button").click();
      for (const place of [".comment", ".seat.near .who", "h1"]) {
        await me.page.locator(place, { hasText: hostile }).waitFor();
      }
      assert.equal(await me.page.locator("main img, main script").count(), 0);
    });
  });
}
