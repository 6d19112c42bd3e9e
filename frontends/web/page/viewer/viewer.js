// The window on both searches. Nothing in this folder is loaded until it is opened.
//
// The page runs no search. To take a step, it asks the controller to run the real one again from the
// start, with the same seed, and to stop it a little later.

/** @import { Catalogue, Reply, Request, Snapshot } from "../types.js" */
import { ask, intercept } from "../controller.js";
import { choiceField, openDialog, valuesOf } from "../dialogs.js";
import { find, html } from "../dom.js";
import { t } from "../words.js";
import { alphaBeta } from "./alphabeta.js";
import { monteCarlo } from "./mcts.js";
import { Pane } from "./pane.js";

const styles = new Promise((done) => {
  document.head.append(
    html("link", { rel: "stylesheet", href: "viewer/viewer.css", onload: done, onerror: done }),
  );
});

/** A controller has one job at a time, so the panes' requests take turns. @param {() => boolean} isOpen */
function line(isOpen) {
  /** @type {Promise<Reply>} */
  let latest = Promise.resolve({ is: "nothing" });
  /** @param {Request} request @param {(reply: Reply) => void} resolve */
  const send = (request, resolve) => {
    if (!isOpen()) return resolve({ is: "nothing" });
    intercept((reply) => {
      // A new controller, or a game opened afresh, has lost the request.
      const isLost = reply.is === "catalogue" || (reply.is === "table" && reply.is_opened);
      const isAnswer = isOpen() && ["watched", "board", "refused"].includes(reply.is);
      if (isAnswer || isLost || !isOpen()) {
        intercept(null);
        resolve(reply);
      }
      return isAnswer;
    });
    ask(request);
  };
  return (/** @type {Request} */ request) =>
    (latest = latest.then(() => new Promise((resolve) => send(request, resolve))));
}

/** @param {Catalogue} catalogue @param {() => Snapshot} onShow @param {boolean} isFlipped */
export async function openViewer(catalogue, onShow, isFlipped) {
  // Once the controller has answered this, any move that was on its way has arrived.
  await Promise.all([styles, line(() => true)({ ask: "look", moves: [] })]);
  const snapshot = onShow();
  const row = html("div", { class: "panes" });
  const request = line(() => row.isConnected);
  const scene = { snapshot, isFlipped, request, mostSeconds: catalogue.most_thinking_seconds };
  const methods = { alphabeta: alphaBeta(), mcts: monteCarlo(snapshot) };
  const panes = Object.entries(methods).map(([name, it]) => ({ name, pane: new Pane(it, scene) }));
  const choice = choiceField(
    "shown",
    t("Search"),
    [
      ["alphabeta", methods.alphabeta.title],
      ["mcts", methods.mcts.title],
      ["both", t("Both")],
    ],
    "alphabeta",
  );
  const follow = () => {
    const { shown } = valuesOf(tabs);
    panes.forEach(({ name, pane }) => pane.reveal(shown === name || shown === "both"));
  };
  const tabs = html("form", { class: "tabs", onchange: follow }, choice);
  row.append(...panes.map(({ pane }) => pane.element));
  openDialog(t("How it thinks"), tabs, row);
  find("dialog").classList.add("viewer");
  follow();
}
