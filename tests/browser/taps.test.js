// A tap acts once, by touch on a slow tablet, wherever a dialog opens or closes.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { hosts } from "./hosts.js";
import { PHONE, visit } from "./visitor.js";

const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
/** Longer than any double tap, in milliseconds. */
const PAUSE = 700;

/** A visitor whose `touch` taps a point several times, without waiting for the page in between. */
async function visitSlowly(t, url, device = TABLET) {
  const me = await visit(t, url, device);
  const devTools = await me.page.context().newCDPSession(me.page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  const send = (type, touchPoints) =>
    devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  me.touch = async ([x, y], taps = 1, gap = 120) => {
    const sent = [];
    for (let tap = 0; tap < taps; tap += 1) {
      sent.push(send("touchStart", [{ x, y }]), send("touchEnd", []));
      await me.page.waitForTimeout(gap);
    }
    await Promise.all(sent);
    await me.page.waitForTimeout(PAUSE);
  };
  me.at = async (name) => {
    const { x, y, width, height } = await me.button(name).last().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  me.dialogs = () => me.page.getByRole("dialog").count();
  return me;
}

describe("taps", () => {
  let host;
  before(async () => (host = await hosts.server()));
  after(() => host.stop());

  async function renju(t) {
    const me = await visitSlowly(t, host.url);
    await me.start("gomoku", "Two people", "Renju");
    await me.play("h5 a1 i5 a3 j6 a5 j7 a7");
    return me;
  }

  it("opens a warning and neither answers nor closes it", async (t) => {
    const me = await renju(t);
    for (const [taps, gap] of [[1], [1], [2, 40], [2, 120], [2, 250]]) {
      await me.touch(await me.centre("j5"), taps, gap);
      await me.button("Play it anyway").waitFor();
      await me.touch(await me.at("Cancel"), 2, gap);
      assert.deepEqual([await me.dialogs(), (await me.moves()).length], [0, 8]);
    }
    await me.touch(await me.centre("j5"));
    await me.touch(await me.at("Play it anyway"));
    await me.reads("White wins: double three, a foul by Black");
  });

  it("ignores a click that comes late, to a dialog that the tap has opened", async (t) => {
    const me = await renju(t);
    // A click bears the time at which the finger lifted, however late it is delivered.
    await me.page.evaluate(() => {
      const click = () => new PointerEvent("click", { bubbles: true, detail: 1 });
      addEventListener("pointerup", () => (window.lateClick = click()));
    });
    await me.tap("j5");
    await me.button("Play it anyway").evaluate((button) => button.dispatchEvent(window.lateClick));
    await me.page.waitForTimeout(PAUSE);
    assert.deepEqual([await me.dialogs(), (await me.moves()).length], [1, 8]);
  });

  it("starts a game, and closes each dialog, without reaching the board", async (t) => {
    const me = await visitSlowly(t, host.url);
    await me.touch(await me.at("Gomoku"), 2);
    await me.choose("Two people");
    await me.touch(await me.at("Play"), 2, 250);
    await me.page.getByRole("grid").waitFor();
    const ways = [
      ["Resign", "Close"],
      ["Settings", "Close"],
      ["More", "Keys", "Close"],
    ];
    for (const names of [...ways, [/^Black person/, "Close"]]) {
      for (const [step, name] of names.entries()) {
        await me.touch(await me.at(name), 2);
        assert.equal(await me.dialogs(), step + 1 < names.length ? 1 : 0, `after ${name}`);
      }
    }
    await me.touch(await me.at("More"));
    await me.touch(await me.centre("a8"), 2);
    assert.deepEqual([await me.dialogs(), await me.moves()], [0, []]);
  });

  it("keeps the stepping buttons in their places on a phone", async (t) => {
    const me = await visitSlowly(t, host.url, PHONE);
    await me.open("a.pgn", '[Event "A"]\n1. c3c4 h9g7 (1... b9c7) 2. h2e2 *');
    await me.reads("Looking at 0 of 3");
    const places = async () => [await me.at("Previous move"), await me.at("Next move")];
    const before = await places();
    await me.touch(before[1], 2);
    await me.button("Next variation").waitFor();
    assert.deepEqual(await places(), before);
  });
});
