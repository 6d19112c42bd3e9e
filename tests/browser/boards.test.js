// Boards that are no plain grid, and moves of several steps, in the launcher of all the examples.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { ARROWS, steps } from "../../frontends/web/page/board/steering.js";
import { hosts } from "./hosts.js";
import { DESKTOP, PHONE, visit } from "./visitor.js";

const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 844 } };

/** For each game: its options, a whole game, the result, and what is then read out at some sites. */
const GAMES = {
  hex: {
    options: { size: "3" },
    moves: "a2 swap a3 a1 b3 c1",
    result: "Blue wins: the edges are joined",
    spoken: ["b1, Blue stone, winning line", "a3, Red stone", "a2"],
  },
  morris: {
    moves: `a1 b2 d1 c3 g1xb2 b2 a4 e3 a7xb2 b2 d7 c5 g7xb2 b2 g4xb2 b2 f4 e5 d7-d6 b2-d2 d6-d7xd2
      c3-d3 d7-d6 d3-c3 d6-d7xc3 e3-b2 d7-d6 b2-f2 d6-d7xf2`,
    result: "White wins: two men are left",
    spoken: ["d7, White man", "Black's hand, man × 0"],
  },
  kalah: {
    options: { seeds: "3" },
    moves: "f1 b2 c1 c2 d2 b1 e2 a1 f2",
    result: "South wins: more seeds",
    spoken: ["South, seed × 32, belongs to South", "a2, seed × 0, belongs to North"],
  },
  dots_and_boxes: {
    options: { size: "2" },
    moves: "b1 d1 a2 e2 a4 e4 b5 d5 c2 b3 d3 c4",
    result: "Blue wins: 4 boxes to 0",
    spoken: ["b1, edge from a1 to c1, line", "b2, box, belongs to Blue", "a1, dot"],
  },
  draughts: {
    moves: `11-16 23-18 8-11 26-23 9-13 24-19 11-15 18x11 13-17 22x13 5-9 28-24 1-5 24-20 10-14
      27-24 6-10 13x6 2x9 11x2 4-8 20x11x4 3-7 2x11 9-13 31-27 13-17 11-7 14-18 21x14 10x17
      23x14 17-21 7-2 5-9 14x5 12-16 19x12`,
    result: "White wins: no move is left",
    spoken: ["12, White man", "2, White king"],
  },
  minishogi: {
    moves: "d1b3 a5a2 a1a2 c5b4 R@c5 P@d2 b3d5+",
    result: "Sente wins: checkmate",
    spoken: ["d5, Sente horse", "e5, Gote king, in check", "Sente's hand, gold × 1"],
  },
};

/** The end of the id of a cell's element. */
function idOf({ column, row }) {
  if (row < 254) return `${String.fromCharCode(97 + column)}${row + 1}`;
  return `${row === 254 ? "first" : "second"}-${String.fromCharCode(column)}`;
}

/** Where each arrow leads from each site that arrows can reach, found by trying them in the page. */
function explore(grid) {
  const press = (key) => grid.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const here = () => grid.getAttribute("aria-activedescendant").slice("cell-".length);
  const [arrows, map] = [["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"], {}];
  const untried = (site) => arrows.find((key) => !map[site]?.[key]);
  for (;;) {
    const routes = new Map([[here(), []]]);
    for (const [site, route] of routes) {
      for (const [key, next] of Object.entries(map[site] ?? {})) {
        if (!routes.has(next)) routes.set(next, [...route, key]);
      }
    }
    const [site, route] = [...routes].find(([site]) => untried(site)) ?? [];
    if (!site) return { map, reachable: routes.size };
    const key = untried(site);
    [...route, key].forEach(press);
    map[site] = { ...map[site], [key]: here() };
  }
}

/** A way to choose cells and buttons with Tab, the arrows and Enter alone. */
async function keyboard(me) {
  const [grid, { keyboard }] = [me.page.getByRole("grid"), me.page];
  const tabTo = async (control) => {
    for (let tabs = 0; !(await control.evaluate((it) => it.matches(":focus"))); tabs += 1) {
      assert.ok(tabs < 30, `Tab never reaches ${control}`);
      await keyboard.press("Tab");
    }
  };
  const { map, reachable } = await grid.evaluate(explore);
  assert.equal(reachable, await me.page.getByRole("gridcell").count());
  let here = (await grid.getAttribute("aria-activedescendant")).slice("cell-".length);
  const cells = async (...sites) => {
    await tabTo(grid);
    for (const goal of sites) {
      const routes = new Map([[here, []]]);
      for (const [site, route] of routes) {
        for (const [key, next] of Object.entries(map[site])) {
          if (!routes.has(next)) routes.set(next, [...route, key]);
        }
      }
      for (const key of [...routes.get(goal), "Enter"]) await keyboard.press(key);
      here = goal;
    }
  };
  const button = (name) => tabTo(me.button(name)).then(() => keyboard.press("Enter"));
  return { cells, button };
}

describe("the arrow keys", () => {
  const cell = (column) => ({ column, row: 0 });
  const places = (...all) => all.map(([x, y], index) => ({ x, y, cell: cell(index) }));
  const links = (...all) => all.map((ends) => ends.map(cell));
  const square = places([0, 0], [200, 0], [200, 200], [0, 200], [100, 100]);
  const right = ARROWS.indexOf("ArrowRight");

  it("follow a link past a nearer site", () => {
    assert.equal(steps(square, links([0, 1]))[0][right], 1);
  });

  it("ignore links that would shut a site out", () => {
    assert.equal(steps(square, links([0, 1], [1, 2], [2, 3], [3, 0]))[0][right], 4);
  });
});

describe("any board", () => {
  let host;
  before(async () => (host = await hosts.server("all")));
  after(() => host.stop());

  /** Two people at `game`. `me.make` makes moves by the gestures that the session gives for them. */
  async function begin(t, game, device = DESKTOP, options = GAMES[game].options) {
    let snapshot;
    const listen = (socket) =>
      socket.on("framereceived", (it) => (snapshot = JSON.parse(it.payload).snapshot ?? snapshot));
    const me = await visit(t, host.url, { ...device, reducedMotion: "reduce" }, (page) =>
      page.on("websocket", listen),
    );
    await me.page.locator(`[data-game="${game}"]`).click();
    await me.choose("Two people");
    for (const [name, value] of Object.entries(options ?? {})) {
      const named = `[name="option ${name}"]`;
      const field = me.page.locator(`select${named}, ${named}[value="${value}"]`);
      const isList = await field.evaluate((it) => it.tagName === "SELECT");
      await (isList ? field.selectOption(value) : field.check());
    }
    await me.press("Play");
    await me.page.getByRole("grid").waitFor();
    const pointer = { cells: (...all) => me.tap(...all), button: (name) => me.press(name) };
    me.make = async (moves, hand = pointer) => {
      for (const text of moves.split(/\s+/)) {
        const { legal, ply } = snapshot;
        const { cells, label } = legal.find((it) => it.text === text).gesture;
        const alike = legal.filter(
          (it) => `${it.gesture.cells.map(idOf)}` === `${cells.map(idOf)}`,
        );
        await hand.cells(...cells.map(idOf));
        if (cells.length === 0 || alike.length > 1) await hand.button(label.en);
        await me.page.locator(".record li button").nth(ply).waitFor({ state: "attached" });
      }
    };
    return me;
  }

  for (const [game, { moves, result, spoken }] of Object.entries(GAMES)) {
    it(`plays ${game} by touch on a phone, and reads out its sites`, async (t) => {
      const me = await begin(t, game, TALL_PHONE);
      await me.make(moves);
      await me.reads(result);
      for (const label of spoken) await me.finds(label);
      const { x, y, width, height } = await me.page.locator(".game > .board").boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844);
      if (game === "minishogi") await me.checkAccessibility();
    });

    it(`plays ${game} by keyboard, which reaches every site`, async (t) => {
      const me = await begin(t, game);
      await me.make(moves, await keyboard(me));
      await me.reads(result);
    });
  }

  it("drags from a hand, and shows a move that is half made", async (t) => {
    const me = await begin(t, "morris");
    await me.drag("first-W", "a1");
    await me.finds("White's hand, man × 8");
    await me.make("b2 d1 c3");
    await me.drag("first-W", "g1");
    await me.reads("a mill, so take a man");
    await me.finds("g1, White man");
    await me.finds("b2, Black man, can move here");
    assert.deepEqual([await me.count(".carried"), await me.count(".target-ring")], [0, 2]);
    await me.page.mouse.move(...(await me.centre("b2")));
    assert.deepEqual([await me.count(".ghost"), await me.count(".hover")], [0, 1]);
    await me.tap("b2");
    await me.finds("b2");
    assert.equal((await me.moves()).at(-1), "g1xb2");
  });

  it("drags a man through a chain of jumps, on a flipped board", async (t) => {
    const me = await begin(t, "draughts");
    await me.press("Flip");
    await me.page.locator(".seat.near", { hasText: "White" }).waitFor();
    await me.make("11-15 22-18 15x22 26x17 8-11 31-26 11-15 17-13 9-14 26-22 4-8 24-19");
    await me.drag("d4", "b6");
    await me.reads("jump on");
    await me.finds("24, Black man");
    await me.drag("b6", "d8");
    await me.finds("31, Black king");
    assert.equal(await me.count(".crown"), 1);
  });

  it("points wedges at the opponent, and drops one by a drag", async (t) => {
    const me = await begin(t, "minishogi");
    const turned = (side) => me.count(`.pieces .${side} > [transform="rotate(180)"]`);
    assert.deepEqual([await turned("first"), await turned("second")], [0, 6]);
    await me.make("d1b3 a5a2 a1a2 c5b4");
    await me.drag("first-R", "c5");
    await me.finds("c5, Sente rook");
    await me.press("Flip");
    await me.page.locator(".seat.near", { hasText: "Gote" }).waitFor();
    assert.deepEqual([await turned("first"), await turned("second")], [6, 0]);
  });

  it("gives a click in a box to the nearest edge", async (t) => {
    const me = await begin(t, "dots_and_boxes");
    const [[x, y], [right]] = [await me.centre("b2"), await me.centre("c2")];
    await me.page.mouse.click(x + (right - x) / 4, y);
    await me.finds("c2, edge from c1 to c3, line");
  });

  it("draws every seed, and undoes one of two moves running", async (t) => {
    const me = await begin(t, "kalah");
    await me.make("d1 a1");
    assert.deepEqual(await me.page.locator(".record li .first").allTextContents(), ["d1", "a1"]);
    await me.press("Undo");
    await me.finds("a1, seed × 3, belongs to South");
    await me.finds("South, seed × 1, belongs to South");
    assert.deepEqual([await me.count(".seed"), await me.count(".count")], [36, 14]);
  });

  it("stands a long board of hexagons on end on a phone", async (t) => {
    const me = await begin(t, "hex", { viewport: TALL_PHONE.viewport }, {});
    const isTall = async () => {
      const { width, height } = await me.page.locator(".game > .board").boundingBox();
      return height > width;
    };
    await me.make("k11");
    assert.equal(await isTall(), true);
    const board = await me.page.getByRole("grid").elementHandle();
    await me.page.setViewportSize(DESKTOP.viewport);
    await board.waitForElementState("hidden");
    await me.make("a1");
    assert.equal(await isTall(), false);
  });
});
